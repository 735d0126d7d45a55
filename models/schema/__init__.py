"""Examples, spans and declarations, with their checks and limits: what all three packages speak."""
