"""Creating, changing, describing and removing domains."""
