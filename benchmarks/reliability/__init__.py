"""The service under kills, bad input and long use."""
