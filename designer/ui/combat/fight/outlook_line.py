"""Each side's chance to win from here, and the search for the best action, in the worker."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QLabel

from designer.rules.advice.duels.tactics import Tactics
from designer.rules.advice.duels.telling import whole_percent
from designer.rules.advice.fights.outlook import Outlook, OutlookQuestion, look_ahead_in_fight
from designer.rules.fights.battle import SIDES
from designer.rules.fights.record import Fight, Participant
from designer.ui.advice.delayed_job import DelayedJob
from designer.ui.combat.fight.open_fight import OpenFight
from designer.ui.text_size import scaled_font
from designer.ui.widgets.layouts import change_role
from designer.ui.widgets.plain_text import make_tooltip

# Longer than the gap between two keys of a roll.
_PAUSE_MS = 250
_SHOWS_CHANCES = "fight-chances"
_HINT = "Each side's chance to win from here, if all go on by their tactics and spend no more ki."


class OutlookLine(QLabel):
    # With the ids of an attacker and its target, and its `Tactics`.
    tactics_found = Signal(str, str, object)

    def __init__(self, open_fight: OpenFight) -> None:
        super().__init__()
        self._open_fight = open_fight
        self._question: OutlookQuestion | None = None
        self._target = ""
        # By id, with the participant's numbers for which each was found.
        self._lists: dict[str, tuple[object, Tactics]] = {}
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
        if fight.has_two_sides and (target or self.shows_chances):
            self.job.start_soon()

    def hideEvent(self, event: QHideEvent) -> None:
        # A window that is only minimized comes back with no refresh.
        if not event.spontaneous():
            self.job.stop()

    def _begin(self) -> None:
        open_fight = self._open_fight
        fight = self._lighten(open_fight.fight)
        self._question = OutlookQuestion(open_fight.rules, fight, self._target, self.shows_chances)
        self.job.start(look_ahead_in_fight, open_fight.book, self._question)

    def _lighten(self, fight: Fight) -> Fight:
        """Return the fight without its past, and with the tactics that are known already."""
        participants = tuple(map(self._with_known_tactics, fight.participants))
        return replace(fight, participants=participants, log=(), opening=None)

    def _with_known_tactics(self, who: Participant) -> Participant:
        source, tactics = self._lists.get(who.id, (None, Tactics()))
        if who.tactics is None and source is who.source:
            return replace(who, tactics=tactics.actions)
        return who

    def _show_outlook(self, outlook: Outlook) -> None:
        question = self._question
        assert question
        for who, tactics in outlook.lists.items():
            self._lists[who] = (question.fight.participant(who).source, tactics)
        if outlook.tactics is not None:
            self.tactics_found.emit(question.fight.actor.id, question.target, outlook.tactics)
        if outlook.wins is not None:
            chances = zip(SIDES, map(whole_percent, outlook.wins), strict=True)
            self.setText(" · ".join(f"{side} wins {chance}" for side, chance in chances))
            change_role(self, "")
