"""The fight that is open. Every step goes through here, and can be undone."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from designer.rules import Character, Rulebook
from designer.rules.advice.outlook import FightTactics
from designer.rules.characters.character import HIT_POINTS
from designer.rules.fighters.foe import Foe
from designer.rules.fights import dm, party
from designer.rules.fights.live import LiveFight, Step
from designer.rules.fights.record import CONTROLS, ROLLED, Fight
from designer.rules.fights.table_dice import (
    Answer,
    DicePlan,
    list_played,
    list_typed,
    set_side_control,
)
from designer.rules.names import shorten
from designer.rules.text.conditions import ConditionWords
from designer.rules.text.log import take_step
from designer.rules.words import join_words, unused_name
from designer.storage import undo
from designer.storage.file_folder import new_id
from designer.ui.combat.fight.roll_bar import SEED_BITS, Attempt, PendingStep, StepTaker
from designer.ui.widgets.small_dialog import ask_number
from designer.ui.workspace import Workspace

# The settings that keep who last rolled for each side.
_CONTROL_KEYS = ("side-a-dice", "side-b-dice")


class _CompletedStep(NamedTuple):
    """A step that real dice have just completed."""

    before_last_roll: PendingStep
    in_history: undo.UndoStep | None


class OpenFight(StepTaker[Fight]):
    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self._completed: _CompletedStep | None = None
        self._id = workspace.campaign.settings.get("fight", "")
        self._live: LiveFight | None = None
        # The fight that was open before, or None if a new one is to start without the party.
        self._last: Fight | None = Fight()
        # The fight as it is stored, and as it is with the party's sheets.
        self._with_sheets: tuple[Fight, Fight] | None = None
        # The worker finds most of them, before they are wanted.
        self.lists = FightTactics()
        workspace.fights.finish_loading()
        if not self._id:
            self._id = next(iter(workspace.fights.things), new_id())
        workspace.characters.finish_loading()
        workspace.fights.changed.connect(self._follow_fights)
        workspace.characters.changed.connect(self._follow_sheets)
        workspace.styles.changed.connect(self._follow_sheets)
        workspace.details.changed.connect(self.changed)
        workspace.rules_changed.connect(self._forget_lists)

    @property
    def book(self) -> Rulebook:
        return self.workspace.book

    @property
    def rules(self) -> str:
        return self.fight.rules or self.workspace.rule_set

    @property
    def side_names(self) -> list[str]:
        """They are cut short enough for a button."""
        return [shorten(name, 24) for name in self.fight.side_names]

    @property
    def sheets(self) -> party.Sheets:
        return self.workspace.characters.things

    @property
    def has_party(self) -> bool:
        return bool(party.list_members(self.fight, self.sheets))

    @property
    def owes_sheets(self) -> bool:
        return party.owes_sheets(self.fight, self.sheets)

    @property
    def can_take_back(self) -> bool:
        return bool(self.pending or self.workspace.history.next_undo)

    @property
    def fight(self) -> Fight:
        """A new fight is saved only once something happens in it."""
        stored = self.workspace.fights.things.get(self._id) or self._make_blank_fight()
        if not stored.is_unbegun:
            return stored
        if self._with_sheets is None or self._with_sheets[0] != stored:
            self._with_sheets = (stored, self._add_sheets(stored))
        return self._with_sheets[1]

    @property
    def live(self) -> LiveFight:
        """The fight under the rules in force. It is only to be looked at: `take` changes it."""
        if self._live is None or not self._is_up_to_date(self._live):
            self._live = LiveFight(self.book, self.rules, self.fight)
        return self._live

    @property
    def words(self) -> ConditionWords:
        return ConditionWords(self.book, self.fight.names)

    def open(self, fight_id: str = "", *, with_party: bool = True) -> None:
        """Open that fight, or a new one."""
        self.workspace.history.note(partial(self.open, self._id))
        self._last = self.fight if with_party else None
        self._with_sheets = None
        self._id = fight_id or new_id()
        self.workspace.campaign.settings.set("fight", self._id)
        self.cancel_pending()

    def open_next(self) -> None:
        last = self.fight
        is_left_unfinished = self.owes_sheets and not last.is_what_if
        self.open()
        if is_left_unfinished:
            news = f"{shorten(last.title)} is not over, so its wounds are not on the sheets."
            self.workspace.announced.emit(news)

    def fight_again(self) -> None:
        """Open a new fight that is the open one at its start. The old one is left as it is."""
        last = self.fight
        text = f"Start {shorten(last.title)} again"
        with self.workspace.history.step(text):
            self.open(with_party=False)
            self.workspace.fights.save(text, [party.fight_again(last, self.fight)])

    def delete(self) -> None:
        self.workspace.fights.delete(f"Delete {shorten(self.fight.title)}", [self.fight])

    def keep_wounds(self) -> None:
        self.save("Put the wounds on the sheets", *party.give_back(self.fight, self.sheets))

    def ask_for_rest(self, parent: QWidget) -> None:
        def rest(hit_points: int) -> None:
            self.save("Rest", *party.rest_party(self.fight, self.sheets, hit_points))

        title = "The party rests, and has its daily uses again"
        ask_number(parent, title, "Hit points that each regains", HIT_POINTS, 1, rest)

    def change(self, text: str, fight: Fight) -> None:
        if fight == self.fight:
            self.cancel_pending()
            return
        self.save(text, *party.give_back_what_is_due(self.fight, fight, self.sheets))

    def save(self, text: str, fight: Fight, sheets: Sequence[Character]) -> None:
        """Save the fight and those of the party's sheets, as one step."""
        self.workspace.campaign.settings.set("fight", self._id)
        with self.workspace.history.step(text, f"in {shorten(self.fight.title)}"):
            self.workspace.fights.save(text, [fight])
            if sheets:
                self.workspace.characters.save(text, sheets)
        if sheets:
            told = join_words(party.tell_hit_points(sheets))
            self.workspace.announced.emit(f"The sheets now have {told} hit points.")

    def set(self, text: str, **fields: Any) -> None:
        self.change(text, replace(self.fight, **fields))

    def add(self, side: int, newcomers: Sequence[tuple[Character | Foe, int]]) -> None:
        """Each comes with how many of it there are."""

        def join(live: LiveFight) -> None:
            for who, count in newcomers:
                # Each of a group gets its own hit points, unless they are given.
                dm.join(live, who, side, count, self.workspace.rng if count > 1 else None)

        (first, _), *others = newcomers
        self.take(
            f"Add to {self.side_names[side]}" if others else f"Add {shorten(first.title)}", join
        )

    def set_side_control(self, side: int, control: str) -> None:
        """The next new fight starts with the same choice."""
        changed = set_side_control(self.fight, side, control)
        self.workspace.settings.set(_CONTROL_KEYS[side], control)
        if changed != self.fight:
            self.change("Change who rolls", changed)

    def take(self, text: str, step: Step) -> None:
        """Take a step that may roll dice. It is taken again as each real die is typed."""
        self._try(Attempt(text, partial(self._play_out, step, self._plan_dice())))

    def play(self, text: str, step: Step, rolls_for: frozenset[str]) -> None:
        """Take a step in which the app plays, and rolls and chooses for those who are named too."""
        dice = self._plan_dice()
        dice = replace(dice, typed=dice.typed - rolls_for, played=dice.played | rolls_for)
        self._try(Attempt(text, partial(self._play_out, step, dice), is_whole=True))

    def take_with_roll(self, text: str, step: Step, typed: str, *, is_first: bool) -> None:
        """Take a step with what was typed for a roll. Raises `InputError` if that won't do.

        It is for the first real roll or, with `is_first`, for the first roll of any kind.
        """
        dice = replace(self._plan_dice(), types_first=is_first)
        self._try_with_roll(Attempt(text, partial(self._play_out, step, dice)), typed)

    def answer(self, typed: str) -> None:
        waiting = self.pending
        assert waiting
        before = self.fight
        super().answer(typed)
        if self.fight != before and not waiting.attempt.is_whole:
            self._completed = _CompletedStep(waiting, self.workspace.history.next_undo)

    def take_back(self) -> None:
        """Undo the last die typed, even if it completed its step, or else the last step."""
        waiting = self.pending
        completed = self._completed
        self._completed = None
        if waiting:
            self.cancel_pending()
            if answers := waiting.attempt.answers:
                self._try(waiting.attempt._replace(answers=answers[:-1]))
            return
        is_just_completed = completed and completed.in_history is self.workspace.history.next_undo
        self.workspace.undo_wanted.emit()
        if completed and is_just_completed:
            self.pending = completed.before_last_roll
            self.changed.emit()

    def _make_blank_fight(self) -> Fight:
        taken = {fight.name for fight in self.workspace.fights.things.values()}
        name = unused_name("Encounter", taken, numbered=True)
        recalled = [self.workspace.settings.get(key, ROLLED) for key in _CONTROL_KEYS]
        controls = tuple(control if control in CONTROLS else ROLLED for control in recalled)
        return Fight(name, id=self._id, controls=controls)

    def _add_sheets(self, stored: Fight) -> Fight:
        if self._id in self.workspace.fights.things or self._last is None:
            return party.follow_library(
                self.book, stored, self.sheets, self.workspace.styles.things
            )
        return party.bring_party(stored, party.list_party(self.sheets), self._last)

    def _follow_fights(self) -> None:
        self._with_sheets = None
        self.cancel_pending()

    def _follow_sheets(self) -> None:
        before = self._with_sheets
        self._with_sheets = None
        fight = self.fight
        if fight.is_unbegun and (before is None or before[1] != fight):
            self.cancel_pending()
        elif fight.is_over:
            # What it owes the sheets may have changed.
            self.changed.emit()

    def _forget_lists(self) -> None:
        self.lists = FightTactics()

    def _plan_dice(self) -> DicePlan:
        seed = self.workspace.rng.getrandbits(SEED_BITS)
        return DicePlan(list_typed(self.fight), seed, played=list_played(self.fight))

    def _play_out(self, step: Step, dice: DicePlan, answers: Sequence[Answer]) -> Fight:
        live = LiveFight(
            self.book, self.rules, self.fight, dice.with_answers(answers).make_roller()
        )
        live.played = dice.played
        live.find_tactics = partial(self.lists.find, live)
        return take_step(live, step)

    def _is_up_to_date(self, live: LiveFight) -> bool:
        is_same_fight = live.fight is self.fight
        return is_same_fight and live.book is self.book and live.battle.rules == self.rules
