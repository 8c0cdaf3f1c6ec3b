"""Exact odds, beside icepool on the same rounds. Targets: ahead of it, and 3 times if possible.

Against a reaction of four blows, the target is 1 s.
"""

from itertools import product

from designer.rules import Fighter, Foe, Scenario, round_odds, standard_rulebook
from designer.rules.book.maneuver import TRIGGERS
from tests.benchmarks.measuring import peak_megabytes, seconds, spread
from tests.rules.combat import peer
from tests.rules.odds.flurries import SHAPES, make_round

MIXED = ("feint", "circle-kick", "attack", "circle-kick")


def main():
    book = standard_rulebook()
    karate = Fighter("fighter", 20, book.styles["karate"], ("iron-fist", "circle-kick", "feint"))
    for name, plan in (("plain", ()), ("mixed", (*MIXED[:2], *["attack"] * 58) * 2)):
        scenario = Scenario(karate, Foe(7, "0"), plan, "myworld", speed=True)
        took = seconds(lambda scenario=scenario: round_odds(book, scenario).damage)
        print(f"120 attacks, {name}: {took:.2f} s, peak {peak_megabytes():.0f} MB")
    for round_ in ((4, (), "L"), (4, ()), (4, MIXED), (12, ()), (12, MIXED * 3), (20, MIXED)):
        scenario = peer.scenario(*round_)
        ours = min(seconds(lambda s=scenario: round_odds(book, s).damage) for _ in range(15))
        theirs = min(seconds(lambda r=round_: peer.icepool_round(*r)) for _ in range(15))
        what = f"{round_[0]} attacks, {len(round_[1])} planned, size {scenario.target.size}"
        print(
            f"{what}: {ours * 1000:.1f} ms, icepool {theirs * 1000:.1f}, {theirs / ours:.1f} times"
        )
    time_reactions()


def time_reactions():
    for name, round_ in (
        ("3 attacks", {"attacks": 3}),
        ("4 attacks with Speed", {"attacks": 4, "speed": True}),
        ("3 attacks of 4 blows each", {"attacks": 3, "own_rolls": 4}),
    ):
        times = {}
        for shape, when in product(SHAPES, TRIGGERS):
            book, scenario = make_round(shape, when, **round_)
            times[shape, when] = seconds(lambda b=book, s=scenario: round_odds(b, s).damage)
        slowest = ", ".join(max(times, key=times.get))
        print(f"{name}, on a four-blow reaction: {spread(list(times.values()))} ({slowest})")


if __name__ == "__main__":
    main()
