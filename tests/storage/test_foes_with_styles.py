"""A foe's style goes with it, and so do the house maneuvers in that style."""

from dataclasses import replace

from designer.rules import Foe, house_ruled
from designer.rules.book.entries import Entries
from designer.storage.arrivals import Fitter
from designer.storage.formats.character_file import FOES
from tests.samples import DEATH_PUNCH, PUNCH_RULES, PUNCH_STYLE
from tests.storage.test_library import open_library

TENGU = Foe(name="Tengu", style=PUNCH_STYLE, known=(DEATH_PUNCH.id,), id="tengu")


def test_a_file_may_name_a_built_in_style(book):
    foe = FOES.from_json({"format": "style-designer/foe", "version": 1, "style": "jujutsu"})
    assert foe.style == book.styles["jujutsu"]
    assert FOES.from_json(FOES.to_json(foe)) == foe


def test_its_house_maneuver_outlives_the_house_rules(home):
    library = open_library(home)
    library.houses.put({PUNCH_RULES.id: PUNCH_RULES})
    library.put_in_force(PUNCH_RULES.id)
    library.foes.put({TENGU.id: TENGU})
    library.put_in_force("")
    assert library.book.find_maneuver(DEATH_PUNCH.id) == DEATH_PUNCH
    reopened = open_library(home)
    foe = reopened.foes.things[TENGU.id]
    assert foe.style.custom.maneuvers == (DEATH_PUNCH,)
    assert reopened.book.find_maneuver(DEATH_PUNCH.id) == DEATH_PUNCH


def test_a_clashing_maneuver_is_renamed_in_the_style_and_in_what_it_knows(book):
    theirs = replace(PUNCH_STYLE, custom=Entries((replace(DEATH_PUNCH, rank=6),)))
    foe = Fitter(house_ruled(book, PUNCH_RULES)).fit(replace(TENGU, style=theirs))
    assert foe.known == (f"{DEATH_PUNCH.id}-2",) == foe.style.maneuvers[-1:]
