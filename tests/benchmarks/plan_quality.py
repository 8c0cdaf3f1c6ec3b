"""How far the strongest plan falls short of the best of every legal plan, in small cases."""

from dataclasses import replace
from random import Random

from designer.cores import prepare_worker, share_out
from designer.rules import roll_style, standard_rulebook
from designer.rules.advice.plans.strongest import PlanQuestion, find_strongest_plan, tell_plan
from tests.rules.advice.every_plan import find_wins, list_full_plans, make_pupil

# A class, a level, and how many maneuvers each of the two styles keeps. Short ones can be combined.
CASES = [("fighter", 3, 4), ("samurai", 4, 3), ("monk", 2, 3), ("shukenja", 5, 2), ("bushi", 7, 1)]


def roll_short_style(book, seed, size):
    style = roll_style(book, Random(seed))
    kept = tuple(each.id for each in book.in_learning_order(style.maneuvers))[:size]
    return replace(style, id=f"rolled-{seed}", maneuvers=kept, weapons=style.weapons[:3])


def main():
    prepare_worker()
    book = standard_rulebook()
    for number, (class_id, level, size) in enumerate(CASES * 2):
        styles = tuple(roll_short_style(book, 2 * number + each, size) for each in range(2))
        pupil = make_pupil(book, class_id)
        plans = list_full_plans(book, pupil, level, styles)
        best = max(find_wins(book, each, level, share_out) for each in plans)
        *_, found = find_strongest_plan(book, PlanQuestion(pupil, level, styles, "book"), share_out)
        short = 100 * (best - find_wins(book, found.character, level, share_out))
        print(f"{class_id} {level}, {len(plans)} full plans: {short:.1f} points short")
        print(" ", tell_plan(book, found), flush=True)


if __name__ == "__main__":
    main()
