"""Who is asking, and how much of the service is theirs."""
