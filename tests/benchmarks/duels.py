"""Duels, tactics, encounters, Strength and a tournament, on one core."""

import json
import time
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median

from designer.rules import (
    Duel,
    Duelist,
    Fighter,
    Foe,
    duel_odds,
    roll_npc,
    roll_style,
    standard_rulebook,
    with_entries,
)
from designer.rules.advice.duels.forecast import forecast_duel
from designer.rules.advice.duels.odds import DuelPlayer
from designer.rules.advice.duels.search import QUICK
from designer.rules.advice.duels.tournament import play_tournament
from designer.rules.advice.win_chances import find_win_chances
from designer.rules.book.entries import Entries
from designer.rules.characters.students import make_student
from designer.rules.fighters.stock_foes import correct_stock_foes
from designer.storage.duel_file import duel_from_json
from tests.benchmarks.measuring import peak_megabytes
from tests.rules.combat.test_reactions import HOUSE

BOOK = standard_rulebook()
CASES = Path(__file__).parents[1] / "cases" / "duels.jsonl"
ROLLED = [replace(roll_style(BOOK, Random(seed)), id=f"rolled-{seed}") for seed in range(8)]
EIGHT_MANEUVERS = (
    *("feint", "circle-kick", "flying-kick", "choke-hold", "locking-block"),
    *("stunning-touch", "hurl", "great-throw"),
)


def time_it(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def report(name, seconds, target):
    print(f"{name}: median {median(seconds):.2f} s, worst {max(seconds):.2f} s (target {target})")


def student(style, level, class_id="fighter"):
    return Duelist(make_student(BOOK, style, class_id, level))


def time_duels():
    lines = CASES.read_text(encoding="utf-8").splitlines()
    duels = [duel_from_json(json.loads(line)["duel"]) for line in lines]
    seconds = [time_it(duel_odds, BOOK, duel, 10_000, 1) for duel in duels]
    report(f"10,000 bouts of each of {len(duels)} worked duels", seconds, "2 s")
    for runs in (10_000, 100_000):
        rates = [runs / time_it(duel_odds, BOOK, duel, runs, 1) for duel in duels]
        print(f"  At {runs:,} bouts: median {median(rates):,.0f} a second, least {min(rates):,.0f}")


def time_tactics():
    seconds = []
    for style in BOOK.styles.values():
        fighter = Fighter("fighter", 7, BOOK.styles["kung-fu"], EIGHT_MANEUVERS)
        rival = replace(student(style, 7), tactics=())
        seconds.append(time_it(DuelPlayer(BOOK).settle, Duel(((Duelist(fighter),), (rival,)))))
    report("Tactics for 8 usable maneuvers", seconds, "3 s")


def time_with_gear():
    """A level-9 samurai has every weapon of his kit to choose from, and calls on his ki."""
    (tiger,) = [Duelist(foe) for foe in correct_stock_foes([]) if foe.name == "Tiger"]
    searches = []
    bouts = []
    for style in BOOK.styles.values():
        samurai = Duelist(roll_npc(BOOK, Random(1), style, "samurai", 9))
        searches.append(time_it(DuelPlayer(BOOK).settle, Duel(((samurai,), (tiger,)))))
        shouting = replace(samurai, tactics=("ki-great-kiai", "ki-kiai"))
        bouts.append(time_it(duel_odds, BOOK, Duel(((shouting,), (tiger,))), 10_000, 1))
    report("Tactics and a weapon, with full gear", searches, "3 s")
    report("  10,000 bouts with ki", bouts, "2 s")


def time_reactions():
    """The same duels with and without a reaction. One who parries makes a bout last longer."""
    book = with_entries(BOOK, Entries(maneuvers=HOUSE))
    for reaction in ("parry", "counter"):
        by_bout = []
        by_round = []
        for style in BOOK.styles.values():
            rival = replace(student(style, 5), tactics=())
            seconds = []
            rounds = []
            for known in ((), (reaction,)):
                own = Duelist(Fighter("fighter", 5, BOOK.styles["jujutsu"], known), tactics=known)
                duel = Duel(((own,), (rival,)))
                seconds.append(min(time_it(duel_odds, book, duel, 10_000, 1) for _ in range(3)))
                rounds.append(duel_odds(book, duel, 2_000, 1).rounds)
            by_bout.append(seconds[1] / seconds[0])
            by_round.append(by_bout[-1] * rounds[0] / rounds[1])
        print(f"With a {reaction}: {min(by_bout):.1f} to {max(by_bout):.1f} times (target 2)")
        print(f"  For each round fought: {min(by_round):.1f} to {max(by_round):.1f} times")


def measure_quick_tactics():
    """How many points a quick list loses against a thorough one, over the same foe."""
    losses = []
    for style in ROLLED:
        for level in (5, 12):
            rival = replace(student(BOOK.styles["karate"], level), tactics=())
            duel = Duel(((student(style, level),), (rival,)))
            player = DuelPlayer(BOOK, seed=1)
            thorough = player.play(player.settle(duel), 10_000).wins[0]
            losses.append(
                100 * (thorough - player.play(player.settle(duel, QUICK), 10_000).wins[0])
            )
    print(f"  Quick tactics lose a median {median(losses):.1f} points, at worst {max(losses):.1f}")


def time_encounter():
    party = tuple(student(style, 5) for style in BOOK.styles.values())
    duel = Duel((party, (Duelist(Foe(6, "2", damage="1d8"), count=8),)))
    settled = DuelPlayer(BOOK).settle(duel)
    report("2,000 runs of 4 against 8", [time_it(duel_odds, BOOK, settled, 2_000)], "5 s")
    report("  Its first figure on screen", [time_it(next, forecast_duel(BOOK, duel))], "none")


def time_strength():
    firsts = []
    wholes = []
    for style in (*BOOK.styles.values(), *ROLLED):
        steps = find_win_chances(BOOK, style, "fighter", "book")
        firsts.append(time_it(next, (each for each in steps if each.by_level)))
        wholes.append(firsts[-1] + time_it(list, steps))
    report("The first Strength figure", firsts, "1 s")
    report("All of a style's figures", wholes, "15 s")


def time_tournament():
    seconds = []
    for level in (5, 12):
        players = [student(style, level) for style in ROLLED]
        seconds.append(time_it(list, play_tournament(BOOK, players, "book")))
    print(
        f"A tournament of 8: {seconds[0]:.1f} s at level 5, {seconds[1]:.1f} s at 12 (target 15 s)"
    )


if __name__ == "__main__":
    time_duels()
    time_tactics()
    time_with_gear()
    time_reactions()
    measure_quick_tactics()
    time_encounter()
    time_strength()
    time_tournament()
    print(f"Peak memory: {peak_megabytes():.0f} MB")
