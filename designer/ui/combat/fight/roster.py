"""Everyone in the fight, by side, with hit points and conditions."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyleOptionViewItem

from designer.rules.fights.live import LiveFight
from designer.rules.fights.record import Participant
from designer.rules.frozen import frozen
from designer.rules.names import shorten
from designer.rules.text.conditions import ConditionWords
from designer.ui.combat.painted_list import PaintedList, PaintedRow
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.basics import current_of
from designer.ui.widgets.store_view import Index, paint_highlight

_Align = Qt.AlignmentFlag
# The shares of its hit points above which a combatant's bar shows good health, and a warning.
_HEALTHY_SHARE = 0.5
_WOUNDED_SHARE = 0.25


@frozen
class RosterRow(PaintedRow):
    who: Participant
    side: str
    # Only the first of each side has one.
    heading: str
    armor_class: int
    troubles: str
    is_acting: bool

    def describe(self) -> str:
        return f"{self.title}, {self.side}, {self.who.hit_points} hp. {self.troubles}"

    def explain(self) -> str:
        return self.describe()

    def measure(self, width: int) -> QSize:
        height = em(4.1 if self.heading else 2.6)
        if self.troubles:
            room = QRect(0, 0, width - em(1.6), 0)
            metrics = QFontMetrics(scaled_font(0.9))
            height += metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, self.troubles).height()
        return QSize(em(10), height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem) -> None:
        colours = theme()
        area = option.rect.adjusted(3, 1, -3, -1)
        if self.heading:
            painter.setFont(scaled_font(0.86, bold=True))
            painter.setPen(QColor(colours.accent))
            painter.drawText(area.adjusted(em(0.5), 3, 0, 0), _Align.AlignTop, self.heading.upper())
            area.setTop(area.top() + em(1.5))
        paint_highlight(painter, area, option.state)
        inside = area.adjusted(em(0.5), em(0.2), -em(0.5), 0)
        self._paint_name(painter, inside)
        self._paint_hit_point_bar(painter, inside)
        if self.troubles:
            painter.setFont(scaled_font(0.9))
            painter.setPen(QColor(colours.muted if self.who.state.is_gone else colours.error))
            below = inside.adjusted(0, em(2), 0, 0)
            painter.drawText(below, Qt.TextFlag.TextWordWrap, self.troubles)

    def _paint_name(self, painter: QPainter, area: QRect) -> None:
        who = self.who
        colours = theme()
        is_up = not who.state.is_gone
        facts = f"AC {self.armor_class} · {who.hit_points}/{who.full_hit_points} hp"
        painter.setFont(scaled_font(0.95))
        painter.setPen(QColor(colours.text if is_up else colours.muted))
        painter.drawText(area, _Align.AlignTop | _Align.AlignRight, facts)
        room = area.width() - painter.fontMetrics().horizontalAdvance(f"{facts} ")
        font = scaled_font(bold=True)
        font.setStrikeOut(not is_up)
        painter.setFont(font)
        name = who.title
        if self.is_acting:
            painter.setPen(QColor(colours.accent))
            name = f"› {name}"
        shown = QFontMetrics(font).elidedText(name, Qt.TextElideMode.ElideMiddle, room)
        painter.drawText(area, _Align.AlignTop, shown)

    def _paint_hit_point_bar(self, painter: QPainter, area: QRect) -> None:
        colours = theme()
        bar = QRect(area.left(), area.top() + em(1.55), area.width(), em(0.3))
        painter.fillRect(bar, QColor(colours.line))
        share = min(1, max(0, self.who.hit_points / max(1, self.who.full_hit_points)))
        if share > _HEALTHY_SHARE:
            colour = colours.good
        elif share > _WOUNDED_SHARE:
            colour = colours.warning
        else:
            colour = colours.error
        bar.setWidth(round(bar.width() * share))
        painter.fillRect(bar, QColor(colour))


def _make_rows(live: LiveFight) -> list[RosterRow]:
    fight = live.fight
    contenders = live.battle.overview().contenders
    words = ConditionWords(live.book, live.names)
    acting = fight.turns[0].who if fight.turns else ""
    sides = fight.side_names
    rows: list[RosterRow] = []
    for who in sorted(fight.participants, key=lambda each: each.side):
        side = sides[who.side]
        heading = ""
        if not rows or rows[-1].who.side != who.side:
            heading = shorten(side, 18)
            # A round with a surprised side has no dice.
            if fight.initiative and all(fight.initiative):
                heading += f" · initiative {fight.initiative[who.side]}"
        troubles = ", ".join(map(words.label, who.state.troubles_to_show(who.id)))
        armor_class = contenders[who.id].armor_class().value
        rows.append(
            RosterRow(who.title, who, side, heading, armor_class, troubles, who.id == acting)
        )
    return rows


class Roster(PaintedList[RosterRow]):
    def __init__(self) -> None:
        super().__init__("Combatants")
        self._selected_by_app = ""

    @property
    def current(self) -> Participant | None:
        row = current_of(self, self.rows.shown)
        return row.who if row else None

    def show_fight(self, live: LiveFight) -> None:
        selected = self.current
        scroll_position = self.verticalScrollBar().value()
        self.show_rows(_make_rows(live))
        self.setCurrentIndex(self._find_index(selected.id if selected else ""))
        self.verticalScrollBar().setValue(scroll_position)

    def select(self, who: str) -> None:
        self.setCurrentIndex(self._find_index(who))
        self._selected_by_app = who

    @property
    def chosen_by_user(self) -> Participant | None:
        who = self.current
        return who if who and who.id != self._selected_by_app else None

    def _find_index(self, who: str) -> Index:
        """Return that combatant's row, or else the first."""
        ids = [row.who.id for row in self.rows.shown]
        return self.rows.index(ids.index(who) if who in ids else 0)
