"""Paragraphs, headings and tables as strips, in one size of type and one set of inks."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from designer.printing.layout.face import (
    HAIRLINE,
    THIN_LINE,
    Box,
    Drawing,
    Rule,
    Strip,
    Text,
    height_of,
    keep_together,
)
from designer.printing.layout.stock import Ink, Stock
from designer.printing.layout.text import Look, TextLine, TextRun, break_lines, set_line
from designer.rules.frozen import frozen

TableCell = str | TextRun | tuple[TextRun, ...]

# These are shares of the size of the type.
_LEADING = 1.22
_TIGHT_LEADING = 1.12
_HALF_CAPITAL = 0.33


def centre_lines(
    lines: Sequence[TextLine], x: float, y: float, leading: float = 1.1
) -> list[Drawing]:
    """Place the lines so that their block is centred on (x, y)."""
    size = lines[0].size
    step = size * leading
    first_baseline = y - step * (len(lines) - 1) / 2 + size * _HALF_CAPITAL
    return [
        Text(line, x - line.width / 2, first_baseline + index * step)
        for index, line in enumerate(lines)
    ]


def centre_text(run: TextRun, size: int, x: float, y: float) -> Drawing:
    """Place a label or a figure so that it is centred on (x, y)."""
    return centre_lines([set_line(run, size)], x, y)[0]


def as_label(text: str, colour: str) -> TextRun:
    return TextRun(text.upper(), colour, "label")


def decorate(strips: Sequence[Strip], *marks: Drawing) -> list[Strip]:
    """Return the strips, with `marks` behind the first."""
    first, *rest = strips
    return [first._replace(marks=(*marks, *first.marks)), *rest]


@frozen
class Column:
    heading: str
    share: float
    is_centred: bool = False


@frozen
class Typesetter:
    stock: Stock
    ink: Ink
    size: int
    # Whether the lines are close, and all that can give way does, to save a card or a turn of it.
    is_tight: bool = False

    @property
    def leading(self) -> float:
        return self.size * (_TIGHT_LEADING if self.is_tight else _LEADING)

    @property
    def baseline(self) -> float:
        return self.size * 0.93

    @property
    def middle(self) -> float:
        """How far down a line the middle of its capitals is."""
        return self.baseline - self.size * _HALF_CAPITAL

    @property
    def small_size(self) -> int:
        return max(self.stock.label_size, round(self.size * 0.85))

    @property
    def small_print(self) -> "Typesetter":
        """A setter for what does not grow with the rest."""
        return replace(self, size=min(self.size, self.stock.label_size))

    @property
    def left(self) -> float:
        return self.stock.pad

    @property
    def right(self) -> float:
        return self.stock.width - self.stock.pad

    def run(self, text: str, look: Look = "body") -> TextRun:
        return TextRun(text, self.ink.text, look)

    def aside(self, text: str) -> TextRun:
        return TextRun(text, self.ink.muted, "italic")

    def lead_in(self, text: str) -> TextRun:
        return TextRun(f"{text} ", self.ink.accent, "bold")

    def lines(self, cell: TableCell, width: float) -> tuple[TextLine, ...]:
        if isinstance(cell, str):
            cell = self.run(cell)
        if isinstance(cell, TextRun):
            cell = (cell,)
        return break_lines(cell, self.size, width)

    def paragraph(
        self, cell: TableCell, space: float = 0, indent: float = 0, short_by: float = 0
    ) -> list[Strip]:
        """Return a strip for each line. `space` is the room above, in lines."""
        lines = self.lines(cell, self.stock.measure - indent - short_by)
        last = len(lines) - 1
        strips = []
        for index, line in enumerate(lines):
            text = Text(line, self.left + indent, self.baseline)
            space_above = space * self.leading if index == 0 else 0
            # No first or last line is left alone on a face.
            keep_with_next = index < last and index in (0, last - 1)
            strips.append(Strip(self.leading, (text,), space_above, keep_with_next))
        return strips

    def fact(self, label: str, text: str, space: float = 0.15) -> list[Strip]:
        """Return the text after its bold label, or nothing if there is no text."""
        if not text.strip():
            return []
        return self.paragraph((self.lead_in(label), self.run(text)), space)

    def prose(self, text: str) -> list[Strip]:
        """Return a user's text, with its line breaks and its blank lines."""
        strips = []
        space = 0.2
        for line in text.strip().splitlines():
            if line.strip():
                strips += self.paragraph(line, space)
                space = 0
            else:
                space = 0.6
        return strips

    def facts(self, texts: Mapping[str, str]) -> list[Strip]:
        return [strip for label, text in texts.items() for strip in self.fact(label, text)]

    def details(self, texts: Iterable[tuple[str, str]]) -> list[Strip]:
        """Return the texts as one indented paragraph of a stat block, each after its label."""
        runs = []
        for label, text in texts:
            if text:
                runs += [self.aside(f"{label}: "), self.run(f"{text} ")]
        return self.paragraph(tuple(runs), indent=self.size) if runs else []

    def notes(self, title: str, text: str) -> list[Strip]:
        """Return a user's text under a heading, or nothing if there is no text."""
        return self.under(title, self.prose(text))

    def under(self, title: str, strips: list[Strip]) -> list[Strip]:
        """Return the strips under a heading, or nothing if there are none."""
        return self.section(title) + strips if strips else []

    def section(self, title: str) -> list[Strip]:
        """Return a small heading with a rule running on from it."""
        # A copy, because callers add to the list.
        return list(self._section(title))

    @lru_cache(maxsize=256)  # noqa: B019 (a small value, in a bounded cache)
    def _section(self, title: str) -> list[Strip]:
        size = self.small_size
        lines = break_lines((as_label(title, self.ink.accent),), size, self.stock.measure)
        strips = [
            Strip(size * 1.35, (Text(line, self.left, size),), keep_with_next=True)
            for line in lines
        ]
        rule_left = self.left + lines[0].width + size * 0.6
        if rule_left < self.right:
            y = size * 0.67
            strips = decorate(strips, Rule(rule_left, y, self.right, y, self.ink.rule, THIN_LINE))
        return keep_together(strips, self.leading * 0.6)

    def table(self, columns: Sequence[Column], rows: Sequence[Sequence[TableCell]]) -> list[Strip]:
        """Return a ruled table, whose headings are repeated on each face."""
        smaller = replace(self, size=max(self.stock.label_size, round(self.size * 0.8)))
        headings = [TextRun(column.heading, self.ink.accent, "bold") for column in columns]
        head = smaller._table_row(columns, headings, self.ink.accent, 2 * HAIRLINE)
        head = decorate(head, Box(self.left, 0, self.stock.measure, height_of(head), self.ink.wash))
        kept_head = [strip._replace(keep_with_next=True) for strip in head]
        strips = keep_together(kept_head, self.leading * 0.3)
        for cells in rows:
            strips += [strip._replace(lead=tuple(head)) for strip in self.row(columns, cells)]
        return strips

    def row(self, columns: Sequence[Column], cells: Sequence[TableCell]) -> list[Strip]:
        """Return one ruled row, which needs no headings."""
        return keep_together(self._table_row(columns, cells, self.ink.rule, HAIRLINE))

    def _table_row(
        self, columns: Sequence[Column], cells: Sequence[TableCell], rule_colour: str, weight: float
    ) -> list[Strip]:
        """Return a strip for each line of the tallest cell, with a rule under the last."""
        pad = self.size * 0.2
        lines_across = self._place_cells(columns, cells)
        strips = []
        for index, placed_lines in enumerate(lines_across):
            above = pad if index == 0 else 0
            height = above + self.leading
            marks: list[Drawing] = [
                Text(line, x, above + self.baseline) for line, x in placed_lines
            ]
            if index == len(lines_across) - 1:
                height += pad
                marks.append(Rule(self.left, height, self.right, height, rule_colour, weight))
            strips.append(Strip(height, tuple(marks)))
        return strips

    def _place_cells(
        self, columns: Sequence[Column], cells: Sequence[TableCell]
    ) -> list[list[tuple[TextLine, float]]]:
        """Return the cells' first lines, then their second lines and so on, each with its x."""
        width_per_share = self.stock.measure / sum(column.share for column in columns)
        inset = self.size * 0.3
        lines_across: list[list[tuple[TextLine, float]]] = []
        left = self.left
        for column, cell in zip(columns, cells, strict=True):
            width = column.share * width_per_share
            for index, line in enumerate(self.lines(cell, width - 2 * inset)):
                if index == len(lines_across):
                    lines_across.append([])
                indent = (width - line.width) / 2 if column.is_centred else inset
                lines_across[index].append((line, left + indent))
            left += width
        return lines_across
