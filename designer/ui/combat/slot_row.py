"""The round's attacks as a row of tiles."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractListModel, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from designer.printing.emblems import method_colour
from designer.rules import Rulebook
from designer.rules.combat.odds.exact import AttackOdds
from designer.rules.combat.odds.slots import Slot
from designer.rules.words import write_percent
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.emblem import draw_emblem
from designer.ui.widgets.plain_text import make_tooltip
from designer.ui.widgets.store_model import ROOT, Index

_WIDTH, _HEIGHT, _MOST_LINES = 9.8, 4.3, 2


class SlotModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.slots: Sequence[Slot] = ()
        # Empty until the odds are known.
        self.odds: Sequence[AttackOdds] = ()
        self.colours: Sequence[str] = ()

    def show_slots(self, book: Rulebook, slots: Sequence[Slot], odds: Sequence[AttackOdds]) -> None:
        is_resized = len(slots) != len(self.slots)
        if is_resized:
            self.beginResetModel()
        self.slots, self.odds = slots, odds
        self.colours = [method_colour(book, slot.action.method) for slot in slots]
        if is_resized:
            self.endResetModel()
        elif slots:
            self.dataChanged.emit(self.index(0), self.index(len(slots) - 1))

    def needs(self, row: int) -> str:
        if not self.odds:
            return "…"
        if not (rolls := self.odds[row].rolls):
            return "No roll"
        check = rolls[0][0]
        needs = {0.0: "Can't hit", 1.0: "Can't miss"}.get(check.chance, f"Needs {check.needed}")
        return needs + "*" * (len({c.needed for c, _ in rolls}) > 1)

    def terms(self, row: int) -> str:
        """Each number that may be needed, with how often it is."""
        rolls = self.odds[row].rolls if self.odds else ()
        is_sure = len(rolls) == 1 and rolls[0][1] > 1 - 1e-9
        parts = [
            f"needs {c.explanation}" + ("" if is_sure else f" in {write_percent(p)} of rounds")
            for c, p in rolls[:3]
        ]
        return f"{row + 1}. {self.slots[row].action.name}: {'; or '.join(parts) or 'no roll'}"

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.slots)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role == Qt.ItemDataRole.ToolTipRole:
            return make_tooltip(self.terms(index.row()))
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return self.terms(index.row())
        return self.slots[index.row()].action.name if role == Qt.ItemDataRole.DisplayRole else None


class _TilePainter(QStyledItemDelegate):
    def __init__(self, model: SlotModel, view: QListView) -> None:
        super().__init__(view)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(em(_WIDTH), em(_HEIGHT))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, colours, flag = index.row(), theme(), QStyle.StateFlag
        slot, area = self._model.slots[row], option.rect.adjusted(1, 1, -em(0.35), -em(0.3))
        ink = colours.tint(self._model.colours[row]) if slot.action.maneuver else colours.text
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        edge = ink if slot.action.maneuver else colours.edge
        has_focus = option.state & flag.State_HasFocus
        painter.setPen(QPen(QColor(colours.text if has_focus else edge), 2 if has_focus else 1))
        painter.setBrush(
            QColor(colours.hover if option.state & flag.State_MouseOver else colours.panel)
        )
        painter.drawRoundedRect(area.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        words = area.adjusted(em(0.5), em(0.2), -em(0.4), -em(0.25))
        place = "Whole round" if slot.action.takes_the_round else f"Attack {slot.place[1] + 1}"
        align = Qt.AlignmentFlag
        for text, font, colour, where in (
            (
                f"{'Speed: ' * slot.place[0]}{place}",
                scaled_font(0.82),
                colours.muted,
                align.AlignTop,
            ),
            (slot.action.name, scaled_font(1, bold=True), ink, align.AlignVCenter),
            (self._model.needs(row), scaled_font(0.95), colours.text, align.AlignBottom),
            ("Change", scaled_font(0.82), colours.accent, align.AlignBottom | align.AlignRight),
        ):
            painter.setFont(font)
            painter.setPen(QColor(colour))
            shown = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideMiddle, words.width())
            painter.drawText(words, where, shown)
        if sign := "warning" if slot.refusal else slot.action.method:
            square = QRect(words.right() - em(1.05), words.top() + 1, em(1.1), em(1.1))
            draw_emblem(painter, sign, colours.warning if slot.refusal else ink, square)
        painter.restore()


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
        self.rows.modelReset.connect(self._fit)
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (
            event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
            and self.rows.slots
        ):
            self.opened.emit(max(0, self.currentIndex().row()))
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        across = max(1, (self.width() - em(1.2)) // em(_WIDTH))
        lines = min(_MOST_LINES, max(1, -(-len(self.rows.slots) // across)))
        self.setFixedHeight(lines * em(_HEIGHT) + 2)
