import re
from dataclasses import replace

import pytest

from designer.rules import standard_rulebook
from designer.rules.book.maneuver import Effect
from designer.rules.combat.action import BlowDice
from designer.rules.combat.effects import EFFECT_KINDS
from designer.rules.combat.requirements import REQUIREMENT_KINDS
from designer.rules.text.brief import describe_briefly

BOOK = standard_rulebook()
WORDS = BOOK.vocabulary


def brief(maneuver, level=None):
    return describe_briefly(BOOK, BOOK.maneuvers[maneuver], BlowDice(level=level))


def blanks(template):
    return set(re.findall(r"{\w+}", template))


@pytest.mark.parametrize("kind", EFFECT_KINDS)
def test_every_effect_has_a_brief_wording_with_all_of_its_figures(kind):
    phrase = WORDS.effects[kind]
    assert 0 < len(phrase.brief) <= len(phrase.text)
    assert blanks(phrase.brief) == blanks(phrase.text)
    assert blanks(phrase.brief_hand_style) == blanks(phrase.hand_style)
    assert blanks(phrase.brief_other_style) == blanks(phrase.other_style)


def test_every_cost_requirement_and_printed_note_has_a_brief_wording():
    assert set(WORDS.brief_costs) == set(WORDS.costs)
    assert set(WORDS.brief_requirements) == set(REQUIREMENT_KINDS)
    assert set(WORDS.brief_notes) >= {each.note for each in BOOK.maneuvers.values() if each.note}


def test_it_gives_the_cost_the_need_the_effect_and_the_risk():
    text = brief("flying-kick")
    assert text.cost == "1 attack"
    assert text.rules == (
        "Needs a 5 ft run-up (first attack only). If you hit: Triple damage. "
        "Miss: You fall; a round to get up."
    )


def test_a_distance_is_worked_out_once_the_level_is_known():
    assert brief("leap").does.startswith("4 ft up, 3 ft + 1 ft per level forward.")
    assert brief("leap", level=5).does.startswith("4 ft up, 8 ft forward.")


def test_a_save_is_given_with_what_it_stops():
    assert brief("stunning-touch").does == "Stunned 1d4 rounds, unless it saves."
    assert "useless 24 hours. A save stops it all." in brief("incapacitator").does
    assert "Or stunned 1d4 rounds, unless it saves at −2." in brief("distance-death").does


def test_a_house_maneuver_is_worded_from_its_effects_and_keeps_its_own_rules():
    house = replace(BOOK.maneuvers["leap"], success=(Effect("armor", 3),), note="Only at dawn.")
    assert (
        describe_briefly(BOOK, house, BlowDice()).does
        == "AC 3 better. The DM plays this part: Only at dawn."
    )
    text_only = replace(house, success=(), save=0)
    assert describe_briefly(BOOK, text_only, BlowDice()).does == "The DM plays this. Only at dawn."
