"""The style file, a public format."""

import re
from dataclasses import asdict, replace
from os import PathLike
from pathlib import Path

from designer.rules import InputError, Rolls, Stats, Style
from designer.storage.documents import (
    Document,
    converted,
    enveloped,
    opened,
    read_document,
    unknown_keys,
    without_blanks,
    write_document,
)
from designer.storage.shelf import Format

VERSION = 1
_PARTS = {"rolls": Rolls, "stats": Stats}


def read_style(path: str | PathLike[str]) -> Style:
    """Raises `FileError`, which names the file and the cause."""
    return read_document(Path(path), style_from_json)


def write_style(path: str | PathLike[str], style: Style) -> None:
    """Replaces the file whole or not at all. Raises `FileError`."""
    write_document(Path(path), style_to_json(style))


def style_from_json(document: Document) -> Style:
    """Raises `InputError`, which names the key and the cause."""
    keys = opened(document, "style", VERSION)
    extra = unknown_keys(keys, Style)
    style = converted({k: v for k, v in keys.items() if k not in extra and v is not None}, Style)
    for part, kind in _PARTS.items():
        if inner := unknown_keys(keys.get(part) or {}, kind):
            extra[part] = inner
    if not style.name.strip():
        raise InputError('The style has no "name".')
    if not style.is_stated and (style.form is None or style.method is None):
        raise InputError(
            'A style needs a "form" and a "method", or else "stats" with '
            "armor_class, attacks, damage and body_part."
        )
    if style.colour and not re.fullmatch(r"#[0-9a-fA-F]{6}", style.colour):
        raise InputError(f'In "colour": "{style.colour[:40]}" is not a colour like "#A82730".')
    return replace(style, extra=extra)


def style_to_json(style: Style) -> Document:
    keys = {
        "name": style.name if style.name.strip() else style.title,
        **without_blanks({"form": style.form, "method": style.method}),
        "weapons": list(style.weapons),
        "maneuvers": list(style.maneuvers),
    }
    for part, value in (("rolls", style.rolls), ("stats", style.stats or Stats())):
        keys |= without_blanks({part: without_blanks(asdict(value)) | style.extra.get(part, {})})
    details = ("id", "master", "origin", "notes", "colour", "allow_rule_breaks", "secret_notes")
    keys |= without_blanks({detail: getattr(style, detail) for detail in details})
    lists = ("secrets", "combined_from")
    keys |= without_blanks({each: list(getattr(style, each)) for each in lists})
    keys |= {key: value for key, value in style.extra.items() if key not in _PARTS}
    return enveloped("style", VERSION, keys)


STYLES = Format("style", style_from_json, style_to_json)
