"""Duelists for tests. The numbers of `artist` and the lizard man are in `fight/table.py`."""

from designer.rules import Duel, Duelist
from designer.rules.combat.action import without_choice
from tests.rules.fights.table import artist


def duel_of(first, second, rules="book"):
    """Each side is a duelist, or a list of them."""
    sides = (tuple(side) if isinstance(side, list) else (side,) for side in (first, second))
    return Duel(tuple(sides), rules)


def listing(*tactics, hit_points=20, count=1, **more):
    """Return a martial artist who knows just those maneuvers, and uses them in that order."""
    known = [without_choice(tactic) for tactic in tactics]
    return Duelist(artist("Wu", *known, **more), hit_points, tactics, count)
