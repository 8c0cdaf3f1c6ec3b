"""Switching between campaigns, sharing one, and moving things from one to another."""
