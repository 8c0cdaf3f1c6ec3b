"""One attacker against one target for a round: all that stays fixed while the dice fall."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from designer.rules.combat.action import Action
from designer.rules.combat.combatant import Combatant, Count
from designer.rules.combat.conditions import BOUND, PRONE
from designer.rules.combat.contender import Contender
from designer.rules.combat.legality import why_never
from designer.rules.combat.situation import Situation
from designer.rules.combat.state import Condition, State

# The ids of the two combatants.
ATTACKER = "attacker"
TARGET = "target"


class Position(NamedTuple):
    """How the two stand, and what has befallen the attacker on the way."""

    attacker: State
    target: State
    fell: bool = False
    was_hurt: bool = False


@dataclass(frozen=True, eq=False)
class Matchup:
    attacker: Combatant
    target: Combatant
    situation: Situation
    round_number: int = 1
    # With Speed the round has two halves, each with the whole count.
    halves: int = 1

    @cached_property
    def opening(self) -> Position:
        attacker = State()
        target = State()
        if self.situation.attacker_prone:
            attacker = attacker.with_condition(Condition(PRONE))
        if self.situation.bound:
            attacker = attacker.with_condition(Condition(BOUND))
        if self.situation.target_prone:
            target = target.with_condition(Condition(PRONE))
        return Position(attacker, target)

    @cached_property
    def count(self) -> Count:
        """The attacks of one half."""
        attacker, _ = self.contenders(self.opening)
        return attacker.count_attacks(self.round_number, self.target)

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

    def contenders(self, position: Position) -> tuple[Contender, Contender]:
        return Contender(self.attacker, position.attacker), Contender(self.target, position.target)
