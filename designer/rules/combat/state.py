"""All that a fight can change about one combatant, but for hit points.

A `State` is small and hashable, so that the odds can tell when two runs of dice end alike.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from designer.rules.book.maneuver import Measure, Modifiers

ROUNDS = range(1, 10_000)
ROUNDS_IN = {"round": 1, "turn": 10, "hour": 60}
ARM = "arm"
LEG = "leg"
FINGER = "finger"
WEAPON = "weapon"


@dataclass(frozen=True, eq=False)
class ConditionKind:
    """Its texts are `str.format` templates of the fields in `ConditionWords.fill`."""

    id: str
    label: str
    # Sentences for the log. An empty one is not logged.
    begins: str = ""
    ends: str = ""
    # For when the combatant spends its turn on ending it.
    is_undone: str = ""
    # The combatant can take no action.
    stops: bool = False
    # It has no turn, but can keep up a hold.
    occupies: bool = False
    # The log doesn't tell of each turn that it stops.
    is_silent: bool = False
    # It has no hit points left.
    is_down: bool = False
    # It has fled or yielded.
    has_given_up: bool = False
    # It is hit without a roll.
    helpless: bool = False
    # What brings it about, for one that puts its bearer out: "a choke".
    cause: str = ""
    # It is easier to hit, and loses its Dexterity.
    off_guard: bool = False
    # It takes away a limb or a weapon.
    hinders: bool = False
    # What each point of the amount adds to its own rolls to hit, and to rolls against it.
    own_rolls: int = 0
    foes_rolls: int = 0
    # A noun for that modifier, as in "−2 own pain". With none, it is named for its maneuver.
    reason: str = ""
    # The next roll to hit uses it up.
    lasts_one_roll: bool = False
    # It ends when the maneuver that gave it can no longer be used.
    is_kept_up: bool = False
    # Damage, a hold or being unable to act breaks it.
    is_fragile: bool = False
    # Its amount is a height, to be fallen if it breaks.
    is_aloft: bool = False
    # What follows when it ends.
    then: "ConditionKind | None" = None
    # What it turns into as the round ends, for the next round alone.
    becomes: "ConditionKind | None" = None
    # It is the engine's own bookkeeping, and is not shown.
    is_hidden: bool = False
    # It ends with the hold that the same maneuver took.
    needs_hold: bool = False
    # Its `then` has dice of damage, taken `amount` times as each round ends.
    hurts_each_round: bool = False
    # Whether the DM can add it, and with what amount and how many more rounds at first.
    by_hand: bool = True
    usual_amount: int = 0
    usual_rounds: int | None = None
    # What a real roll of its amount is asked for with, where that is not its time.
    asks: str = ""

    @property
    def ends_a_duel(self) -> bool:
        """Whether one who has it is out for good, where a fight plays itself."""
        return self.helpless or self.is_down or self.has_given_up


@dataclass(frozen=True, eq=False)
class HoldKind:
    """Its texts are `str.format` templates of `holder`, `victim` and `part`."""

    id: str
    noun: str
    label: str
    begins: str
    # The hands that the holder needs. A catch needs the weapon in their place.
    hands: int = 0
    uses_weapon: bool = False
    # It takes the victim's weapon or, with none, an arm or a leg.
    takes_limb: bool = False
    # The victim can only try to escape, and the hold's amount modifies that roll.
    # In any other hold, the amount is the holder's bonus to hit.
    is_tight: bool = False
    # The holder can do nothing else.
    occupies_holder: bool = False
    # The holder can only kick or move, and lets go to do anything else.
    leaves_only_kicks: bool = False
    # It is a touch and no grip: there is no escape, and the amount betters the holder's AC too.
    is_contact: bool = False
    # What the victim suffers when the hold has run its time.
    then: ConditionKind | None = None


class Condition(NamedTuple):
    kind: ConditionKind
    # Which one it is about: a side of the body, a weapon's id or a foe's id.
    subject: str = ""
    # The rounds that it lasts after this one. None is until it is ended.
    rounds: int | None = None
    amount: int = 0
    # The id of the maneuver that gave it, where that matters.
    source: str = ""
    # How long what follows it lasts.
    then: Measure | None = None
    # Keys of its file that this version doesn't know, as JSON.
    unknown_keys: str = ""
    modifiers: Modifiers | None = None

    @property
    def key(self) -> tuple[str, ...]:
        """A combatant has at most one condition with each key."""
        return self.kind.id, self.subject


class Hold(NamedTuple):
    """The same value is in the holder's state and the victim's. It ends once either lacks it."""

    kind: HoldKind
    holder: str
    victim: str
    # The victim's weapon, arm or leg, if the hold takes one.
    part: str = ""
    rounds: int | None = None
    amount: int = 0
    source: str = ""
    then: Measure | None = None
    unknown_keys: str = ""

    @property
    def key(self) -> tuple[str, ...]:
        return self.kind.id, self.holder, self.victim


class Spent(NamedTuple):
    """What has gone of the present turn. Between turns it is blank."""

    # Lost attacks and escapes count here, but are neither unarmed nor armed.
    attacks: int = 0
    unarmed: int = 0
    armed: int = 0
    # The ids of the once-a-round maneuvers that were used, and of those struck in a whirlwind.
    once: tuple[str, ...] = ()
    is_over: bool = False
    # The number of attacks is that of the weapon, even if it is lost during the turn.
    lost_weapon: bool = False
    # It leapt while someone kept touch with it.
    has_leapt: bool = False


class State(NamedTuple):
    # Each is kept sorted, so that equal states compare equal.
    conditions: tuple[Condition, ...] = ()
    holds: tuple[Hold, ...] = ()
    spent: Spent = Spent()
    # A maneuver's or a ki power's id for each of its daily uses that is gone.
    used_today: tuple[str, ...] = ()

    def find(self, kind: ConditionKind, subject: str | None = None) -> Condition | None:
        for condition in self.conditions:
            if condition.kind is kind and subject in (None, condition.subject):
                return condition
        return None

    def has(self, kind: ConditionKind, subject: str | None = None) -> bool:
        return bool(self.conditions) and self.find(kind, subject) is not None

    def amount_of(self, kind: ConditionKind, subject: str | None = None) -> int:
        condition = self.find(kind, subject)
        return condition.amount if condition else 0

    @property
    def is_helpless(self) -> bool:
        return bool(self.conditions) and any(each.kind.helpless for each in self.conditions)

    @property
    def is_out(self) -> bool:
        """Whether its owner is down or helpless, or has given up."""
        return bool(self.conditions) and any(each.kind.ends_a_duel for each in self.conditions)

    @property
    def has_given_up(self) -> bool:
        return any(each.kind.has_given_up for each in self.conditions)

    @property
    def is_gone(self) -> bool:
        """Whether its owner is down or has given up, and so is passed over without a word."""
        return any(each.kind.is_down or each.kind.has_given_up for each in self.conditions)

    @property
    def is_hindered(self) -> bool:
        return bool(self.conditions) and any(each.kind.hinders for each in self.conditions)

    def troubles_of(self, owner: str) -> list[Condition | Hold]:
        """Return its owner's conditions, and the holds that others have on it."""
        return [*self.conditions, *(hold for hold in self.holds if hold.victim == owner)]

    def troubles_to_show(self, owner: str) -> list[Condition | Hold]:
        hidden = [each for each in self.conditions if each.kind.is_hidden]
        return [each for each in self.troubles_of(owner) if each not in hidden]

    def with_conditions(self, conditions: Iterable[Condition]) -> "State":
        ordered = tuple(sorted(conditions, key=lambda condition: condition.key))
        return State(ordered, self.holds, self.spent, self.used_today)

    def with_holds(self, holds: Iterable[Hold]) -> "State":
        ordered = tuple(sorted(holds, key=lambda hold: hold.key))
        conditions = self.conditions
        if any(each.kind.needs_hold for each in conditions):
            sources = {hold.source for hold in ordered}
            kept = [
                each for each in conditions if not each.kind.needs_hold or each.source in sources
            ]
            conditions = tuple(kept)
        return State(conditions, ordered, self.spent, self.used_today)

    def with_spent(self, spent: Spent) -> "State":
        return State(self.conditions, self.holds, spent, self.used_today)

    def with_use_of(self, maneuver_id: str) -> "State":
        return self._replace(used_today=tuple(sorted((*self.used_today, maneuver_id))))

    def with_condition(self, new: Condition) -> "State":
        """Return the state with the condition. Of two with one key, the later end stands."""
        if old := self.find(new.kind, new.subject):
            new = new._replace(rounds=later_end(old.rounds, new.rounds))
        others = [condition for condition in self.conditions if condition is not old]
        return self.with_conditions([*others, new])

    def without_condition(self, old: Condition) -> "State":
        kept = tuple([condition for condition in self.conditions if condition != old])
        return State(kept, self.holds, self.spent, self.used_today)

    def without(self, kind: ConditionKind, subject: str | None = None) -> "State":
        old = self.find(kind, subject)
        return self.without_condition(old) if old else self

    def with_hold(self, new: Hold) -> "State":
        others = [hold for hold in self.holds if hold.key != new.key]
        return self.with_holds([*others, new])

    def without_hold(self, old: Hold) -> "State":
        return self.with_holds(hold for hold in self.holds if hold != old)


def later_end(first: int | None, second: int | None) -> int | None:
    if first is None or second is None:
        return None
    return max(first, second)
