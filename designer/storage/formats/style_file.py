"""The files of a style and of a set of house rules, which are public formats."""

from collections.abc import Callable
from dataclasses import replace
from os import PathLike
from pathlib import Path

from designer.rules import HouseRules, InputError, Style, standard_rulebook, with_entries
from designer.rules.book.entries import require_colour
from designer.rules.book.spelling import list_spellings, read_attacks, read_damage, to_id
from designer.rules.book.style import Stats
from designer.rules.errors import quote_input, require_within
from designer.rules.words import as_id
from designer.storage.file_folder import Format, make_format
from designer.storage.formats.codec import PLAIN, Codec, OwnForm, require_type
from designer.storage.formats.documents import (
    Document,
    add_envelope,
    open_envelope,
    plain_key,
    read_document,
    write_document,
)
from designer.storage.upgrades import entries_1

VERSION = 1
MOST_TAUGHT = range(201)
_STAT_READERS: dict[str, Callable[[str], object]] = {"attacks": read_attacks, "damage": read_damage}


def read_style(path: str | PathLike[str]) -> Style:
    """Raises `FileError`, which names the file and the cause."""
    return read_document(Path(path), style_from_json)


def write_style(path: str | PathLike[str], style: Style) -> None:
    """Replaces the file whole or not at all. Raises `FileError`."""
    write_document(Path(path), style_to_json(style))


def style_from_json(document: Document) -> Style:
    """Raises `InputError`, which names the key and the cause."""
    keys = open_envelope(document, "style", VERSION)
    for key, value in keys.items():
        if plain_key(key) == "stats" and isinstance(value, dict):
            keys[key] = _read_stats(value)
    style = WITH_ENTRIES.decode(keys, Style)
    if not style.name.strip():
        raise InputError('The style has no "name".')
    if not style.is_stated and (style.form is None or style.method is None):
        raise InputError(
            'A style needs a "form" and a "method", or else "stats" with '
            "armor_class, attacks, damage and body_part."
        )
    if style.colour:
        try:
            require_colour(style.colour)
        except InputError as error:
            raise InputError(f'In "colour": {error}') from error
    taught = len(style.maneuvers) + len(style.weapons)
    require_within("The number of maneuvers and weapons", taught, MOST_TAUGHT)
    return _turn_names_into_ids(style)


def style_to_json(style: Style) -> Document:
    if style.stats == Stats():
        style = replace(style, stats=None)
    if not style.name.strip():
        style = replace(style, name=style.title)
    keys = PLAIN.encode_record(style, always=("name", "weapons", "maneuvers"))
    return add_envelope("style", VERSION, keys)


def _read_stats(stats: Document) -> Document:
    """Return the stats with "3/1" and "1-6" read as a printed table means them."""
    found = dict(stats)
    for key, value in stats.items():
        read = _STAT_READERS.get(plain_key(key))
        if read and type(value) in (str, int) and value != "":
            try:
                found[key] = read(str(value))
            except InputError as error:
                raise InputError(f'In "stats.{key}": {error}') from error
    return found


def _turn_names_into_ids(style: Style) -> Style:
    """A word that is neither a name nor an id is kept, for the rules check to report."""
    book = standard_rulebook()
    if (
        book.listed.maneuvers.keys() >= set(style.maneuvers)
        and book.listed.weapons.keys() >= set(style.weapons)
        and (style.form is None or style.form in book.forms)
        and (style.method is None or style.method in book.methods)
    ):
        return style
    names = list_spellings(with_entries(book, style.custom))
    return replace(
        style,
        form=style.form and to_id(names["forms"], style.form),
        method=style.method and to_id(names["methods"], style.method),
        weapons=tuple(to_id(names["weapons"], each) for each in style.weapons),
        maneuvers=tuple(to_id(names["maneuvers"], each) for each in style.maneuvers),
        secrets=tuple(to_id(names["maneuvers"], each) for each in style.secrets),
    )


def _read_nested_style(data: object) -> Style:
    """Inside another file, a style is a whole style file or a built-in's id."""
    if not isinstance(data, str):
        return style_from_json(require_type(data, dict))
    built_in = standard_rulebook().styles
    if as_id(data) not in built_in:
        raise InputError(
            f"{quote_input(data)} is not one of {', '.join(built_in)}, nor a whole style."
        )
    return built_in[as_id(data)]


STYLES = Format("style", style_from_json, style_to_json)
# For values that hold house entries.
WITH_ENTRIES = Codec({}, entries_1.UPGRADES)
# For values that hold styles, such as characters.
WITH_STYLES = Codec({Style: OwnForm(_read_nested_style, style_to_json)}, entries_1.UPGRADES)


HOUSE_RULES = make_format("house-rules", HouseRules, WITH_ENTRIES, always=("name",))
