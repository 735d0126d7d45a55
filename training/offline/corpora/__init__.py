"""Readers of the public corpora, each of which holds many domains."""
