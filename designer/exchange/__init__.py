"""Styles to and from text that people type and read. Only the names in `__all__` are public."""

from designer.exchange.block import Doubt, Reading
from designer.exchange.reading import Findings, read_styles
from designer.exchange.writing import to_csv, to_markdown, to_text

__all__ = ["Doubt", "Findings", "Reading", "read_styles", "to_csv", "to_markdown", "to_text"]
