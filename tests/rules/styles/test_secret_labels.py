import pytest

from designer.rules import Character, Foe, Style, house_ruled
from designer.rules.book.beyond_the_book import beyond_the_book
from designer.rules.book.entries import TABLES
from designer.rules.book.maneuver import Maneuver
from designer.rules.characters.character import Training
from designer.rules.styles.secret_labels import (
    move_secret_text,
    split_secret_text,
    without_secret_text,
)


@pytest.mark.parametrize(
    ("text", "told", "secret"),
    [
        ("By the river - DM only: X", "By the river", "X"),
        ("Ferry. (DM only) X", "Ferry.", "X"),
        ("Ferry.\n1) Secret: X\nY", "Ferry.", "X\nY"),
        ("A [spoiler]X[/spoiler] ferry.", "A ferry.", "X"),
        ("A [SPOILER=Truth]X\nNotes: Y[/SPOILER]\nferry", "A\nferry", "X\nNotes: Y"),
        ("[spoiler]X [spoiler]Y[/spoiler] Z[/spoiler] Wa", "Wa", "X [spoiler]Y[/spoiler] Z"),
        ("DM only: [spoiler]X[/spoiler] Y", "", "[spoiler]X[/spoiler] Y"),
        ("A <secret>X</secret>, and ||Y|| or >!Z!<.", "A, and or.", "X\nY\nZ"),
        ("Ferry [spoiler]X", "Ferry", "X"),
        ("By the river DM only: X", "By the river", "X"),
        ("By the river dm only: X", "By the river", "X"),
        ("Ferry—GM notes: X", "Ferry", "X"),
        ("Ferry. DM only - X", "Ferry.", "X"),
        ("Ferry. **DM only:** X", "Ferry.", "X"),
        ("Ferry.DM only: X", "Ferry.", "X"),
        ("Old Wu (secret: X)", "Old Wu", "X"),
        ("Ferry.\n\n## For the DM\nX\n\nY", "Ferry.", "X\n\nY"),
        ("Ferry.\r\nSecret\r\nX", "Ferry.", "X"),
        ("Ferry.\nDM only: X\nNotes: Wa\nSecret: Y", "Ferry.\nWa", "X\nY"),
        ("Ferry. DM only: X. Notes: Wa", "Ferry. Wa", "X."),
        ("Secret: X stole her notes: Y\nNote: Z", "", "X stole her notes: Y\nNote: Z"),
        ("Ferry. The master's secret: X", "Ferry.", "The master's secret: X"),
        ("Hidden Agenda: X", "", "Hidden Agenda: X"),
        ("Ferry. He is X (DM only).", "Ferry.", "He is X (DM only)."),
        ("The monks of the far ferry all keep one secret: X", "", None),
    ],
)
def test_text_is_secret_from_its_label_to_its_end(text, told, secret):
    assert split_secret_text(text) == (told, secret or text)


@pytest.mark.parametrize(
    "text",
    [
        "the secret of the school is patience",
        "Hidden Hand",
        "Hidden Hand: a blow from the sleeve.",
        "He teaches Hidden Hand: a blow from the sleeve.",
        "The door (hidden) is behind the altar. Ask Dave (DM) for it.",
        "Quick, hidden - and deadly.",
        "The Judge",
        "The DM plays this part: you must weigh 250 pounds. DM's call: how far.",
        "The secretary: Wu. \n",
        "a || b || c",
    ],
)
def test_ordinary_prose_stays_open(text):
    assert split_secret_text(text) == (text, "")


THINGS = [
    (Style, "master"),
    (Style, "origin"),
    (Style, "notes"),
    (Character, "notes"),
    (Foe, "notes"),
    (Maneuver, "note"),
    (Maneuver, "summary"),
]


@pytest.mark.parametrize(("kind", "field"), THINGS)
def test_labelled_text_joins_the_secret_notes(kind, field):
    needed = {"id": "a", "method": "kick", "rank": 1, "form": "hard", "cost": "attack"}

    def make(text, secret_notes):
        keys = needed if kind is Maneuver else {}
        return kind(name="Secret: Fist", secret_notes=secret_notes, **keys, **{field: text})

    typed = make("Ferry. DM only: X", "Old")
    assert move_secret_text(typed) == make("Ferry.", "Old\nX")
    assert without_secret_text(typed) == make("Ferry.", "")


def test_nothing_in_the_apps_own_rules_is_taken_for_a_secret(book):
    book = house_ruled(book, beyond_the_book())
    for table in TABLES:
        for entry in getattr(book, table).values():
            assert without_secret_text(entry) == entry


def test_a_teachers_name_has_no_secret_notes_and_is_only_cut():
    training = Training(Style(), master="Wu (DM only) is a fox")
    assert move_secret_text(training) == training
    assert without_secret_text(training).master == "Wu"
