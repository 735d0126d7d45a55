"""The replications."""
