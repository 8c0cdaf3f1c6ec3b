import pytest

from designer.rules import Character, Foe, HouseRules, Style
from designer.rules.characters.character import Plan
from designer.rules.fights.record import Fight
from designer.rules.names import LONGEST_NAME, isolate_names, shorten, write_name

HEBREW = "אריה הזקן"
ARABIC = "النمر"


def isolated(name):
    return f"\u2068{name}\u2069"


@pytest.mark.parametrize("kind", [Style, Character, Foe, HouseRules, Plan, Fight])
def test_a_title_is_cut_and_isolated_only_when_it_must_be(kind):
    assert kind(name="x" * LONGEST_NAME).title == "x" * LONGEST_NAME
    assert kind(name="x" * 100_000).title == "x" * (LONGEST_NAME - 1) + "…"
    assert kind(name="Ryūkyū 鶴").title == "Ryūkyū 鶴"
    assert kind(name=HEBREW).title == isolated(HEBREW)
    assert kind(name=f"{ARABIC} 2").title == isolated(f"{ARABIC} 2")


def test_a_names_own_controls_cannot_reach_beyond_it():
    assert write_name("Ken\u202eji") == "Kenji"
    assert write_name(f"\u2069{HEBREW}\u2067") == isolated(HEBREW)


def test_shortening_leaves_no_isolate_open():
    assert shorten(write_name(HEBREW), 6) == isolated("אריה…")
    assert shorten(HEBREW) == shorten(write_name(HEBREW)) == isolated(HEBREW)
    assert shorten(f"Drop {isolated(HEBREW)} now", 11) == f"Drop {isolated('אריה…')}"


def test_a_stored_sentence_gets_its_marks_back():
    sentence = f"{HEBREW} 2 hits {ARABIC}: 5 damage."
    expected = f"{isolated(f'{HEBREW} 2')} hits {isolated(ARABIC)}: 5 damage."
    assert isolate_names(sentence, [HEBREW, f"{HEBREW} 2", "Kenji"]) == expected
    assert isolate_names("Kenji hits.", ["Kenji"]) == "Kenji hits."


def test_an_id_is_made_from_the_whole_name():
    assert Style(HEBREW).with_an_id().id == "אריה-הזקן"
    assert Style("x" * 200 + "a").with_an_id().id != Style("x" * 200 + "b").with_an_id().id
