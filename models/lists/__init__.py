"""A domain's listed values and patterns, found in a text."""
