"""Exact odds, beside icepool on the same rounds. Targets: ahead of it, and 3 times if possible."""

from designer.rules import Fighter, Foe, Scenario, round_odds, standard_rulebook
from tests.benchmarks.measuring import peak_megabytes, seconds
from tests.rules.combat import peer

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


if __name__ == "__main__":
    main()
