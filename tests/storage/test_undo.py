"""The campaign's one history of steps."""

from dataclasses import replace

import pytest

from designer.rules import Foe
from tests.samples import IRON_CRANE, PUNCH_RULES, PUNCH_STYLE
from tests.storage.test_library import open_library

CRANE = replace(IRON_CRANE, id="crane")


@pytest.fixture
def library(home):
    return open_library(home)


def save(library, style, name="Change", typing=False):
    with library.history.step(name, typing=typing):
        library.styles.put({style.id: style})


def count_steps(history):
    count = 0
    while history.next_undo:
        history.undo()
        count += 1
    return count


def test_one_step_takes_back_all_that_it_changed_and_redoes_it(library):
    with library.history.step("Merge"):
        library.houses.put({PUNCH_RULES.id: PUNCH_RULES})
        library.put_in_force(PUNCH_RULES.id)
        save(library, PUNCH_STYLE)
        library.foes.put({"oni": Foe(id="oni")})
    assert library.history.undo().name == "Merge"
    assert [each.list_own() for each in library.collections] == [[]] * 5
    assert (library.house_id, library.history.next_undo) == ("", None)
    library.history.redo()
    assert (library.house, library.styles.list_own()) == (PUNCH_RULES, [PUNCH_STYLE])
    assert list(library.foes.things) == ["oni"]


def test_what_changes_nothing_is_no_step(library):
    save(library, CRANE)
    save(library, CRANE)
    assert count_steps(library.history) == 1


def test_typing_is_one_step_for_each_thing_and_each_box(library):
    for style, box in ((CRANE, "name"), (CRANE, "name"), (CRANE, "notes"), (PUNCH_STYLE, "notes")):
        last = library.styles.things.get(style.id, style)
        save(library, replace(last, notes=f"{last.notes}x"), f"Type the {box}", typing=True)
    assert count_steps(library.history) == 3
    assert library.styles.list_own() == []


def test_typing_after_an_undo_starts_a_step_of_its_own(library):
    save(library, replace(CRANE, notes="a"), typing=True)
    save(library, PUNCH_STYLE)
    library.history.undo()
    save(library, replace(CRANE, notes="ab"), typing=True)
    assert library.history.next_redo is None
    library.history.undo()
    assert library.styles.things["crane"].notes == "a"


@pytest.mark.parametrize(("later_steps", "is_undone"), [(499, True), (500, False)])
def test_undo_goes_back_500_steps(library, later_steps, is_undone):
    save(library, CRANE)
    for _ in range(later_steps):
        with library.history.step("Nothing much"):
            library.history.note(lambda: None, "sides")
    count_steps(library.history)
    assert ("crane" not in library.styles.things) == is_undone
