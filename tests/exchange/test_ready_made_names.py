import pytest

from designer.exchange import read_styles
from designer.exchange.reading import tell_ready_made_names
from designer.rules import house_ruled
from designer.rules.book.beyond_the_book import beyond_the_book
from tests.rules.strategies import BOOK

WITH_THE_SET = house_ruled(BOOK, beyond_the_book())


def tell(text, book=BOOK):
    return tell_ready_made_names(book, text, read_styles(book, text))


@pytest.mark.parametrize("maneuver", beyond_the_book().entries.maneuvers, ids=lambda each: each.id)
def test_each_name_is_noticed_until_the_set_is_on_and_is_then_read(maneuver):
    text = f"Name: Tiger\nForm: Hard\nMethod: Strike\nManeuvers: Iron Fist, {maneuver.name}, Feint"
    assert tell(text).startswith(f"{maneuver.name} is in Beyond the book")
    assert tell(text, WITH_THE_SET) == ""
    (style,) = read_styles(WITH_THE_SET, text).styles
    assert sorted(style.maneuvers) == sorted(["iron-fist", maneuver.id, "feint"])


def test_plain_words_and_printed_names_call_for_no_offer():
    text = (
        "Tiger (hard, strike): Iron Fist, Locking Block, Blind Fighting\n"
        "Notes: Balance matters. A heavy blow follows a light step."
    )
    assert tell(text) == ""


def test_a_name_of_several_words_is_noticed_in_the_notes():
    assert tell("Tiger (hard, strike)\nNotes: It ends in a Heavy Blow.").startswith("Heavy Blow is")


def test_a_long_list_is_cut_short():
    text = "Tiger (hard, strike): Heavy Blow, Great Blow, Parry All, Light Step, Double Kick"
    assert tell(text).startswith("Light Step, Double Kick, Heavy Blow and 2 more are in")
