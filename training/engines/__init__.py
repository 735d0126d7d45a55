"""The engines: what each one takes, and how it fits a scorer."""
