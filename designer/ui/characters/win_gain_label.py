"""The line that says what the selected maneuver adds to the chance to win."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLabel

from designer.cores import share_out
from designer.rules import Character, Goal, Rulebook
from designer.rules.advice.plan_outcomes import WinGain, find_win_gain
from designer.ui.advice.delayed_job import DelayedJob
from designer.ui.widgets.layouts import change_role
from designer.ui.widgets.plain_text import make_tooltip
from designer.ui.workspace import Workspace

# Walking down the ladder with the arrow keys starts no sums.
_PAUSE_MS = 120
_MOST_REMEMBERED = 50
_MEANING = "The duels are against students of the game's four styles, of this class and level."


class _Question(NamedTuple):
    """The arguments of `find_win_gain`."""

    book: Rulebook
    character: Character
    goal: Goal
    rule_set: str


def strip_plans_and_words(character: Character) -> Character:
    """Return the character without what changes no odds, so that answers can be remembered."""
    return replace(character, plans=(), plan_in_use=0, name="", notes="", secret_notes="")


class WinGainLabel(QLabel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.setToolTip(make_tooltip(_MEANING))
        self._workspace = workspace
        self._question: _Question | None = None
        self._answers: list[tuple[_Question, WinGain]] = []
        self.job = DelayedJob(workspace.duel_worker, self, _PAUSE_MS, self._start_job)
        self.job.finished.connect(self._keep_answer)
        self.job.failed.connect(self.setText)

    @property
    def is_working(self) -> bool:
        return self.job.is_working

    def weigh(self, character: Character, goal: Goal) -> None:
        question = _Question(
            book=self._workspace.book,
            character=strip_plans_and_words(character),
            goal=goal,
            rule_set=self._workspace.yardstick.counted_by,
        )
        if question != self._question:
            self._question = question
            self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.job.stop()

    def _refresh(self) -> None:
        self.job.stop()
        gain = self._recall_answer()
        self.setText(str(gain) if gain else "Working out what it adds to the chance to win…")
        change_role(self, "" if gain and gain.is_noticeable else "muted")
        if gain is None and self._question and self.isVisible():
            self.job.start_soon()

    def _recall_answer(self) -> WinGain | None:
        for question, gain in self._answers:
            if question == self._question:
                return gain
        return None

    def _start_job(self) -> None:
        assert self._question
        self.job.start(find_win_gain, *self._question, share_out)

    def _keep_answer(self, gain: WinGain) -> None:
        assert self._question
        self._answers = [(self._question, gain), *self._answers[:_MOST_REMEMBERED]]
        self._refresh()
