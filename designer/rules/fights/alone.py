"""A character's own turns, against a foe of whom its player is told nothing.

It is a fight with a stand-in for the foe, who never acts and keeps nothing but holds. Whatever
hangs on the real foe's numbers is asked, or left to the DM.
"""

from collections.abc import Callable, Iterable
from dataclasses import field, replace
from functools import cache, partial
from random import Random
from typing import NamedTuple

from designer.rules.book.creatures import LARGE, MAN_SIZED, SWORD
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import Character
from designer.rules.combat import ki
from designer.rules.combat.action import BASIC_ATTACK, WEAPON_ATTACK
from designer.rules.combat.contender import Contender
from designer.rules.combat.events import Happening, Noted
from designer.rules.combat.natural_20 import NATURAL_20
from designer.rules.combat.requirements import daily_uses
from designer.rules.combat.rolls import CALLED_FAILURE, CALLED_SUCCESS, D20, Check, number_to_hit
from designer.rules.combat.state import State
from designer.rules.combat.to_hit import Situation, attack_check
from designer.rules.combat.turn import why_no_speed
from designer.rules.dice import Dice
from designer.rules.errors import RuleError
from designer.rules.fighters.arming import arms_in_use, with_arms
from designer.rules.fighters.foe import Foe
from designer.rules.fighters.sheet import refresh_state, with_state
from designer.rules.fights import dm, steps
from designer.rules.fights.live import LiveFight
from designer.rules.fights.options import Option, list_options
from designer.rules.fights.record import ENDING, SIDES, STYLES, Fight, Participant
from designer.rules.fights.table_dice import (
    Answer,
    CalledTotal,
    HitPointChange,
    Purpose,
    take_answer,
)
from designer.rules.frozen import frozen

OWN = "own"
FOE = "foe"
ARMOR_CLASSES = range(10, -11, -1)
# What is asked of the player beside dice.
DID_IT_HIT = "Did it hit?"
DID_IT_SAVE = "Did the foe save?"
HOW_MUCH_DAMAGE = "How much damage?"

# A roll against this AC is one against the foe. A roll that has no foe, as a Leap's, is against 10.
_STAND_INS_ARMOR_CLASS = 9
_STAND_INS_HIT_POINTS = 999
_YES_OR_NO = Dice.die(2)
_ANY_DAMAGE = Dice.die(999)


class Glimpse(NamedTuple):
    """What a player can see of the foe."""

    is_large: bool = False
    is_armed: bool = False
    is_level_0: bool = False


class Report(NamedTuple):
    """A roll against the foe, as the player tells it to the DM."""

    face: int
    # The best that it hits, if it hits any.
    armor_class: int | None


@frozen
class Bout:
    """All of it that is not on the character's sheet."""

    fight: Fight = field(default_factory=Fight)
    foe: Glimpse = field(default_factory=Glimpse)


class Dicing(NamedTuple):
    """Where the dice of one step come from. With the same, the step goes the same way."""

    seed: int = 0
    # Otherwise the app rolls them, and only questions are asked.
    are_typed: bool = True
    answers: tuple[Answer, ...] = ()


class Use(NamedTuple):
    """Something that can be done only so often a day."""

    id: str
    name: str
    most: int
    left: int


class Declaration(NamedTuple):
    id: str
    name: str
    why_not: str


class Solo:
    """A bout, taken up for one step or to be looked at."""

    def __init__(
        self, book: Rulebook, rules: str, character: Character, bout: Bout, dicing: Dicing
    ) -> None:
        self._character = character
        self._glimpse = bout.foe
        self._dicing = dicing
        self._rng = Random(dicing.seed)
        self._take = partial(take_answer, list(dicing.answers))
        # By the identity of each check against the foe whose die is known.
        self.reports: dict[int, Report] = {}
        # The identities of the foe's saves that are left to the DM.
        self.left_to_dm: set[int] = set()
        self.live = LiveFight(book, rules, _put_in_fight(character, bout), self._roll)

    @property
    def own(self) -> Contender:
        return self.live.contender(OWN)

    @property
    def is_round_start(self) -> bool:
        return not self.live.battle.initiative

    def begin_round(self) -> None:
        """Go on to the round's first choice, if the round has not begun."""
        battle = self.live.battle
        if self.is_round_start:
            # The order of the sides is the DM's affair.
            battle.begin_round(lambda side: len(SIDES) - SIDES.index(side))
            battle.turns = [turn for turn in battle.turns if turn.who == OWN]
            battle.advance()

    def end_round(self) -> None:
        self.begin_round()
        self.live.battle.end_round()

    def list_options(self, situation: Situation) -> list[Option]:
        """Return what its next attack can be spent on. The round must have begun."""
        if not self.live.battle.turns:
            return []
        return [each for each in list_options(self.live, FOE, situation) if not each.is_idle]

    def act(self, option_id: str, situation: Situation) -> None:
        self.begin_round()
        steps.act(self.live, option_id, FOE, situation)

    def end_turn(self) -> None:
        self.begin_round()
        if self.live.battle.turns:
            self.live.battle.end_turn()

    def name_arms(self, style_id: str, weapon_id: str) -> None:
        self._require_round_start("A style and a weapon are named as a round starts.")
        steps.name_style(self.live, OWN, style_id, weapon_id)

    def list_uses(self) -> list[Use]:
        """Return its ki powers, and its maneuvers that have a daily limit."""
        own = self.own
        uses = []
        for power in own.named.ki.values():
            most = power.uses_at(own.named.level)
            uses.append(Use(power.id, power.title, most, ki.uses_left(own, power)))
        for maneuver in self.live.book.in_learning_order(own.named.known):
            if limit := daily_uses(maneuver):
                left = max(0, limit - own.state.used_today.count(maneuver.id))
                uses.append(Use(maneuver.id, maneuver.title, limit, left))
        return uses

    def list_declarations(self) -> list[Declaration]:
        """Return Speed and the ki powers. One whose turn is over declares for the next round."""
        own = self.own
        is_in_time = not self.live.battle.turns
        found = []
        if speed := own.combatant.traits.speed:
            too_late = "" if is_in_time else "It is declared as a round starts."
            found.append(Declaration(speed.id, speed.title, why_no_speed(own) or too_late))
        for power in ki.list_calls(own.named):
            why_not = ki.why_not_call(own, power, is_round_start=is_in_time)
            found.append(Declaration(power.id, power.title, why_not))
        return found

    def list_rolls_to_hit(self, armor_classes: Iterable[int]) -> dict[int, int]:
        """Return the die that a plain attack needs against each, as the character now is."""
        own = self.own
        plain = WEAPON_ATTACK if WEAPON_ATTACK in own.combatant.actions else BASIC_ATTACK
        check = attack_check(
            own, self.live.contender(FOE), own.action_against(FOE, plain), Situation()
        )
        bonus = check.modifiers.value if check else 0
        to_hit_zero = own.combatant.to_hit_zero
        return {each: number_to_hit(to_hit_zero, each) - bonus for each in armor_classes}

    def change_hit_points(self, change: HitPointChange) -> None:
        """No one has more than its full hit points."""
        full = self._character.hit_points
        if not change.is_relative and change.amount > full:
            raise RuleError(f"Its full hit points are {full}. Type -{change.amount} for a wound.")
        dm.change_hit_points(self.live, OWN, change)

    def spend(self, use_id: str) -> None:
        """Declare Speed, or call on ki. Of anything else, only mark that it has been used."""
        own = self.own
        speed = own.combatant.traits.speed
        power = next((each for each in ki.list_calls(own.named) if each.id == use_id), None)
        if speed and speed.id == use_id:
            self._require_round_start(f"{speed.title} is declared as a round starts.")
            steps.declare_speed(self.live, OWN)
        elif power:
            if power.at_round_start:
                self._require_round_start(f"{power.title} is called on as a round starts.")
            steps.call_on_ki(self.live, OWN, power)
        else:
            own.state = own.state.with_use_of(use_id)

    def give_back(self, use_id: str) -> None:
        own = self.own
        used = list(own.state.used_today)
        if use_id not in used:
            raise RuleError("Another power has spent that ki. Give that one back first.")
        used.remove(use_id)
        own.state = own.state._replace(used_today=tuple(used))

    def keep(self) -> tuple[Character, Bout]:
        """Return the character, with all that outlasts a fight, and the rest."""
        fight = self.live.keep()
        own = fight.participant(OWN)
        assert own.character
        character = with_state(self._character, own.state, own.hit_points)
        character = with_arms(character, arms_in_use(own.character))
        return character, Bout(replace(fight, rules="", opening=None), self._glimpse)

    def _require_round_start(self, why: str) -> None:
        """One whose turn is over goes on to the next round."""
        if self.live.fight.stage == ENDING:
            self.end_round()
            self.live.fight = replace(self.live.fight, initiative=())
        if self.live.fight.stage != STYLES:
            raise RuleError(why)

    def _roll(self, dice: Dice, purpose: Purpose) -> Answer:
        check = purpose.check
        if check and purpose.who == FOE:
            return self._ask_for_foes_save(purpose)
        if check and check.armor_class == _STAND_INS_ARMOR_CLASS:
            return self._roll_against_foe(dice, purpose, check)
        if purpose.blow and purpose.who == OWN and self._is_struck_by_foe():
            told = self._take(_ANY_DAMAGE, purpose._replace(question=HOW_MUCH_DAMAGE))
            return told if isinstance(told, CalledTotal) else CalledTotal(told)
        if purpose.choices or self._is_typed(purpose):
            return self._take(dice, purpose)
        return dice.roll(self._rng)

    def _roll_against_foe(self, dice: Dice, purpose: Purpose, check: Check) -> int:
        face = self._take(dice, purpose) if self._is_typed(purpose) else dice.roll(self._rng)
        assert isinstance(face, int)
        if face not in D20:
            return face
        total = face + check.modifiers.value
        to_hit_zero = self.own.combatant.to_hit_zero
        hit = [each for each in ARMOR_CLASSES if number_to_hit(to_hit_zero, each) <= total]
        self.reports[id(check)] = Report(face, min(hit, default=None))
        if not self._ask(purpose, DID_IT_HIT):
            return CALLED_FAILURE
        return face if face == NATURAL_20 and face >= check.needed else CALLED_SUCCESS

    def _ask_for_foes_save(self, purpose: Purpose) -> int:
        """What follows a natural 20 hangs on the foe's hit dice, and is left to the DM."""
        assert purpose.check
        if purpose.turning_point:
            self.left_to_dm.add(id(purpose.check))
            return CALLED_SUCCESS
        return CALLED_SUCCESS if self._ask(purpose, DID_IT_SAVE) else CALLED_FAILURE

    def _ask(self, purpose: Purpose, question: str) -> bool:
        asking = purpose._replace(question=question, choices=("Yes", "No"))
        return self._take(_YES_OR_NO, asking) == 1

    def _is_typed(self, purpose: Purpose) -> bool:
        return self._dicing.are_typed and purpose.rolled_by == OWN

    def _is_struck_by_foe(self) -> bool:
        last = self.live.referee.events[-1:]
        return any(
            isinstance(each, Noted) and each.what is Happening.STRUCK_BY_WEAPON for each in last
        )


# Something that is done to a bout. It may raise `RuleError`, or `RollWanted`.
SoloStep = Callable[[Solo], object]


def _put_in_fight(character: Character, bout: Bout) -> Fight:
    """Return the fight with the character as its sheet now is, and a fresh stand-in."""
    fight = bout.fight
    old = fight.participant(OWN).state if fight.participants else State()
    state = refresh_state(old, character)
    own = Participant(OWN, character.name, 0, character.hit_points_left, character, state=state)
    foe = Participant(
        FOE,
        "the foe",
        1,
        _STAND_INS_HIT_POINTS,
        foe=_make_stand_in(bout.foe),
        state=State(holds=state.holds),
    )
    return replace(fight, participants=(own, foe))


@cache
def _make_stand_in(glimpse: Glimpse) -> Foe:
    return Foe(
        armor_class=_STAND_INS_ARMOR_CLASS,
        hit_dice="0" if glimpse.is_level_0 else "1",
        size=LARGE if glimpse.is_large else MAN_SIZED,
        hit_points=_STAND_INS_HIT_POINTS,
        weapon=SWORD if glimpse.is_armed else "",
    )
