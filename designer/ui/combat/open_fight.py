"""The fight that is open. Every step goes through here, onto that fight's own undo."""

from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from designer.rules import InputError, Rulebook, RuleError
from designer.rules.combat.fight.live import LiveFight, Step
from designer.rules.combat.fight.record import Fight
from designer.rules.combat.fight.table_dice import RollWanted, app_rolls, typed_rolls
from designer.rules.text.conditions import ConditionWords
from designer.rules.text.log import take_step
from designer.rules.words import shorten, unused_name
from designer.storage.file_folder import new_id
from designer.ui.store import UNDO_STEPS, Change
from designer.ui.workspace import Workspace


@dataclass(frozen=True)
class PendingStep:
    """A step that waits for real dice."""

    text: str
    step: Step
    rolls: tuple[int, ...]
    wanted: RollWanted


class _CompletedStep(NamedTuple):
    """A step that real dice have just completed, and the fight that it gave."""

    before_last_roll: PendingStep
    fight: Fight


class OpenFight(QObject):
    changed = Signal()
    # The fight changes before its stack does, so `changed` comes too soon to ask `can_take_back`.
    undo_changed = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.pending: PendingStep | None = None
        self._completed: _CompletedStep | None = None
        self._id = workspace.campaign.settings.get("fight", "")
        self._live: LiveFight | None = None
        self._stacks: dict[str, QUndoStack] = {}
        workspace.fights.finish_loading()
        if self._id not in workspace.fights.things:
            self._id = next(iter(workspace.fights.things), new_id())
        workspace.fights.changed.connect(self.cancel_pending)

    @property
    def book(self) -> Rulebook:
        return self.workspace.book

    @property
    def rules(self) -> str:
        return self.workspace.rule_set

    @property
    def has_real_dice(self) -> bool:
        return self.workspace.settings.get("real-dice", False)

    @property
    def can_take_back(self) -> bool:
        return bool(self.pending) or self.stack.canUndo()

    @property
    def fight(self) -> Fight:
        """A new fight is saved only once something happens in it."""
        fights = self.workspace.fights.things
        if self._id in fights:
            return fights[self._id]
        taken = {fight.name for fight in fights.values()}
        return Fight(unused_name("Fight", taken, numbered=True), id=self._id)

    @property
    def live(self) -> LiveFight:
        """The fight under the rules in force. It is only to be looked at: `take` changes it."""
        if self._live is None or not self._is_up_to_date(self._live):
            self._live = LiveFight(self.book, self.rules, self.fight)
        return self._live

    @property
    def words(self) -> ConditionWords:
        return ConditionWords(self.book, self.fight.names)

    @property
    def stack(self) -> QUndoStack:
        if self._id not in self._stacks:
            stack = QUndoStack(self, undoLimit=UNDO_STEPS)
            stack.canUndoChanged.connect(self.undo_changed)
            self._stacks[self._id] = stack
        return self._stacks[self._id]

    def open(self, fight_id: str = "") -> None:
        """Open that fight, or a new one."""
        self._id = fight_id or new_id()
        self.workspace.campaign.settings.set("fight", self._id)
        self.cancel_pending()

    def change(self, text: str, fight: Fight) -> None:
        if fight != self.fight:
            self.workspace.campaign.settings.set("fight", self._id)
            self.stack.push(Change(self.workspace.fights, text, [fight]))
        else:
            self.cancel_pending()

    def delete(self) -> None:
        text = f"Delete {shorten(self.fight.title)}"
        self.stack.push(Change(self.workspace.fights, text, delete=[self.fight]))

    def take(self, text: str, step: Step, rolls: tuple[int, ...] = ()) -> None:
        """Take a step that may roll dice. With real dice it is taken again as each is typed."""
        is_real = bool(rolls) or self.has_real_dice
        roller = typed_rolls(rolls) if is_real else app_rolls(self.workspace.rng)
        try:
            fight = take_step(LiveFight(self.book, self.rules, self.fight, roller), step)
        except RollWanted as wanted:
            self.pending = PendingStep(text, step, rolls, wanted)
            self.changed.emit()
        except (RuleError, InputError) as error:
            self.workspace.announced.emit(str(error))
            self.cancel_pending()
        else:
            self.change(text, fight)

    def enter_roll(self, roll: int) -> None:
        """Give the pending step the roll that it waits for."""
        waiting = self.pending
        if waiting is None:
            return
        self.take(waiting.text, waiting.step, (*waiting.rolls, roll))
        self._completed = None if self.pending else _CompletedStep(waiting, self.fight)

    def take_back(self) -> None:
        """Undo the last die typed, even if it completed its step, or else the last step."""
        waiting = self.pending
        completed = self._completed
        self._completed = None
        if waiting:
            self.cancel_pending()
            if waiting.rolls:
                self.take(waiting.text, waiting.step, waiting.rolls[:-1])
        elif completed and completed.fight is self.fight:
            self.stack.undo()
            self.pending = completed.before_last_roll
            self.changed.emit()
        else:
            self.workspace.announced.emit(f"Took back: {self.stack.undoText()}.")
            self.stack.undo()

    def cancel_pending(self) -> None:
        self.pending = None
        self.changed.emit()

    def _is_up_to_date(self, live: LiveFight) -> bool:
        is_same_fight = live.fight is self.fight
        return is_same_fight and live.book is self.book and live.battle.rules == self.rules
