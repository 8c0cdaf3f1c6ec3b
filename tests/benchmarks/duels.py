"""Duels, tactics and encounters on one core, and Strength and a tournament on all of them."""

import json
import time
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean, median
from unittest.mock import patch

from designer.cores import prepare_worker, share_out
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
from designer.rules.advice.duels import search
from designer.rules.advice.duels.odds import DuelPlayer
from designer.rules.advice.duels.tournament import play_tournament
from designer.rules.advice.win_chances import find_win_chances
from designer.rules.book.entries import Entries
from designer.rules.characters.students import make_student
from designer.rules.fighters.foe import correct_stock_foes
from designer.storage.formats.duel_file import duel_from_json
from tests.benchmarks.measuring import peak_megabytes
from tests.rules.combat.test_reactions import HOUSE

BOOK = standard_rulebook()
CASES = Path(__file__).parents[1] / "cases"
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


def settle(duel):
    return DuelPlayer(BOOK, duel).settle()


def time_duels():
    for name, runs in (("duels", 20_000), ("holds", 20_000), ("groups", 2_000)):
        lines = (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
        duels = [duel_from_json(json.loads(line)["duel"]) for line in lines]
        rates = [runs / time_it(duel_odds, BOOK, duel, runs, 1) for duel in duels]
        print(f"Worked {name}: median {median(rates):,.0f} bouts a second, least {min(rates):,.0f}")


def time_tactics():
    seconds = []
    for style in BOOK.styles.values():
        fighter = Fighter("fighter", 7, BOOK.styles["kung-fu"], EIGHT_MANEUVERS)
        seconds.append(time_it(settle, Duel(((Duelist(fighter),), (student(style, 7),)))))
    report("Both sides' tactics, with 8 usable maneuvers", seconds, "3 s")


def time_with_gear():
    """A level-9 samurai has every weapon of his kit to choose from, and calls on his ki."""
    (tiger,) = [Duelist(foe) for foe in correct_stock_foes([]) if foe.name == "Tiger"]
    searches = []
    bouts = []
    for style in BOOK.styles.values():
        samurai = Duelist(roll_npc(BOOK, Random(1), style, "samurai", 9))
        searches.append(time_it(settle, Duel(((samurai,), (tiger,)))))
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


def measure_search():
    """How many points the app's list loses to one from a far longer search, over the same foe."""
    losses = []
    for seed in range(1000, 1048):
        rng = Random(seed)
        level = rng.choice((5, 8, 12))
        class_id = rng.choice(("fighter", "fighter", "monk", "samurai"))
        own, rival = (
            student(replace(roll_style(BOOK, rng), id="a"), level, class_id) for _ in "ab"
        )
        duel = settle(Duel(((own,), (rival,)))).with_duelist((0, 0), own)
        player = DuelPlayer(BOOK, duel)
        found = player.settle()
        with (
            patch.multiple(search, _PARENTS=10),
            patch.multiple(search, _FIRST_HEAT=80, _DOUBT=2.5, _TOO_LITTLE=0.002),
        ):
            best = player.settle(effort=search.Effort(most_runs=10_240, races=5))
        losses.append(player.play(best, 20_000).wins[0] - player.play(found, 20_000).wins[0])
    print(f"Lists lose a mean {100 * fmean(losses):.1f} points, at worst {100 * max(losses):.1f}")


def time_encounter():
    party = tuple(student(style, 5) for style in BOOK.styles.values())
    duel = Duel((party, (Duelist(Foe(6, "2", damage="1d8"), count=8),)))
    settled = settle(duel)
    report("2,000 runs of 4 against 8", [time_it(duel_odds, BOOK, settled, 2_000)], "5 s")


def time_strength():
    firsts = []
    wholes = []
    for style in (*BOOK.styles.values(), *ROLLED):
        steps = find_win_chances(BOOK, style, "fighter", "book", share_out)
        firsts.append(time_it(next, (each for each in steps if each.by_level)))
        wholes.append(firsts[-1] + time_it(list, steps))
    report("The first Strength figure", firsts, "0.5 s")
    report("All of a style's figures", wholes, "15 s")


def time_tournament():
    seconds = []
    for level in (5, 12):
        players = [student(style, level) for style in ROLLED]
        seconds.append(time_it(list, play_tournament(BOOK, players, "book", share_out)))
    print(
        f"A tournament of 8: {seconds[0]:.1f} s at level 5, {seconds[1]:.1f} s at 12 (target 15 s)"
    )


if __name__ == "__main__":
    prepare_worker()
    time_duels()
    time_tactics()
    time_with_gear()
    time_reactions()
    time_encounter()
    time_strength()
    time_tournament()
    measure_search()
    print(f"Peak memory: {peak_megabytes():.0f} MB")
