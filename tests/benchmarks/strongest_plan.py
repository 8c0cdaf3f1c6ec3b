"""How long the strongest plan takes, from the four styles of Table 68 and from twenty."""

import resource
from dataclasses import replace
from random import Random
from time import perf_counter

from designer.cores import prepare_worker, share_out
from designer.rules import Character, roll_style, standard_rulebook
from designer.rules.advice.plans.strongest import PlanQuestion, find_strongest_plan, tell_plan
from designer.rules.characters.lessons import with_usual_hit_points


def time_search(book, class_id, level, styles):
    character = with_usual_hit_points(book, Character(character_class=class_id))
    question = PlanQuestion(character, level, tuple(styles), "book")
    began = perf_counter()
    answers = [
        (perf_counter() - began, each) for each in find_strongest_plan(book, question, share_out)
    ]
    times = f"first {answers[0][0]:.1f} s, final {answers[-1][0]:.1f} s"
    print(f"{class_id} {level}, {len(styles)} styles: {times}")
    print(" ", tell_plan(book, answers[-1][1]), flush=True)


def main():
    prepare_worker()
    book = standard_rulebook()
    for class_id, level in (("samurai", 9), ("monk", 7), ("shukenja", 7)):
        time_search(book, class_id, level, book.styles.values())
    rolled = [replace(roll_style(book, Random(seed)), id=f"rolled-{seed}") for seed in range(20)]
    time_search(book, "samurai", 9, rolled)
    print(f"Main process: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
