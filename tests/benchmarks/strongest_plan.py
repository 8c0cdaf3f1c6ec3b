"""The strongest plan, from four styles and from twenty, and the window while it is sought."""

from dataclasses import replace
from pathlib import Path
from random import Random
from time import perf_counter

from designer.cores import prepare_worker, share_out
from designer.rules import Character, roll_style, standard_rulebook
from designer.rules.advice.plans.strongest import PlanQuestion, find_strongest_plan, tell_plan
from designer.rules.characters.lessons import with_usual_hit_points
from tests.benchmarks.measuring import open_window, seconds, spread
from tests.samples import student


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


def count_megabytes(process="self"):
    """Return the memory of a process and all that it has started, as Linux tells it."""
    folder = Path("/proc", process)
    own = int((folder / "statm").read_text().split()[1]) * 4 / 1024
    children = [
        each for file in folder.glob("task/*/children") for each in file.read_text().split()
    ]
    return own + sum(map(count_megabytes, children))


def time_window():
    # Each worker imports this module, and would count Qt in its memory as the app's don't.
    from PySide6.QtTest import QTest

    from tests.ui.driving import choose, click_item, dialog_of, press

    window = open_window()
    screen = window.screens.characters
    window.screens.show_screen(screen)
    samurai = student("samurai", 1, "karate", id="samurai")
    screen.add("Add", [with_usual_hit_points(window.workspace.book, samurai)])
    screen.view.setCurrentIndex(1)
    planner = screen.view.planner
    choose(planner.strongest.level, "level 9")
    press(planner.strongest, "Find")
    began = perf_counter()
    clicks = []
    memory = 0
    while planner.strongest.job.is_running:
        row = planner.ladder.model().index(len(clicks) % 5, 0)
        clicks.append(seconds(lambda row=row: click_item(planner.ladder, row)))
        memory = max(memory, count_megabytes())
        QTest.qWait(150)
    print(f"In the window: {perf_counter() - began:.1f} s, {memory:.0f} MB in all processes")
    print(f"A click meanwhile: {spread(clicks)}")
    rows = [planner.ladder.model().index(number % 5, 0) for number in range(40)]
    planner.pause()
    idle = [seconds(lambda row=row: click_item(planner.ladder, row)) for row in rows]
    print(f"A click with no search: {spread(idle)}")
    press(planner, "Add a style…")
    dialog = dialog_of(window)
    began = perf_counter()
    times = []
    dialog.job.advanced.connect(lambda _: times.append(perf_counter() - began))
    while dialog.job.is_running:
        QTest.qWait(20)
    print(f"Add a style: first {times[0]:.1f} s, all {perf_counter() - began:.1f} s")
    dialog.reject()
    window.close()


def main():
    # First, or this process's own searches would count in the memory.
    time_window()
    prepare_worker()
    book = standard_rulebook()
    for class_id, level in (("samurai", 9), ("monk", 7), ("shukenja", 7)):
        time_search(book, class_id, level, book.styles.values())
    rolled = [replace(roll_style(book, Random(seed)), id=f"rolled-{seed}") for seed in range(20)]
    time_search(book, "samurai", 9, rolled)


if __name__ == "__main__":
    main()
