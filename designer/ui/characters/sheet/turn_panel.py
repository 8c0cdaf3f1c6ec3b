"""The open character's own turns: each step, which can be undone, and the panel that takes it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeyEvent

from designer.rules import Character, InputError
from designer.rules.book.rulebook import MYWORLD
from designer.rules.combat.to_hit import Situation
from designer.rules.fighters.sheet import make_fresh
from designer.rules.fights.alone import DID_IT_HIT, Bout, Dicing, Glimpse, Solo, SoloStep
from designer.rules.fights.options import Option
from designer.rules.fights.table_dice import FAILURE_KEY, SUCCESS_KEY, Answer, RollWanted
from designer.rules.frozen import frozen
from designer.rules.names import shorten
from designer.rules.text.alone import (
    describe_option,
    describe_use,
    take_solo_step,
    tell_what_is_forced,
    write_heading,
)
from designer.rules.words import write_signed
from designer.storage.bouts import keep_bouts, recall_bout
from designer.ui.characters.open_character import OpenCharacter
from designer.ui.combat.fight.roll_bar import (
    SEED_BITS,
    Attempt,
    Prompt,
    Stage,
    StepTaker,
    leave_keys_with_roll,
)
from designer.ui.combat.painted_list import ActionList, ActionRow
from designer.ui.widgets.basics import button, check_box, current_of, label
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import column, row

_Key = Qt.Key
_BONUSES = range(-10, 11)
_KEYS_HINT = "Up and Down choose the action."
_NOT_NOW = "Your turn is over."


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


@frozen
class Deed(ActionRow):
    """An attack, a maneuver, Speed or a ki power."""

    has_roll: bool = False
    is_usual: bool = False


_NEXT_ROUND = Deed("Next round", "next round", "Time runs on.", is_usual=True)


class TurnPanel(Stage):
    def __init__(self, open_bout: OpenBout) -> None:
        super().__init__()
        self._open_bout = open_bout
        self._wanted_deed = ""
        self.end_turn = button("End turn", self._end_turn, "small", "Give up the attacks left (F8)")
        self.level_0 = check_box("Level 0")
        # They are in the order of a `Glimpse`.
        self.foe = (check_box("Large"), check_box("Armed"), self.level_0)
        self.bonus = DropDown(
            "Bonus to hit", {each: f"{write_signed(each)} to hit" for each in _BONUSES}
        )
        self.bonus.choose(0)
        self.deeds: ActionList[Deed] = ActionList()
        # What has come about by itself as the round began, such as getting up.
        self._forced = ""
        leave_keys_with_roll(self.end_turn, self.bonus, *self.foe)
        top = row((self.title, 1), label("Foe:", "muted"), *self.foe, self.bonus, self.end_turn)
        self.setLayout(column(top, (self.deeds, 1), gap=0.3))

        for box in self.foe:
            box.clicked.connect(self._see_foe)
        self.deeds.moved.connect(self._choose_deed)
        self.deeds.activated.connect(self.go)

    @property
    def prompt(self) -> Prompt:
        if waiting := self._open_bout.pending:
            return _prompt_for(waiting.wanted)
        deed = self._deed
        if deed is _NEXT_ROUND:
            hint = f"{self._forced} Press Enter when the DM starts the next round."
            return Prompt("Next round", hint=hint.strip())
        if not deed.has_roll or deed.why_not:
            return Prompt("Do it", not deed.why_not, hint=deed.why_not or _KEYS_HINT)
        hint = self._forced or f"Type your d20, or press Enter to have it rolled. {_KEYS_HINT}"
        return Prompt("Roll it", wanted="d20", failure="Miss", hint=hint)

    def refresh(self) -> None:
        if self._open_bout.pending:
            return
        open_bout = self._open_bout
        solo = open_bout.look()
        calls = [
            Deed(name, use_id, describe_use(solo, use_id), why_not, why_not)
            for use_id, name, why_not in solo.list_declarations()
        ]
        solo.begin_round()
        options = solo.list_options(Situation())
        deeds = (_make_deeds(solo, options) or self._list_idle_deeds()) + calls
        self.deeds.show_actions(deeds, deeds.index(min(deeds, key=self._rank)))
        self.title.setText(write_heading(solo))
        self._forced = tell_what_is_forced(solo)
        self.end_turn.setEnabled(bool(options))
        for box, is_so in zip(self.foe, open_bout.bout.foe, strict=True):
            box.setChecked(is_so)
        self.level_0.setVisible(open_bout.workspace.rule_set == MYWORLD)

    def go(self) -> None:
        open_bout = self._open_bout
        deed = self._deed
        if waiting := open_bout.pending:
            wanted = waiting.wanted
            if wanted.purpose.choices:
                open_bout.answer(SUCCESS_KEY)
            elif wanted.purpose.question:
                open_bout.refused.emit("Type the damage that the DM gives.")
            else:
                open_bout.answer(str(wanted.dice.roll(open_bout.workspace.rng)))
        elif deed is _NEXT_ROUND:
            open_bout.take("End the round", Solo.end_round, are_dice_typed=False)
        else:
            open_bout.take(deed.title, self._make_step(deed), are_dice_typed=False)

    def answer(self, typed: str) -> None:
        open_bout = self._open_bout
        waiting = open_bout.pending
        deed = self._deed
        if waiting and waiting.wanted.purpose.choices:
            self._answer_question(typed)
        elif waiting:
            open_bout.answer(typed)
        elif deed is _NEXT_ROUND:
            # Were the roll left in the field, Enter would only offer it again.
            self.prompt_changed.emit()
            open_bout.refused.emit("Your turn is over. Press Enter for the next round.")
        else:
            open_bout.take_with_roll(deed.title, self._make_step(deed), typed)

    def take_key(self, event: QKeyEvent, *, is_typing: bool) -> bool:
        key = event.key()
        if self._open_bout.pending:
            if key == _Key.Key_Escape:
                self._open_bout.cancel_pending()
            return key == _Key.Key_Escape
        if key in (_Key.Key_PageUp, _Key.Key_PageDown):
            bonus = self.bonus.chosen + (1 if key == _Key.Key_PageUp else -1)
            self.bonus.choose(bonus if bonus in _BONUSES else self.bonus.chosen)
        elif key == _Key.Key_F8:
            self._end_turn()
        else:
            return self.deeds.take_key(event, is_typing=is_typing)
        return True

    @property
    def _deed(self) -> Deed:
        return current_of(self.deeds, self.deeds.rows.shown) or _NEXT_ROUND

    def _rank(self, deed: Deed) -> tuple[bool, ...]:
        """The one that was chosen stays so if it can be done. Next comes a plain attack."""
        return bool(deed.why_not), deed.id != self._wanted_deed, not deed.is_usual

    def _answer_question(self, typed: str) -> None:
        """A quick hand may have typed the next die already, after the sign."""
        sign = typed[0].replace("−", FAILURE_KEY)
        rest = typed[1:].strip()
        if sign not in (SUCCESS_KEY, FAILURE_KEY):
            raise InputError("Press + or Enter for yes, and − for no.")
        self._open_bout.answer(sign)
        if rest:
            self.answer(rest)

    def _list_idle_deeds(self) -> list[Deed]:
        """The actions stay on show, to be read, while there is no attack to spend on them."""
        workspace = self._open_bout.workspace
        character = make_fresh(self._open_bout.open_character.character)
        fresh = Solo(workspace.book, workspace.rule_set, character, Bout(), Dicing())
        fresh.begin_round()
        deeds = _make_deeds(fresh, fresh.list_options(Situation()))
        return [_NEXT_ROUND, *(replace(deed, why_not=_NOT_NOW) for deed in deeds)]

    def _make_step(self, deed: Deed) -> SoloStep:
        if deed.id in (use.id for use in self._open_bout.look().list_declarations()):
            self._wanted_deed = ""
            return partial(Solo.spend, use_id=deed.id)
        situation = Situation(modifier=self.bonus.chosen)
        return partial(Solo.act, option_id=deed.id, situation=situation)

    def _choose_deed(self) -> None:
        self._wanted_deed = self._deed.id
        self.prompt_changed.emit()

    def _see_foe(self) -> None:
        self._open_bout.see_foe(Glimpse(*(box.isChecked() for box in self.foe)))

    def _end_turn(self) -> None:
        if self.end_turn.isEnabled():
            self._open_bout.take("End the turn", Solo.end_turn)


def _make_deeds(solo: Solo, options: Sequence[Option]) -> list[Deed]:
    deeds = []
    for at, option in enumerate(options):
        does, risk = describe_option(solo, option)
        if at and options[at - 1].without_limb == option.without_limb:
            does = "The same, on that limb."
            risk = ""
        deed = Deed(option.name, option.id, does, option.why_not or risk, option.why_not)
        deeds.append(replace(deed, has_roll=option.check is not None, is_usual=option.is_usual))
    return deeds


def _prompt_for(wanted: RollWanted) -> Prompt:
    purpose = wanted.purpose
    if purpose.choices:
        yes, no = ("Hit", "Miss") if purpose.question == DID_IT_HIT else ("Yes", "No")
        keys = f"Enter or + is {yes}, and − is {no}."
        return Prompt(yes, wanted=keys, failure=no, hint=wanted.question, is_asking=True)
    if purpose.question:
        return Prompt("Enter", wanted="The damage", hint=wanted.question, is_asking=True)
    dice = f"Type the {wanted.dice} alone, or press Enter to have it rolled."
    failure = "Fails" if purpose.check else ""
    return Prompt("Roll it", wanted=dice, failure=failure, hint=wanted.question, is_asking=True)
