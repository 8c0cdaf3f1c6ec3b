"""The Fight page."""
