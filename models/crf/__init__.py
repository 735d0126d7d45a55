"""Tags, decoding, and the models that score tags and intents."""
