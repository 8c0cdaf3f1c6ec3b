"""The best way to spend one round."""
