"""Styles as people type them: from the words of a line to a stat block, and then to a style."""
