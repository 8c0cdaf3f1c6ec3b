"""One combatant of a lineup, with what its bouts have found out about it."""

from collections.abc import Sequence

from designer.rules.advice.duels.dice_tree import Fork
from designer.rules.advice.duels.duel import MOST_ROUNDS
from designer.rules.advice.duels.lineup import Entrant
from designer.rules.advice.duels.tactics import list_named_ki
from designer.rules.combat.action import Action
from designer.rules.combat.contender import Contender
from designer.rules.combat.ki import list_boosts, with_ki_running
from designer.rules.fighters.counts import CYCLE, MISSILE_CYCLE


class Player:
    """One combatant, with the tree that its tactics lead to from each position."""

    def __init__(self, entrant: Entrant, side: int) -> None:
        self.id = entrant.combatant.id
        self.entrant = entrant
        self.side = side
        self.ki = list_named_ki(entrant.combatant, entrant.tactics)
        combatant = entrant.combatant
        listed = entrant.tactics.actions
        self.reactions = tuple(each for each in listed if each in combatant.reactions)
        targets = [combatant.actions[each].targets for each in listed if each in combatant.actions]
        self.most_targets = max(targets, default=1)
        # One of its maneuvers can change someone's number of attacks, round by round.
        self.changes_attacks = any(
            _changes_count(action)
            for action in (*combatant.actions.values(), *combatant.reactions.values())
            if action.id in listed
        )
        self.rounds_alike: list[int] = []
        # By its stance, its foe's and the round and, where it has to be, by a `Company` too.
        self.trees: dict[tuple[object, ...], Fork] = {}
        # All that it has spent an attack on so far.
        self.chosen: set[str] = set()


def list_rounds_alike(player: Player, others: Sequence[Player]) -> list[int]:
    """Return, for each round's number, the first round in which the player's attacks go alike.

    A foe pays for a reaction from the attacks of this round and the next, so those count too.
    """
    weapon = player.entrant.combatant.weapon
    length = MISSILE_CYCLE if weapon and weapon.is_missile else CYCLE
    has_timed_attacks = any(other.changes_attacks for other in others)
    cycle = []
    for number in range(1, length + 1):
        counts = _list_counts(player, number)
        for other in others:
            if other.reactions:
                counts += _list_counts(other, number) + _list_counts(other, number + 1)
        if has_timed_attacks:
            counts.append(number)
        cycle.append(counts)
    first_alike = [cycle.index(counts) + 1 for counts in cycle]
    return [first_alike[(number - 1) % length] for number in range(MISSILE_CYCLE + MOST_ROUNDS)]


def _list_counts(player: Player, round_number: int) -> list[object]:
    """Return its attacks in each of the ways that it may come to fight."""
    combatant = player.entrant.combatant
    variants = [combatant, Contender(combatant, player.entrant.state).combatant]
    for power in list_boosts(combatant):
        if power in player.ki:
            variants.append(with_ki_running(combatant, [power.id]))
    if combatant.weapon:
        variants += [variant.disarmed for variant in variants]
    counts: list[object] = []
    for variant in variants:
        for against_level_0 in (False, True):
            count = variant.count_attacks(round_number, against_level_0)
            counts.append((count.total, count.unarmed, count.weapon))
    return counts


def _changes_count(action: Action) -> bool:
    results = (*action.results_of_a_hit, *action.failure)
    modifiers = [result.effect.modifiers for result in results]
    return any(each.pace != 1 or each.levels for each in modifiers if each)
