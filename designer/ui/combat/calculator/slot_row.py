"""The round's attacks as a row of tiles."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import (
    QMenu,
    QStyle,
    QStyleOptionViewItem,
    QWidget,
)

from designer.printing.layout.emblems import method_colour, method_emblem
from designer.rules import Aim, Rulebook
from designer.rules.combat.action import Action
from designer.rules.frozen import frozen
from designer.rules.odds.exact import AttackOdds
from designer.rules.odds.matchup import Matchup
from designer.rules.odds.plan import Slot, write_slot_damage
from designer.rules.words import write_percent
from designer.ui.combat.painted_list import RIGHT, PaintedList, PaintedRow, Words, paint_words
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.basics import escape_ampersands
from designer.ui.widgets.emblem import draw_emblem, emblem_icon

_ON_A_LINE = Qt.AlignmentFlag.AlignVCenter.value | Qt.TextFlag.TextDontClip.value
# In ems.
_TILE_WIDTH = 10.4
_TILE_HEIGHT = 5.7
_MOST_LINES = 2
_MOST_ROLLS_EXPLAINED = 3
# A chance of 1, but for rounding.
_CERTAIN = 1 - 1e-9
_OPENING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


@frozen
class Tile(PaintedRow):
    # It counts through both halves of Speed. In a fight, the turn may be under way.
    number: int
    slot: Slot
    # None until the odds are known.
    odds: AttackOdds | None
    damage: str
    colour: str
    emblem: str

    def describe_need(self) -> str:
        """Return the likeliest number needed, with a star if earlier attacks can change it."""
        if self.odds is None:
            return "…"
        checks = [check for check, _ in self.odds.rolls]
        if not checks:
            return "No roll"
        likeliest = checks[0]
        if likeliest.chance == 0:
            text = "Can't hit"
        elif likeliest.chance == 1:
            text = "Can't miss"
        else:
            text = f"Needs {likeliest.needed}"
        if any(check.needed != likeliest.needed for check in checks):
            text += "*"
        return text

    def explain(self) -> str:
        """Return a sentence on each number that may be needed, and how often it is."""
        rolls = self.odds.rolls if self.odds else ()
        clauses = []
        for check, share_of_rounds in rolls[:_MOST_ROLLS_EXPLAINED]:
            clause = f"needs {check.explanation}"
            is_certain = len(rolls) == 1 and share_of_rounds > _CERTAIN
            if not is_certain:
                clause += f" in {write_percent(share_of_rounds)} of rounds"
            clauses.append(clause)
        return f"{self.number}. {self.title}: {'; or '.join(clauses) or 'no roll'}"

    def describe(self) -> str:
        return f"{self.explain()}. {self.damage}"

    def measure(self, width: int) -> QSize:
        return QSize(em(_TILE_WIDTH), em(_TILE_HEIGHT))

    def lay_out(self, width: int) -> list[Words]:
        colours = theme()
        lines = (
            (_name_place(self.slot), scaled_font(0.82), colours.muted),
            (self.title, scaled_font(bold=True), self._ink),
            (self.damage, scaled_font(0.95), colours.text),
            (self.describe_need(), scaled_font(0.95), colours.text),
        )
        room = width - em(1.3)
        words = []
        for at, (text, font, colour) in enumerate(lines):
            shown = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideMiddle, room)
            strip = QRect(em(0.55), em(0.25 + 1.2 * at), room, em(1.2))
            words.append(Words(shown, font, colour, strip, _ON_A_LINE))
        change = Words("Change", scaled_font(0.82), colours.accent, strip, _ON_A_LINE | RIGHT)
        return [*words, change]

    def paint(self, painter: QPainter, option: QStyleOptionViewItem) -> None:
        colours = theme()
        action = self.slot.action
        tile = option.rect.adjusted(1, 1, -em(0.35), -em(0.3))
        _paint_frame(painter, tile, self._ink if action.maneuver else colours.edge, option.state)
        paint_words(painter, option.rect.topLeft(), self.lay_out(option.rect.width()))
        square = QRect(tile.right() - em(1.45), tile.top() + em(0.25), em(1.1), em(1.1))
        if self.slot.refusal:
            draw_emblem(painter, "warning", colours.warning, square)
        elif action.method:
            draw_emblem(painter, self.emblem, self._ink, square)

    @property
    def _ink(self) -> str:
        return theme().tint(self.colour) if self.slot.action.maneuver else theme().text


def make_tiles(
    matchup: Matchup, slots: Sequence[Slot], odds: Sequence[AttackOdds] = ()
) -> list[Tile]:
    book = matchup.attacker.book
    tiles = []
    for at, slot in enumerate(slots):
        _, attacks_made = slots[0].place
        tile = Tile(
            title=slot.action.name,
            number=attacks_made + at + 1,
            slot=slot,
            odds=odds[at] if odds else None,
            damage=write_slot_damage(matchup, slot),
            colour=method_colour(book, slot.action.method),
            emblem=method_emblem(book, slot.action.method),
        )
        tiles.append(tile)
    return tiles


def _paint_frame(painter: QPainter, tile: QRect, edge: str, state: QStyle.StateFlag) -> None:
    colours = theme()
    if state & QStyle.StateFlag.State_HasFocus:
        painter.setPen(QPen(QColor(colours.text), 2))
    else:
        painter.setPen(QPen(QColor(edge), 1))
    is_hovered = state & QStyle.StateFlag.State_MouseOver
    painter.setBrush(QColor(colours.hover if is_hovered else colours.panel))
    painter.drawRoundedRect(tile.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)


def _name_place(slot: Slot) -> str:
    half, attack = slot.place
    name = "Whole round" if slot.action.takes_the_round else f"Attack {attack + 1}"
    return f"Speed: {name}" if half > 0 else name


class SlotRow(PaintedList[Tile]):
    # The row of the slot that is to be changed.
    opened = Signal(int)

    def __init__(self) -> None:
        super().__init__("The round's attacks")
        self.setFlow(self.Flow.LeftToRight)
        self.setWrapping(True)
        self.setUniformItemSizes(True)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerItem)
        self.setProperty("role", "bare")
        self.setMouseTracking(True)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda index: self.opened.emit(index.row()))
        self.rows.modelReset.connect(self._fit_height)
        self._fit_height()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _OPENING_KEYS and self.rows.shown:
            self.opened.emit(max(0, self.currentIndex().row()))
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_height()

    def _fit_height(self) -> None:
        tiles_across = max(1, (self.width() - em(1.2)) // em(_TILE_WIDTH))
        lines_needed = max(1, math.ceil(len(self.rows.shown) / tiles_across))
        lines = min(_MOST_LINES, lines_needed)
        self.setFixedHeight(lines * em(_TILE_HEIGHT) + 2)


class SlotMenu(QMenu):
    def __init__(
        self,
        parent: QWidget,
        book: Rulebook,
        offers: Mapping[Action, str],
        aim: Aim,
        pick: Callable[[Action], object],
    ) -> None:
        """Each offer comes with why it can't be taken, if it can't."""
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._offers = offers
        self._aim = aim
        for action, reason in offers.items():
            item = self.addAction("", partial(pick, action))
            item.setEnabled(not reason)
            if action.maneuver:
                colour = theme().tint(method_colour(book, action.method))
                item.setIcon(emblem_icon(method_emblem(book, action.method), colour))
        self.show_changes({})

    def show_changes(self, changes: Mapping[str, float]) -> None:
        for item, (action, reason) in zip(self.actions(), self._offers.items(), strict=True):
            change = self._aim.change(changes[action.id]) if action.id in changes else "…"
            name = f"{action.name} (whole round)" if action.takes_the_round else action.name
            item.setText(escape_ampersands(f"{name}\t{reason or change}"))
