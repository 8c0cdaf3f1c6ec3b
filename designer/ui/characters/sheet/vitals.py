"""The top of the sheet: hit points, AC, movement, saves, daily uses and present conditions."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from designer.rules import InputError
from designer.rules.book.saves import SAVE_FIELDS
from designer.rules.fighters.sheet import rest
from designer.rules.fights import dm
from designer.rules.fights.alone import OWN, Solo, Use
from designer.rules.fights.live import Step
from designer.rules.fights.table_dice import read_hit_point_change
from designer.rules.text.alone import list_troubles
from designer.rules.text.conditions import ConditionWords
from designer.rules.text.sheet import Sheet
from designer.rules.words import write_number
from designer.ui.characters.sheet.open_bout import OpenBout
from designer.ui.combat.fight.roll_bar import leave_keys_with_roll
from designer.ui.text_size import em, scaled_font
from designer.ui.widgets.basics import (
    button,
    escape_ampersands,
    label,
    make_tooltip,
    menu_button,
    scrolling_menu,
)
from designer.ui.widgets.fields import LineField
from designer.ui.widgets.layouts import LayoutHolder, change_role, column, panel, row
from designer.ui.widgets.small_dialog import ask_number

_HEALED_BY_REST = range(1000)
# More boxes than this would crowd the row, so the uses are counted in words.
_MOST_BOXES = 10
_SAVE_NAMES = {"paralyzation": "Paralysis", "petrification": "Petrify"}


class Vitals(QWidget):
    def __init__(self, open_bout: OpenBout) -> None:
        super().__init__()
        self._open_bout = open_bout
        self._uses_shown: list[tuple[str, str, int]] = []
        self.boxes: dict[str, list[QCheckBox]] = {}
        self.hit_points, self.armor_class, self.movement = (label() for _ in range(3))
        for each in (self.hit_points, self.armor_class, self.movement):
            each.setFont(scaled_font(1.45, bold=True))
        self.wound = LineField("Wound or heal", "-6 or +4")
        self.wound.setFixedWidth(em(5.5))
        self.wound.setToolTip(make_tooltip("Type -6 for a wound, or +4 for healing (F2)."))
        self.saves = {
            danger: button("", partial(self._call_save, f"Save against {danger}"), "small")
            for danger in SAVE_FIELDS
        }
        self._uses = LayoutHolder()
        self.now = label(role="caption", wrap=True)
        self._menu = scrolling_menu(self)
        self.conditions = menu_button("Conditions", self._menu)
        self.new_fight = button("New fight", self._start_new_fight, hint="Go back to round 1")
        self.rest = button("Rest…", self._ask_for_rest, hint="Regain the day's uses")
        leave_keys_with_roll(*self.saves.values(), self.conditions, self.new_fight, self.rest)
        self._lay_out()
        self.wound.returnPressed.connect(self._change_hit_points)
        self._menu.aboutToShow.connect(self._fill_menu)

    def show_vitals(self, sheet: Sheet, solo: Solo) -> None:
        character = self._open_bout.open_character.character
        self.hit_points.setText(
            f"{write_number(character.hit_points_left)} of {character.hit_points}"
        )
        change_role(self.hit_points, "error" if character.wounds else "")
        self.armor_class.setText(write_number(solo.own.armor_class().value))
        self.armor_class.setToolTip(make_tooltip(sheet.armor_class.terms))
        self.movement.setText(f"{sheet.movement.value}″" if sheet.movement else "")
        checks = dm.saves_to_call(solo.live, OWN).values()
        for danger, check in zip(SAVE_FIELDS, checks, strict=False):
            self.saves[danger].setText(f"{_SAVE_NAMES.get(danger, danger.title())} {check.needed}")
        self._show_uses(solo.list_uses())
        troubles = list_troubles(solo)
        self.now.setText(f"Now: {'; '.join(troubles)}." if troubles else "")

    def _lay_out(self) -> None:
        figures = row(
            label("HP", "muted"),
            self.hit_points,
            self.wound,
            None,
            label("AC", "muted"),
            self.armor_class,
            None,
            label("Move", "muted"),
            self.movement,
            None,
            label("Saves", "muted"),
            *self.saves.values(),
            gap=0.35,
        )
        state = row(self._uses, (self.now, 1), self.conditions, self.new_fight, self.rest, gap=0.35)
        self.setLayout(column(panel(figures, state, gap=0.3, margin=0.5)))

    def _show_uses(self, uses: list[Use]) -> None:
        shown = [(use.id, use.name, use.most) for use in uses]
        if shown != self._uses_shown:
            self._uses_shown = shown
            self.boxes = {use.id: self._make_boxes(use) for use in uses}
            groups = [row(label(use.name), *self.boxes[use.id], gap=0.15) for use in uses]
            self._uses.hold(column(None, row(*groups, gap=0.9), None, gap=0))
        for use in uses:
            boxes = self.boxes[use.id]
            for at, box in enumerate(boxes):
                box.setChecked(at < len(boxes) - use.left)
            if use.most > len(boxes):
                boxes[-1].setText(f" {use.left} of {use.most} left")

    def _make_boxes(self, use: Use) -> list[QCheckBox]:
        boxes = [QCheckBox() for _ in range(min(use.most, _MOST_BOXES))]
        for number, box in enumerate(boxes, 1):
            box.setAccessibleName(f"{use.name}, use {number}")
            leave_keys_with_roll(box)
            box.setStyleSheet("spacing: 0")
            box.clicked.connect(partial(self._tick, use, box))
        return boxes

    def _tick(self, use: Use, box: QCheckBox) -> None:
        if box.isChecked():
            self._open_bout.take(use.name, partial(Solo.spend, use_id=use.id))
        else:
            self._open_bout.take(f"Give back {use.name}", partial(Solo.give_back, use_id=use.id))

    def _take(self, text: str, step: Step) -> None:
        self._open_bout.take(text, lambda solo: step(solo.live))

    def _call_save(self, name: str) -> None:
        self._take(name, lambda live: dm.call_save(live, OWN, dm.saves_to_call(live, OWN)[name]))

    def _change_hit_points(self) -> None:
        try:
            change = read_hit_point_change(self.wound.text())
        except InputError as error:
            self.wound.selectAll()
            self._open_bout.refused.emit(str(error))
            return
        self.wound.clear()
        self._open_bout.take(
            "Change the hit points", partial(Solo.change_hit_points, change=change)
        )

    def _fill_menu(self) -> None:
        menu = self._menu
        solo = self._open_bout.look()
        words = ConditionWords(solo.live.book, solo.live.names)
        menu.clear()
        endings = {
            f"End: {words.label(each)}": each for each in solo.own.state.troubles_to_show(OWN)
        }
        endings |= {f"The foe is out of your {hold.kind.noun}": hold for hold in solo.own.grips}
        for text, ended in endings.items():
            end = partial(dm.end_condition, who=OWN, ended=ended)
            menu.addAction(escape_ampersands(text), partial(self._take, "End a condition", end))
        menu.addSeparator()
        for name, check in dm.saves_to_call(solo.live, OWN).items():
            text = escape_ampersands(f"Roll: {name}, needing {check.needed}")
            menu.addAction(text, partial(self._call_save, name))
        menu.addSeparator()
        for condition in dm.conditions_to_add(solo.live, OWN):
            add = partial(dm.set_condition, who=OWN, condition=condition)
            text = escape_ampersands(words.label(condition, with_time=False))
            menu.addAction(text, partial(self._take, "Add a condition", add))
        for effect in dm.list_stock_effects():
            give = partial(dm.give_effect, ids=[OWN], effect=effect)
            menu.addAction(escape_ampersands(effect.name), partial(self._take, effect.name, give))

    def _start_new_fight(self) -> None:
        self._open_bout.start_afresh("Start a new fight", self._open_bout.open_character.character)

    def _ask_for_rest(self) -> None:
        def take_rest(hit_points: int) -> None:
            rested = rest(self._open_bout.open_character.character, hit_points)
            self._open_bout.start_afresh("Rest", rested)

        ask_number(self, "Rest", "Hit points that the DM gives back", _HEALED_BY_REST, 0, take_rest)
