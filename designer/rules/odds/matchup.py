"""One attacker against one target for a round: all that stays fixed while the dice fall."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

from designer.rules.combat.action import BASIC_ATTACK, WEAPON_ATTACK, Action, without_choice
from designer.rules.combat.combatant import Combatant, Count
from designer.rules.combat.conditions import BOUND, PRONE, SPEED, WHIRLWIND
from designer.rules.combat.contender import Contender
from designer.rules.combat.legality import why_never, why_no_limbs
from designer.rules.combat.referee import Reacting, choose_first_named
from designer.rules.combat.state import Condition, Spent, State
from designer.rules.combat.to_hit import Situation

# The ids of the two combatants.
ATTACKER = "attacker"
TARGET = "target"


class Position(NamedTuple):
    """How the two stand, and what has befallen the attacker on the way."""

    attacker: State
    target: State
    fell: bool = False
    was_hurt: bool = False
    # The next attack is the very one that a fight is waiting for.
    is_awaited: bool = False


@dataclass(frozen=True, eq=False)
class Matchup:
    attacker: Combatant
    target: Combatant
    situation: Situation
    round_number: int = 1
    # With Speed the round has two halves, each with the whole count.
    halves: int = 1
    # How the two stand in a fight, where the turn may be under way. With none, both are fresh.
    standing: Position | None = None
    # The ids of the reactions that the target makes at each chance. With None, it makes any.
    reactions: tuple[str, ...] | None = None

    @cached_property
    def reacting(self) -> Reacting:
        wanted = tuple(self.target.reactions) if self.reactions is None else self.reactions
        return Reacting(partial(choose_first_named, {TARGET: wanted}), self.round_number)

    def list_maneuvers_in(self, plan: Iterable[str]) -> list[str]:
        """Return the ids of the maneuvers that are planned, and of those that may answer them."""
        answers = [each.id for each in self.target.reactions.values() if not each.why_idle]
        wanted = [each for each in answers if self.reactions is None or each in self.reactions]
        return [without_choice(each) for each in (*plan, *wanted)]

    @cached_property
    def opening(self) -> Position:
        if self.standing:
            return self.standing
        attacker = State()
        target = State()
        if self.situation.attacker_prone:
            attacker = attacker.with_condition(Condition(PRONE))
        if self.halves > 1:
            attacker = attacker.with_condition(Condition(SPEED))
        if self.situation.bound:
            attacker = attacker.with_condition(Condition(BOUND))
        if self.situation.target_prone:
            target = target.with_condition(Condition(PRONE))
        return Position(attacker, target)

    @cached_property
    def count(self) -> Count:
        """The attacks of one half."""
        attacker, target = self.contenders(self.opening)
        count = attacker.count_attacks(self.round_number, self.target)
        return _narrow_count(count, attacker, target) if self.standing else count

    @property
    def attacks_made(self) -> int:
        """Those of the first half that are gone already."""
        return self.opening.attacker.spent.attacks

    @property
    def attacks_left(self) -> int:
        return self.count.total * self.halves - self.attacks_made

    def spent_before(self, half: int) -> Spent:
        """Return what has gone of that half before any of a plan's actions."""
        return self.opening.attacker.spent if half == 0 else Spent()

    def opens_half(self, attack: int) -> bool:
        """Return whether that attack of a plan, counted from 0, is the first of a half."""
        return (self.attacks_made + attack) % self.count.total == 0

    def split_into_halves(self, actions: tuple[Action, ...]) -> list[tuple[Action, ...]]:
        """Return the actions by half, as far as the half that the next one would be in."""
        in_first = self.count.total - self.attacks_made
        if self.halves == 1 or len(actions) < in_first:
            return [actions]
        return [actions[:in_first], actions[in_first:]]

    @property
    def whole_count(self) -> Count:
        return self.count.doubled() if self.halves > 1 else self.count

    @cached_property
    def actions(self) -> Mapping[str, Action]:
        attacker, _ = self.contenders(self.opening)
        return attacker.combatant.actions

    @cached_property
    def ruled_out(self) -> dict[Action, str]:
        """For each action: what rules it out for this whole round, or nothing."""
        attacker, target = self.contenders(self.opening)
        return {
            action: why_never(attacker, target, action, self.situation, self.count)
            for action in self.actions.values()
        }

    def action_at(self, attack: int, action: Action) -> Action:
        """Return it as that attack of a half, from 0. A beast's basic attacks differ in turn."""
        if action.id != BASIC_ATTACK or not self.attacker.routine:
            return action
        state = self.opening.attacker.with_spent(Spent(attacks=attack))
        return Contender(self.attacker, state).action_against(TARGET, action.id)

    def contenders(self, position: Position) -> tuple[Contender, Contender]:
        return Contender(self.attacker, position.attacker), Contender(self.target, position.target)


def find_weapon_attack(actions: Mapping[str, Action]) -> Action | None:
    """An armed monster's basic attack is made with its weapon."""
    basic = actions[BASIC_ATTACK]
    return basic if basic.armed else actions.get(WEAPON_ATTACK)


def _narrow_count(count: Count, attacker: Contender, target: Contender) -> Count:
    """Return the count without the attacks that can't be made on this target, as things stand."""
    if attacker.state.has(WHIRLWIND):
        why = "A whirlwind strikes each foe once"
        count = Count(1, min(1, count.unarmed), min(1, count.weapon), why)
    weapon_attack = find_weapon_attack(attacker.combatant.actions)
    if weapon_attack and not why_no_limbs(attacker, target, weapon_attack):
        return count
    spent = attacker.state.spent
    total = min(count.total, spent.attacks + max(0, count.unarmed - spent.unarmed))
    if attacker.combatant.actions[BASIC_ATTACK].armed:
        total = spent.attacks
    return replace(count, total=total, weapon=0)
