"""The same rounds in icepool, written from the rules and sharing no code with ours."""

from fractions import Fraction
from functools import cache
from math import lcm

from icepool import Die, d, d20

from designer.rules import Fighter, Foe, Scenario, Style
from designer.rules.book.style import Stats

FREE = 0
STUNNED = 1
HELPLESS = 2


def scenario(attacks, plan=(), size="M"):
    style = Style("Test", stats=Stats(8, attacks, "1d6", "Hand"))
    attacker = Fighter("fighter", 5, style, ("circle-kick", "feint"), damage_bonus=1)
    return Scenario(attacker, Foe(5, "2+1", size, save=14), tuple(plan))


def state_after_save(face):
    """The foe saves against a natural 20 on 14, and has 2 hit dice."""
    if face >= 14:
        return FREE
    return STUNNED if face <= 2 else HELPLESS


def mix(parts):
    """Return the whole chance of some pairs of a chance and a die, and one die for them all."""
    whole = lcm(*(chance.denominator for chance, _ in parts))
    times = [int(chance * whole) for chance, _ in parts]
    mixed = Die([die for _, die in parts], times=times).simplify()
    return sum(chance for chance, _ in parts), mixed


def icepool_round(attacks, plan=(), size="M"):
    """Return a die of (damage, the foe's state). The attacker needs 11.

    The damage is kept as one die for each state, which is faster than a die of tuples.
    """
    after_20 = d20.map(state_after_save)
    blows = {"": Die([0]), "attack": d(6) + 1, "circle-kick": d(6) * 2 + 1}

    @cache
    def step(action, foe, bonus, is_lost):
        """Return a die of (the blow, the foe's state, the next bonus, whether the next is lost)."""
        needed = 11 - bonus
        if foe == STUNNED:
            needed -= 4

        def resolve(face):
            if is_lost:
                return ("", foe, bonus, False)
            if foe != HELPLESS and face < needed:
                return ("", foe, 0, action == "circle-kick")
            if action == "feint":
                return ("", foe, 2, False)
            if face == 20 and size == "M":
                return after_20.map(lambda new: (action, max(foe, new), 0, False))
            return (action, foe, 0, False)

        return d20.map(resolve)

    unplanned = ["attack"] * (attacks - len(plan))
    states = {(FREE, 0, False): (Fraction(1), Die([0]))}
    for action in [*plan, *unplanned]:
        after = {}
        for flags, (chance, damage) in states.items():
            die = step(action, *flags)
            for (blow, *then), share in zip(die.outcomes(), die.probabilities(), strict=True):
                after.setdefault(tuple(then), []).append((chance * share, damage + blows[blow]))
        states = {flags: mix(parts) for flags, parts in after.items()}
    ends = []
    for (foe, _, _), (chance, damage) in states.items():
        ends.append((chance, damage.map(lambda total, *, foe=foe: (total, foe))))
    _, die = mix(ends)
    return die
