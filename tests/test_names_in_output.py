"""What long names and right-to-left ones become in prints, exports and commands."""

import json
from dataclasses import replace

import pytest

from designer.cli.output import say_json
from designer.exchange import to_markdown
from designer.rules.book.entries import Entries
from designer.rules.book.house_rules import with_entries
from designer.rules.book.spelling import fold_text
from designer.rules.characters.students import make_student
from designer.storage.settings import file_stem
from tests.printing.test_layout import lay_out, text_of
from tests.samples import IRON_CRANE

HEBREW = "אריה הזקן"
HUGE = "Iron Crane " * 9000 + "School"
LION = replace(IRON_CRANE, name=HEBREW)


@pytest.mark.parametrize("kind", ["style", "handout", "roster", "deck"])
def test_a_huge_name_prints_as_one_at_the_limit(qapp, book, kind):
    def read_cards(name):
        kick = replace(book.maneuvers["circle-kick"], name=name)
        house_book = with_entries(book, Entries(maneuvers=(kick,)))
        return text_of(lay_out(house_book, kind, [replace(IRON_CRANE, name=name, master=name)]))

    assert read_cards(HUGE) == read_cards(HUGE[:99] + "…")


def test_an_export_has_the_whole_name_and_no_marks(book):
    assert HUGE in to_markdown(book, replace(IRON_CRANE, name=HUGE))
    assert to_markdown(book, LION).startswith(f"## {HEBREW}\n")


def test_no_marks_reach_json_searches_or_stored_names(book, capsys):
    say_json({"why": [f"2 for {LION.title}"]})
    assert json.loads(capsys.readouterr().out) == {"why": [f"2 for {HEBREW}"]}
    assert fold_text(LION.title) == HEBREW
    assert file_stem(LION.title) == "אריה-הזקן"
    assert make_student(book, LION, "bushi", 1).name == f"Level 1 bushi of {HEBREW}"
