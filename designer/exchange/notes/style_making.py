"""Making a style of the facts in a block, or saying why they make none."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import partial
from typing import Any

from designer.exchange.markup import split_items
from designer.exchange.notes.blocks import Block, Doubt, ProseLine, Reading
from designer.exchange.notes.review import (
    Edition,
    RankFinder,
    add_suggestion,
    list_remarks,
    refuse_if_unsure,
)
from designer.exchange.notes.tokenizing import SECRET_MARK
from designer.exchange.notes.values import read_value
from designer.exchange.notes.vocabulary import BLOCK, NEEDED_NUMBERS, NUMBERS, STATED, Lexicon
from designer.rules import InputError, Rulebook, Style
from designer.rules.book.entries import require_colour
from designer.rules.book.maneuver import secret_id
from designer.rules.book.spelling import list_spellings, squash_text, to_id
from designer.rules.book.style import Rolls, Stats
from designer.rules.errors import quote_input, require_within
from designer.rules.styles.secret_labels import join_notes, mentions_secrecy, move_secret_text
from designer.rules.words import join_words
from designer.storage.formats.codec import MOST_LETTERS
from designer.storage.formats.style_file import MOST_TAUGHT

_MOST_SUGGESTIONS = 20
_ROLL_OF_DIE = {"d4": "weapons", "d8": "principal", "d3": "other"}
_YES = ("yes", "true")
_NO = ("", "no", "false")
_LACKS_BLOCK = (
    "It looks like the second edition, which has ranks of Block and numbers other ranks "
    "differently. Give the maneuvers by name, or use house rules that have a Block method."
)
_READ_AS_SECOND_EDITION = (
    "It looks like the second edition, so its ranks are read as they are numbered there."
)

# A die and its face: "d8 = 5".
_DIE_AND_FACE = re.compile(r"1?(d[483])\W+(\d{1,3})")
# The second edition gives attacks as so many more than one: "+1".
_EXTRA_ATTACKS = re.compile(r"\+[0-9]")


def make_reading(vocabulary: Lexicon, block: Block, edition: Edition) -> Reading:
    """Return the block's style or its fault, with all that was doubted or assumed."""
    book = vocabulary.book
    ranks = RankFinder(vocabulary, edition, block)
    doubts = [add_suggestion(book, doubt) for doubt in block.doubts[:_MOST_SUGGESTIONS]]
    doubts += [*block.doubts[_MOST_SUGGESTIONS:], *ranks.list_doubts()]
    doubts += _list_unread_settings(block)
    make = partial(Reading, lines=tuple(sorted(set(block.every_line))), doubts=tuple(doubts))
    draft = None
    try:
        if block.fault:
            raise InputError(block.fault)
        if edition is Edition.SECOND and BLOCK not in book.methods:
            raise InputError(_LACKS_BLOCK)
        refuse_if_unsure(vocabulary, block)
        style = _make_bare_style(book, block, ranks.list_taught())
        assumptions = _list_assumptions(book, block, style)
        style = _add_secrets(book, ranks, block, style)
        style = move_secret_text(_add_notes(ranks, block, style, doubts, assumptions))
        _require_within_limits(block, style)
        draft = style
        if stats := _make_stats(vocabulary, _list_numbers(block, edition), style):
            style = replace(style, stats=stats)
        remarks = [*assumptions, *block.remarks, *list_remarks(vocabulary, ranks, block, style)]
    except InputError as error:
        name = block.texts.get("name", "")
        assumed = tuple(dict.fromkeys(block.remarks))
        return make(name=name, style=None, fault=str(error), remarks=assumed, draft=draft)
    if edition is Edition.SECOND:
        remarks.append(_READ_AS_SECOND_EDITION)
    return make(name=style.name, style=style, remarks=tuple(dict.fromkeys(remarks)))


def _list_unread_settings(block: Block) -> list[Doubt]:
    """Return a doubt for rolls that are more than dice, and for a switch that is not on or off."""
    rolls = block.texts.get("rolls", "")
    switch = block.texts.get("allow_rule_breaks", "")
    doubts = []
    if rolls and squash_text(_DIE_AND_FACE.sub("", rolls)):
        doubts.append(Doubt(block.lines[0], f"Rolls: {rolls}"))
    if switch and squash_text(switch) not in (*_YES, *_NO):
        doubts.append(Doubt(block.lines[0], f"Rule breaks allowed: {switch}"))
    return doubts


def _make_bare_style(book: Rulebook, block: Block, maneuvers: list[str]) -> Style:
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
        weapons=tuple(map(str, block.lists["weapons"])),
        maneuvers=_give_ids_to_secrets(maneuvers, style_id),
        rolls=_read_rolls(texts["rolls"]) if "rolls" in texts else Style.rolls,
        id=style_id,
        master=texts["master"] if "master" in texts else _find_master_in_prose(block),
        origin=texts.get("origin", ""),
        colour=colour,
        allow_rule_breaks=squash_text(texts.get("allow_rule_breaks", "")) in _YES,
        combined_from=tuple(split_items(texts["combined_from"]))
        if "combined_from" in texts
        else (),
    )


def _find_master_in_prose(block: Block) -> str:
    """Return the Old Po of a line that starts "Taught by Old Po, who"."""
    for line in block.prose:
        if line.scan.master and not line.scan.starts_unread:
            return line.scan.master
    return ""


def _find_lineage_id(book: Rulebook, block: Block, key: str) -> str | None:
    """Return the id of the block's "form" or "method", if it gives one."""
    written = block.scalars.get(key)
    if not written:
        return written
    table = f"{key}s"
    entry_id = to_id(list_spellings(book)[table], written)
    if entry_id not in getattr(book, table):
        raise InputError(f"{quote_input(written)} is not a {key}.")
    return entry_id


def _give_ids_to_secrets(maneuvers: list[str], style_id: str) -> tuple[str, ...]:
    """Return the maneuvers, with the id of a stand-in for each secret that is known by rank."""
    ids = []
    secrets_of_rank: dict[int, int] = defaultdict(int)
    for maneuver in maneuvers:
        if maneuver.startswith(SECRET_MARK):
            rank = int(maneuver.removeprefix(SECRET_MARK))
            secrets_of_rank[rank] += 1
            maneuver = secret_id(rank, secrets_of_rank[rank], style_id)
        ids.append(maneuver)
    return tuple(ids)


def _read_rolls(text: str) -> Rolls:
    faces: dict[str, Any] = {}
    for die, face in _DIE_AND_FACE.findall(text):
        faces[_ROLL_OF_DIE[die]] = int(face)
    return Rolls(**faces)


def _list_numbers(block: Block, edition: Edition) -> dict[str, str]:
    """Return each number as it is written, with an AC for a modifier that stands alone."""
    numbers = {key: block.scalars[key].strip() for key in NUMBERS if key in block.scalars}
    if bonus := block.scalars.get("armor_bonus"):
        armor_class = read_value("armor_bonus", bonus)
        if not isinstance(armor_class, int) or armor_class < 0:
            raise InputError(f"{quote_input(bonus)} is too large for a modifier to AC.")
        numbers.setdefault("armor_class", str(armor_class))
    if edition is Edition.SECOND and _EXTRA_ATTACKS.fullmatch(numbers.get("attacks", "")):
        numbers["attacks"] = str(1 + int(numbers["attacks"]))
    return numbers


def _make_stats(vocabulary: Lexicon, numbers: dict[str, str], style: Style) -> Stats | None:
    """Return the numbers that the style must state, which are not those that it has anyway."""
    given: dict[str, Any] = {key: read_value(key, written) for key, written in numbers.items()}
    marked = {key for key, written in numbers.items() if written.endswith(STATED)}

    book = vocabulary.book
    if not (book.form_of(style) and book.method_of(style)):
        return _make_whole_stats(book, style, given)

    derived = vocabulary.derive_numbers(style.form, style.method)
    differing = set()
    for key, value in given.items():
        usual = getattr(derived, key)
        if value != usual and squash_text(str(value)) != squash_text(str(usual)):
            differing.add(key)
    if marked:
        return Stats(**{key: given[key] for key in marked | differing})
    if differing:
        return replace(derived, **given)
    return None


def _make_whole_stats(book: Rulebook, style: Style, given: dict[str, Any]) -> Stats:
    """Return all four numbers, for a style that can't derive any."""
    missing = [name for key, name in NEEDED_NUMBERS.items() if key not in given]
    if missing:
        raise InputError(f"It needs a form and a method, or else its {join_words(missing)}.")
    method = book.method_of(style)
    given.setdefault("body_part", method.body_part if method else "Hand")
    return Stats(**given)


def _list_assumptions(book: Rulebook, block: Block, style: Style) -> list[str]:
    remarks = []
    if not block.texts.get("name", "").strip():
        remarks.append("It has no name.")
    if "body_part" not in block.scalars and not book.method_of(style):
        remarks.append("No body part was given, so it is taken as Hand.")
    return remarks


def _require_within_limits(block: Block, style: Style) -> None:
    """Raise `InputError` for a style that is too big for a style file."""
    taught = len(style.maneuvers) + len(style.weapons)
    require_within("The number of maneuvers and weapons", taught, MOST_TAUGHT)
    for text in (style.notes, style.secret_notes, *block.texts.values()):
        if len(text) > MOST_LETTERS:
            raise InputError(f"A text can have at most {MOST_LETTERS:,} characters.")


def _add_secrets(book: Rulebook, ranks: RankFinder, block: Block, style: Style) -> Style:
    """Return the style with its secrets. A line of them that is more than names is a note too."""
    if not block.marked_secret and block.texts.keys().isdisjoint(("secrets", "secret_notes")):
        return style
    spellings = list_spellings(book)["maneuvers"]
    secrets = []
    notes = [block.texts.get("secret_notes", "")]
    for line in block.texts.get("secrets", "").split("\n"):
        named = [to_id(spellings, item) for item in split_items(line)]
        known = [each for each in named if book.find_maneuver(each)]
        secrets += known
        if known != named:
            notes.append(line)
            for maneuver in book.in_learning_order(style.maneuvers):
                if not maneuver.is_secret and maneuver.name.casefold() in line.casefold():
                    secrets.append(maneuver.id)
    secrets += [each for each in ranks.find_ids(block.marked_secret) if each in style.maneuvers]
    return replace(style, secrets=tuple(dict.fromkeys(secrets)), secret_notes=join_notes(*notes))


def _add_notes(
    ranks: RankFinder, block: Block, style: Style, doubts: list[Doubt], assumptions: list[str]
) -> Style:
    """Return the style with its notes: whole lines, and then the doubts that are in none of those.

    What was not understood is secret if a secret names it, and so is a line that gives one away.
    """
    if not (block.prose or doubts or any(line.scan.says_more for line in block.sources)):
        notes_alone = join_notes(block.texts.get("notes", ""), *assumptions)
        return replace(style, notes=notes_alone) if notes_alone else style
    marked = [each for each in block.marked_secret if isinstance(each, str)]
    secret_text = join_notes(style.secret_notes, *marked).casefold()

    def is_secret(text: str) -> bool:
        return text.casefold() in secret_text or mentions_secrecy(text)

    def gives_secret_away(line: ProseLine) -> bool:
        taught = ranks.find_ids([*line.scan.lists["maneuvers"], *line.scan.mentioned])
        if not set(style.secrets).isdisjoint(taught) or line.scan.secrets:
            return True
        return any(is_secret(unread.text) for unread in line.scan.unread)

    open_lines = list(block.prose)
    secret_lines: list[ProseLine] = []
    kept_texts = set()
    for line in block.sources:
        if line.scan.says_more:
            kept_texts.add((line.number, line.text))
            kept_texts.update((line.number, unread.text) for unread in line.scan.unread)
            (secret_lines if gives_secret_away(line) else open_lines).append(line)
    open_lines.sort(key=lambda line: line.number)
    others = [doubt.text for doubt in doubts if (doubt.line, doubt.text) not in kept_texts]
    notes = [
        block.texts.get("notes", ""),
        *(line.text for line in open_lines),
        _write_doubts([text for text in others if not is_secret(text)]),
        *assumptions,
    ]
    secret_notes = [
        style.secret_notes,
        *(line.text for line in secret_lines),
        _write_doubts([text for text in others if is_secret(text)]),
    ]
    return replace(style, notes=join_notes(*notes), secret_notes=join_notes(*secret_notes))


def _write_doubts(texts: list[str]) -> str:
    return f"Not understood: {'; '.join(texts)}" if texts else ""
