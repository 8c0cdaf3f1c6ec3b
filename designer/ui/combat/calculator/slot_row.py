"""The round's attacks as a row of tiles."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QAbstractListModel, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import (
    QListView,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from designer.printing.layout.emblems import method_colour, method_emblem
from designer.rules import Aim
from designer.rules.advice.rounds.best_round import weigh_slot_choices
from designer.rules.combat.action import Action
from designer.rules.odds.exact import AttackOdds, is_quick
from designer.rules.odds.matchup import Matchup
from designer.rules.odds.plan import PlanPlace, Slot, list_offers, write_slot_damage
from designer.rules.odds.scenario import AnyScenario
from designer.rules.words import write_percent
from designer.ui.jobs import Job
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.basics import escape_ampersands, make_tooltip
from designer.ui.widgets.emblem import draw_emblem, emblem_icon
from designer.ui.widgets.store_view import ROOT, Index
from designer.ui.workspace import Workspace

_Align = Qt.AlignmentFlag
# In ems.
_TILE_WIDTH = 10.4
_TILE_HEIGHT = 5.7
_LINES_OF_A_TILE = 4
_MOST_LINES = 2
_MOST_ROLLS_EXPLAINED = 3
# A chance of 1, but for rounding.
_CERTAIN = 1 - 1e-9
_OPENING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


class SlotModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.slots: Sequence[Slot] = ()
        # Empty until the odds are known.
        self.odds: Sequence[AttackOdds] = ()
        self.damage: Sequence[str] = ()
        self.colours: Sequence[str] = ()
        self.emblems: Sequence[str] = ()

    def show_slots(
        self, matchup: Matchup | None, slots: Sequence[Slot], odds: Sequence[AttackOdds]
    ) -> None:
        """With no matchup there are no slots."""
        is_resized = len(slots) != len(self.slots)
        if is_resized:
            self.beginResetModel()
        self.slots = slots
        self.odds = odds
        if matchup:
            book = matchup.attacker.book
            self.damage = [write_slot_damage(matchup, slot) for slot in slots]
            self.colours = [method_colour(book, slot.action.method) for slot in slots]
            self.emblems = [method_emblem(book, slot.action.method) for slot in slots]
        if is_resized:
            self.endResetModel()
        elif slots:
            self.dataChanged.emit(self.index(0), self.index(len(slots) - 1))

    def describe_need(self, row: int) -> str:
        """Return the likeliest number needed, with a star if earlier attacks can change it."""
        if not self.odds:
            return "…"
        checks = [check for check, _ in self.odds[row].rolls]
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

    def terms(self, row: int) -> str:
        """Return a sentence on each number that may be needed, and how often it is."""
        rolls = self.odds[row].rolls if self.odds else ()
        clauses = []
        for check, share_of_rounds in rolls[:_MOST_ROLLS_EXPLAINED]:
            clause = f"needs {check.explanation}"
            is_certain = len(rolls) == 1 and share_of_rounds > _CERTAIN
            if not is_certain:
                clause += f" in {write_percent(share_of_rounds)} of rounds"
            clauses.append(clause)
        explanation = "; or ".join(clauses) or "no roll"
        # In a fight, the turn may be under way.
        _, attacks_made = self.slots[0].place
        return f"{attacks_made + row + 1}. {self.slots[row].action.name}: {explanation}"

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.slots)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role == Qt.ItemDataRole.ToolTipRole:
            return make_tooltip(self.terms(index.row()))
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return f"{self.terms(index.row())}. {self.damage[index.row()]}"
        if role == Qt.ItemDataRole.DisplayRole:
            return self.slots[index.row()].action.name
        return None


class _TilePainter(QStyledItemDelegate):
    def __init__(self, model: SlotModel, view: QListView) -> None:
        super().__init__(view)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(em(_TILE_WIDTH), em(_TILE_HEIGHT))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row = index.row()
        slot = self._model.slots[row]
        colours = theme()
        if slot.action.maneuver:
            ink = colours.tint(self._model.colours[row])
            edge = ink
        else:
            ink = colours.text
            edge = colours.edge
        tile = option.rect.adjusted(1, 1, -em(0.35), -em(0.3))
        inside = tile.adjusted(em(0.5), em(0.2), -em(0.4), -em(0.25))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _paint_frame(painter, tile, edge, option.state)
        _paint_words(painter, inside, self._model, row, ink)
        _paint_emblem(painter, inside, slot, self._model.emblems[row], ink)
        painter.restore()


def _paint_frame(painter: QPainter, tile: QRect, edge: str, state: QStyle.StateFlag) -> None:
    colours = theme()
    if state & QStyle.StateFlag.State_HasFocus:
        painter.setPen(QPen(QColor(colours.text), 2))
    else:
        painter.setPen(QPen(QColor(edge), 1))
    is_hovered = state & QStyle.StateFlag.State_MouseOver
    painter.setBrush(QColor(colours.hover if is_hovered else colours.panel))
    painter.drawRoundedRect(tile.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)


def _paint_words(painter: QPainter, area: QRect, model: SlotModel, row: int, ink: str) -> None:
    def write(
        line: int, text: str, font: QFont, colour: str, side: Qt.AlignmentFlag = _Align.AlignLeft
    ) -> None:
        painter.setFont(font)
        painter.setPen(QColor(colour))
        shown = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideMiddle, area.width())
        height = area.height() // _LINES_OF_A_TILE
        strip = QRect(area.left(), area.top() + line * height, area.width(), height)
        painter.drawText(strip, side | _Align.AlignVCenter | Qt.TextFlag.TextDontClip, shown)

    colours = theme()
    slot = model.slots[row]
    write(0, _name_place(slot), scaled_font(0.82), colours.muted)
    write(1, slot.action.name, scaled_font(1, bold=True), ink)
    write(2, model.damage[row], scaled_font(0.95), colours.text)
    write(3, model.describe_need(row), scaled_font(0.95), colours.text)
    write(3, "Change", scaled_font(0.82), colours.accent, _Align.AlignRight)


def _paint_emblem(painter: QPainter, area: QRect, slot: Slot, emblem: str, ink: str) -> None:
    square = QRect(area.right() - em(1.05), area.top() + 1, em(1.1), em(1.1))
    if slot.refusal:
        draw_emblem(painter, "warning", theme().warning, square)
    elif slot.action.method:
        draw_emblem(painter, emblem, ink, square)


def _name_place(slot: Slot) -> str:
    half, attack = slot.place
    name = "Whole round" if slot.action.takes_the_round else f"Attack {attack + 1}"
    return f"Speed: {name}" if half > 0 else name


class SlotRow(QListView):
    # The row of the slot that is to be changed.
    opened = Signal(int)

    def __init__(self) -> None:
        super().__init__(flow=QListView.Flow.LeftToRight, isWrapping=True, uniformItemSizes=True)
        self.rows = SlotModel()
        self.setProperty("role", "bare")
        self.setAccessibleName("The round's attacks")
        self.setModel(self.rows)
        self.setItemDelegate(_TilePainter(self.rows, self))
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setMouseTracking(True)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda index: self.opened.emit(index.row()))
        self.rows.modelReset.connect(self._fit_height)
        self._fit_height()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _OPENING_KEYS and self.rows.slots:
            self.opened.emit(max(0, self.currentIndex().row()))
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_height()

    def _fit_height(self) -> None:
        tiles_across = max(1, (self.width() - em(1.2)) // em(_TILE_WIDTH))
        lines_needed = max(1, math.ceil(len(self.rows.slots) / tiles_across))
        lines = min(_MOST_LINES, lines_needed)
        self.setFixedHeight(lines * em(_TILE_HEIGHT) + 2)


class SlotMenu(QMenu):
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        matchup: Matchup,
        slots: Sequence[Slot],
        place: PlanPlace,
        pick: Callable[[Action], object],
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._matchup = matchup
        self._place = place
        self._aim = Aim()
        self._reasons = list_offers(matchup, slots, place)
        self._job = Job(workspace.worker, self)
        self._job.finished.connect(self._show_changes)
        for action, reason in self._reasons.items():
            item = self.addAction("", partial(pick, action))
            item.setEnabled(not reason)
            if action.maneuver:
                colour = theme().tint(method_colour(workspace.book, action.method))
                item.setIcon(emblem_icon(method_emblem(workspace.book, action.method), colour))
        self._show_changes({})

    def weigh_choices(
        self, scenario: AnyScenario, wishes: Mapping[PlanPlace, str], aim: Aim
    ) -> None:
        """Show beside each choice what it would do for the aim. A long sum goes to the worker."""
        self._aim = aim
        arguments = (self._matchup.attacker.book, scenario, dict(wishes), self._place, aim)
        if is_quick(self._matchup):
            self._show_changes(weigh_slot_choices(*arguments))
        else:
            self._job.start(weigh_slot_choices, *arguments)

    def _show_changes(self, changes: Mapping[str, float]) -> None:
        for item, (action, reason) in zip(self.actions(), self._reasons.items(), strict=True):
            change = self._aim.change(changes[action.id]) if action.id in changes else "…"
            name = f"{action.name} (whole round)" if action.takes_the_round else action.name
            item.setText(escape_ampersands(f"{name}\t{reason or change}"))
