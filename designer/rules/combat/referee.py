"""The referee, who rolls the dice and records events, and the dice that try every way to fall."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from designer.rules.book.maneuver import PARALYZATION, Measure
from designer.rules.combat.action import Action, Blow, damage_of_fall
from designer.rules.combat.conditions import BRACED, HAS_BRACED, NEXT_SAVE, PRONE
from designer.rules.combat.contender import Contender
from designer.rules.combat.events import (
    ConditionBegan,
    ConditionEnded,
    Damaged,
    Event,
    Happening,
    HoldBegan,
    HoldEnded,
    Noted,
    Roll,
    Saved,
)
from designer.rules.combat.rolls import D20, Check, DiceSource
from designer.rules.combat.state import ROUNDS_IN, Condition, ConditionKind, Hold
from designer.rules.combat.to_hit import Situation
from designer.rules.dice import Dice
from designer.rules.terms import Term, Total

T = TypeVar("T", bound=Hashable)
_NO_MODIFIERS = Total()
_KI = "ki"


class Referee:
    def __init__(self, dice: DiceSource, events: list[Event] | None = None) -> None:
        self.dice = dice
        self.events = [] if events is None else events
        # Whether the damage so far has brought one to 0 hit points. Only a `Battle` can tell.
        self.is_felled: Callable[[Contender], bool] = lambda who: False

    def play_part(self, clash: "Clash", part: Hashable, play: Callable[[], T]) -> T:
        """Play a part of a clash. Exact odds override this, to merge the ways that end alike.

        So `play` may depend only on the clash and `part`, and change only the two states and the
        blow that is being answered.
        """
        return play()

    def note(self, what: Happening, who: Contender, detail: object = "", other: str = "") -> None:
        self.events.append(Noted(what, who.id, str(detail), other))

    def roll_save(self, who: Contender, check: Check, turning_point: int = 0) -> Roll:
        roll = Roll(check, self.dice.roll_check(who.id, check, turning_point))
        self.events.append(Saved(who.id, roll))
        bonus = who.state.find(NEXT_SAVE)
        # A weapon's own save has no such term, and leaves the bonus waiting.
        if bonus and Term(bonus.amount, _KI) in check.modifiers.terms:
            who.state = who.state.without_condition(bonus)
        return roll

    def saves(self, who: Contender, what: str) -> bool:
        """Roll a save against paralyzation, and return whether it succeeds."""
        return self.roll_save(who, save_check(who, what)).succeeds

    def roll_rounds(
        self, who: Contender, kind: ConditionKind, time: Measure | None, level: int
    ) -> int | None:
        """Return how many rounds the time comes to. No time is until the condition is ended."""
        if time is None:
            return None
        length = self.dice.roll_time(who.id, kind, time.dice or Dice(), time.unit)
        if time.per_level:
            length += int(time.per_level * level)
        return max(0, length) * ROUNDS_IN.get(time.unit, 1)

    def begin(self, who: Contender, condition: Condition, rounds_told: int | None = None) -> None:
        who.state = who.state.with_condition(condition)
        told = condition.rounds if rounds_told is None else rounds_told
        self.events.append(ConditionBegan(who.id, condition, told))

    def end(self, who: Contender, condition: Condition, *, between_rounds: bool = False) -> None:
        """End a condition, and begin what follows it."""
        who.state = who.state.without_condition(condition)
        self.events.append(ConditionEnded(who.id, condition))
        sequel = condition.kind.then
        if sequel and sequel.then:
            # The time belongs to the last link of the chain.
            self.begin(who, condition._replace(kind=sequel, rounds=None))
        elif sequel and condition.then:
            rounds = self.roll_rounds(who, sequel, condition.then, who.named.level) or 0
            if not between_rounds:
                self.begin(who, Condition(sequel, rounds=rounds))
            elif rounds:
                # The round that is about to start is the first of them.
                self.begin(who, Condition(sequel, rounds=rounds - 1), rounds)

    def take_hold(self, holder: Contender, victim: Contender, hold: Hold, part_name: str) -> None:
        holder.state = holder.state.with_hold(hold)
        victim.state = victim.state.with_hold(hold)
        self.events.append(HoldBegan(hold, part_name))

    def end_hold(self, hold: Hold, *ends: Contender, is_let_go: bool = False) -> None:
        """End a hold for those given. `settle` then takes it from the other, if there is one."""
        for who in ends:
            who.state = who.state.without_hold(hold)
        self.events.append(HoldEnded(hold, is_let_go))

    def end_turn(self, who: Contender) -> None:
        who.state = who.state.with_spent(who.state.spent._replace(is_over=True))

    def stands_firm(self, who: Contender) -> bool:
        """Roll the save of a maneuver such as Immovability, if it has one."""
        maneuver = who.combatant.traits.stands_firm
        if maneuver is None or not self.saves(who, f"with {maneuver.title}"):
            return False
        self.note(Happening.STAYS_PUT, who)
        return True

    def knock_down(self, who: Contender) -> None:
        self.break_concentration(who)
        if not who.is_prone:
            self.begin(who, Condition(PRONE))

    def strike(self, who: Contender, blow: Blow) -> None:
        """Do the damage of a hit, which one who is braced for it halves."""
        if braced := who.state.find(BRACED):
            state = who.state.without_condition(braced)
            who.state = state.with_condition(Condition(HAS_BRACED, rounds=0))
            blow = blow._replace(softened=True)
        self.damage(who, blow)

    def damage(self, who: Contender, blow: Blow) -> None:
        rolled, added = self.dice.roll_damage(who.id, blow)
        self.events.append(Damaged(who.id, blow, rolled, added))
        self.break_concentration(who)

    def break_concentration(self, who: Contender) -> None:
        for condition in who.state.conditions:
            if condition.kind.is_fragile:
                who.state = who.state.without_condition(condition)
                self.note(Happening.BREAKS_CONCENTRATION, who)
                if condition.kind.is_aloft:
                    self.drop(who, condition.amount)
                    self.knock_down(who)

    def drop(self, who: Contender, feet: int) -> None:
        self.note(Happening.FALLS, who, feet)
        if blow := damage_of_fall(feet, softened=who.combatant.traits.softens_falls):
            self.damage(who, blow)


class Reacting(NamedTuple):
    """How reactions are chosen and paid for, at this point of a round."""

    # Given the attack, and the reactions that its target can make, it returns one or None.
    choose: Callable[["Clash", Sequence[Action]], Action | None]
    round_number: int
    is_tied: bool = False


def choose_first_named(
    lists: Mapping[str, Sequence[str]], clash: "Clash", offered: Sequence[Action]
) -> Action | None:
    """Choose as tactics do. `lists` has the ids that each combatant's name."""
    by_id = {reaction.id: reaction for reaction in offered}
    return next((by_id[each] for each in lists.get(clash.target.id, ()) if each in by_id), None)


@dataclass(slots=True)
class Clash:
    """One attack under way. Effects read it, and make their changes through its referee."""

    referee: Referee
    actor: Contender
    target: Contender
    action: Action
    situation: Situation
    # The limb that the actor goes for, where the action gives a choice.
    limb: str = ""
    # Further foes, for an action that has several targets.
    others: tuple[Contender, ...] = ()
    # With none, no reaction is offered.
    reacting: Reacting | None = None
    # If this is a reaction: the attack that it answers.
    answered: "Clash | None" = None
    is_cancelled: bool = False
    # The target has let it through, so it hits with no roll.
    is_sure: bool = False

    def roll_rounds(self, who: Contender, kind: ConditionKind, time: Measure | None) -> int | None:
        return self.referee.roll_rounds(who, kind, time, self.actor.named.level)


def save_check(who: Contender, what: str, modifier: int = 0, against: str = PARALYZATION) -> Check:
    """Return a saving throw. `what` follows the word "save", as "to stay up" does."""
    modifiers = Total((Term(modifier),)) if modifier else _NO_MODIFIERS
    if bonus := who.state.find(NEXT_SAVE):
        modifiers = modifiers.plus(Term(bonus.amount, _KI))
    return Check(what, who.combatant.saves[against], modifiers, is_save=True)


class RunOfDice(NamedTuple, Generic[T]):
    """One way for the dice to fall, which has a chance of `weight` in `whole`."""

    result: T
    events: list[Event]
    weight: int
    whole: int


@cache
def first_faces(needed: int, turning_point: int) -> tuple[int, ...]:
    """Return the lowest face of each run of faces that lead the same way."""
    on_the_die = {face for face in (1, needed, turning_point) if face in D20}
    return tuple(sorted(on_the_die))


class EveryRoll:
    """Faces that lead the same way are tried once, and counted.

    Damage changes no state, so it is not rolled: the events have the blows, to be summed after.
    """

    def __init__(self) -> None:
        # For each roll of this run: which answer is being tried, and how many there are.
        self._picks: list[int] = []
        self._choices: list[int] = []
        self._weight = 1
        self._whole = 1

    def try_all(self, play: Callable[[Referee], T]) -> Iterator[RunOfDice[T]]:
        while True:
            self._choices = []
            self._weight = 1
            self._whole = 1
            referee = Referee(self)
            result = play(referee)
            yield RunOfDice(result, referee.events, self._weight, self._whole)
            if not self._advance():
                return

    def roll_check(self, who: str, check: Check, turning_point: int = 0) -> int:
        starts = first_faces(check.needed, turning_point)
        pick = self.pick(len(starts))
        end = starts[pick + 1] if pick + 1 < len(starts) else D20.stop
        self.weigh(end - starts[pick], len(D20))
        return starts[pick]

    def roll_damage(self, who: str, blow: Blow) -> tuple[int, int]:
        return 0, 0

    def roll_time(self, who: str, kind: ConditionKind, dice: Dice, unit: str) -> int:
        """Within one round every time is as good as any other."""
        return 1

    def pick(self, choices: int) -> int:
        """Return which of so many answers this run tries."""
        if len(self._choices) == len(self._picks):
            self._picks.append(0)
        self._choices.append(choices)
        return self._picks[len(self._choices) - 1]

    def weigh(self, ways: int, out_of: int) -> None:
        self._weight *= ways
        self._whole *= out_of

    def _advance(self) -> bool:
        """Move to the next run, as an odometer does. Return False after the last."""
        while self._picks and self._picks[-1] + 1 == self._choices[len(self._picks) - 1]:
            self._picks.pop()
        if self._picks:
            self._picks[-1] += 1
        return bool(self._picks)
