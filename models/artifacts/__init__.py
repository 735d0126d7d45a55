"""The stored form of anything trained."""
