"""A step of a fight that waits for a real roll."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from designer.rules.fights.table_dice import RollWanted
from designer.rules.words import shorten
from designer.ui.combat.fight.open_fight import OpenFight
from designer.ui.combat.fight.stage import Prompt, Stage
from designer.ui.text_size import scaled_font
from designer.ui.widgets.basics import Title, button, label
from designer.ui.widgets.layouts import LayoutHolder, column, row
from designer.ui.widgets.plain_text import escape_ampersands

# A side's whole turn may have gone before.
_MOST_LINES_SO_FAR = 8
_LONGEST_CHOICE = 60


class DiceStage(Stage):
    def __init__(self, open_fight: OpenFight) -> None:
        super().__init__()
        self._open_fight = open_fight
        self.title = Title(1.25, heading=False)
        self.so_far = label(wrap=True)
        self.question = label(wrap=True)
        self.question.setFont(scaled_font(1.2, bold=True))
        cancel = button("Cancel", open_fight.cancel_pending, hint="Drop the whole action (Escape)")
        self._roll_button = button("Roll it for me", self._roll_for_user)
        self._choices = LayoutHolder()
        for each in (cancel, self._roll_button):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        top = row((self.title, 1), self._roll_button, cancel, gap=0.3)
        self.setLayout(column(top, (QWidget(), 1), self.so_far, self.question, self._choices))

    @property
    def prompt(self) -> Prompt:
        wanted = self._wanted
        if wanted.purpose.choices:
            hint = "Press + for the first choice and − for no, or type a choice's number."
            return Prompt("Enter", wanted="Your choice", failure="No", hint=hint)
        check = wanted.purpose.check
        failure = ""
        hint = ""
        if check and check.is_save:
            failure = "Fails"
            hint = "Type the die. Or press + for a save, and − for a failure."
        elif check:
            failure = "Miss"
            hint = "Type the die. Or press + for a hit, and − for a miss."
        elif wanted.purpose.blow:
            hint = "Type the dice alone, or the whole total as “14 damage” or “14d”."
        elif wanted.is_sum:
            hint = "Type the total, or each die, as in “4 5 6”."
        return Prompt("Enter", wanted=str(wanted.dice), failure=failure, hint=hint)

    def refresh(self) -> None:
        wanted = self._wanted
        choices = wanted.purpose.choices
        self.title.setText("A choice" if choices else f"Roll {wanted.dice}")
        self._roll_button.setVisible(not choices)
        self._choices.setVisible(bool(choices))
        if choices:
            self._show_choices(choices)
        self.so_far.setText("\n".join(wanted.so_far[-_MOST_LINES_SO_FAR:]))
        self.question.setText(wanted.question)

    def go(self) -> None:
        possible = self._wanted.possible
        self._open_fight.refused.emit(f"Type a number from {possible[0]} to {possible[-1]}.")

    def answer(self, typed: str) -> None:
        self._open_fight.answer(typed)

    def take_key(self, event: QKeyEvent, *, is_typing: bool) -> bool:
        if event.key() != Qt.Key.Key_Escape:
            return False
        self._open_fight.cancel_pending()
        return True

    @property
    def _wanted(self) -> RollWanted:
        pending = self._open_fight.pending
        assert pending
        return pending.wanted

    def _show_choices(self, choices: tuple[str, ...]) -> None:
        buttons = []
        for number, choice in enumerate(choices, 1):
            text = escape_ampersands(f"{number}. {shorten(choice, _LONGEST_CHOICE)}")
            buttons.append(button(text, partial(self.answer, str(number))))
            buttons[-1].setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._choices.hold(column(*buttons, gap=0.3))

    def _roll_for_user(self) -> None:
        self.answer(str(self._wanted.dice.roll(self._open_fight.workspace.rng)))
