"""The selected style or maneuver: its rules, and what can be done about it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from designer.rules import Character, Goal, style_numbers
from designer.rules.advice.plans.gains import Gain, put_best_first
from designer.rules.book.maneuver import Maneuver
from designer.rules.characters.character import Lesson
from designer.rules.characters.lessons import forget, grant, learn_soonest, without_style
from designer.rules.characters.plans import toggle_goal
from designer.rules.characters.steps import LearningStep
from designer.rules.fighters.fighter import Profile
from designer.rules.fighters.sheet import fighter_in
from designer.rules.words import join_words, shorten
from designer.ui.characters.open_character import OpenCharacter, ShowsCharacter
from designer.ui.characters.plan.ladder_view import LadderRow
from designer.ui.theme import theme
from designer.ui.widgets.basics import (
    Prose,
    button,
    escape_markup,
    label,
    make_tooltip,
    menu_button,
)
from designer.ui.widgets.fields import NameField
from designer.ui.widgets.layouts import column, keep_place_when_hidden, put_in_frame, row
from designer.ui.widgets.maneuver_rules import rules_html


class StepPanel(QWidget, ShowsCharacter):
    # The lesson as it has been dated.
    learned = Signal(Lesson)
    # A button has been pressed that hides itself, and so can't keep the focus.
    acted = Signal()

    def __init__(self, open_character: OpenCharacter) -> None:
        super().__init__()
        self._open_character = open_character
        self._shown_step: LearningStep | None = None
        self.rules = Prose("Rules")
        self.gains: Mapping[Goal, Gain] = {}
        self.master = NameField("Master", "Who teaches it")
        self._style_row = put_in_frame(row(label("Master"), (self.master, 1)))
        self.learn = button("Learn", self._learn, "small")
        self.goal = button("Aim for it", self._toggle_goal, "small")
        self.goal.setCheckable(True)
        self.menu = QMenu(self)
        self.grant = self.menu.addAction("Grant it, free of slots and rules", self._grant)
        self.forget = self.menu.addAction("Forget it", self._forget)
        self.menu.addAction("Remove the style", self._remove_style)
        more = menu_button("More", self.menu)
        # It keeps its place, so that a second click never lands on another button.
        keep_place_when_hidden(self.learn)
        self.learn.clicked.connect(self.acted)
        actions = row(self.learn, self.goal, None, more, gap=0.25)
        self.setLayout(column(actions, (self.rules, 1), self._style_row, gap=0.3))
        self.master.textEdited.connect(self._name_master)

    def show_row(self, ladder_row: LadderRow) -> None:
        step = ladder_row.step
        self._shown_step = step
        why_locked = f"{step.note}." if step.state == "locked" else ""
        if step.maneuver:
            self._show_maneuver(step.maneuver, ladder_row.gain, why_locked)
        else:
            self._show_style(ladder_row.gain, why_locked)
        has_master = not self.character.is_yet_to_combine(step.style)
        self._style_row.setVisible(has_master and not step.maneuver)
        self._offer_actions(is_goal=ladder_row.is_goal)

    @property
    def _step(self) -> LearningStep:
        assert self._shown_step
        return self._shown_step

    def _show_maneuver(self, maneuver: Maneuver, gain: Gain | None, why_locked: str) -> None:
        style = self.character.styles[self._step.style]
        profile = Profile(self.book, fighter_in(self.book, self.character, style))
        markup = rules_html(self.book, maneuver, profile.figures, why_locked, brief=True)
        # The gain goes between the maneuver's heading and its rules.
        heading, _, body = markup.partition("<br>")
        self.rules.show_markup(f"{heading}{_write_gain(gain)}<br>{body}")

    def _show_style(self, gain: Gain | None, why_locked: str) -> None:
        style = self.character.styles[self._step.style]
        facts = f"{style_numbers(self.book, style).summary}. {why_locked}"
        if self.character.is_yet_to_combine(style.id):
            # Its ladder doesn't list them yet.
            maneuvers = join_words(map(self.book.maneuver_name, style.maneuvers))
            facts += f" It will have {maneuvers or 'no maneuvers'}."
        weapons = [self.book.weapons[each] for each in style.weapons if each in self.book.weapons]
        if weapons:
            names = join_words(weapon.title.lower() for weapon in weapons)
            facts += f" It teaches the {names}. Weapons are added on the Edit tab."
        heading = f"<b>{escape_markup(style.title)}</b>{_write_gain(gain)}"
        self.rules.show_markup(f"{heading}<br>{escape_markup(facts)}")
        self.master.show_text(self.character.training(style.id).master)

    def _offer_actions(self, *, is_goal: bool) -> None:
        step = self._step
        is_maneuver = step.maneuver is not None
        is_recorded = step.lesson in self.character.lessons
        is_new = not is_recorded and step.state != "learned"
        self.learn.setVisible(is_new)
        self.grant.setEnabled(is_new)
        self.forget.setEnabled(is_recorded)
        level = self.character.level
        is_now = self.character.first_open_level == level
        when = f"now, at level {level}" if is_now else "at the earliest level that has room for it"
        self.learn.setToolTip(make_tooltip(f"Learn it {when}, with all that it needs."))
        aim = "it" if is_maneuver else "all of the style's maneuvers"
        self.goal.setToolTip(make_tooltip(f"Plan the earliest way to {aim}"))
        self.goal.setChecked(is_goal)
        self.goal.setEnabled(is_goal or is_new or not is_maneuver)

    def _learn(self) -> None:
        step = self._step
        edit = partial(learn_soonest, self.book, self.character, step.lesson)
        self._open_character.attempt(f"Learn {shorten(step.name)}", edit)
        for lesson in self.character.lessons:
            if lesson.key == step.lesson.key:
                self.learned.emit(lesson)

    def _grant(self) -> None:
        after = grant(self.book, self.character, self._step.lesson)
        self._open_character.change(f"Grant {self._step.name}", after)

    def _forget(self) -> None:
        after = forget(self.character, self._step.lesson)
        self._open_character.change(f"Forget {self._step.name}", after)

    def _toggle_goal(self) -> None:
        goal = self._step.goal
        # Undo the click's own toggle, as the edit may be refused.
        self.goal.setChecked(goal in self.character.plan.goals)

        def edit() -> Character:
            aiming = toggle_goal(self.book, self.character, goal)
            return put_best_first(self.book, aiming, self.gains)

        self._open_character.attempt("Change the goals", edit)

    def _remove_style(self) -> None:
        after = without_style(self.character, self._step.style)
        self._open_character.change(f"Remove {shorten(self._step.name)}", after)

    def _name_master(self, name: str) -> None:
        training = replace(self.character.training(self._step.style), master=name)
        after = self.character.with_training(training)
        self._open_character.change("Type the master", after, typing=True)


def _write_gain(gain: Gain | None) -> str:
    if gain is None:
        return ""
    ink = theme().good if gain.points else theme().muted
    return f'<br><span style="color:{ink}">{escape_markup(str(gain))}</span>'
