"""A fight as it stands. It holds copies of its combatants, so it changes no character."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from designer.rules.characters.character import Character
from designer.rules.combat.counts import ROUNDS
from designer.rules.combat.fight.conditions import KINDS, Condition
from designer.rules.combat.foe import Foe
from designer.rules.errors import InputError, require_within
from designer.rules.extra import Extra, extra_keys
from designer.rules.words import one_line

SIDES = ("Side A", "Side B")
CURRENT_HIT_POINTS = range(-9999, 10_000)
STYLES, ACTING, ENDING = "styles", "acting", "ending"


@dataclass(frozen=True)
class Combatant:
    id: str
    name: str
    side: int
    hit_points: int
    # One or the other.
    character: Character | None = None
    foe: Foe | None = None
    conditions: tuple[Condition, ...] = ()
    # The id of the last one that it attacked.
    target: str = ""
    # A maneuver's id for each of its daily uses that is spent.
    used_today: tuple[str, ...] = ()
    extra: Extra = extra_keys()

    def __post_init__(self) -> None:
        require_within("A side", self.side, range(len(SIDES)))
        require_within("Hit points", self.hit_points, CURRENT_HIT_POINTS)
        if (self.character is None) == (self.foe is None):
            raise InputError('A combatant needs either a "character" or a "foe".')

    @property
    def full_hit_points(self) -> int:
        if self.character:
            return self.character.hit_points
        return self.foe.full_hit_points if self.foe else 0

    def condition(self, kind: str, by: str | None = None) -> Condition | None:
        return next((c for c in self.conditions if c.kind == kind and by in (None, c.by)), None)

    def adding(self, new: Condition) -> "Combatant":
        """Conditions don't stack. The one that lasts longer stays, and each holder has its own."""
        is_personal = KINDS[new.kind].is_personal
        if old := self.condition(new.kind, new.by if is_personal else None):
            until = None if old.until is None or new.until is None else max(old.until, new.until)
            new = replace(new, until=until, fresh=old.fresh and new.fresh)
        return replace(self, conditions=(*(c for c in self.conditions if c is not old), new))

    def without(self, ends: Callable[[Condition], bool]) -> "Combatant":
        return replace(self, conditions=tuple(c for c in self.conditions if not ends(c)))

    def at_hit_points(self, hit_points: int, by: str = "") -> "Combatant":
        after = replace(self, hit_points=max(hit_points, CURRENT_HIT_POINTS[0]))
        if hit_points > 0:
            return after.without(lambda condition: condition.kind == "down")
        return after.adding(Condition("down", by=by, fresh=bool(by)))


@dataclass(frozen=True)
class Turn:
    """One combatant's round, or one half of it with Speed."""

    who: str
    # Turns of the same phase are simultaneous when initiative is tied.
    phase: int
    begun: bool = False
    # Whether it began with a weapon in hand, which sets its number of attacks.
    armed: bool = False
    # The actions so far. An empty one is an attack that was lost, or spent on an escape.
    taken: tuple[str, ...] = ()
    extra: Extra = extra_keys()


@dataclass(frozen=True)
class Fight:
    name: str = ""
    round: int = 1
    combatants: tuple[Combatant, ...] = ()
    # Each side's d6, once rolled.
    initiative: tuple[int, ...] = ()
    # Those still to come, the present one first.
    turns: tuple[Turn, ...] = ()
    log: tuple[str, ...] = ()
    id: str = ""
    extra: Extra = extra_keys()

    def __post_init__(self) -> None:
        require_within("The round", self.round, ROUNDS)
        ids = {combatant.id for combatant in self.combatants}
        if len(ids) < len(self.combatants) or any(turn.who not in ids for turn in self.turns):
            raise InputError('Each combatant needs an "id" of its own, and each turn one of them.')
        if len(self.initiative) not in (0, len(SIDES)):
            raise InputError("The initiative needs a roll for each of the two sides.")

    @property
    def title(self) -> str:
        return one_line(self.name) or "Fight"

    @property
    def stage(self) -> str:
        return ACTING if self.turns else ENDING if self.initiative else STYLES

    @property
    def is_tied(self) -> bool:
        return len(set(self.initiative)) == 1

    @property
    def actor(self) -> Combatant:
        return self.combatant(self.turns[0].who)

    def combatant(self, who: str) -> Combatant:
        return next(each for each in self.combatants if each.id == who)

    def describe(self, condition: Condition) -> str:
        """ "Choked by Kenji (1 more round)"."""
        by = next((each.name for each in self.combatants if each.id == condition.by), "someone")
        label = KINDS[condition.kind].label.format(by=by, amount=condition.amount)
        return f"{label} ({left})" if (left := condition.time_left(self.round)) else label

    def replacing(self, *changed: Combatant) -> "Fight":
        by_id = {each.id: each for each in (*self.combatants, *changed)}
        return replace(self, combatants=tuple(by_id.values()))

    def without(self, ends: Callable[[Combatant, Condition], bool]) -> "Fight":
        return self.replacing(*(each.without(partial(ends, each)) for each in self.combatants))

    def with_turn(self, turn: Turn | None) -> "Fight":
        """With the present turn changed, or over."""
        return replace(self, turns=(turn, *self.turns[1:]) if turn else self.turns[1:])

    def logging(self, *lines: str) -> "Fight":
        return replace(self, log=(*self.log, *lines))
