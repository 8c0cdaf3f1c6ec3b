"""The line that says what the selected maneuver adds to the chance to win."""

from dataclasses import replace

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLabel

from designer.rules import Character, Goal, Rulebook
from designer.rules.advice.plan_outcomes import WinGain, find_win_gain
from designer.ui.jobs import Job
from designer.ui.widgets.layouts import change_role
from designer.ui.widgets.plain_text import make_tooltip
from designer.ui.workspace import Workspace

# Walking down the ladder with the arrow keys starts no sums.
_PAUSE_MS = 120
_MOST_REMEMBERED = 50
_MEANING = "The duels are against students of the four styles of Table 68, of this class and level."

Question = tuple[Rulebook, Character, Goal, str]


class WinGainLabel(QLabel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.setToolTip(make_tooltip(_MEANING))
        self._workspace = workspace
        self._question: Question | None = None
        self._answers: list[tuple[Question, WinGain]] = []
        self.job = Job(workspace.duel_worker, self)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._work)
        self.job.finished.connect(self._take)
        self.job.failed.connect(self.setText)

    @property
    def is_working(self) -> bool:
        return self.job.is_running or self._pause.isActive()

    def weigh(self, character: Character, goal: Goal) -> None:
        # Plans and words change no odds.
        character = replace(character, plans=(), plan_in_use=0, name="", notes="")
        question = (self._workspace.book, character, goal, self._workspace.yardstick.counted_by)
        if question != self._question:
            self._question = question
            self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.job.cancel()
        self._pause.stop()

    def _refresh(self) -> None:
        self.job.cancel()
        self._pause.stop()
        gain = next((gain for asked, gain in self._answers if asked == self._question), None)
        self.setText(str(gain) if gain else "Working out what it adds to the chance to win…")
        change_role(self, "" if gain and gain.is_noticeable else "muted")
        if gain is None and self._question and self.isVisible():
            self._pause.start()

    def _work(self) -> None:
        assert self._question
        self.job.start(find_win_gain, *self._question)

    def _take(self, gain: WinGain) -> None:
        assert self._question
        self._answers = [(self._question, gain), *self._answers[:_MOST_REMEMBERED]]
        self._refresh()
