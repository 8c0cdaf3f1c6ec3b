"""Styles to and from text that people type and read. Only the names in `__all__` are public."""

from typing import TYPE_CHECKING

from designer.lazy import lazy_names

if TYPE_CHECKING:
    from designer.exchange.reading import read_styles
    from designer.exchange.writing import to_csv, to_markdown, to_text
else:
    __getattr__, __dir__ = lazy_names(
        __name__, {"reading": "read_styles", "writing": "to_csv to_markdown to_text"}
    )

__all__ = ["read_styles", "to_csv", "to_markdown", "to_text"]
