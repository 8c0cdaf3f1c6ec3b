"""The selected style or maneuver: its rules, and what can be done about it."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from designer.rules import Character, Rulebook, style_numbers
from designer.rules.characters.lessons import (
    fill_in_known,
    forget,
    grant,
    learn,
    without_style,
)
from designer.rules.characters.plans import toggle_goal
from designer.rules.characters.steps import LearningStep
from designer.rules.combat.fighter import Profile
from designer.rules.combat.sheet import fighter_in
from designer.rules.words import shorten
from designer.ui.characters.ladder_view import LadderRow
from designer.ui.characters.open_character import OpenCharacter
from designer.ui.characters.win_gain_label import WinGainLabel
from designer.ui.text_size import em
from designer.ui.theme import theme
from designer.ui.widgets.basics import Prose, button, label
from designer.ui.widgets.fields import LineField
from designer.ui.widgets.layouts import column, put_in_frame, row
from designer.ui.widgets.maneuver_rules import rules_html
from designer.ui.widgets.plain_text import escape_markup, make_tooltip


class StepPanel(QWidget):
    placing_wanted = Signal()

    def __init__(self, desk: OpenCharacter) -> None:
        super().__init__()
        self._desk = desk
        self._step: LearningStep | None = None
        self.rules = Prose("Rules")
        self.win_gain = WinGainLabel(desk.workspace)
        self.master = LineField("Master", "Who teaches it")
        remove = button("Remove style", self._remove, "small")
        self._style_row = put_in_frame(row(label("Master"), (self.master, 1), remove))
        self.learn = button("Learn", self._learn, "small", "Spend a slot on it now")
        self.knew = button(
            "Knew it", self._knew, "small", "Fill it in, with all it needs, at the earliest levels"
        )
        self.grant = button("Grant", self._grant, "small", "The DM's gift: no slot and no checks")
        self.forget = button("Forget", self._forget, "small")
        self.goal = button("Goal", self._toggle_goal, "small", "Plan the earliest way to it")
        self.goal.setCheckable(True)
        self.place = button("Place…", self.placing_wanted.emit, "small", "Choose its level")
        actions = row(
            self.goal, self.place, None, self.learn, self.knew, self.grant, self.forget, gap=0.25
        )
        self.setLayout(column(actions, (self.rules, 1), self.win_gain, self._style_row, gap=0.3))
        self.setFixedHeight(em(12))
        self.master.textEdited.connect(self._name_master)

    def show_rung(self, rung: LadderRow) -> None:
        book, character, step = self._desk.book, self._desk.character, rung.step
        self._step, style = step, character.styles[step.style]
        waiting = f"{step.note}." * (step.state == "locked")
        if step.maneuver:
            figures = Profile(book, fighter_in(book, character, style)).figures
            ink = theme().good if rung.gain and rung.gain.parts else theme().muted
            gain = f'<br><span style="color:{ink}">{escape_markup(str(rung.gain))}</span>'
            head, _, body = rules_html(book, step.maneuver, figures, waiting, brief=True).partition(
                "<br>"
            )
            self.rules.show_markup(f"{head}{gain if rung.gain else ''}<br>{body}")
            self.rules.setToolTip(
                make_tooltip(f"Gains are against {self._desk.workspace.yardstick.foe_words}.")
            )
        else:
            facts = f"{style_numbers(book, style).summary}. {waiting}"
            self.rules.show_markup(f"<b>{escape_markup(style.title)}</b><br>{escape_markup(facts)}")
            self.master.show_text(character.training(style.id).master)
        self._style_row.setVisible(not step.maneuver)
        is_recorded = step.lesson in character.lessons
        is_new = not is_recorded and step.state != "learned"
        if is_new and step.maneuver:
            self.win_gain.weigh(character, step.goal)
        self.win_gain.setVisible(is_new and bool(step.maneuver))
        for each in (self.learn, self.grant, self.knew):
            each.setVisible(is_new)
        self.forget.setVisible(is_recorded)
        self.learn.setEnabled(step.state == "ready")
        self.knew.setEnabled(character.level > 1 or step.state != "ready")
        self.place.setEnabled(is_new or is_recorded)
        self.goal.setText("Goal" if step.maneuver else "Goal: all of it")
        self.goal.setChecked(rung.is_goal)
        self.goal.setEnabled(rung.is_goal or is_new or not step.maneuver)

    @property
    def _now(self) -> tuple[Rulebook, Character, LearningStep]:
        assert self._step
        return self._desk.book, self._desk.character, self._step

    def _learn(self) -> None:
        book, character, step = self._now
        self._desk.change(f"Learn {step.name}", learn(book, character, [step.lesson]))

    def _knew(self) -> None:
        book, character, step = self._now
        self._desk.attempt(
            f"Fill in {step.name}", lambda: fill_in_known(book, character, step.lesson)
        )

    def _grant(self) -> None:
        book, character, step = self._now
        self._desk.change(f"Grant {step.name}", grant(book, character, step.lesson))

    def _forget(self) -> None:
        _, character, step = self._now
        self._desk.change(f"Forget {step.name}", forget(character, step.lesson))

    def _toggle_goal(self) -> None:
        book, character, step = self._now
        self.goal.setChecked(step.goal in character.plan.goals)
        self._desk.attempt("Change the goals", lambda: toggle_goal(book, character, step.goal))

    def _remove(self) -> None:
        _, character, step = self._now
        self._desk.change(f"Remove {shorten(step.name)}", without_style(character, step.style))

    def _name_master(self, name: str) -> None:
        _, character, step = self._now
        training = replace(character.training(step.style), master=name)
        self._desk.change("Type the master", character.with_training(training), typing=True)
