from hypothesis import strategies as st

from designer.rules import Fighter, Foe, Scenario, Style, standard_rulebook
from designer.rules.book.style import Rolls, Stats
from designer.rules.combat.to_hit import Situation

BOOK = standard_rulebook()


def face(sides):
    return st.none() | st.integers(1, sides)


def part_made_styles(book=BOOK, most=7):
    return st.builds(
        Style,
        form=st.sampled_from(list(book.forms)),
        method=st.sampled_from([method.id for method in book.principal_methods]),
        weapons=st.lists(st.sampled_from(list(book.weapons)), max_size=3),
        maneuvers=st.lists(st.sampled_from(list(book.maneuvers)), max_size=most),
        rolls=st.builds(Rolls, face(4), face(8), face(3)),
    )


def random_scenario(rng, most_attacks=4, maneuvers=9):
    known = tuple(rng.sample(list(BOOK.maneuvers), maneuvers))
    stats = Stats(8, rng.randint(1, most_attacks), "1d6", rng.choice(["Hand", "Foot", "Body"]))
    style = Style("Test", weapons=("sai",), maneuvers=known, stats=stats)
    who, weapon = rng.choice(["fighter", "cleric", "monk"]), rng.choice(["", "", "sai"])
    foe = Foe(
        rng.randint(0, 9),
        str(rng.randint(1, 6)),
        rng.choice("ML"),
        weapon=rng.choice(["", "sword"]),
        known=tuple(rng.sample(["immovability", "fall", "all-around-sight"], rng.randint(0, 2))),
    )
    situation = Situation(*(rng.random() < 0.15 for _ in range(9)))
    attacker = Fighter(who, rng.randint(1, 6), style, known, weapon)
    rules, speed = rng.choice(["book", "myworld"]), rng.random() < 0.2
    return Scenario(attacker, foe, (), rules, rng.randint(1, 2), speed, situation)
