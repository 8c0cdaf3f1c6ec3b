import pytest

from designer.rules import Character
from designer.rules.characters.character import Lesson
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.todo import list_gear_tasks
from tests.rules.strategies import BOOK


def tasks_of(character):
    return list_gear_tasks(Ledger(BOOK, character))


@pytest.mark.parametrize(
    ("classes", "worn", "messages"),
    [
        (("samurai", ""), ("o-yoroi", "kabuto"), []),
        (("samurai", ""), ("shield",), ["No samurai can carry the shield."]),
        (("monk", ""), ("kote",), ["No monk can wear the kote."]),
        (("shukenja", ""), ("haramaki", "jingasa"), []),
        (("yakuza", ""), ("hide",), ["No yakuza can wear the hide."]),
        (("ninja", "bushi"), ("chain-mail",), []),
        (("ninja", "bushi"), ("o-yoroi",), ["No ninja/bushi can wear the o-yoroi."]),
        (("bushi", ""), ("mithril",), ['The rules have no armor called "mithril".']),
        (("bushi", ""), ("hide", "kote"), ["The kote adds nothing to the hide."]),
    ],
)
def test_to_do_warns_of_armor(classes, worn, messages):
    first, second = classes
    character = Character(character_class=first, second_class=second, worn=worn)
    assert [task.message for task in tasks_of(character)] == messages


@pytest.mark.parametrize(
    ("slots", "kinds"),
    [
        (1, ["weapon"]),
        (2, ["weapon", "specialization"]),
        (3, ["weapon", "specialization", "other"]),
    ],
)
def test_an_other_lesson_becomes_a_weapon_only_when_asked(slots, kinds):
    old = Character(character_class="samurai", lessons=(Lesson("other", "Katana", slots=slots),))
    (task,) = tasks_of(old)
    ((_, new),) = task.remedies
    assert old.knows("weapon") == []
    assert new.knows("weapon") == ["katana"]
    assert [lesson.kind for lesson in new.lessons] == kinds
    assert Ledger(BOOK, new).spent(1) == slots
    assert tasks_of(new) == []


def test_calligraphy_is_no_weapon():
    assert tasks_of(Character(lessons=(Lesson("other", "Calligraphy"),))) == []
