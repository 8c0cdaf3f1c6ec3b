"""The same rounds in icepool, written from the rules and sharing no code with ours."""

from fractions import Fraction
from functools import cache
from math import lcm

from icepool import Die, d, d20

from designer.rules import Fighter, Foe, Scenario, Stats, Style

FREE, STUNNED, HELPLESS = range(3)


def scenario(attacks, plan=(), size="M"):
    style = Style("Test", stats=Stats(8, attacks, "1d6", "Hand"))
    attacker = Fighter("fighter", 5, style, ("circle-kick", "feint"), damage_bonus=1)
    return Scenario(attacker, Foe(5, "2+1", size, save=14), tuple(plan))


def icepool_round(attacks, plan=(), size="M"):
    """A die of (damage, the foe's state). The attacker needs 11, and the foe saves on 14.

    The damage is kept as one die for each state, which is faster than a die of tuples.
    """
    after_20 = d20.map(lambda face: FREE if face >= 14 else STUNNED if face <= 2 else HELPLESS)
    blows = {"": Die([0]), "attack": d(6) + 1, "circle-kick": d(6) * 2 + 1}

    @cache
    def step(action, foe, bonus, lost):
        def rolled(face):
            if lost:
                return ("", foe, bonus, False)
            if foe != HELPLESS and face + bonus + 4 * (foe == STUNNED) < 11:
                return ("", foe, 0, action == "circle-kick")
            if action == "feint":
                return ("", foe, 2, False)
            if face == 20 and size == "M":
                return after_20.map(lambda new: (action, max(foe, new), 0, False))
            return (action, foe, 0, False)

        return d20.map(rolled)

    def mixed(parts):
        whole = lcm(*(chance.denominator for chance, _ in parts))
        times = [int(chance * whole) for chance, _ in parts]
        return sum(chance for chance, _ in parts), Die(
            [die for _, die in parts], times=times
        ).simplify()

    states = {(FREE, 0, False): (Fraction(1), Die([0]))}
    for action in [*plan, *["attack"] * (attacks - len(plan))]:
        after = {}
        for flags, (chance, damage) in states.items():
            die = step(action, *flags)
            for (blow, *then), share in zip(die.outcomes(), die.probabilities(), strict=True):
                after.setdefault(tuple(then), []).append((chance * share, damage + blows[blow]))
        states = {flags: mixed(parts) for flags, parts in after.items()}
    ends = [
        (chance, die.map(lambda n, *, foe=flags[0]: (n, foe)))
        for flags, (chance, die) in states.items()
    ]
    return mixed(ends)[1]
