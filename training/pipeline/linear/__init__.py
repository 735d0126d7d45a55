"""The linear models that are fitted by L-BFGS: the CRF head, and intents."""
