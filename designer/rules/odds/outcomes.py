"""Every way that one attack of a plan can go, found by making it with each run of dice."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from math import gcd, lcm
from typing import Any, NamedTuple, cast

from designer.rules.combat.action import BASIC_ATTACK, WEAPON_ATTACK, Action, add_rolls, count_ways
from designer.rules.combat.attack import attack
from designer.rules.combat.conditions import FRESH_HARM, PRONE
from designer.rules.combat.contender import Contender
from designer.rules.combat.events import Attacked, ConditionBegan, Damaged
from designer.rules.combat.legality import why_no_limbs, why_not, why_not_from_here
from designer.rules.combat.referee import Clash, EveryRoll, Referee, T
from designer.rules.combat.rolls import Check
from designer.rules.combat.state import Condition, Spent, State
from designer.rules.combat.turn import begin_turn, pay_owed_attack
from designer.rules.odds.matchup import ATTACKER, Matchup, Position

# Pairs of a damage total and its weight.
Spread = tuple[tuple[int, int], ...]


def follow_plan(
    referee: Referee,
    matchup: Matchup,
    actor: Contender,
    target: Contender,
    planned: Action,
    is_awaited: bool,
) -> bool:
    """Spend one attack on the planned action, or on what the attacker is left with in its place.

    Return False if the attack is lost, or goes on getting up.
    """
    if not planned.attacks or actor.state.spent.is_over:
        return False
    # A reaction may have stopped it.
    if not actor.can_act or actor.is_grounded or pay_owed_attack(referee, actor):
        return False
    reacting = matchup.reacting
    situation = matchup.situation
    if is_awaited:
        action = actor.action_against(target.id, planned.id)
        if not why_not(actor, target, action, situation, matchup.round_number):
            attack(Clash(referee, actor, target, action, situation, reacting=reacting))
            return True
    elif matchup.standing:
        # In a fight, the DM's modifier is for one roll.
        situation = replace(situation, modifier=0)
    action = _stand_in(matchup, actor, target, planned)
    if actor.state.holds and _is_hindered(actor, target, action):
        # Ruling: the attacker lets go of whatever is in the plan's way.
        for hold in actor.grips:
            if hold.kind.uses_weapon:
                referee.end_hold(hold, actor, target, is_let_go=True)
        action = _stand_in(matchup, actor, target, planned)
    if why_no_limbs(actor, target, action):
        action = actor.action_against(target.id, BASIC_ATTACK)
    if actor.held_by and not actor.count_attacks(matchup.round_number, target.named).total:
        return False
    if action.armed and why_no_limbs(actor, target, action):
        return False
    is_unarmed = not action.armed and not action.only_prone
    is_weapon_spent = action.armed and actor.state.spent.armed >= matchup.count.weapon
    if is_weapon_spent and actor.is_prone:
        # Maneuvers that it couldn't make from the ground have taken the weapon's attacks.
        action = actor.action_against(target.id, BASIC_ATTACK)
        is_unarmed = True
    if is_unarmed and actor.state.spent.unarmed >= matchup.count.unarmed:
        return False
    attack(Clash(referee, actor, target, action, situation, reacting=reacting))
    return planned.stands_up or not action.stands_up


def _stand_in(matchup: Matchup, actor: Contender, target: Contender, planned: Action) -> Action:
    """Return the planned action as it would be made now, or else what takes its place."""
    traits = actor.combatant.traits
    action_id = planned.id
    is_plain = planned.maneuver is None
    if actor.is_prone and traits.stands_up and not (traits.fights_prone and is_plain):
        if not planned.stands_up:
            action_id = traits.stands_up.id
    elif planned.armed and not actor.weapon:
        action_id = BASIC_ATTACK
    elif why_not_from_here(actor, planned):
        has_weapon_attack = actor.is_prone and actor.state.spent.armed < matchup.count.weapon
        is_armed = has_weapon_attack and WEAPON_ATTACK in actor.combatant.actions
        action_id = WEAPON_ATTACK if is_armed else BASIC_ATTACK
    return actor.action_against(target.id, action_id)


def _is_hindered(actor: Contender, target: Contender, action: Action) -> bool:
    if why_no_limbs(actor, target, action):
        return True
    return not action.armed and actor.against(target.id).is_hampered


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
        # Of those worked out, each action that can't be made from a position.
        self.lost: set[tuple[int, Action]] = set()
        self._referee = _MergingReferee()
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
            found = self._work_out(number, action)
            self._outcomes[number, action] = found
        return found

    def _work_out(self, number: int, action: Action) -> Outcomes:
        position = self.positions[number]

        def play() -> tuple[State, State]:
            attacker, target = self.matchup.contenders(position)
            is_awaited = position.is_awaited
            if not follow_plan(self._referee, self.matchup, attacker, target, action, is_awaited):
                self.lost.add((number, action))
            return self._forget_counts(attacker.state), target.state

        found = self._referee.find_ways(play, position.fell, position.was_hurt)
        branches = []
        for ((attacker, target), fell, was_hurt), spread in found.ways:
            after = self.number_of(Position(attacker, target, fell, was_hurt))
            branches.append(Branch(after, sum(spread.values()), tuple(spread.items())))
        return Outcomes(tuple(branches), found.whole, found.check)

    def _forget_counts(self, state: State) -> State:
        """A plan has been checked against the counts already, and they would keep positions apart.

        Only the two limits can still be met, by one who has lost the weapon or fallen. And
        a beast's next attack depends on how many it has made. Wounds bleed only in later rounds.
        """
        count = self.matchup.count
        unarmed = state.spent.unarmed if count.unarmed < count.total else 0
        attacks = state.spent.attacks if self.matchup.attacker.routine else 0
        armed = state.spent.armed if count.weapon < count.total else 0
        spent = Spent(attacks=attacks, unarmed=unarmed, armed=armed, is_over=state.spent.is_over)
        conditions = tuple(map(_forget_wounds, state.conditions))
        return State(conditions, state.holds, spent)


def _forget_wounds(condition: Condition) -> Condition:
    counts_wounds = condition.kind.hurts_each_round or condition.kind is FRESH_HARM
    return condition._replace(amount=1) if counts_wounds else condition


class _Ways(NamedTuple):
    """How a step can end, each with its weights by the damage done to the target."""

    # An end is the step's result, whether the attacker fell, and whether it was hurt.
    ways: list[tuple[tuple[Any, bool, bool], Mapping[int, int]]]
    whole: int
    check: Check | None


class _MergingReferee(Referee):
    """It works out each part of a clash once, and then tries only its different ends.

    Run by run, four blows that are each answered by four would take billions of tries.
    """

    dice: EveryRoll

    def __init__(self) -> None:
        super().__init__(EveryRoll())
        self._parts: dict[Hashable, _Ways] = {}
        # For each part of the present run: its ways, and which of them is being tried.
        self._picks: list[tuple[_Ways, int]] = []

    def play_part(self, clash: Clash, part: Hashable, play: Callable[[], T]) -> T:
        blow = clash.answered or clash

        def read() -> tuple[State, State, bool, bool]:
            return clash.actor.state, clash.target.state, blow.is_cancelled, blow.is_sure

        def write(standing: tuple[State, State, bool, bool]) -> None:
            clash.actor.state, clash.target.state, blow.is_cancelled, blow.is_sure = standing

        def play_afresh() -> Hashable:
            write(before)
            return play(), read()

        before = read()
        key = (part, clash.action, blow.action, clash.situation, before)
        if key not in self._parts:
            self._parts[key] = self.find_ways(play_afresh)
        found = self._parts[key]
        pick = self.dice.pick(len(found.ways))
        self.dice.weigh(1, found.whole)
        self._picks.append((found, pick))
        ((result, after), _, _), _ = found.ways[pick]
        write(after)
        return cast(T, result)

    def find_ways(
        self, play: Callable[[], Hashable], fell: bool = False, was_hurt: bool = False
    ) -> _Ways:
        """Play a step with each run of dice, and add up the runs that end alike."""
        outer = self.dice, self.events, self._picks
        self.dice = EveryRoll()

        def play_run(fresh: Referee) -> _Run:
            self.events = fresh.events
            self._picks = []
            return self._read_run(play(), fell, was_hurt)

        runs = list(self.dice.try_all(play_run))
        self.dice, self.events, self._picks = outer

        whole = lcm(*(run.whole * run.result.damage_rolls for run in runs))
        spreads: dict[tuple[Any, bool, bool], dict[int, int]] = {}
        for (end, totals, damage_rolls, _), _, weight, run_whole in runs:
            spread = spreads.setdefault(end, {})
            factor = weight * (whole // (run_whole * damage_rolls))
            for damage, count in totals.items():
                spread[damage] = spread.get(damage, 0) + count * factor

        # Small weights keep the sums over a round quick.
        common = 0
        for spread in spreads.values():
            common = gcd(common, *spread.values())
        for spread in spreads.values():
            for damage in spread:
                spread[damage] //= common
        # A reaction may forestall the roll in some runs.
        check = next((run.result.check for run in runs if run.result.check), None)
        return _Ways(list(spreads.items()), whole // common, check)

    def _read_run(self, result: Hashable, fell: bool, was_hurt: bool) -> "_Run":
        blows = []
        check = None
        for event in self.events:
            if type(event) is Damaged:
                if event.who == ATTACKER:
                    was_hurt = True
                else:
                    blows.append(event.blow)
            elif type(event) is ConditionBegan and event.who == ATTACKER:
                fell = fell or event.condition.kind is PRONE
            elif type(event) is Attacked and event.roll and event.who == ATTACKER:
                check = check or event.roll.check
        totals = count_ways(tuple(blows))
        damage_rolls = sum(totals.values())
        for found, pick in reversed(self._picks):
            (_, fell_in_part, hurt_in_part), spread = found.ways[pick]
            fell = fell or fell_in_part
            was_hurt = was_hurt or hurt_in_part
            totals = add_rolls(totals, spread)
            check = found.check or check
        return _Run((result, fell, was_hurt), totals, damage_rolls, check)


class _Run(NamedTuple):
    end: tuple[Any, bool, bool]
    # The ways to each total of damage, and in how many ways the run's own damage dice can fall.
    totals: Mapping[int, int]
    damage_rolls: int
    # The attacker's first roll.
    check: Check | None
