"""Breaking text into lines. It is always plain text: nothing here reads markup."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QTextCharFormat, QTextLayout, QTextLine, QTextOption

from designer.printing.fonts import Look, print_font

_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029]")
# A figure is not parted from its multiplier or its unit.
_BINDING_SPACE = re.compile(r"(?<=[\d¼½¾)]) (?=×|ft\b|in\b)|(?<=×) ")


class TextRun(NamedTuple):
    text: str
    colour: str
    look: Look = "body"


@dataclass(frozen=True, eq=False)
class TextLine:
    text: str
    width: float
    size: int
    # Of its paragraph's first run. Other runs bring their own.
    colour: str
    # The line is only a handle into its layout, which must outlive it.
    _layout: QTextLayout
    _line: QTextLine
    _ascent: float

    def paint(self, painter: QPainter, x: float, baseline: float) -> None:
        """With the painter's pen, which should be of `colour`."""
        self._line.draw(painter, QPointF(x, baseline - self._ascent))


@lru_cache(maxsize=3000)
def break_lines(runs: tuple[TextRun, ...], size: int, width: float) -> tuple[TextLine, ...]:
    texts = [_CONTROLS.sub(" ", run.text).replace("\n", "\N{LINE SEPARATOR}") for run in runs]
    whole = "".join(texts)
    layout = QTextLayout(_BINDING_SPACE.sub("\N{NBSP}", whole), print_font(runs[0].look, size))
    layout.setTextOption(_option())
    layout.setCacheEnabled(True)
    # Qt counts in UTF-16 units, where Python counts characters.
    spans, start = [], 0
    for run, text in zip(runs, texts, strict=True):
        span = QTextLayout.FormatRange()
        span.start, span.length = start, len(text.encode("utf-16-le")) // 2
        if (run.look, run.colour) != (runs[0].look, runs[0].colour):
            span.format = _format(run.look, size, run.colour)
            spans.append(span)
        start += span.length
    layout.setFormats(spans)

    encoded, lines = whole.encode("utf-16-le"), []
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        first = line.textStart()
        text = encoded[2 * first : 2 * (first + line.textLength())].decode("utf-16-le", "replace")
        lines.append(
            TextLine(
                text.rstrip(),
                line.naturalTextWidth(),
                size,
                runs[0].colour,
                layout,
                line,
                line.ascent(),
            )
        )
    layout.endLayout()
    return tuple(lines)


def break_evenly(run: TextRun, size: int, width: float) -> tuple[TextLine, ...]:
    """Lines of like length, for centred text."""
    lines = break_lines((run,), size, width)
    even = break_lines((run,), size, min(width, sum(x.width for x in lines) / len(lines) * 1.2))
    return even if len(even) == len(lines) else lines


def shrink_to_fit(
    run: TextRun, sizes: range, width: float, most_lines: int
) -> tuple[TextLine, ...]:
    """At the first size that needs no more than `most_lines` and splits no word; else the last."""
    words = len(run.text.split())
    for size in sizes:
        lines = break_lines((run,), size, width)
        if len(lines) <= most_lines and sum(len(line.text.split()) for line in lines) <= words:
            break
    return lines


def shorten_to_fit(
    run: TextRun, sizes: range, width: float, most_lines: int
) -> tuple[TextLine, ...]:
    """As `shrunk_to_fit`, but ending in "…" if it must. Only for text given in full elsewhere."""
    lines = shrink_to_fit(run, sizes, width, most_lines)
    kept = sum(len(line.text) + 1 for line in lines[:most_lines])
    while len(lines) > most_lines:
        kept -= 2
        cut = TextRun(run.text[:kept].rstrip() + "…", run.colour, run.look)
        lines = break_lines((cut,), sizes[-1], width)
    return lines


@lru_cache(maxsize=1)
def _option() -> QTextOption:
    option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    return option


@lru_cache(maxsize=1024)
def _format(look: Look, size: int, colour: str) -> QTextCharFormat:
    result = QTextCharFormat()
    result.setFont(print_font(look, size))
    result.setForeground(QColor(colour))
    return result
