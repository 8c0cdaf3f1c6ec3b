"""The open character's own turns. Every step goes through here, and can be undone."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from designer.rules import Character, InputError, RuleError
from designer.rules.fights.alone import Bout, Dicing, Glimpse, Solo, SoloStep
from designer.rules.fights.table_dice import RollWanted
from designer.rules.text.alone import take_solo_step
from designer.rules.words import shorten
from designer.storage.bouts import keep_bouts, recall_bout
from designer.ui.characters.open_character import OpenCharacter

_SEED_BITS = 64


class Waiting(NamedTuple):
    """A step that waits for a die or an answer."""

    text: str
    step: SoloStep
    dicing: Dicing
    wanted: RollWanted


class OpenBout(QObject):
    changed = Signal()
    # With why a step could not be taken.
    refused = Signal(str)

    def __init__(self, open_character: OpenCharacter, parent: QObject) -> None:
        super().__init__(parent)
        self.open_character = open_character
        self.workspace = open_character.workspace
        self.waiting: Waiting | None = None
        # By the character's id.
        self._bouts: dict[str, Bout] = {}
        self._has_changed = False
        open_character.changed.connect(self._drop_waiting)

    @property
    def bout(self) -> Bout:
        character_id = self.open_character.character.id
        if character_id not in self._bouts:
            self._bouts[character_id] = recall_bout(self.workspace.campaign.settings, character_id)
        return self._bouts[character_id]

    def keep(self) -> None:
        """Keep the rounds so far for the next start."""
        if self._has_changed:
            self._has_changed = False
            keep_bouts(self.workspace.campaign.settings, self._bouts)

    def look(self, dicing: Dicing = Dicing()) -> Solo:  # noqa: B008 (it is a tuple)
        """Return the bout as it stands. What is done to that is not kept."""
        workspace = self.workspace
        character = self.open_character.character
        return Solo(workspace.book, workspace.rule_set, character, self.bout, dicing)

    def take(self, text: str, step: SoloStep, *, are_dice_typed: bool = True) -> None:
        self._try(text, step, Dicing(self.workspace.rng.getrandbits(_SEED_BITS), are_dice_typed))

    def take_with_roll(self, text: str, step: SoloStep, typed: str) -> None:
        """Take a step with what was typed for its first die. Raises `InputError` if it won't do."""
        dicing = Dicing(self.workspace.rng.getrandbits(_SEED_BITS))
        try:
            take_solo_step(self.look(dicing), step)
        except RollWanted as wanted:
            self._try(text, step, dicing._replace(answers=wanted.read(typed)))
        except RuleError as error:
            raise InputError(str(error)) from error
        else:
            raise InputError(f"{text} takes no roll. Press Enter alone to do it.")

    def answer(self, typed: str) -> None:
        """Give the waiting step what was typed. Raises `InputError`, which says what is wanted."""
        assert self.waiting
        text, step, dicing, wanted = self.waiting
        self._try(text, step, dicing._replace(answers=(*dicing.answers, *wanted.read(typed))))

    def cancel(self) -> None:
        self.waiting = None
        self.changed.emit()

    def see_foe(self, glimpse: Glimpse) -> None:
        self._change(
            "Change the foe", self.open_character.character, replace(self.bout, foe=glimpse)
        )

    def start_afresh(self, text: str, character: Character) -> None:
        """Forget the rounds so far, and all that lasts only through a fight."""
        self._change(text, character, Bout())

    def _try(self, text: str, step: SoloStep, dicing: Dicing) -> None:
        try:
            character, bout = take_solo_step(self.look(dicing), step)
        except RollWanted as wanted:
            self.waiting = Waiting(text, step, dicing, wanted)
            self.changed.emit()
        except (RuleError, InputError) as error:
            self.cancel()
            self.refused.emit(str(error))
        else:
            self._change(text, character, bout)

    def _change(self, text: str, character: Character, bout: Bout) -> None:
        is_same_sheet = character == self.open_character.character
        with self.workspace.history.step(text, f"for {shorten(character.title)}"):
            self._put_bout(character.id, bout, tell=is_same_sheet)
            self.open_character.change(text, character)

    def _put_bout(self, character_id: str, bout: Bout, *, tell: bool = True) -> None:
        way_back = partial(self._put_bout, character_id, self._bouts.get(character_id) or Bout())
        plural = self.workspace.characters.kind.plural
        self.workspace.history.note(way_back, plural, [character_id])
        self._bouts[character_id] = bout
        self._has_changed = True
        self.waiting = None
        if tell:
            self.changed.emit()

    def _drop_waiting(self) -> None:
        self.waiting = None
