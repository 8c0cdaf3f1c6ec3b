"""Typed text that is marked secret, in whatever words, stays out of a player's copy."""

from dataclasses import replace

import pytest

from designer.exchange import read_styles, to_csv, to_markdown, to_text
from designer.rules import players_copy
from tests.samples import SECRET_SCHOOL

HERON = "Grey Heron\nForm: Soft\nMethod: Lock\nManeuvers: Choke Hold, Feint\nNotes: At the ferry.\n"
LABELS = [
    *("Secret notes:", "Secret:", "Secrets:", "DM notes:", "DM only:", "GM notes", "SECRET"),
    *("## GM notes", "**DM's notes:**", "[b]DM only[/b]", "Notes (DM only):", "(Secret)"),
    *("For the DM's eyes only:", "Spoilers:", "Not for players:", "- Hidden:", "DM only -"),
]
SECRET_LINES = [
    "The abbot is a xyzzy.",
    "Xyzzy Touch",
    "\nA second xyzzy paragraph",
    "Master: really a xyzzy",
    "History: the xyzzy burned it",
    "AC: 5 when the xyzzy is near",
    "- xyzzy, in a list",
    "## The xyzzy",
]


def read_one(book, text):
    (style,) = read_styles(book, text).styles
    return style


@pytest.mark.parametrize("label", LABELS)
def test_every_line_under_a_secret_label_is_secret(book, label):
    text = HERON + "\n".join([label, *SECRET_LINES])
    style = read_one(book, text)
    assert style.secret_notes.lower().count("xyzzy") == len(SECRET_LINES)
    assert (style.notes, style.master) == ("At the ferry.", "")


@pytest.mark.parametrize(
    "line",
    [
        "Secret: xyzzy\nand more xyzzy",
        "DM only - xyzzy",
        "[GM] xyzzy",
        "The abbot's secret: xyzzy",
        "It is old. DM only: xyzzy",
        "Origin: Wa (secret: xyzzy)",
        "> DM only: xyzzy\n> more xyzzy",
        "Maneuvers: Xyzzy Touch (secret)",
        "Origin: By the river - DM only: xyzzy",
        "Ferry. (DM only) xyzzy",
        "Master: Wu (DM only) is a xyzzy",
        "1) Secret: xyzzy",
        "DM only: [spoiler]a fox[/spoiler] and a xyzzy",
        "[spoiler]a [spoiler]fox[/spoiler] xyzzy[/spoiler]",
        "Maneuvers: Xyzzy Touch\nSecrets: Xyzzy Touch",
    ],
)
def test_a_secret_on_its_labels_line_is_secret(book, line):
    style = read_one(book, HERON + line)
    assert "xyzzy" in style.secret_notes.lower()
    assert "xyzzy" not in repr(replace(style, secret_notes="")).lower()
    assert style.secrets == ()


@pytest.mark.parametrize(
    "text",
    [
        HERON.replace("Feint", "Feint (DM only)"),
        HERON + "Secret: Feint",
        HERON + "Secret maneuvers:\n- Feint",
        HERON + "Secrets: only the heir learns Feint",
    ],
)
def test_a_maneuver_is_marked_secret_in_several_ways(book, text):
    assert read_one(book, text).secrets == ("feint",)


@pytest.mark.parametrize(
    "following",
    [
        "Ox\nForm: Hard\nMethod: Kick",
        "\nOx\nA school of the hills.\n\nAC 7, 2 attacks, 1d6",
        "\n## Ox\nName: Ox\nForm: Hard\nMethod: Kick",
        "Ox (Hard, Kick): Kick 1-2",
    ],
)
def test_a_secret_ends_at_the_next_style(book, following):
    heron, ox = read_styles(book, f"{HERON}DM only:\nA fox\n\nNo, two\n{following}").styles
    assert (heron.secret_notes, heron.notes) == ("A fox\nNo, two", "At the ferry.")
    assert (ox.name, ox.secret_notes) == ("Ox", "")


def test_facts_and_open_notes_go_on_after_a_secret(book):
    text = "Ox\nSecret: a fox\nand a crow\nHard, Kick\nMoves: Feint\nGM: no\nMaster: Wu\nNotes: Old"
    style = read_one(book, text)
    assert (style.name, style.method, style.maneuvers) == ("Ox", "kick", ("feint",))
    assert (style.master, style.notes) == ("Wu", "Old")
    assert style.secret_notes == "a fox\nand a crow\nno"


@pytest.mark.parametrize("name", ["Secret Fist", "Hidden Dragon"])
@pytest.mark.parametrize("layout", ["{}\nHard, Kick", "{}: Hard, Kick", "## {}\nHard, Kick"])
def test_a_style_may_have_such_a_word_in_its_name(book, name, layout):
    styles = read_styles(book, f"{HERON}\n{layout.format(name)}").styles
    assert [style.name for style in styles] == ["Grey Heron", name]


def test_a_style_may_be_called_by_a_label_alone(book):
    assert read_one(book, "The Secret\nHard, Kick").name == "The Secret"


def test_each_secret_column_of_a_table_is_secret(book):
    text = "Name,Form,Method,DM notes,Secret,The secret past\nOx,Hard,Kick,one,two,three"
    style = read_one(book, text)
    assert (style.notes, style.secret_notes) == ("", "one\ntwo\nThe secret past: three")


def test_labelled_text_in_open_notes_reads_back_as_secret_notes(book):
    style = replace(SECRET_SCHOOL, id="", notes="Old. Secret: a fox\nDM only:\nA crow")
    for text in (to_text(book, style), to_markdown(book, style), to_csv(book, [style])):
        secret_notes = f"{style.secret_notes}\na fox\nDM only:\nA crow"
        assert read_one(book, text) == replace(style, notes="Old.", secret_notes=secret_notes)
    assert players_copy(book, style).notes == "Old."


@pytest.mark.parametrize(
    "secret",
    [
        "[spoiler]A fox[/spoiler] ",
        "[spoiler]\nA fox\n[/spoiler]\n",
        "||A fox||\n",
        ">!A fox!< ",
        "DM only: A fox. Notes: ",
    ],
)
def test_a_secret_ends_at_its_closing_tag_or_a_label_of_notes(book, secret):
    style = read_one(book, f"{HERON}{secret}It is old.")
    assert (style.notes, style.secret_notes.strip(".")) == ("At the ferry.\nIt is old.", "A fox")


@pytest.mark.parametrize("words", ["The Judge", "Secret", "(secret)", "Secret - nobody knows"])
def test_a_value_that_looks_like_a_label_is_kept(book, words):
    style = read_one(book, f"{HERON}Master: {words}\nIt is old.")
    assert style.notes == "At the ferry.\nIt is old."
    assert words.removeprefix("Secret - ") in style.master + style.secret_notes


def test_a_secret_item_does_not_hide_the_rest_of_its_list(book):
    style = read_one(book, "Ox\nHard, Kick\nManeuvers:\n- Speed (secret)\n- Leap")
    assert (style.maneuvers, style.secrets) == (("speed", "leap"), ("speed",))


def test_fields_after_a_name_with_such_a_word_are_read(book):
    style = read_one(book, "Name: Secret Fist Form: Hard Method: Kick")
    assert (style.name, style.method) == ("Secret Fist", "kick")
