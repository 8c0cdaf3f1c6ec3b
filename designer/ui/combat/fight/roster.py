"""Everyone in the fight, by side, with hit points and conditions."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from designer.rules.fights.live import LiveFight
from designer.rules.fights.record import SIDES, Participant
from designer.rules.text.conditions import ConditionWords
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.basics import current_of, make_tooltip
from designer.ui.widgets.store_view import ROOT, Index, paint_highlight

_Align = Qt.AlignmentFlag
# The shares of its hit points above which a combatant's bar shows good health, and a warning.
_HEALTHY_SHARE = 0.5
_WOUNDED_SHARE = 0.25


class RosterRow(NamedTuple):
    who: Participant
    # Only the first of each side has one.
    heading: str
    armor_class: int
    troubles: str
    is_acting: bool

    @property
    def shape(self) -> tuple[str, bool, str]:
        """These decide the row's place and its height."""
        return self.who.id, bool(self.heading), self.troubles


def _make_rows(live: LiveFight) -> list[RosterRow]:
    fight = live.fight
    contenders = live.battle.overview().contenders
    words = ConditionWords(live.book, live.names)
    acting = fight.turns[0].who if fight.turns else ""
    rows: list[RosterRow] = []
    for who in sorted(fight.participants, key=lambda each: each.side):
        heading = ""
        if not rows or rows[-1].who.side != who.side:
            heading = SIDES[who.side]
            # A round with a surprised side has no dice.
            if fight.initiative and all(fight.initiative):
                heading += f" · initiative {fight.initiative[who.side]}"
        troubles = ", ".join(map(words.label, who.state.troubles_to_show(who.id)))
        armor_class = contenders[who.id].armor_class().value
        row = RosterRow(
            who=who,
            heading=heading,
            armor_class=armor_class,
            troubles=troubles,
            is_acting=who.id == acting,
        )
        rows.append(row)
    return rows


class RosterModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.shown: list[RosterRow] = []

    def show_fight(self, live: LiveFight) -> None:
        old = self.shown
        new = _make_rows(live)
        if [row.shape for row in old] != [row.shape for row in new]:
            self.beginResetModel()
            self.shown = new
            self.endResetModel()
            return
        self.shown = new
        for at, row in enumerate(new):
            if row != old[at]:
                self.dataChanged.emit(self.index(at), self.index(at))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        row = self.shown[index.row()]
        who = row.who
        description = f"{who.title}, {SIDES[who.side]}, {who.hit_points} hp. {row.troubles}"
        if role == Qt.ItemDataRole.ToolTipRole:
            return make_tooltip(description)
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return description
        return who.title if role == Qt.ItemDataRole.DisplayRole else None


class _RowPainter(QStyledItemDelegate):
    def __init__(self, model: RosterModel, view: QListView) -> None:
        super().__init__(view)
        self._model = model
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        row = self._model.shown[index.row()]
        height = em(4.1 if row.heading else 2.6)
        if row.troubles:
            room = QRect(0, 0, self._view.viewport().width() - em(1.6), 0)
            metrics = QFontMetrics(scaled_font(0.9))
            height += metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, row.troubles).height()
        return QSize(em(10), height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row = self._model.shown[index.row()]
        colours = theme()
        area = option.rect.adjusted(3, 1, -3, -1)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if row.heading:
            painter.setFont(scaled_font(0.86, bold=True))
            painter.setPen(QColor(colours.accent))
            painter.drawText(area.adjusted(em(0.5), 3, 0, 0), _Align.AlignTop, row.heading.upper())
            area.setTop(area.top() + em(1.5))
        paint_highlight(painter, area, option.state)
        inside = area.adjusted(em(0.5), em(0.2), -em(0.5), 0)
        _paint_name(painter, inside, row)
        _paint_hit_point_bar(painter, inside, row.who)
        if row.troubles:
            painter.setFont(scaled_font(0.9))
            painter.setPen(QColor(colours.muted if row.who.state.is_gone else colours.error))
            below = inside.adjusted(0, em(2), 0, 0)
            painter.drawText(below, Qt.TextFlag.TextWordWrap, row.troubles)
        painter.restore()


def _paint_name(painter: QPainter, area: QRect, row: RosterRow) -> None:
    who = row.who
    colours = theme()
    is_up = not who.state.is_gone
    facts = f"AC {row.armor_class} · {who.hit_points}/{who.full_hit_points} hp"
    painter.setFont(scaled_font(0.95))
    painter.setPen(QColor(colours.text if is_up else colours.muted))
    painter.drawText(area, _Align.AlignTop | _Align.AlignRight, facts)
    room = area.width() - painter.fontMetrics().horizontalAdvance(f"{facts} ")
    font = scaled_font(bold=True)
    font.setStrikeOut(not is_up)
    painter.setFont(font)
    name = who.title
    if row.is_acting:
        painter.setPen(QColor(colours.accent))
        name = f"› {name}"
    shown = QFontMetrics(font).elidedText(name, Qt.TextElideMode.ElideMiddle, room)
    painter.drawText(area, _Align.AlignTop, shown)


def _paint_hit_point_bar(painter: QPainter, area: QRect, who: Participant) -> None:
    colours = theme()
    bar = QRect(area.left(), area.top() + em(1.55), area.width(), em(0.3))
    painter.fillRect(bar, QColor(colours.line))
    share = min(1, max(0, who.hit_points / max(1, who.full_hit_points)))
    if share > _HEALTHY_SHARE:
        colour = colours.good
    elif share > _WOUNDED_SHARE:
        colour = colours.warning
    else:
        colour = colours.error
    bar.setWidth(round(bar.width() * share))
    painter.fillRect(bar, QColor(colour))


class Roster(QListView):
    def __init__(self) -> None:
        super().__init__()
        self.rows = RosterModel()
        self._selected_by_app = ""
        self.setAccessibleName("Combatants")
        self.setModel(self.rows)
        self.setItemDelegate(_RowPainter(self.rows, self))
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)

    @property
    def current(self) -> Participant | None:
        row = current_of(self, self.rows.shown)
        return row.who if row else None

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        """A row that changes keeps its height. Qt would measure and paint every row again."""
        self.update(first)

    def show_fight(self, live: LiveFight) -> None:
        selected = self.current
        scroll_position = self.verticalScrollBar().value()
        self.rows.show_fight(live)
        if self.current is None:
            self.setCurrentIndex(self.rows.index(self._find_row(selected.id if selected else "")))
            self.verticalScrollBar().setValue(scroll_position)

    def select(self, who: str) -> None:
        self.setCurrentIndex(self.rows.index(self._find_row(who)))
        self._selected_by_app = who

    @property
    def chosen_by_user(self) -> Participant | None:
        who = self.current
        return who if who and who.id != self._selected_by_app else None

    def _find_row(self, who: str) -> int:
        """Return the number of that combatant's row, or else of the first row."""
        for at, row in enumerate(self.rows.shown):
            if row.who.id == who:
                return at
        return 0
