"""Styles in tables, in whatever layout."""
