"""Lists whose rows paint themselves: the roster, an encounter's sides, attacks and actions."""

from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QAbstractListModel, QPoint, QRect, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from designer.rules.frozen import frozen
from designer.ui.combat.fight.roll_bar import leave_keys_with_roll
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.basics import make_tooltip
from designer.ui.widgets.store_view import ROOT, Index, paint_highlight

WRAPPED = Qt.TextFlag.TextWordWrap.value
RIGHT = Qt.AlignmentFlag.AlignRight.value


class Words(NamedTuple):
    text: str
    font: QFont
    colour: str
    # From the row's top left corner.
    area: QRect
    flags: int = WRAPPED


def wrap(text: str, font: QFont, colour: str, left: int, top: int, width: int) -> Words:
    needed = QFontMetrics(font).boundingRect(QRect(0, 0, width, 0), WRAPPED, text or " ")
    return Words(text, font, colour, QRect(left, top, width, needed.height()))


def paint_words(painter: QPainter, corner: QPoint, everything: Iterable[Words]) -> None:
    for text, font, colour, area, flags in everything:
        painter.setFont(font)
        painter.setPen(QColor(colour))
        painter.drawText(area.translated(corner), flags, text)


@frozen
class PaintedRow:
    """Most rows are only words, and need only lay those out."""

    title: str

    def describe(self) -> str:
        """Return what a screen reader says."""
        raise NotImplementedError

    def explain(self) -> str:
        """Return its tooltip."""
        return ""

    def lay_out(self, width: int) -> list[Words]:
        raise NotImplementedError

    def measure(self, width: int) -> QSize:
        """The first words have a margin above them, and the row has the same below."""
        areas = [each.area for each in self.lay_out(width)]
        return QSize(width, max(area.bottom() for area in areas) + 1 + areas[0].top())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem) -> None:
        paint_highlight(painter, option.rect.adjusted(3, 1, -3, -1), option.state)
        paint_words(painter, option.rect.topLeft(), self.lay_out(option.rect.width()))


R = TypeVar("R", bound=PaintedRow)


class _Model(QAbstractListModel, Generic[R]):
    shown: Sequence[R] = ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        row = self.shown[index.row()]
        if role == Qt.ItemDataRole.ToolTipRole:
            return make_tooltip(row.explain())
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return row.describe()
        return row.title if role == Qt.ItemDataRole.DisplayRole else None


class PaintedList(QListView, Generic[R]):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.rows: _Model[R] = _Model(self)
        self.setAccessibleName(name)
        self.setModel(self.rows)
        self.setItemDelegate(_Delegate(self))
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Qt would keep the rows' places when only the width changes, as for a scroll bar."""
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.scheduleDelayedItemsLayout()

    def show_rows(self, rows: Sequence[R]) -> None:
        """Paint only those that have changed. Qt would measure and paint them all again."""
        old_rows = self.rows.shown
        if len(rows) != len(old_rows):
            self.rows.beginResetModel()
            self.rows.shown = rows
            self.rows.endResetModel()
            return
        self.rows.shown = rows
        width = self.viewport().width()
        for at, (old, new) in enumerate(zip(old_rows, rows, strict=True)):
            if old != new:
                self.update(self.rows.index(at))
                if old.measure(width) != new.measure(width):
                    self.scheduleDelayedItemsLayout()


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: PaintedList[R]) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._view.rows.shown[index.row()].measure(self._view.viewport().width())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._view.rows.shown[index.row()].paint(painter, option)
        painter.restore()


@frozen
class ActionRow(PaintedRow):
    """Something that an attack can be spent on, in a fight or on a sheet."""

    id: str
    does: str
    # It stands out: the price of a miss, or that this is the best.
    remark: str = ""
    why_not: str = ""
    # None in a list that has no chances.
    chance: str | None = None

    def describe(self) -> str:
        return ". ".join(filter(None, (self.title, self.chance, self.does, self.remark)))

    def explain(self) -> str:
        return (
            f"{self.chance} is the chance that it works, with any save or parry."
            if self.chance
            else ""
        )

    def lay_out(self, width: int) -> list[Words]:
        colours = theme()
        ink = colours.muted if self.why_not else colours.text
        plain = scaled_font()
        gap = em(0.6)
        top = em(0.2)
        left = min(em(10.5), width // 4) if self.chance is None else min(em(12), width * 2 // 5)
        words = [wrap(self.title, scaled_font(bold=not self.why_not), ink, gap, top, left - gap)]
        if self.chance is not None:
            words.append(wrap(self.chance, plain, ink, left, top, em(3.4))._replace(flags=RIGHT))
            left += em(3.8)
        right = width - gap
        if self.remark:
            room = width * 3 // 10 if self.chance is None else em(3)
            right -= room
            words.append(
                wrap(
                    self.remark,
                    plain,
                    colours.muted if self.why_not else colours.accent,
                    right,
                    top,
                    room,
                )
            )
        return [*words, wrap(self.does, plain, ink, left + gap, top, right - left - 2 * gap)]


A = TypeVar("A", bound=ActionRow)


class ActionList(PaintedList[A]):
    # The user has moved to another action.
    moved = Signal()

    def __init__(self) -> None:
        super().__init__("Actions")
        leave_keys_with_roll(self)

    def show_actions(self, rows: Sequence[A], current: int) -> None:
        with QSignalBlocker(self):
            self.show_rows(rows)
            self.setCurrentIndex(self.rows.index(current))

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.moved.emit()

    def take_key(self, event: QKeyEvent, *, is_typing: bool) -> bool:
        """Return whether the key is for the list. Up and Down pass over what can't be done."""
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            now = self.currentIndex().row()
            is_up = event.key() == Qt.Key.Key_Up
            ahead = reversed(range(now)) if is_up else range(now + 1, len(self.rows.shown))
            at = next((at for at in ahead if not self.rows.shown[at].why_not), now)
            self.setCurrentIndex(self.rows.index(at))
        elif not is_typing and (event.text().isalpha() or event.text() == " "):
            self.keyboardSearch(event.text())
        else:
            return False
        return True
