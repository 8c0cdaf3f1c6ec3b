"""The style file, a public format."""

from collections.abc import Callable
from dataclasses import replace
from os import PathLike
from pathlib import Path

from designer.rules import InputError, Stats, Style, standard_rulebook, with_entries
from designer.rules.book.entries import require_colour
from designer.rules.book.spelling import list_spellings, read_attacks, read_damage, to_id
from designer.rules.errors import require_within
from designer.rules.words import as_id
from designer.storage.codec import decode_record, encode_record
from designer.storage.documents import (
    Document,
    add_envelope,
    convert,
    open_envelope,
    plain_key,
    read_document,
    write_document,
)
from designer.storage.file_folder import Format

VERSION = 1
MOST_TAUGHT = range(201)


def read_style(path: str | PathLike[str]) -> Style:
    """Raises `FileError`, which names the file and the cause."""
    return read_document(Path(path), style_from_json)


def write_style(path: str | PathLike[str], style: Style) -> None:
    """Replaces the file whole or not at all. Raises `FileError`."""
    write_document(Path(path), style_to_json(style))


def style_from_json(document: Document) -> Style:
    """Raises `InputError`, which names the key and the cause."""
    keys = open_envelope(document, "style", VERSION)
    style = decode_record(
        {k: _stats(v) if k.strip().lower() == "stats" else v for k, v in keys.items()}, Style
    )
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
    require_within(
        "The number of maneuvers and weapons", len(style.maneuvers + style.weapons), MOST_TAUGHT
    )
    return _with_ids(style)


def style_to_json(style: Style) -> Document:
    stats = None if style.stats == Stats() else style.stats
    whole = replace(style, name=style.name if style.name.strip() else style.title, stats=stats)
    return add_envelope("style", VERSION, encode_record(whole, ("name", "weapons", "maneuvers")))


def _stats(stats: object) -> object:
    """ "3/1" and "1-6" are read as a table would give them."""
    if not isinstance(stats, dict):
        return stats
    readers: dict[str, Callable[[str], object]] = {"attacks": read_attacks, "damage": read_damage}
    found = dict(stats)
    for key, value in stats.items():
        if (read := readers.get(plain_key(key))) and type(value) in (str, int) and value != "":
            try:
                found[key] = read(str(value))
            except InputError as error:
                raise InputError(f'In "stats.{key}": {error}') from error
    return found


def _with_ids(style: Style) -> Style:
    """Names and other spellings in place of ids. What is neither is kept, to be a problem."""
    book = standard_rulebook()
    if (
        book.maneuvers.keys() >= set(style.maneuvers)
        and book.weapons.keys() >= set(style.weapons)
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


def nested_style(data: object) -> Style:
    if not isinstance(data, str):
        return style_from_json(convert(data, dict))
    built_in = standard_rulebook().styles
    if as_id(data) not in built_in:
        raise InputError(f'"{data[:40]}" is not one of {", ".join(built_in)}, nor a whole style.')
    return built_in[as_id(data)]


STYLES = Format("style", style_from_json, style_to_json)
