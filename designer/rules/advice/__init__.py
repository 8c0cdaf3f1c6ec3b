"""Advice drawn from the exact odds: the best round, a style's strength, and styles to order."""
