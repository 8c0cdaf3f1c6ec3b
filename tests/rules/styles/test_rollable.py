"""The dice pick a house maneuver only with the DM's leave, and give a student no secret."""

from dataclasses import replace
from random import Random

import pytest

from designer.rules import Style, check_character, finish_style, house_ruled, roll_npc, roll_style
from designer.rules.advice.founding import roll_rival_schools
from designer.rules.advice.to_order import Wishes, make_to_order
from designer.rules.book.entries import Entries
from designer.rules.characters.character import DM
from tests.samples import DEATH_PUNCH, PUNCH_RULES, SECRET_SCHOOL, found_school

JAB = replace(DEATH_PUNCH, id="jab", name="Jab", rank=1)
WAYS_TO_ROLL = {
    "one": lambda book, rng: [roll_style(book, rng) for _ in range(40)],
    "finish": lambda book, rng: [finish_style(book, rng, Style(form="soft")) for _ in range(40)],
    "order": lambda book, rng: [*make_to_order(book, rng, Wishes(leaning="mystic")).offers],
    "rivals": lambda book, rng: roll_rival_schools(book, rng, 8, []),
}


def with_maneuvers(book, *maneuvers):
    return house_ruled(book, replace(PUNCH_RULES, entries=Entries(maneuvers)))


@pytest.mark.long
@pytest.mark.parametrize("roll", WAYS_TO_ROLL.values(), ids=WAYS_TO_ROLL)
def test_a_house_maneuver_is_rolled_only_if_it_is_allowed(book, roll):
    barred = with_maneuvers(book, JAB, DEATH_PUNCH, replace(book.maneuvers["feint"], note="Ours"))
    assert roll(barred, Random(1)) == roll(book, Random(1))
    allowed = with_maneuvers(book, replace(JAB, may_be_rolled=True))
    assert any("jab" in style.maneuvers for style in roll(allowed, Random(1)))


@pytest.mark.parametrize("roll", WAYS_TO_ROLL.values(), ids=WAYS_TO_ROLL)
def test_a_house_method_with_nothing_to_roll_is_not_rolled(book, roll):
    claw = replace(book.methods["strike"], id="claw", name="Claw")
    entries = Entries(maneuvers=(replace(JAB, method="claw"),), methods=(claw,))
    ruled = house_ruled(book, replace(PUNCH_RULES, entries=entries))
    assert roll(ruled, Random(1)) == roll(book, Random(1))


def test_a_house_maneuver_that_is_asked_for_is_kept(book):
    book = with_maneuvers(book, replace(JAB, rank=book.top_rank + 1))
    wanted = Style(maneuvers=("jab",))
    assert "jab" in roll_style(book, Random(1), wanted).maneuvers
    assert "jab" in finish_style(book, Random(1), wanted).maneuvers
    assert "jab" in make_to_order(book, Random(1), Wishes(maneuvers=("jab",))).offers[0].maneuvers


@pytest.mark.parametrize("seed", range(4))
def test_only_a_rolled_master_learns_the_secrets(book, seed):
    rng = Random(seed)
    master, *students = found_school(book, rng, SECRET_SCHOOL, student_levels=(8, 4, 1)).npcs
    students.append(roll_npc(book, rng, SECRET_SCHOOL, "monk", 16))
    assert set(master.knows("maneuver")) >= set(SECRET_SCHOOL.secrets)
    assert set(students[-1].knows("maneuver")) == {"pain-touch", "feint"}
    for student in students:
        assert set(student.knows("maneuver")).isdisjoint(SECRET_SCHOOL.secrets)
        assert check_character(book, student) == []
    assert {each.played_by for each in (master, *students)} == {DM}
