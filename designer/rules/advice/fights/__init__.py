"""Advice in a fight that is under way, and the app's own play of it."""
