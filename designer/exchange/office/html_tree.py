"""HTML as a tree, however carelessly it was written. Nothing that it names is ever fetched."""

import re
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, TreeBuilder

from designer.exchange.office.package import TOO_MUCH
from designer.rules.errors import InputError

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
# Word's "<![if ...]>" and the like, some of which stop the parser.
_MARKED_SECTION = re.compile(r"<!\[[^<>]*+>")


def parse_html(html: str) -> Element:
    if html.count("<") > MOST_PAGE_TAGS:
        raise InputError(f"It has more than {MOST_PAGE_TAGS:,} tags. {TOO_MUCH}")
    parser = _Parser()
    html = _MARKED_SECTION.sub(_drop_section, html).replace("<![", "&lt;![")
    # The line break brings out the last text. `close` would too, but is slow on unfinished tags.
    parser.feed(html + "\n")
    return parser.finish()


def _drop_section(match: re.Match[str]) -> str:
    """Word's "<![endif]-->" also ends a comment."""
    return "-->" if match[0].endswith("-->") else ""


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self._builder = TreeBuilder()
        self._builder.start("page", {})
        self._open: list[str] = []

    def finish(self) -> Element:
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
