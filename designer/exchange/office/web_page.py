"""The text that a web page shows, with its tables as rows."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, TreeBuilder

from designer.exchange.markup import strike_out
from designer.exchange.office.package import TOO_MUCH, Allowance, GridCell, Row, write_table
from designer.rules.errors import InputError
from designer.rules.styles.secret_labels import tag_as_secret

_UNSEEN = {"script", "style", "title", "template", "svg", "select", "nav", "noscript", "xml"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
# These stand between blank lines, and the next on lines of their own.
_PARAGRAPHS = {"blockquote", "hr", "pre", "article", "section", "header", "footer"}
_BLOCKS = {"p", "div", "dt", "dl", "li", "caption", "tr", "center", "figure", "summary", "main"}
_STRUCK_OUT = {"s", "strike", "del"}
_CELLS = ("td", "th")
_HIDDEN_STYLE = re.compile(r"display\s*+:\s*+none", re.IGNORECASE)
_SPACES = re.compile(r"[ \t\r\n\f]+")
_BLANK_LINES = re.compile(r"\n{3,}")
_WHOLE_NUMBER = re.compile(r"[0-9]{1,6}")
# A raised 2 after "Kick 1" must not make it "Kick 12".
_RAISED_FIGURES = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
MOST_PAGE_TAGS = 200_000
# Anything deeper is still read, as text of the deepest element.
_MOST_DEPTH = 120
_EMPTY_TAGS = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "wbr"}
# For a tag that needs no end: the open elements that it ends, and those that it never looks past.
_IMPLIED_ENDS = {
    "td": ({"td", "th"}, {"tr", "table"}),
    "th": ({"td", "th"}, {"tr", "table"}),
    "tr": ({"tr", "td", "th", "caption"}, {"table"}),
    "li": ({"li"}, {"ol", "ul", "table"}),
    "dt": ({"dt", "dd"}, {"dl", "table"}),
    "dd": ({"dt", "dd"}, {"dl", "table"}),
    "p": ({"p"}, {"table", "li", "div"}),
}
# Word's "<![if ...]>" and the like, some of which stop the parser. "<![endif]-->" ends a comment.
_MARKED_SECTION = re.compile(r"<!\[[^<>]*+(?<!--)>")


def read_web_page(html: str, *, is_from_word: bool = False) -> str:
    """In a Word file, tabs and empty paragraphs are meant. Raises `InputError`."""
    if html.count("<") > MOST_PAGE_TAGS:
        raise InputError(f"It has more than {MOST_PAGE_TAGS:,} tags. {TOO_MUCH}")
    writer = _Writer(Allowance(), keeps_spaces=is_from_word)
    writer.write_children(_PageParser().parse(html))
    return writer.text


def _read_number(element: Element, attribute: str, default: int) -> int:
    value = element.get(attribute, "").strip()
    return int(value) if _WHOLE_NUMBER.fullmatch(value) else default


def _is_unseen(element: Element) -> bool:
    # A forum's spoiler is hidden by its style too, but is a block, and is there to be read.
    is_hidden = _is_hidden(element) if element.tag == "span" else "hidden" in element.attrib
    return is_hidden or element.tag in _UNSEEN


def _is_hidden(element: Element) -> bool:
    is_styled = bool(_HIDDEN_STYLE.search(element.get("style", "")))
    return is_styled or "hidden" in element.attrib


def _is_struck_out(element: Element) -> bool:
    is_styled = element.tag == "span" and "line-through" in element.get("style", "")
    return is_styled or element.tag in _STRUCK_OUT


def _find_within(element: Element, tags: tuple[str, ...]) -> Iterator[Element]:
    """Yield the outermost elements that have one of the tags."""
    for child in element:
        if child.tag in tags:
            yield child
        else:
            yield from _find_within(child, tags)


def _only_lays_out(table: Element) -> bool:
    """Return whether the table only places text on the page, as old sites and forums have it."""
    rows = list(_find_within(table, ("tr",)))
    if not rows:
        return True
    if len(rows) == 1:
        return any(each.tag == "br" or len(each.findall("p")) > 1 for each in table.iter())
    has_headings = any(each.tag in _HEADINGS for each in table.iterfind(".//td//*"))
    is_narrow = all(len(row) <= 2 for row in rows)
    return table.find(".//table") is not None or (has_headings and is_narrow)


class _Writer:
    def __init__(
        self, allowance: Allowance, *, keeps_spaces: bool, is_in_cell: bool = False
    ) -> None:
        self._allowance = allowance
        self._keeps_spaces = keeps_spaces
        self._pieces: list[str] = []
        # The line breaks that are owed before any more text.
        self._breaks = 0
        # What goes before the next text, such as the number of an item.
        self._label = ""
        self._is_in_cell = is_in_cell
        self._is_struck_out = False

    @property
    def text(self) -> str:
        lines = [line.rstrip(" \N{NO-BREAK SPACE}") for line in "".join(self._pieces).split("\n")]
        return _BLANK_LINES.sub("\n\n", "\n".join(lines)).strip("\n")

    def write_children(self, element: Element) -> None:
        self._write_text(element.text or "")
        number = _read_number(element, "start", 1)
        for child in element:
            if child.tag == "li":
                number = _read_number(child, "value", number)
                if element.tag == "ol":
                    self._label = f"{number}. "
                elif not self._is_in_cell:
                    self._label = "- "
                number += 1
            self._write_element(child)
            self._write_text(child.tail or "")

    def _write_element(self, element: Element) -> None:
        tag = element.tag
        if _is_unseen(element):
            return
        if tag == "br":
            self._breaks += 1
        elif tag == "sup":
            self._write_text("".join(element.itertext()).translate(_RAISED_FIGURES))
        elif _is_struck_out(element):
            self._write_struck_out(element)
        elif tag == "table":
            self._write_table(element)
        elif tag in _HEADINGS:
            self._write_heading(element)
        elif tag == "pre":
            self._write_preformatted(element)
        elif tag == "p" and self._keeps_spaces and not "".join(element.itertext()).strip():
            self._break(2)
        elif tag in _PARAGRAPHS or tag in _CELLS:
            self._write_block(element, 2)
        elif tag in _BLOCKS or tag == "dd":
            self._write_block(element, 1)
        else:
            self.write_children(element)

    def _break(self, count: int) -> None:
        self._breaks = max(self._breaks, count)

    def _write_block(self, element: Element, breaks: int) -> None:
        self._break(breaks)
        self.write_children(element)
        self._break(breaks)
        self._label = ""

    def _write_heading(self, heading: Element) -> None:
        self._break(2)
        if not self._is_in_cell:
            self._label = "#" * int(heading.tag[1]) + " "
        self._write_block(heading, 1)

    def _write_struck_out(self, element: Element) -> None:
        was_struck_out = self._is_struck_out
        self._is_struck_out = True
        self.write_children(element)
        self._is_struck_out = was_struck_out

    def _write_preformatted(self, element: Element) -> None:
        kept_spaces = self._keeps_spaces
        self._keeps_spaces = True
        self._write_block(element, 2)
        self._keeps_spaces = kept_spaces

    def _write_text(self, text: str) -> None:
        if not self._keeps_spaces:
            text = _SPACES.sub(" ", text)
            if self._breaks or not self._pieces or self._pieces[-1].endswith(" "):
                text = text.lstrip(" ")
        if self._is_struck_out:
            text = strike_out(text)
        if text:
            self._add(text)

    def _add(self, text: str) -> None:
        self._pieces.append("\n" * self._breaks + self._label + text)
        self._breaks = 0
        self._label = ""

    def _write_table(self, table: Element) -> None:
        if _only_lays_out(table):
            self._write_block(table, 2)
            return
        self._break(2)
        for caption in table.iter("caption"):
            self._write_block(caption, 2)
        self._label = ""
        self._add(write_table(self._read_rows(table), self._allowance))
        self._break(2)

    def _read_rows(self, table: Element) -> list[Row]:
        row_elements = list(_find_within(table, ("tr",)))
        # For each row, its cells by column.
        placed: list[dict[int, GridCell]] = [{} for _ in row_elements]
        for top, row_element in enumerate(row_elements):
            left = 0
            for element in _find_within(row_element, _CELLS):
                while left in placed[top]:
                    left += 1
                width = _read_number(element, "colspan", 1) or 1
                # A span of 0 reaches to the last row.
                height = _read_number(element, "rowspan", 1) or len(placed)
                covered = placed[top : top + height]
                self._allowance.spend(cells=width * len(covered))
                cell = self._read_cell(element)
                if _is_hidden(element) or _is_hidden(row_element):
                    cell.text = tag_as_secret(cell.text)
                for row in covered:
                    row.update(dict.fromkeys(range(left, left + width), cell))
        return [self._fill_row(cells) for cells in placed]

    def _fill_row(self, cells: dict[int, GridCell]) -> Row:
        width = max(cells, default=0) + 1
        self._allowance.spend(cells=width - len(cells))
        return [cells.get(column) or GridCell() for column in range(width)]

    def _read_cell(self, element: Element) -> GridCell:
        writer = _Writer(self._allowance, keeps_spaces=self._keeps_spaces, is_in_cell=True)
        writer.write_children(element)
        return GridCell(writer.text.strip())


class _PageParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self._builder = TreeBuilder()
        self._builder.start("page", {})
        self._open: list[str] = []

    def parse(self, html: str) -> Element:
        html = _MARKED_SECTION.sub("", html).replace("<![", "&lt;![")
        # The line break brings out the last text. `close` would too, but is slow on broken tags.
        self.feed(html + "\n")
        self._close_from(0)
        return self._builder.end("page")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _IMPLIED_ENDS:
            self._close_implied(*_IMPLIED_ENDS[tag])
        self._builder.start(tag, {name: value or "" for name, value in attrs})
        if tag in _EMPTY_TAGS or len(self._open) >= _MOST_DEPTH:
            self._builder.end(tag)
        else:
            self._open.append(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag not in self._open:
            return
        for depth in reversed(range(len(self._open))):
            if self._open[depth] == tag:
                self._close_from(depth)
                return
            # A stray end inside a table doesn't end the table.
            if self._open[depth] == "table":
                return

    def handle_data(self, data: str) -> None:
        self._builder.data(data)

    def _close_implied(self, ended: set[str], bounds: set[str]) -> None:
        for depth in reversed(range(len(self._open))):
            if self._open[depth] in bounds:
                return
            if self._open[depth] in ended:
                self._close_from(depth)

    def _close_from(self, depth: int) -> None:
        while len(self._open) > depth:
            self._builder.end(self._open.pop())
