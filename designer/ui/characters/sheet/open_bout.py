"""The open character's own turns. Every step goes through here, and can be undone."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from designer.rules import Character
from designer.rules.fights.alone import Bout, Dicing, Glimpse, Solo, SoloStep
from designer.rules.fights.table_dice import Answer
from designer.rules.names import shorten
from designer.rules.text.alone import take_solo_step
from designer.storage.bouts import keep_bouts, recall_bout
from designer.ui.characters.open_character import OpenCharacter
from designer.ui.combat.fight.roll_bar import SEED_BITS, Attempt, StepTaker


class OpenBout(StepTaker[tuple[Character, Bout]]):
    def __init__(self, open_character: OpenCharacter, parent: QObject) -> None:
        super().__init__(parent)
        self.open_character = open_character
        self.workspace = open_character.workspace
        # By the character's id.
        self._bouts: dict[str, Bout] = {}
        self._has_changed = False
        open_character.changed.connect(self._drop_pending)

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
        self._try(self._make_attempt(text, step, are_dice_typed=are_dice_typed))

    def take_with_roll(self, text: str, step: SoloStep, typed: str) -> None:
        """Take a step with what was typed for its first die. Raises `InputError` if it won't do."""
        self._try_with_roll(self._make_attempt(text, step, are_dice_typed=True), typed)

    def see_foe(self, glimpse: Glimpse) -> None:
        bout = replace(self.bout, foe=glimpse)
        self.change("Change the foe", (self.open_character.character, bout))

    def start_afresh(self, text: str, character: Character) -> None:
        """Forget the rounds so far, and all that lasts only through a fight."""
        self.change(text, (character, Bout()))

    def change(self, text: str, outcome: tuple[Character, Bout]) -> None:
        character, bout = outcome
        is_same_sheet = character == self.open_character.character
        with self.workspace.history.step(text, f"for {shorten(character.title)}"):
            self._put_bout(character.id, bout, tell=is_same_sheet)
            self.open_character.change(text, character)

    def _make_attempt(self, text: str, step: SoloStep, *, are_dice_typed: bool) -> Attempt:
        seed = self.workspace.rng.getrandbits(SEED_BITS)

        def play_out(answers: tuple[Answer, ...]) -> tuple[Character, Bout]:
            return take_solo_step(self.look(Dicing(seed, are_dice_typed, answers)), step)

        return Attempt(text, play_out)

    def _put_bout(self, character_id: str, bout: Bout, *, tell: bool = True) -> None:
        way_back = partial(self._put_bout, character_id, self._bouts.get(character_id) or Bout())
        plural = self.workspace.characters.kind.plural
        self.workspace.history.note(way_back, plural, [character_id])
        self._bouts[character_id] = bout
        self._has_changed = True
        self.pending = None
        if tell:
            self.changed.emit()

    def _drop_pending(self) -> None:
        self.pending = None
