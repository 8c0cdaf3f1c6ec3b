"""Making a style of the facts in a block, or saying why they make none."""

import re
from collections import Counter
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from designer.exchange.block import Block, Doubt, Reading
from designer.exchange.escaping import unquote
from designer.exchange.facts import SECRET_MARK
from designer.exchange.labels import LISTS, NUMBERS, STATED
from designer.rules import InputError, Rolls, Rulebook, Stats, Style, style_numbers
from designer.rules.book.entries import require_colour
from designer.rules.book.maneuver import secret_id
from designer.rules.book.spelling import (
    list_spellings,
    read_attacks,
    read_damage,
    squash_text,
    to_id,
)
from designer.rules.errors import require_within
from designer.rules.styles.numbers import UNARMORED, as_stated
from designer.rules.styles.secret_labels import mentions_secrecy
from designer.rules.words import join_words
from designer.storage.codec import MOST_LETTERS
from designer.storage.style_file import MOST_TAUGHT

# How alike, from 0 to 1, a known name must be to be suggested.
_LEAST_LIKENESS = 0.78
_MOST_LETTERS_COMPARED = 60
_MOST_SUGGESTIONS = 20
_MOST_LETTERS_QUOTED = 40
# What a style with no form or method must state, and what a message calls each.
_NEEDED_NUMBERS = {"armor_class": "AC", "attacks": "attacks", "damage": "damage"}
_ROLL_OF_DIE = {"d4": "weapons", "d8": "principal", "d3": "other"}

# A die and its face: "d8 = 5".
_DIE_AND_FACE = re.compile(r"(d[483])\W+(\d{1,3})")
# One item of a list, in quotes or up to the next comma or semicolon: 'Karate, "A, B"'.
# It may be empty, so that a long run of spaces is crossed once and not tried at every space.
_LIST_ITEM = re.compile(r'\s*+("(?:[^"\\]|\\.)*+"|[^,;]*)')
# What joins two body parts, once they are in title case: "Hand And Foot", "Hand&Foot".
_AND = re.compile(r"\bAnd\b|&")
# "7", "-3", or a spreadsheet's "7.0".
_ARMOR_CLASS = re.compile(r"(?P<sign>[-−–+]?)\s*(?P<digits>[0-9]{1,3})(?:\.0*)?")
# The start of an aside, which is no misspelt name: "no Leap", "5 with Ironskin".
_DENIAL_OR_NUMBER = re.compile(r"(?:no|not|without|except|never|\d+)\b", re.IGNORECASE)


def make_reading(book: Rulebook, block: Block) -> Reading:
    """Return the block's style or its fault, with all that was doubted or assumed."""
    name = block.texts.get("name", "")
    prose = tuple(line.number for line in block.prose)
    doubts = [_add_suggestion(book, doubt) for doubt in block.doubts[:_MOST_SUGGESTIONS]]
    doubts += block.doubts[_MOST_SUGGESTIONS:]
    reading = Reading(
        lines=tuple(sorted({*block.lines, *prose})),
        name=name,
        style=None,
        doubts=tuple(doubts),
        prose=prose,
    )
    try:
        style = _make_bare_style(book, block)
        style = replace(style, stats=_make_stats(book, block, style))
        remarks = _list_assumptions(book, block, style)
        style = _add_secrets(book, block, style)
        style = _add_notes(block, style, remarks)
        _require_within_limits(block, style)
    except InputError as error:
        return replace(reading, fault=str(error))
    return replace(reading, name=style.name, style=style, remarks=tuple(remarks))


def _make_bare_style(book: Rulebook, block: Block) -> Style:
    """Return the style without its stated numbers, its secrets and its notes."""
    texts = block.texts
    form = _find_lineage_id(book, block, "form")
    method = _find_lineage_id(book, block, "method")
    name = texts.get("name", "")
    style_id = texts.get("id", "")
    colour = texts.get("colour", "").strip()
    if colour:
        require_colour(colour)
    return Style(
        name=name if name.strip() else "Unnamed style",
        form=form,
        method=method,
        weapons=tuple(block.lists["weapons"]),
        maneuvers=_give_ids_to_secrets(block.lists["maneuvers"], style_id),
        rolls=_read_rolls(texts.get("rolls", "")),
        id=style_id,
        master=texts.get("master", ""),
        origin=texts.get("origin", ""),
        colour=colour,
        allow_rule_breaks=squash_text(texts.get("allow_rule_breaks", "")) in ("yes", "true"),
        combined_from=tuple(_split_items(texts.get("combined_from", ""))),
    )


def _find_lineage_id(book: Rulebook, block: Block, key: str) -> str | None:
    """Return the id of the block's "form" or "method", if it gives one."""
    written = block.scalars.get(key)
    if not written:
        return written
    table = f"{key}s"
    entry_id = to_id(list_spellings(book)[table], written)
    if entry_id not in getattr(book, table):
        raise InputError(f'"{written[:_MOST_LETTERS_QUOTED]}" is not a {key}.')
    return entry_id


def _give_ids_to_secrets(maneuvers: list[str], style_id: str) -> tuple[str, ...]:
    """Return the maneuvers, with the id of a stand-in for each secret that is known by rank."""
    ids = []
    secrets_of_rank = Counter[int]()
    for maneuver in maneuvers:
        if maneuver.startswith(SECRET_MARK):
            rank = int(maneuver.removeprefix(SECRET_MARK))
            secrets_of_rank[rank] += 1
            ids.append(secret_id(rank, secrets_of_rank[rank], style_id))
        else:
            ids.append(maneuver)
    return tuple(ids)


def _read_rolls(text: str) -> Rolls:
    faces: dict[str, Any] = {}
    for die, face in _DIE_AND_FACE.findall(text):
        faces[_ROLL_OF_DIE[die]] = int(face)
    return Rolls(**faces)


def _split_items(text: str) -> list[str]:
    items = [item.strip() for item in _LIST_ITEM.findall(text)]
    return [unquote(item) for item in items if item]


def _make_stats(book: Rulebook, block: Block, style: Style) -> Stats | None:
    """Return the numbers that the style must state, which are not those that it has anyway."""
    given: dict[str, Any] = {}
    marked = set()
    for key in NUMBERS:
        if key not in block.scalars:
            continue
        written = block.scalars[key].strip()
        if written.endswith(STATED):
            marked.add(key)
        given[key] = _read_number(key, written.removesuffix(STATED).strip(), key in marked)

    if not (book.form_of(style) and book.method_of(style)):
        return _make_whole_stats(book, style, given)

    derived = as_stated(style_numbers(book, style))
    differing = set()
    for key, value in given.items():
        if squash_text(str(value)) != squash_text(str(getattr(derived, key))):
            differing.add(key)
    if marked:
        return Stats(**{key: given[key] for key in marked | differing})
    if differing:
        return replace(derived, **given)
    return None


def _make_whole_stats(book: Rulebook, style: Style, given: dict[str, Any]) -> Stats:
    """Return all four numbers, for a style that can't derive any."""
    missing = [name for key, name in _NEEDED_NUMBERS.items() if key not in given]
    if missing:
        raise InputError(f"It needs a form and a method, or else its {join_words(missing)}.")
    if "body_part" in given:
        return Stats(**given)
    method = book.method_of(style)
    return Stats(**given, body_part=method.body_part if method else "Hand")


def _read_number(key: str, text: str, is_stated: bool) -> int | str:
    if key == "attacks":
        return read_attacks(text)
    if key == "damage":
        return read_damage(text)
    if key == "body_part":
        return _read_body_part(text, is_stated)
    return _read_armor_class(text, is_stated)


def _read_body_part(text: str, is_stated: bool) -> str:
    if is_stated:
        return unquote(text)
    return " & ".join(part.strip() for part in _AND.split(text.title()))


def _read_armor_class(text: str, is_stated: bool) -> int:
    match = _ARMOR_CLASS.fullmatch(text)
    if not match:
        raise InputError(f'"{text[:_MOST_LETTERS_QUOTED]}" is not an armor class.')
    number = int(match["digits"])
    if not match["sign"]:
        return number
    if not is_stated:
        # People write "-3", or "+3", for an AC that is 3 better than unarmored.
        return UNARMORED - number
    return number if match["sign"] == "+" else -number


def _list_assumptions(book: Rulebook, block: Block, style: Style) -> list[str]:
    remarks = []
    if not block.texts.get("name", "").strip():
        remarks.append("It has no name.")
    if "body_part" not in block.scalars and not book.method_of(style):
        remarks.append("No body part was given, so it is taken as Hand.")
    return remarks


def _add_secrets(book: Rulebook, block: Block, style: Style) -> Style:
    """Return the style with its secrets. A line of them that is more than names is a note too."""
    spellings = list_spellings(book)["maneuvers"]
    secrets = []
    notes = [block.texts.get("secret_notes", "")]
    for line in block.texts.get("secrets", "").split("\n"):
        named = [to_id(spellings, item) for item in _split_items(line)]
        known = [each for each in named if book.find_maneuver(each)]
        secrets += known
        if known != named:
            notes.append(line)
            for maneuver in book.in_learning_order(style.maneuvers):
                if not maneuver.is_secret and maneuver.name.casefold() in line.casefold():
                    secrets.append(maneuver.id)
    secrets += [each for each in block.marked_secret if each in style.maneuvers]
    return replace(style, secrets=tuple(dict.fromkeys(secrets)), secret_notes=_join_lines(notes))


def _add_notes(block: Block, style: Style, remarks: list[str]) -> Style:
    """Return the style with its notes. What was not understood is secret if a secret names it."""
    secret_text = _join_lines([style.secret_notes, *block.marked_secret]).casefold()
    open_doubts = []
    secret_doubts = []
    for doubt in block.doubts:
        if doubt.text.casefold() in secret_text or mentions_secrecy(doubt.text):
            secret_doubts.append(doubt)
        else:
            open_doubts.append(doubt)
    prose = [line.text for line in block.prose]
    notes = [block.texts.get("notes", ""), *prose, _write_doubts(open_doubts), *remarks]
    secret_notes = [style.secret_notes, _write_doubts(secret_doubts)]
    return replace(style, notes=_join_lines(notes), secret_notes=_join_lines(secret_notes))


def _write_doubts(doubts: list[Doubt]) -> str:
    doubted = "; ".join(doubt.text for doubt in doubts)
    return f"Not understood: {doubted}" if doubts else ""


def _join_lines(texts: list[str]) -> str:
    return "\n".join(text for text in texts if text)


def _require_within_limits(block: Block, style: Style) -> None:
    """Raise `InputError` for a style that is too big for a style file."""
    taught = len(style.maneuvers) + len(style.weapons)
    require_within("The number of maneuvers and weapons", taught, MOST_TAUGHT)
    for text in (style.notes, style.secret_notes, *block.texts.values()):
        if len(text) > MOST_LETTERS:
            raise InputError(f"A text can have at most {MOST_LETTERS:,} characters.")


def _add_suggestion(book: Rulebook, doubt: Doubt) -> Doubt:
    """Return the doubt with the weapon or maneuver that it may be a misspelling of."""
    if _DENIAL_OR_NUMBER.match(doubt.text):
        return doubt
    typed = squash_text(doubt.text[:_MOST_LETTERS_COMPARED])
    tables = (doubt.among,) if doubt.among else LISTS
    for table in tables:
        spellings = list_spellings(book)[table]
        nearest = get_close_matches(typed, spellings, n=1, cutoff=_LEAST_LIKENESS)
        if nearest:
            entry = getattr(book, table)[spellings[nearest[0]]]
            return replace(doubt, among=table, suggestion=entry.name)
    return doubt
