"""Everyone in the fight, by side, and what the DM can do to the one who is selected."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QMenu, QStyleOptionViewItem, QWidget

from designer.rules import Character, Foe, InputError
from designer.rules.book.classes import BONUSES, LEVELS
from designer.rules.combat.conditions import FLED, YIELDED
from designer.rules.combat.state import Condition
from designer.rules.fights import dm
from designer.rules.fights.live import LiveFight
from designer.rules.fights.record import CONTROLS, Participant
from designer.rules.fights.table_dice import read_hit_point_change
from designer.rules.frozen import frozen
from designer.rules.names import shorten, whole_title
from designer.rules.text.conditions import ConditionWords
from designer.ui.combat.fight.open_fight import OpenFight
from designer.ui.combat.fight.roll_bar import leave_keys_with_roll
from designer.ui.combat.foe_form import FoeDialog, FoeNote
from designer.ui.combat.painted_list import PaintedList, PaintedRow
from designer.ui.screen import open_share
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.basics import (
    current_of,
    escape_ampersands,
    label,
    make_tooltip,
    menu_button,
    scrolling_menu,
)
from designer.ui.widgets.fields import LineField, NameField, NumberField, form
from designer.ui.widgets.layouts import column, row
from designer.ui.widgets.small_dialog import SmallDialog, ask_number
from designer.ui.widgets.store_view import Index, paint_highlight

_Align = Qt.AlignmentFlag
# The shares of its hit points above which a combatant's bar shows good health, and a warning.
_HEALTHY_SHARE = 0.5
_WOUNDED_SHARE = 0.25
_HIT_POINTS_HINT = "Type -6 for damage, +4 for healing, or 12 for what is left, and press Enter."
_UNTIL_ENDED = -1
_MORE_ROUNDS = range(_UNTIL_ENDED, 10_000)
_FEET = range(1, 1001)
_USUAL_FEET = 10
# The fields of a character that can be changed for one fight.
_CHARACTER_NUMBERS = {
    "level": "Level",
    "hit_bonus": "Hit bonus",
    "damage_bonus": "Damage bonus",
    "armor_bonus": "AC bonus",
}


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
            line = area.adjusted(em(0.5), 3, 0, 0)
            _paint_elided(painter, line, self.heading.upper(), line.width())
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
        _paint_elided(painter, area, name, room)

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


def _paint_elided(painter: QPainter, area: QRect, text: str, room: int) -> None:
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, room)
    painter.drawText(area, _Align.AlignTop, shown)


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
            heading = side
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


class CombatantPanel(QWidget):
    # Hit points were entered, and the keys can go back to the fight.
    is_done = Signal()

    def __init__(self, open_fight: OpenFight) -> None:
        super().__init__()
        self._open_fight = open_fight
        self._id = ""
        self.hit_points = LineField("Hit points")
        self.hit_points.setToolTip(make_tooltip(_HIT_POINTS_HINT))
        self.hit_points.installEventFilter(self)
        self.hit_points.setMinimumWidth(em(4))
        self.conditions = scrolling_menu(self)
        self.more = QMenu(self)
        self.note = FoeNote()
        buttons = (menu_button("Conditions", self.conditions), menu_button("More", self.more))
        leave_keys_with_roll(*buttons)
        controls = row(label("HP"), (self.hit_points, 1), *buttons, gap=0.3)
        self.setLayout(column(self.note, controls, gap=0.3))
        self.conditions.aboutToShow.connect(self._fill_conditions_menu)
        self.more.aboutToShow.connect(self._fill_more_menu)
        self.hit_points.returnPressed.connect(self._leave_hit_points)
        self.hit_points.editingFinished.connect(self._change_hit_points)

    def show_combatant(self, who: Participant | None) -> None:
        self._id = who.id if who else ""
        # A step that waits for a roll would be lost.
        self.setEnabled(who is not None and self._open_fight.pending is None)
        self.hit_points.setText(str(who.hit_points) if who else "")
        self.note.show_foe(who.foe if who else None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            # After the click, so that "-6" takes the place of the number.
            QTimer.singleShot(0, self.hit_points, self.hit_points.selectAll)
        return False

    @property
    def _who(self) -> Participant:
        return self._open_fight.fight.participant(self._id)

    def _take(self, text: str, step: Callable[..., None], **arguments: object) -> None:
        """Take one of the DM's steps on the selected combatant."""
        self._open_fight.take(text, partial(step, who=self._id, **arguments))

    def _change_hit_points(self) -> None:
        # Below 0, the number that is there reads like damage.
        if not self.hit_points.isModified():
            return
        try:
            change = read_hit_point_change(self.hit_points.text())
        except InputError as error:
            self._open_fight.refused.emit(str(error))
            self.hit_points.selectAll()
        else:
            self.hit_points.setModified(False)
            self._take("Change hit points", dm.change_hit_points, change=change)

    def _leave_hit_points(self) -> None:
        self._change_hit_points()
        if not self.hit_points.isModified():
            self.is_done.emit()

    def _fill_conditions_menu(self) -> None:
        menu = self.conditions
        words = self._open_fight.words
        menu.clear()
        for trouble in self._who.state.troubles_to_show(self._id):
            name = escape_ampersands(words.label(trouble))
            end = partial(self._take, "End a condition", dm.end_condition, ended=trouble)
            menu.addAction(f"End: {name}", end)
            if isinstance(trouble, Condition) and trouble.rounds is not None:
                menu.addAction(f"Change the time: {name}…", partial(self._ask_time, trouble))
        menu.addSeparator()
        for condition in dm.conditions_to_add(self._open_fight.live, self._id):
            name = escape_ampersands(words.label(condition, with_time=False))
            menu.addAction(f"{name}…", partial(self._ask_time, condition))

    def _fill_more_menu(self) -> None:
        menu = self.more
        who = self._who
        menu.clear()
        for name, check in dm.saves_to_call(self._open_fight.live, who.id).items():
            save = partial(self._take, "Roll a save", dm.call_save, check=check)
            menu.addAction(escape_ampersands(f"Roll: {name}, needing {check.needed}"), save)
        menu.addAction("Roll: a fall…", self._ask_height)
        menu.addSeparator()
        act_now = menu.addAction("Act now", partial(self._take, "Act now", dm.act_now))
        later_turns = self._open_fight.fight.turns[1:]
        act_now.setEnabled(any(turn.who == who.id for turn in later_turns))
        for text, how in (("Flee", FLED), ("Yield", YIELDED)):
            give_up = menu.addAction(text, partial(self._take, text, dm.give_up, how=how))
            give_up.setEnabled(not who.state.is_gone)
        menu.addSeparator()
        present = self._open_fight.fight.control_of(who)
        for control, text in CONTROLS.items():
            choice = menu.addAction(text, partial(self._change_control, control))
            choice.setCheckable(True)
            choice.setChecked(control == present)
        menu.addSeparator()
        menu.addAction("Change the numbers…", self._edit_numbers)
        named = replace(who.source, name=who.name)
        menu.addAction("Share…", partial(open_share, self, self._open_fight.workspace, [named]))
        menu.addAction("Change sides", partial(self._take, "Change sides", dm.change_sides))
        leave = partial(self._take, f"Remove {shorten(who.title)}", dm.leave)
        menu.addAction("Take it off the list", leave)

    def _change_control(self, control: str) -> None:
        changed = self._open_fight.fight.with_participants(replace(self._who, control=control))
        self._open_fight.change("Change who rolls", changed)

    def _ask_time(self, condition: Condition) -> None:
        def impose(more: int) -> None:
            timed = condition._replace(rounds=None if more == _UNTIL_ENDED else more)
            self._take("Set a condition", dm.set_condition, condition=timed)

        title = f"{self._who.title}: {self._open_fight.words.label(condition, with_time=False)}"
        left = _UNTIL_ENDED if condition.rounds is None else condition.rounds
        ask_number(
            self, title, "Rounds after this one", _MORE_ROUNDS, left, impose, "Until I end it"
        )

    def _ask_height(self) -> None:
        def fall(feet: int) -> None:
            self._take("Roll a fall", dm.drop, feet=feet)

        ask_number(self, f"{self._who.title} falls", "Feet", _FEET, _USUAL_FEET, fall)

    def _edit_numbers(self) -> None:
        who = self._who
        if who.foe:
            named = replace(who.foe, name=who.name)
            workspace = self._open_fight.workspace
            FoeDialog(self, workspace, "Change a foe", named, self._change_foe).open()
        elif who.character:
            self._edit_character(who.character)

    def _change_foe(self, foe: Foe) -> None:
        self._put_in_fight(replace(self._who, foe=foe, name=whole_title(foe)))

    def _edit_character(self, character: Character) -> None:
        who = self._who
        dialog = SmallDialog(self, "For this fight only", "Change")
        name = NameField()
        name.show_text(who.name)
        numbers = {}
        for key, text in _CHARACTER_NUMBERS.items():
            numbers[key] = NumberField(text, LEVELS if key == "level" else BONUSES)
            numbers[key].setValue(getattr(character, key))
        number_rows = [(text, numbers[key]) for key, text in _CHARACTER_NUMBERS.items()]
        dialog.lay_out(form(("Name", name), *number_rows))

        def accept() -> None:
            values: dict[str, Any] = {key: number.value() for key, number in numbers.items()}
            changed = replace(character, **values)
            new_name = name.text().strip() or who.name
            self._put_in_fight(replace(who, name=new_name, character=changed, has_own_numbers=True))

        dialog.accepted.connect(accept)
        dialog.open()

    def _put_in_fight(self, changed: Participant) -> None:
        self._open_fight.take("Change the numbers", lambda live: live.put(changed))
