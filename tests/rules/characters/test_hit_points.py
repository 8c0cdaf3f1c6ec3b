from dataclasses import replace

import pytest

from designer.rules.characters.lessons import (
    average_hit_points,
    usual_gain,
    with_level,
    with_usual_hit_points,
)
from designer.rules.characters.students import make_student
from designer.rules.characters.todo import list_tasks
from designer.storage.formats.character_file import character_from_json, character_to_json
from tests.samples import student


@pytest.mark.parametrize(
    ("class_id", "level", "average"),
    [("bushi", 1, 6), ("bushi", 2, 11), ("bushi", 9, 50), ("fighter", 5, 28), ("thief", 4, 14)],
)
def test_sheets_students_and_remedies_have_one_average(book, class_id, level, average):
    assert average_hit_points(book, class_id, level) == average
    assert make_student(book, book.styles["karate"], class_id, level).hit_points == average

    frail = student(class_id, level, hit_points=1)
    assert with_usual_hit_points(book, frail).hit_points == average

    tasks = {task.code: task for task in list_tasks(book, frail, {})}
    remedy = (f"Take the average, {average}", replace(frail, hit_points=average))
    assert tasks["few-hit-points"].remedies == (remedy,)


def test_a_level_gains_the_difference_between_two_averages(book):
    gains = [usual_gain(book, student("bushi", level)) for level in range(1, 9)]
    assert gains == [5, 6, 5, 6, 5, 6, 5, 6]


def test_hit_points_follow_the_level(book):
    assert with_level(book, student("bushi", 1, hit_points=6), 9).hit_points == 50
    assert with_level(book, student("bushi", 1, hit_points=9), 9).hit_points == 53


@pytest.mark.parametrize("hit_points", [49, 54])
def test_a_sheet_saved_with_another_average_keeps_it(hit_points):
    saved = character_to_json(student("bushi", 9, hit_points=hit_points))
    assert character_from_json(saved).hit_points == hit_points
