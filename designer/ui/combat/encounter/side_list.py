"""The list of one side: who is on it, how each fights, and what becomes of each."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QObject, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.store_model import ROOT, Index

_WRAPPED = Qt.TextFlag.TextWordWrap


class SideRow(NamedTuple):
    title: str
    facts: str
    tactics: str = ""


class SideModel(QAbstractListModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: Sequence[SideRow] = ()

    def show_rows(self, rows: Sequence[SideRow]) -> None:
        if len(rows) == len(self.rows):
            self.layoutAboutToBeChanged.emit()
            self.rows = rows
            self.layoutChanged.emit()
        else:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return "\n".join(self.rows[index.row()])
        return None


class SideList(QListView):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.side = SideModel(self)
        self.setModel(self.side)
        self.setItemDelegate(_RowPainter(self))
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumSize(em(10), em(6))


class _Paragraph(NamedTuple):
    text: str
    font: QFont
    colour: str
    # From the row's top left corner.
    area: QRect


class _RowPainter(QStyledItemDelegate):
    def __init__(self, view: SideList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        last = self._lay_out(index)[-1]
        return QSize(self._view.viewport().width(), last.area.bottom() + em(0.4))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            has_focus = option.state & QStyle.StateFlag.State_HasFocus
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme().accent if has_focus else theme().selected))
            painter.setBrush(QColor(theme().selected))
            painter.drawRoundedRect(option.rect.adjusted(3, 2, -3, -1), 5, 5)
        for paragraph in self._lay_out(index):
            painter.setFont(paragraph.font)
            painter.setPen(QColor(paragraph.colour))
            area = paragraph.area.translated(option.rect.topLeft())
            painter.drawText(area, _WRAPPED, paragraph.text)
        painter.restore()

    def _lay_out(self, index: Index) -> list[_Paragraph]:
        row = self._view.side.rows[index.row()]
        colours = theme()
        width = self._view.viewport().width() - em(1.4)
        top = em(0.3)
        title = _wrap(row.title, scaled_font(1.05, bold=True), colours.text, top, width)
        facts = _wrap(row.facts, scaled_font(0.93), colours.muted, title.area.bottom() + 1, width)
        # The facts go beside the name, where there is room for both.
        wanted = QFontMetrics(facts.font).horizontalAdvance(row.facts) + 2
        if QFontMetrics(title.font).horizontalAdvance(row.title) + em(1) + wanted < width:
            area = QRect(title.area.right() - wanted, top + em(0.15), wanted, facts.area.height())
            facts = facts._replace(area=area)
        top = max(title.area.bottom(), facts.area.bottom()) + 1
        return [title, facts, _wrap(row.tactics, scaled_font(0.93), colours.text, top, width)]


def _wrap(text: str, font: QFont, colour: str, top: int, width: int) -> _Paragraph:
    needed = QFontMetrics(font).boundingRect(QRect(0, 0, width, 0), _WRAPPED, text or " ")
    return _Paragraph(text, font, colour, QRect(em(0.7), top, width, needed.height()))
