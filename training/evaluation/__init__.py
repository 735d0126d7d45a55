"""How good a tagger is, and what would make it better."""
