"""A chip is a lesson on the timeline, drawn as its name in a rounded box."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen

from designer.rules.characters.timeline import Milestone
from designer.rules.words import shorten
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.emblem import draw_emblem

_FONT_SCALE = 0.95
# In ems.
_HEIGHT = 1.45
_GAP = 0.2


def place_chips(milestones: Sequence[Milestone], cell: QRect) -> list[QRect]:
    """Return where each chip goes. They wrap like words, and are centred from top to bottom."""
    if not milestones:
        return []
    metrics = QFontMetrics(scaled_font(_FONT_SCALE))
    gap = em(_GAP)
    places: list[QRect] = []
    x = cell.left() + gap
    y = cell.top() + gap
    for milestone in milestones:
        padding = em(2) if _sign_of(milestone) else em(1)
        width = metrics.horizontalAdvance(_text_of(milestone)) + padding
        width = min(width, cell.width() - 2 * gap)
        if places and x + width > cell.right():
            x = cell.left() + gap
            y += em(_HEIGHT) + gap
        places.append(QRect(x, y, width, em(_HEIGHT)))
        x += width + gap
    spare = max(0, cell.bottom() - gap - places[-1].bottom())
    return [place.translated(0, spare // 2) for place in places]


def measure_chips(milestones: Sequence[Milestone], width: int) -> int:
    """Return the height that a cell of this width needs. An empty one has room for one line."""
    places = place_chips(milestones, QRect(0, 0, width, 0))
    last_top = places[-1].top() if places else em(_GAP)
    return last_top + em(_HEIGHT) + em(_GAP) + 1


def draw_chip(
    painter: QPainter, milestone: Milestone, place: QRect, colour: str, *, has_focus: bool
) -> None:
    colours = theme()
    ink = colours.error if milestone.fault else colours.tint(colour)
    outline = QPen(QColor(colours.text), 2) if has_focus else QPen(QColor(ink), 1)
    if not (milestone.is_learned or has_focus):
        outline.setStyle(Qt.PenStyle.DashLine)
    painter.setPen(outline)
    painter.setBrush(QColor(colours.hover if milestone.is_learned else colours.field))
    painter.drawRoundedRect(place.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)

    room = place.adjusted(em(0.5), 0, 0, 0)
    if sign := _sign_of(milestone):
        square = QRect(place.left() + em(0.35), place.center().y() - em(0.4), em(0.9), em(0.9))
        draw_emblem(painter, sign, ink, square)
        room.setLeft(room.left() + em(1))
    painter.setFont(scaled_font(_FONT_SCALE))
    painter.setPen(QColor(ink))
    metrics = painter.fontMetrics()
    shown = metrics.elidedText(_text_of(milestone), Qt.TextElideMode.ElideRight, room.width())
    painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, shown)


def _text_of(milestone: Milestone) -> str:
    name = shorten(milestone.name)
    return f"{name} ({milestone.cost})" if milestone.cost else name


def _sign_of(milestone: Milestone) -> str:
    if milestone.fault:
        return "error"
    if milestone.is_learned:
        return "tick"
    if milestone.is_goal:
        return "goal"
    return ""
