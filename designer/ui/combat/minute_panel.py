"""Multiverser's minute: each skill's level and cap, and the modifiers that apply to it."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLabel, QWidget

from designer.rules import Skills
from designer.rules.characters.skills import REPEAT_FACTORS, SKILL_LEVELS
from designer.rules.combat.action import BASIC_ATTACK, WEAPON_ATTACK
from designer.rules.combat.fighter import Profile
from designer.rules.combat.multiverser import NO_ODDS, Cap, list_caps
from designer.rules.words import shorten
from designer.ui.text_size import em
from designer.ui.widgets.basics import check_box, label
from designer.ui.widgets.fields import NumberField
from designer.ui.widgets.layouts import Holder, column, panel, put_in_scroll_area, row
from designer.ui.widgets.notes import Note, NoteList


class _Line:
    def __init__(self, cap: Cap) -> None:
        self.used: QCheckBox = check_box(
            shorten(cap.name, 40), cap.action in (BASIC_ATTACK, WEAPON_ATTACK), "Used this minute"
        )
        self.used.setEnabled(cap.action not in (BASIC_ATTACK, WEAPON_ATTACK))
        self.level = NumberField(f"{cap.name}: skill ability level", SKILL_LEVELS)
        self.repeat = NumberField(f"{cap.name}: repeat factor", REPEAT_FACTORS)
        self.repeat.setEnabled(cap.action != BASIC_ATTACK)
        self.uses: QLabel = label(bold=True)
        self.uses.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.why = label(wrap=True)


class MinutePanel(QWidget):
    changed = Signal()
    skills_edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._skills = Skills()
        self.lines: dict[str, _Line] = {}
        self._shown: list[tuple[str, str]] = []
        self.strike = NumberField("Strike value level", SKILL_LEVELS)
        self.minutes, self.per = (
            NumberField("Hasted minutes", range(1, 21)),
            NumberField("Plain minutes", range(1, 11)),
        )
        self.minutes.setValue(2)
        self.why_no_odds = NoteList()
        self.why_no_odds.show_notes([Note("note", NO_ODDS)])
        self._table = Holder()
        top = row(
            label("Strike value level"),
            self.strike,
            None,
            label("Haste gives"),
            self.minutes,
            label("minutes in"),
            self.per,
        )
        self.setLayout(
            column(self.why_no_odds, top, (panel(put_in_scroll_area(column(self._table))), 1))
        )
        self.strike.valueChanged.connect(
            lambda n: self.skills_edited.emit(replace(self._skills, strike_value=n))
        )
        for each in (self.minutes, self.per):
            each.valueChanged.connect(self.changed)

    @property
    def haste(self) -> Fraction:
        return max(Fraction(1), Fraction(self.minutes.value(), self.per.value()))

    @property
    def used(self) -> tuple[str, ...]:
        return tuple(action for action, line in self.lines.items() if line.used.isChecked())

    def show_caps(self, profile: Profile, minutes: Fraction) -> None:
        self._skills, every = profile.fighter.skills, list_caps(profile)
        if [(c.action, c.skill) for c in every] != self._shown:
            self._rebuild(every)
        self.strike.show_value(self._skills.strike_value)
        for cap in every:
            line = self.lines[cap.action]
            line.level.show_value(self._skills.levels.get(cap.skill, 1))
            line.repeat.show_value(self._skills.repeats.get(cap.skill, 1))
            line.uses.setText(str(cap.uses_in(minutes)))
            line.why.setText(f"{cap.why}.\n{cap.modifiers}")

    def _rebuild(self, every: list[Cap]) -> None:
        self._shown = [(cap.action, cap.skill) for cap in every]
        self.lines, grid = {cap.action: _Line(cap) for cap in every}, QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(em(0.7))
        grid.setColumnStretch(4, 1)
        for at, title in enumerate(
            ("Skill used", "SAL", "Repeats", "At most", "Why, and which modifiers apply")
        ):
            grid.addWidget(label(title, "muted", bold=True), 0, at)
        for number, (cap, line) in enumerate(zip(every, self.lines.values(), strict=True), 1):
            for at, part in enumerate((line.used, line.level, line.repeat, line.uses, line.why)):
                grid.addWidget(part, number, at)
            line.used.clicked.connect(self.changed)
            line.level.valueChanged.connect(partial(self._set, "levels", cap.skill))
            line.repeat.valueChanged.connect(partial(self._set, "repeats", cap.skill))
        self._table.hold(grid)

    def _set(self, table: str, skill: str, value: int) -> None:
        changes: dict[str, Any] = {table: {**getattr(self._skills, table), skill: value}}
        self.skills_edited.emit(replace(self._skills, **changes))
