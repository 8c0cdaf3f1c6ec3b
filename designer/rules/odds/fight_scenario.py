"""What is left of one turn of a fight, as a value that the worker can be sent."""

from dataclasses import dataclass

from designer.rules.book.rulebook import Rulebook
from designer.rules.combat.situation import Situation
from designer.rules.fighters.enlisting import enlist
from designer.rules.fighters.fighter import Fighter
from designer.rules.fighters.foe import Foe
from designer.rules.odds.matchup import ATTACKER, TARGET, Matchup, Position


@dataclass(frozen=True)
class FightScenario:
    attacker: Fighter | Foe
    target: Fighter | Foe
    # Its states know the two as `ATTACKER` and `TARGET`.
    standing: Position
    # The damage that would bring the target to 0.
    hit_points: int
    rules: str
    round: int
    situation: Situation
    # 2 while the second half of a round with Speed is still to come.
    halves: int = 1
    plan: tuple[str, ...] = ()

    def make_matchup(self, book: Rulebook) -> Matchup:
        return Matchup(
            attacker=enlist(book, self.attacker, ATTACKER, self.rules),
            target=enlist(book, self.target, TARGET, self.rules),
            situation=self.situation,
            round_number=self.round,
            halves=self.halves,
            standing=self.standing,
        )
