"""Cutting a line of a table into its cells."""

import re

from designer.exchange.escaping import unescape_markdown
from designer.exchange.markup import strip_inline_markup

_SPACES = "  "
SIGN_DELIMITERS = ("\t", "|", ";", ",")
# With these, a cell may be in quotation marks.
QUOTING_DELIMITERS = ("\t", ";", ",")
# For what shows the header of a wiki's or a forum's table: a row's ends, and what parts its cells.
_MARKED_UP_ROWS = {
    "!!": (re.compile(r"^[!|]"), re.compile(r"!!|\|\|")),
    "^": (re.compile(r"^[|^]|[|^]$"), re.compile(r"[|^]")),
    "[/t": (
        re.compile(r"^(?:\[table\])?\[tr\] ?\[t[dh]\]|\[/t[dh]\] ?\[/tr\](?:\[/table\])?$"),
        re.compile(r"\[/t[dh]\] ?\[t[dh]\]"),
    ),
}
# Each is tried in this order.
DELIMITERS = (*SIGN_DELIMITERS, *_MARKED_UP_ROWS, _SPACES)
# '{| class="wikitable"' or "[/table]".
_EDGE_OF_TABLE = re.compile(r'\{\|(?: ?\w++="[^"]*+")*+\s*+|\[/?table\]\s*+')
# The bar between two cells of a Markdown table, but not the "\|" within one.
_UNESCAPED_BAR = re.compile(r"(?<!\\)\|")
# "<br>" or "<br />".
_HTML_LINE_BREAK = re.compile(r"<br\s*/?>")
# "**Ox**" or "*Ox*", but not the footnote's star of "Ox*".
_EMPHASIS = re.compile(r"^\*{1,3}(?P<text>[^*].*?)\*{1,3}$")
# The gap between columns that are lined up by hand: "Karate    8".
_RUN_OF_SPACES = re.compile(r"\s{2,}")


def is_edge_of_table(line: str) -> bool:
    return bool(_EDGE_OF_TABLE.fullmatch(line))


def split_line(line: str, delimiter: str) -> list[str]:
    """Return the cells of one line, with no regard for quotation marks."""
    if delimiter == "|":
        inside = line.strip().removeprefix("|").removesuffix("|")
        return [_clean_markdown_cell(cell) for cell in _UNESCAPED_BAR.split(inside)]
    if delimiter in _MARKED_UP_ROWS:
        ends, between_cells = _MARKED_UP_ROWS[delimiter]
        inside = ends.sub("", line.strip())
        return [_clean_markdown_cell(cell) for cell in between_cells.split(inside)]
    if delimiter == _SPACES:
        return _RUN_OF_SPACES.split(line.strip())
    return line.split(delimiter)


def _clean_markdown_cell(cell: str) -> str:
    if not cell.strip():
        return ""
    on_one_line = _HTML_LINE_BREAK.sub(", ", cell)
    without_bold = _EMPHASIS.sub(r"\g<text>", on_one_line.strip()).strip()
    return unescape_markdown(strip_inline_markup(without_bold))
