"""Each side's chance to win from here, and the search for the best action, in the worker."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QLabel

from designer.rules.advice.duels.telling import whole_percent
from designer.rules.advice.outlook import Outlook, OutlookQuestion, look_ahead_in_fight
from designer.rules.fights.record import SIDES
from designer.ui.advice.delayed_job import DelayedJob
from designer.ui.combat.fight.open_fight import OpenFight
from designer.ui.text_size import scaled_font
from designer.ui.widgets.layouts import change_role
from designer.ui.widgets.plain_text import make_tooltip

# Longer than the gap between two keys of a roll.
_PAUSE_MS = 250
_SHOWS_CHANCES = "fight-chances"
_HINT = "Each side's chance to win from here, if all go on by their tactics."


class OutlookLine(QLabel):
    # With the ids of an attacker and its target, and its `Tactics`.
    tactics_found = Signal(str, str, object)

    def __init__(self, open_fight: OpenFight) -> None:
        super().__init__()
        self._open_fight = open_fight
        self._question: OutlookQuestion | None = None
        self._target = ""
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setFont(scaled_font(bold=True))
        self.setMinimumWidth(1)
        self.setAccessibleName("The chances to win")
        self.setToolTip(make_tooltip(_HINT))
        self.job = DelayedJob(open_fight.workspace.duel_worker, self, _PAUSE_MS, self._begin)
        self.job.advanced.connect(self._show_outlook)
        self.job.finished.connect(self._show_outlook)
        self.job.failed.connect(self.clear)

    @property
    def shows_chances(self) -> bool:
        return self._open_fight.workspace.settings.get(_SHOWS_CHANCES, True)

    def show_chances(self, is_shown: bool) -> None:
        self._open_fight.workspace.settings.set(_SHOWS_CHANCES, is_shown)
        self.look_ahead(self._target)

    def look_ahead(self, target: str) -> None:
        """Work it out after a pause. Until then the last figure stays, greyed."""
        fight = self._open_fight.fight
        self._target = target
        self.job.stop()
        is_other_fight = self._question is None or self._question.fight.id != fight.id
        if is_other_fight or not self.shows_chances or not fight.has_two_sides:
            self.clear()
        change_role(self, "muted")
        if fight.has_two_sides:
            self.job.start_soon()

    def hideEvent(self, event: QHideEvent) -> None:
        # A window that is only minimized comes back with no refresh.
        if not event.spontaneous():
            self.job.stop()

    def _begin(self) -> None:
        open_fight = self._open_fight
        # The worker needs nothing of its past but the hit points that it began with.
        fight = replace(open_fight.fight, log=())
        self._question = OutlookQuestion(
            open_fight.rules, fight, open_fight.lists, self._target, self.shows_chances
        )
        self.job.start(look_ahead_in_fight, open_fight.book, self._question)

    def _show_outlook(self, outlook: Outlook) -> None:
        question = self._question
        assert question
        self._open_fight.lists = outlook.lists
        if outlook.tactics is not None:
            self.tactics_found.emit(question.fight.actor.id, question.target, outlook.tactics)
        if outlook.wins is not None:
            chances = zip(SIDES, map(whole_percent, outlook.wins), strict=True)
            self.setText(" · ".join(f"{side} wins {chance}" for side, chance in chances))
            change_role(self, "")
