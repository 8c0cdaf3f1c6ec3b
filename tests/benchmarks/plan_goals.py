"""Planning three goals, each the top maneuver of one of three styles. Target: 16 ms."""

from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from random import Random

from designer.rules import Goal, RuleError, earliest_schedule, roll_style, standard_rulebook
from designer.rules.characters.character import Lesson
from tests.benchmarks.measuring import seconds, spread
from tests.samples import student


def with_gear(character):
    weapons = tuple(Lesson("weapon", each) for each in ("katana", "wakizashi", "daikyu"))
    return replace(character, lessons=character.lessons + weapons, worn=("o-yoroi",))


def main():
    book, rng = standard_rulebook(), Random(1)
    rolled = [[replace(roll_style(book, rng), id=n) for n in "abc"] for _ in range(60)]
    for who in ("samurai", "barbarian", "shukenja", "monk"):
        times = []
        for styles in (*combinations(book.styles.values(), 3), *rolled):
            goals = [Goal(s.id, book.in_learning_order(s.maneuvers)[-1].id) for s in styles]

            def plan(character=with_gear(student(who, 1, *styles)), goals=goals):  # noqa: B008
                with suppress(RuleError):
                    earliest_schedule(book, character, goals)

            times.append(seconds(plan))
        print(f"{who}, {len(times)} sets of styles: {spread(times)}")


if __name__ == "__main__":
    main()
