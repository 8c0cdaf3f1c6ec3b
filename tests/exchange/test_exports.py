"""Exported text is for people, and those of the first release still read back."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from designer.exchange import read_styles, to_csv, to_markdown, to_text
from designer.exchange.text_files import read_text_file
from designer.rules import Style, house_ruled
from designer.rules.book.beyond_the_book import beyond_the_book
from designer.storage import style_from_json

# The first release wrote these. `styles.jsonl` has the styles that it was given.
EXPORTS = Path(__file__).parents[1] / "cases/exports-1"
STYLE_FILES = (EXPORTS / "styles.jsonl").read_text(encoding="utf-8").splitlines()
STYLES = [style_from_json(json.loads(line)) for line in STYLE_FILES]


@pytest.mark.parametrize("name", ["styles.txt", "styles.md", "styles.csv"])
def test_an_export_of_the_first_release_reads_back(book, name):
    expected = STYLES
    if name == "styles.csv":
        # In a cell, a no-break space is read as a plain one.
        expected = [replace(each, notes=each.notes.replace("\xa0", " ")) for each in STYLES]
    found = read_styles(book, read_text_file(EXPORTS / name))
    assert found.styles == expected
    assert not any(reading.doubts or reading.remarks for reading in found.readings)


@pytest.mark.parametrize("write", [to_text, to_markdown])
def test_an_export_has_no_codes_and_reads_back(book, write):
    text = "\n".join(write(book, style) for style in STYLES)
    assert "\\u0" not in text
    assert read_styles(book, text).styles == STYLES


def test_signs_stand_as_they_were_typed(book):
    assert to_text(book, STYLES[0]).startswith('Name: "Ox_Style [old] *new*"\n')


@pytest.mark.parametrize("write", [to_text, to_markdown])
def test_every_weapon_and_maneuver_reads_back(book, write):
    for rules in (book, house_ruled(book, beyond_the_book())):
        style = Style("All", "hard", "kick", tuple(rules.weapons), tuple(rules.maneuvers))
        assert read_styles(rules, write(rules, style)).styles == [style]


def test_a_table_in_a_styles_own_words_is_not_read_as_one(book):
    table = "Old,Form,Method,AC\nElk,Hard,Kick,8"
    style = replace(STYLES[0], origin="x,Form,Method,AC,Damage,x", notes=table)
    for text in (to_text(book, style), to_markdown(book, style), to_csv(book, [style])):
        assert read_styles(book, text).styles == [style]
