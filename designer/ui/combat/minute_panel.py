"""Multiverser's minute: each skill's level and cap, and the modifiers that apply to it."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from designer.rules.characters.skills import REPEAT_FACTORS, SKILL_LEVELS, Skills
from designer.rules.combat.action import BASIC_ATTACK, WEAPON_ATTACK
from designer.rules.fighters.fighter import Profile
from designer.rules.fighters.multiverser import NO_ODDS, Cap, list_caps
from designer.ui.text_size import em
from designer.ui.widgets.basics import label, name_check_box
from designer.ui.widgets.fields import NumberField
from designer.ui.widgets.layouts import LayoutHolder, column, panel, put_in_scroll_area, row
from designer.ui.widgets.notes import Note, NoteList

_HEADINGS = ("Skill used", "SAL", "Repeats", "At most", "Why, and which modifiers apply")


class _SkillRow:
    def __init__(self, cap: Cap) -> None:
        is_always_used = cap.action in (BASIC_ATTACK, WEAPON_ATTACK)
        self.used = name_check_box(cap.name, is_always_used, "Used this minute")
        self.used.setEnabled(not is_always_used)
        self.level = NumberField(f"{cap.name}: skill ability level", SKILL_LEVELS)
        self.repeat = NumberField(f"{cap.name}: repeat factor", REPEAT_FACTORS)
        self.repeat.setEnabled(cap.action != BASIC_ATTACK)
        self.uses = label(bold=True)
        self.uses.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.why = label(wrap=True)
        self.widgets = (self.used, self.level, self.repeat, self.uses, self.why)


class MinutePanel(QWidget):
    changed = Signal()
    skills_edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._skills = Skills()
        self.skill_rows: dict[str, _SkillRow] = {}
        self._shown: list[tuple[str, str]] = []
        self.strike_value = NumberField("Strike value level", SKILL_LEVELS)
        self.hasted_minutes = NumberField("Hasted minutes", range(1, 21))
        self.plain_minutes = NumberField("Plain minutes", range(1, 11))
        self.hasted_minutes.setValue(2)
        self.why_no_odds = NoteList()
        self.why_no_odds.show_notes([Note("note", NO_ODDS)])
        self._table = LayoutHolder()
        top = row(
            label("Strike value level"),
            self.strike_value,
            None,
            label("Haste gives"),
            self.hasted_minutes,
            label("minutes in"),
            self.plain_minutes,
        )
        table_panel = panel(put_in_scroll_area(column(self._table)))
        self.setLayout(column(self.why_no_odds, top, (table_panel, 1)))
        self.strike_value.valueChanged.connect(self._set_strike_value)
        self.hasted_minutes.valueChanged.connect(self.changed)
        self.plain_minutes.valueChanged.connect(self.changed)

    @property
    def haste(self) -> Fraction:
        ratio = Fraction(self.hasted_minutes.value(), self.plain_minutes.value())
        return max(Fraction(1), ratio)

    @property
    def used(self) -> tuple[str, ...]:
        return tuple(action for action, line in self.skill_rows.items() if line.used.isChecked())

    def show_caps(self, profile: Profile, minutes: Fraction) -> None:
        self._skills = profile.fighter.skills
        caps = list_caps(profile)
        skills_by_action = [(cap.action, cap.skill) for cap in caps]
        if skills_by_action != self._shown:
            self._shown = skills_by_action
            self._make_rows(caps)
        self.strike_value.show_value(self._skills.strike_value)
        for cap in caps:
            line = self.skill_rows[cap.action]
            line.level.show_value(self._skills.levels.get(cap.skill, 1))
            line.repeat.show_value(self._skills.repeats.get(cap.skill, 1))
            line.uses.setText(str(cap.uses_in(minutes)))
            line.why.setText(f"{cap.why}.\n{cap.modifiers}")

    def _make_rows(self, caps: list[Cap]) -> None:
        self.skill_rows = {cap.action: _SkillRow(cap) for cap in caps}
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(em(0.7))
        grid.setColumnStretch(len(_HEADINGS) - 1, 1)
        for grid_column, heading in enumerate(_HEADINGS):
            grid.addWidget(label(heading, "muted", bold=True), 0, grid_column)
        for grid_row, cap in enumerate(caps, 1):
            line = self.skill_rows[cap.action]
            for grid_column, widget in enumerate(line.widgets):
                grid.addWidget(widget, grid_row, grid_column)
            line.used.clicked.connect(self.changed)
            line.level.valueChanged.connect(partial(self._set_level, cap.skill))
            line.repeat.valueChanged.connect(partial(self._set_repeat_factor, cap.skill))
        self._table.hold(grid)

    def _set_strike_value(self, level: int) -> None:
        self.skills_edited.emit(replace(self._skills, strike_value=level))

    def _set_level(self, skill: str, level: int) -> None:
        levels = {**self._skills.levels, skill: level}
        self.skills_edited.emit(replace(self._skills, levels=levels))

    def _set_repeat_factor(self, skill: str, factor: int) -> None:
        repeats = {**self._skills.repeats, skill: factor}
        self.skills_edited.emit(replace(self._skills, repeats=repeats))
