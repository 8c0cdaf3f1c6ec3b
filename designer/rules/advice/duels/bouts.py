"""Plays one lineup over and over. The rules are the engine's: this only draws what it has found."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby, product
from random import Random

from designer.rules.advice.duels.dice_tree import Fork, draw
from designer.rules.advice.duels.duel import MOST_ROUNDS
from designer.rules.advice.duels.lineup import Lineup
from designer.rules.advice.duels.player import Player, list_rounds_alike
from designer.rules.advice.duels.stances import Stance
from designer.rules.advice.duels.steps import (
    AttackOutcome,
    Company,
    DamageChances,
    KiOutcome,
    Outcome,
    Steps,
    TieEnd,
)
from designer.rules.advice.duels.tactics import wants_speed
from designer.rules.advice.duels.tally import Tally
from designer.rules.combat.conditions import DOWN, EXTRA_HIT_POINTS, WHIRLWIND
from designer.rules.combat.contender import Contender
from designer.rules.combat.ki import reaches_all_foes
from designer.rules.combat.state import State
from designer.rules.fighters.counts import MISSILE_CYCLE
from designer.rules.fights.battle import SIDES
from designer.rules.fights.order import INITIATIVE_DIE, Pace, Turn, order_turns

_FACES = range(1, INITIATIVE_DIE + 1)
# Each pair of initiative dice. Only their difference matters.
_INITIATIVES = [(own - other, 0) for own, other in product(_FACES, _FACES)]


# An attacker's stance, its foe's, the round, and whether it is a tie in which that matters.
Position = tuple[Stance, Stance, int, bool]
# Those whose turns follow each other.
Queue = tuple[Player, ...]
# A part of a round has one queue or, in a tie, one for each side, which act at once.
Phase = tuple[Queue, ...]


@dataclass(slots=True)
class Arena:
    """How one bout stands. Each mapping is by a combatant's id."""

    stances: dict[str, Stance]
    hit_points: dict[str, int]
    foes: dict[str, str]
    # The id of the condition that put each one out.
    outs: dict[str, str] = field(default_factory=dict)
    # These are read only in a tie.
    moved: frozenset[str] = frozenset()
    got_up: frozenset[str] = frozenset()

    def branch(self) -> "Arena":
        return Arena(self.stances.copy(), self.hit_points.copy(), self.foes, self.outs.copy())


class Bouts:
    def __init__(self, steps: Steps, lineup: Lineup, rng: Random, first_side: int = 0) -> None:
        """With `first_side` at 1 the sides are swapped, for the dice and in the tally."""
        self.tally = Tally()
        self._steps = steps
        self._rules = lineup.rules
        self._chance = rng.random
        self.players: dict[str, Player] = {}
        self._start = Arena({}, {}, lineup.first_foes())
        for entrant in sorted(lineup.entrants, key=lambda each: each.side != first_side):
            player = Player(entrant, side=0 if entrant.side == first_side else 1)
            self.players[player.id] = player
            contender = Contender(entrant.combatant, entrant.state)
            self._start.stances[player.id] = steps.stance_of(contender)
            self._start.hit_points[player.id] = entrant.hit_points - entrant.wounds
        self._sides = {who: player.side for who, player in self.players.items()}
        self._teams = [set(lineup.ids_on(side)) for side in (first_side, 1 - first_side)]
        self._foes_after = lineup.foes_after()
        self._speeders = [
            player
            for player in self.players.values()
            if wants_speed(Contender(player.entrant.combatant, State()), player.entrant.tactics)
        ]
        self._has_reactions = any(player.reactions for player in self.players.values())
        unusual = [each for each in self.players.values() if each.reactions or each.changes_attacks]
        for player in self.players.values():
            player.rounds_alike = list_rounds_alike(player, unusual)
        self._ki_users = [player for player in self.players.values() if player.ki]
        self._regenerators = [each for each in lineup.entrants if each.combatant.regeneration]
        self._orders: dict[tuple[Pace, ...], list[tuple[Phase, ...]]] = {}
        fresh = [Contender(player.entrant.combatant, State()) for player in self.players.values()]
        self._usual_orders = self._orders_for(map(steps.stance_of, fresh))
        # Only a round's place in the cycle of attack rates matters.
        first_round = (lineup.start.round - 1) % MISSILE_CYCLE + 1
        self._rounds = range(first_round, first_round + MOST_ROUNDS)
        self._phases_left = None
        if lineup.start.turns is not None:
            self._phases_left = self._group_turns(lineup.start.turns)
        self._starts_out_of_order = any(each.changes_order for each in self._start.stances.values())

    def play(self, runs: int) -> None:
        """Play so many more bouts, and add them to the tally."""
        tally = self.tally
        start = self._start
        for _ in range(runs):
            arena = Arena(start.stances.copy(), start.hit_points.copy(), start.foes.copy())
            tally.lengths[self._play_rounds(arena)] += 1
            if self._ki_users:
                self._take_back_extra_hit_points(arena, is_over=True)
            outs = arena.outs
            for who, left in arena.hit_points.items():
                if who in outs:
                    tally.outs[who, outs[who]] += 1
                else:
                    tally.hit_points[who] += left
            first_is_out = self._teams[0] <= outs.keys()
            second_is_out = self._teams[1] <= outs.keys()
            if second_is_out and not first_is_out:
                tally.wins[0] += 1
            elif first_is_out and not second_is_out:
                tally.wins[1] += 1
        tally.runs += runs

    def _play_rounds(self, arena: Arena) -> int:
        """Play one bout to its end, and return how many rounds it took."""
        first_team, second_team = self._teams
        is_out_of_order = self._starts_out_of_order
        phases = self._phases_left
        for number in self._rounds:
            if phases is None:
                orders = self._usual_orders
                if is_out_of_order or self._speeders or self._ki_users:
                    orders = self._begin_round(arena)
                phases = orders[int(self._chance() * len(orders))]
            for phase in phases:
                if len(phase) == 1:
                    self._take_turns(arena, phase[0], number)
                else:
                    self._play_tie(arena, phase, number)
            phases = None
            is_out_of_order = False
            for stance in arena.stances.values():
                if stance.has_timers:
                    is_out_of_order = self._pass_time(arena)
                    break
            if self._regenerators:
                self._regenerate(arena)
            outs = arena.outs
            if outs and (first_team <= outs.keys() or second_team <= outs.keys()):
                return number
        return MOST_ROUNDS

    def _begin_round(self, arena: Arena) -> list[tuple[Phase, ...]]:
        stances = arena.stances
        self._take_back_extra_hit_points(arena, is_over=False)
        for player in self._speeders:
            stance = stances[player.id]
            if wants_speed(stance.to_contender(), player.entrant.tactics):
                self._apply(arena, draw(self._steps.declare_speed(stance), self._chance))
                self._settle(arena)
        for player in self._ki_users:
            self._call_on_ki(arena, player)
        orders = self._orders_for(stances.values())
        for who, stance in stances.items():
            if stance.pace.is_late:
                stances[who] = self._steps.on_time(stance)
        return orders

    def _call_on_ki(self, arena: Arena, player: Player) -> None:
        for power in player.ki:
            stance = arena.stances[player.id]
            if not self._steps.wants_ki(stance, power):
                continue
            foes = []
            if reaches_all_foes(power):
                for who, foe in arena.stances.items():
                    if self._sides[who] != player.side and who not in arena.outs:
                        foes.append(foe)
            tree = self._steps.call_on_ki(stance, power.id, tuple(foes))
            called: KiOutcome = draw(tree, self._chance)
            arena.hit_points[player.id] += called.extra_hit_points
            self._apply(arena, called.outcome)
            self._settle(arena)

    def _take_back_extra_hit_points(self, arena: Arena, *, is_over: bool) -> None:
        """They were gained unhurt, in the first round, so what is left of them is the excess."""
        for player in self._ki_users:
            if is_over or not arena.stances[player.id].state.has(EXTRA_HIT_POINTS):
                left = arena.hit_points[player.id]
                arena.hit_points[player.id] = min(left, player.entrant.hit_points)

    def _take_turns(
        self, arena: Arena, players: Queue, round_number: int, is_tied: bool = False
    ) -> None:
        """Most of a duel's time is spent here, so the usual attack is applied with no calls."""
        stances = arena.stances
        hit_points = arena.hit_points
        outs = arena.outs
        chance = self._chance
        for player in players:
            who = player.id
            number = player.rounds_alike[round_number]
            while who not in outs:
                stance = stances[who]
                foe = stance.held_by or arena.foes[who]
                if foe in outs:
                    if self._turn_to_next_foe(arena, who):
                        continue
                    break
                if player.most_targets > 1:
                    tree = self._find_tree_among(arena, player, foe, number, is_tied)
                else:
                    position = (stance, stances[foe], number, is_tied and self._has_reactions)
                    tree = player.trees.get(position) or self._find_tree(player, position)
                outcome: AttackOutcome = draw(tree, chance)
                if outcome.more:
                    self._apply(arena, outcome.more)
                    self._settle(arena)
                    if outcome.actor.state.has(WHIRLWIND):
                        self._turn_to_next_foe(arena, who)
                else:
                    stances[who] = outcome.actor
                    stances[foe] = outcome.target
                    if outcome.damage:
                        totals, chances = outcome.damage
                        hit_points[foe] -= totals[bisect(chances, chance())]
                        if hit_points[foe] <= 0:
                            self._put_out(arena, foe, DOWN.id)
                if outcome.ends_turn:
                    break

    def _find_tree_among(
        self, arena: Arena, player: Player, foe: str, round_number: int, is_tied: bool
    ) -> Fork:
        """Ruling: an action with several targets takes the next foes in the list that are in."""
        stances = arena.stances
        others = [stances[each] for each in self._foes_after[foe] if each not in arena.outs]
        position = (stances[player.id], stances[foe], round_number, is_tied and self._has_reactions)
        in_reach = tuple(others[: player.most_targets - 1])
        return player.trees.get((*position, *in_reach)) or self._find_tree(
            player, position, in_reach
        )

    def _find_tree(
        self, player: Player, position: Position, others: tuple[Stance, ...] = ()
    ) -> Fork:
        if self._steps.is_full:
            self._steps.forget()
            for each in self.players.values():
                each.trees.clear()
        actor, target, round_number, is_tied = position
        choice = self._steps.choose(actor, target, round_number, player.entrant.tactics)
        player.chosen.add(choice)
        defenders = [self.players[each.who] for each in (target, *others)]
        reactions = tuple((each.id, each.reactions) for each in defenders if each.reactions)
        company = Company(others, reactions, is_tied and bool(reactions))
        tree = self._steps.attack(actor, target, round_number, choice, company)
        player.trees[*position, *others] = tree
        return tree

    def _turn_to_next_foe(self, arena: Arena, who: str) -> bool:
        """Return whether there is one."""
        for foe in self._foes_after[arena.foes[who]]:
            if foe not in arena.outs:
                arena.foes[who] = foe
                return True
        return False

    def _play_tie(self, arena: Arena, phase: Phase, round_number: int) -> None:
        views = (arena.branch(), arena.branch())
        for players in phase:
            self._take_turns(views[players[0].side], players, round_number, True)
        first, second = views
        ends = []
        for who, before in arena.stances.items():
            lost = 2 * arena.hit_points[who] - first.hit_points[who] - second.hit_points[who]
            arena.hit_points[who] -= lost
            seen = (first.stances[who], second.stances[who])
            if seen != (before, before) or before.needs_settling:
                side = self._sides[who]
                is_moved = who in views[1 - side].moved
                has_got_up = who in views[side].got_up
                ends.append(TieEnd(side, before, seen, is_moved, has_got_up, lost > 0))
        outs = first.outs | second.outs
        is_over = any(team <= outs.keys() for team in self._teams)
        if is_over and not any(end.before.needs_settling for end in ends):
            # The bout is over, and no choke is about to end.
            ends = []
        arena.outs.update(outs)
        if ends:
            self._apply(arena, draw(self._steps.end_tie(tuple(ends)), self._chance))
        for who, left in arena.hit_points.items():
            if left <= 0 and who not in outs:
                self._put_out(arena, who, DOWN.id)
        if ends:
            self._settle(arena)

    def _pass_time(self, arena: Arena) -> bool:
        """Return whether the next round's order may not be the usual one.

        Time passes for all at once, before anyone is put out by it.
        """
        is_out_of_order = False
        harmful = []
        for who, stance in arena.stances.items():
            if stance.has_timers:
                outcome: Outcome = draw(self._steps.pass_time(stance), self._chance)
                after = outcome.stances[0]
                arena.stances[who] = after
                is_out_of_order = is_out_of_order or after.changes_order
                if outcome.damages or after.out_by or stance.needs_settling or after.needs_settling:
                    harmful.append(outcome)
        if harmful:
            for outcome in harmful:
                self._count_harm(arena, outcome)
            self._settle(arena)
        return is_out_of_order

    def _regenerate(self, arena: Arena) -> None:
        """Hit points are outside the stances, so no tree has this."""
        for entrant in self._regenerators:
            combatant = entrant.combatant
            left = arena.hit_points[combatant.id]
            arena.hit_points[combatant.id] = combatant.regenerate(left, entrant.hit_points)

    def _apply(self, arena: Arena, outcome: Outcome) -> None:
        for stance in outcome.stances:
            arena.stances[stance.who] = stance
        if outcome.moved or outcome.got_up:
            arena.moved |= outcome.moved
            arena.got_up |= outcome.got_up
        self._count_harm(arena, outcome)

    def _count_harm(self, arena: Arena, outcome: Outcome) -> None:
        for who, damage in outcome.damages.items():
            arena.hit_points[who] -= self._roll(damage)
            if arena.hit_points[who] <= 0:
                self._put_out(arena, who, DOWN.id)
        for stance in outcome.stances:
            if stance.out_by:
                self._put_out(arena, stance.who, stance.out_by)

    def _put_out(self, arena: Arena, who: str, cause: str) -> None:
        stance = arena.stances[who]
        arena.outs.setdefault(who, cause)
        arena.stances[who] = self._steps.out(stance)
        if stance.needs_settling:
            self._settle(arena)

    def _settle(self, arena: Arena) -> None:
        """End the holds that can't be kept up. Both ends of each must be judged together."""
        concerned = set()
        for stance in arena.stances.values():
            if stance.needs_settling:
                concerned.add(stance.who)
                for hold in stance.state.holds:
                    concerned.update((hold.holder, hold.victim))
        if concerned:
            stances = tuple(each for who, each in arena.stances.items() if who in concerned)
            self._apply(arena, draw(self._steps.settle(stances), self._chance))

    def _roll(self, damage: DamageChances) -> int:
        return damage.totals[bisect(damage.chances, self._chance())]

    def _orders_for(self, stances: Iterable[Stance]) -> list[tuple[Phase, ...]]:
        """Return the round's phases for each pair of initiative dice."""
        paces = tuple([stance.pace for stance in stances])
        if paces not in self._orders:
            found = {each: self._list_phases(paces, each) for each in set(_INITIATIVES)}
            self._orders[paces] = [found[initiative] for initiative in _INITIATIVES]
        return self._orders[paces]

    def _list_phases(self, paces: Sequence[Pace], initiative: Sequence[int]) -> tuple[Phase, ...]:
        by_id = dict(zip(self.players, paces, strict=True))
        return self._group_turns(order_turns(by_id, self._sides, initiative, self._rules))

    def _group_turns(self, turns: Sequence[Turn]) -> tuple[Phase, ...]:
        phases: list[Phase] = []
        for _, together in groupby(turns, key=lambda turn: turn.phase):
            players = [self.players[turn.who] for turn in together]
            queues = [tuple(allies) for _, allies in groupby(players, key=lambda each: each.side)]
            if len(queues) > len(SIDES):
                # The DM has changed the order of a tie, so it is played as it is listed.
                queues = [tuple(players)]
            if phases and len(phases[-1]) == 1 and len(queues) == 1:
                # With no tie in either, two phases are played as one.
                (earlier,) = phases.pop()
                queues = [earlier + queues[0]]
            phases.append(tuple(queues))
        return tuple(phases)
