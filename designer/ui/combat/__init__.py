"""The Combat screen: the odds of a round, and fights at the table."""
