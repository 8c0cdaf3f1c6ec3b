"""Duelists for tests. The numbers of `artist` and the lizard man are in `fight/table.py`."""

from dataclasses import replace
from functools import partial
from random import Random

from designer.rules import Duel, Duelist
from designer.rules.advice.duels.duel import hit_points_of, read_tactics, start_battle
from designer.rules.advice.forecast import tell_verdict
from designer.rules.combat.action import without_choice
from designer.rules.combat.referee import Referee, choose_first_named
from designer.rules.fights import dm
from designer.rules.fights.encounter import with_surprise
from designer.rules.fights.live import LiveFight
from designer.rules.fights.playing import MOST_ROUNDS, AppPlayer, play_to_the_end
from designer.rules.fights.record import Fight
from designer.rules.fights.table_dice import TableDice, app_rolls
from designer.rules.text.log import take_step
from tests.rules.fights.table import artist


def duel_of(first, second, rules="book"):
    """Each side is a duelist, or a list of them."""
    sides = (tuple(side) if isinstance(side, list) else (side,) for side in (first, second))
    return Duel(tuple(sides), rules)


def listing(*tactics, hit_points=20, count=1, **more):
    """Return a martial artist who knows just those maneuvers, and uses them in that order."""
    known = [without_choice(tactic) for tactic in tactics]
    return Duelist(artist("Wu", *known, **more), hit_points, tactics, count)


def make_fight(book, duel):
    """Return the duel as a fight at the table, with the lists that it gives."""
    fight = Fight(rules=duel.rules, targeting=duel.targets)
    live = LiveFight(book, duel.rules, fight)
    for side, index in duel.places():
        duelist = duel.at((side, index))
        who = replace(duelist.who, hit_points=hit_points_of(book, duelist))
        for key in dm.join(live, who, side, duelist.count):
            live.put(replace(live.participants[key], tactics=duelist.tactics))
    return with_surprise(live.keep(), duel.surprised)


def watch_one(book, duel, rng):
    """Return the log of one bout."""
    live = LiveFight(book, duel.rules, make_fight(book, duel), app_rolls(rng))
    live.played = list(live.participants)
    bout = take_step(live, play_to_the_end)
    return [*bout.log, tell_verdict(bout)]


def play_rounds(book, duel, rng):
    """Yield the battle of one bout, as each of its rounds ends."""
    dice = TableDice(app_rolls(rng))
    battle = replace(start_battle(book, duel), referee=Referee(dice))
    tactics = read_tactics(duel)
    lists = {who: each.actions for who, each in tactics.items()}
    player = AppPlayer(battle, tactics.__getitem__, partial(choose_first_named, lists))
    for _ in range(MOST_ROUNDS):
        player.play_turns(dice.roll_initiative)
        player.end_round()
        yield battle
        if battle.is_decided:
            return


def watch(book, duel, bouts):
    """Return the winner and the length of each of so many bouts, played blow by blow."""
    rng = Random(1)
    endings = []
    for _ in range(bouts):
        rounds = list(play_rounds(book, duel, rng))
        standing = rounds[-1].sides_in
        endings.append((min(standing) if len(standing) == 1 else None, len(rounds)))
    return endings


def count_watched_wins(book, duel, bouts):
    return sum(winner == 0 for winner, _ in watch(book, duel, bouts))
