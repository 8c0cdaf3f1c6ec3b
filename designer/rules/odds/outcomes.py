"""Every way that one attack of a plan can go, found by making it with each run of dice."""

from collections.abc import Mapping
from math import gcd, lcm
from typing import NamedTuple

from designer.rules.combat.action import Action
from designer.rules.combat.blow import count_ways
from designer.rules.combat.conditions import PRONE
from designer.rules.combat.events import Attacked, ConditionBegan, Damaged
from designer.rules.combat.every_roll import EveryRoll, RunOfDice
from designer.rules.combat.referee import Referee
from designer.rules.combat.rolls import Check
from designer.rules.combat.state import Spent, State
from designer.rules.combat.turn import begin_turn
from designer.rules.odds.following import follow_plan
from designer.rules.odds.matchup import ATTACKER, Matchup, Position

# Pairs of a damage total and its weight.
Spread = tuple[tuple[int, int], ...]


class Branch(NamedTuple):
    # The number of the position that it leads to.
    to: int
    weight: int
    spread: Spread


class Outcomes(NamedTuple):
    branches: tuple[Branch, ...]
    # What the weights add up to.
    whole: int
    # The roll to hit or to land, if one is made.
    check: Check | None


class OutcomeTable:
    """The outcomes of a matchup, each worked out when it is first asked for.

    Positions go by number, which is quicker to look up. The opening one is 0.
    """

    def __init__(self, matchup: Matchup) -> None:
        self.matchup = matchup
        self.positions: list[Position] = []
        self._numbers: dict[Position, int] = {}
        self._outcomes: dict[tuple[int, Action], Outcomes] = {}
        self.number_of(matchup.opening)

    def number_of(self, position: Position) -> int:
        number = self._numbers.setdefault(position, len(self.positions))
        if number == len(self.positions):
            self.positions.append(position)
        return number

    def begin_half(self, number: int) -> int:
        """Return the position once a round, or either half of one with Speed, has begun."""
        position = self.positions[number]
        attacker, _ = self.matchup.contenders(position)
        begin_turn(Referee(EveryRoll()), attacker)
        return self.number_of(position._replace(attacker=attacker.state))

    def outcomes(self, number: int, action: Action) -> Outcomes:
        found = self._outcomes.get((number, action))
        if found is None:
            found = self._work_out(self.positions[number], action)
            self._outcomes[number, action] = found
        return found

    def _work_out(self, position: Position, action: Action) -> Outcomes:
        def play(referee: Referee) -> tuple[State, State]:
            attacker, target = self.matchup.contenders(position)
            follow_plan(referee, self.matchup, attacker, target, action, position.is_awaited)
            return attacker.state, target.state

        runs = list(EveryRoll().try_all(play))
        endings = []
        # For each run, how many ways all its dice can fall, with those of damage.
        run_wholes = []
        for run in runs:
            after, totals = self._read_run(position, run)
            endings.append((after, totals))
            run_wholes.append(run.whole * sum(totals.values()))

        # Bring the runs to one denominator, and add up those that lead to the same position.
        whole = lcm(*run_wholes)
        spreads: dict[int, dict[int, int]] = {}
        for run, (after, totals), run_whole in zip(runs, endings, run_wholes, strict=True):
            spread = spreads.setdefault(after, {})
            factor = run.weight * (whole // run_whole)
            for damage, count in totals.items():
                spread[damage] = spread.get(damage, 0) + count * factor

        # Small weights keep the sums over a round quick.
        common = 0
        for spread in spreads.values():
            common = gcd(common, *spread.values())
        branches = []
        for after, spread in spreads.items():
            reduced = tuple([(damage, weight // common) for damage, weight in spread.items()])
            branches.append(Branch(after, sum(spread.values()) // common, reduced))
        # A reaction may forestall the roll in some runs.
        check = next(filter(None, map(_roll_made, runs)), None)
        return Outcomes(tuple(branches), whole // common, check)

    def _read_run(
        self, before: Position, run: RunOfDice[tuple[State, State]]
    ) -> tuple[int, Mapping[int, int]]:
        """Return the position that the run leads to, and the ways to each total of damage."""
        fell = before.fell
        was_hurt = before.was_hurt
        blows = []
        for event in run.events:
            if type(event) is Damaged:
                if event.who == ATTACKER:
                    was_hurt = True
                else:
                    blows.append(event.blow)
            elif type(event) is ConditionBegan and event.who == ATTACKER:
                fell = fell or event.condition.kind is PRONE
        attacker, target = run.result
        after = Position(self._forget_counts(attacker), target, fell, was_hurt)
        return self.number_of(after), count_ways(tuple(blows))

    def _forget_counts(self, state: State) -> State:
        """A plan has been checked against the counts already, and they would keep positions apart.

        Only the two limits can still be met, by one who has lost the weapon or fallen. And
        a beast's next attack depends on how many it has made.
        """
        count = self.matchup.count
        unarmed = state.spent.unarmed if count.unarmed < count.total else 0
        attacks = state.spent.attacks if self.matchup.attacker.routine else 0
        armed = state.spent.armed if count.weapon < count.total else 0
        spent = Spent(attacks=attacks, unarmed=unarmed, armed=armed, is_over=state.spent.is_over)
        return State(state.conditions, state.holds, spent)


def _roll_made(run: RunOfDice[tuple[State, State]]) -> Check | None:
    for event in run.events:
        if type(event) is Attacked and event.roll and event.who == ATTACKER:
            return event.roll.check
    return None
