"""Words, and what can be told from their letters."""
