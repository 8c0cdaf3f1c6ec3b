"""Advice on screen: the best round, strength, and styles to order."""
