"""Duelists for tests. The numbers of `artist` and the lizard man are in `fight/table.py`."""

from random import Random

from designer.rules import Duel, Duelist
from designer.rules.advice.duels.watching import play_rounds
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


def watch(book, duel, bouts):
    """Return the winner and the length of each of so many bouts, played blow by blow."""
    rng = Random(1)
    endings = []
    for _ in range(bouts):
        rounds = list(play_rounds(book, duel, rng))
        endings.append((rounds[-1].winner, len(rounds)))
    return endings


def count_watched_wins(book, duel, bouts):
    return sum(winner == 0 for winner, _ in watch(book, duel, bouts))
