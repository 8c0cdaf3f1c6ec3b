"""A school: a style with its people."""

from dataclasses import replace

from designer.rules.book.style import Style
from designer.rules.characters.character import DM, PLAYER, STYLE, Character, Lesson, Training
from designer.rules.characters.school import list_schools

CRANE = Style("Iron Crane", "hard", "kick", id="crane", master="Wu", master_id="wu")


def make_member(name, level=1, played_by=DM, begins_at=1):
    return Character(
        name,
        level=level,
        id=name.lower(),
        played_by=played_by,
        trainings=(Training(CRANE),),
        lessons=(Lesson(STYLE, CRANE.id, begins_at),),
    )


def test_a_school_has_its_master_then_its_students_by_level_and_its_players():
    wu = make_member("Wu", 7)
    junior = make_member("Aki", 1)
    senior = make_member("Ren", 3)
    hopeful = make_member("Li", played_by=PLAYER, begins_at=5)
    outsider = make_member("Bo", begins_at=5)
    empty = Style("Empty", id="empty")
    (school,) = list_schools([empty, CRANE], [junior, hopeful, senior, outsider, wu])
    assert school.npcs == (wu, senior, junior)
    assert school.players == (hopeful,)


def test_a_player_who_is_a_master_is_no_npc():
    wu = make_member("Wu", 9, PLAYER)
    (school,) = list_schools([CRANE], [wu])
    assert (school.master, school.npcs) == (wu, ())


def test_a_style_with_no_link_has_no_master_even_among_sheets_with_no_id():
    nameless = replace(make_member("Wu"), id="")
    (school,) = list_schools([replace(CRANE, master_id="")], [nameless])
    assert (school.master, school.students) == (None, (nameless,))
