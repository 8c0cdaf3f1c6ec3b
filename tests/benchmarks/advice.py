"""The best of 6 attacks (target 2 s), and five styles to order (3 s)."""

from random import Random

from designer.rules import (
    Aim,
    Fighter,
    Foe,
    Scenario,
    Style,
    best_round,
    standard_rulebook,
)
from designer.rules.advice.to_order import LEANINGS, Wishes, make_to_order
from designer.rules.book.style import Stats
from tests.benchmarks.measuring import peak_megabytes, seconds, spread

_UNUSABLE = ("instant-stand", "weapon-catch", "weapon-breaker", "iron-fist")


def main():
    book, rng = standard_rulebook(), Random(1)
    actions = [
        m.id for m in book.maneuvers.values() if m.cost == "attack" and m.id not in _UNUSABLE
    ]
    for rules, aim in (("book", Aim()), ("myworld", Aim()), ("book", Aim("drop", 25))):
        times, proven = [], []
        for _ in range(25):
            known = (*rng.sample(actions, 8), *rng.sample(["prone-fighting", "instant-stand"], 1))
            style = Style("Test", maneuvers=known, stats=Stats(8, 6, "1d6", "Hand"))
            foe = Foe(rng.randint(-2, 8), str(rng.randint(1, 8)))
            scenario = Scenario(
                Fighter("cleric", rng.randint(4, 12), style, known), foe, rules=rules
            )
            times.append(
                seconds(
                    lambda s=scenario, a=aim, p=proven: p.append(best_round(book, s, a).is_proven)
                )
            )
        print(f"6 attacks, {rules}, {aim.kind}: {spread(times)}; {sum(proven)} of 25 proven")
    print(f"Peak {peak_megabytes():.0f} MB")
    times, counts = [], []
    for wishes in (Wishes(leaning=e, model=s) for e in LEANINGS for s in book.styles.values()):
        times.append(
            seconds(lambda w=wishes: counts.append(len(make_to_order(book, rng, w).offers)))
        )
    print(f"Each leaning, modeled on each of Table 68: {spread(times)}; offers {counts}")


if __name__ == "__main__":
    main()
