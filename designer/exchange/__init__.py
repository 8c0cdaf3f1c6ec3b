"""Styles to and from text that people type and read. Only the names in `__all__` are public."""

from designer.exchange.reading import read_styles
from designer.exchange.writing import to_csv, to_markdown, to_text

__all__ = ["read_styles", "to_csv", "to_markdown", "to_text"]
