"""A file of whichever of our formats it is, and the campaign file that holds them all."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from designer.rules import InputError
from designer.storage.character_file import CHARACTERS
from designer.storage.codec import PLAIN
from designer.storage.documents import (
    Document,
    add_envelope,
    format_of,
    open_envelope,
    plain_key,
    read_document,
)
from designer.storage.fight_file import FIGHTS
from designer.storage.file_folder import Format
from designer.storage.foe_file import FOES
from designer.storage.house_file import HOUSE_RULES
from designer.storage.style_file import STYLES

CAMPAIGN = "campaign"
VERSION = 1
IN_USE = "house_rules_in_use"
FORMATS: dict[str, Format[Any]] = {
    f"style-designer/{each.noun}": each for each in (HOUSE_RULES, STYLES, CHARACTERS, FOES, FIGHTS)
}


@dataclass(frozen=True)
class Campaign:
    """Everything in a library, or whatever one file holds."""

    # By the plural of each kind, such as "styles".
    things: Mapping[str, Sequence[Any]]
    house_rules_in_use: str = ""


def read_any(path: Path) -> Campaign:
    return read_document(path, any_from_json)


def any_from_json(document: Document) -> Campaign:
    if format_of(document) != f"style-designer/{CAMPAIGN}":
        kind = FORMATS.get(format_of(document), STYLES)
        return Campaign({kind.plural: [kind.from_json(document)]})
    keys = open_envelope(document, CAMPAIGN, VERSION)
    things = {kind.plural: _read_list(keys, kind) for kind in FORMATS.values()}
    return Campaign(things, PLAIN.decode(keys.get(IN_USE) or "", str, IN_USE))


def campaign_to_json(campaign: Campaign) -> Document:
    keys: Document = {IN_USE: campaign.house_rules_in_use}
    for kind in FORMATS.values():
        things = campaign.things.get(kind.plural, ())
        keys[plain_key(kind.plural)] = [kind.to_json(thing) for thing in things]
    return add_envelope(CAMPAIGN, VERSION, keys)


def _read_list(keys: Document, kind: Format[Any]) -> list[Any]:
    key = plain_key(kind.plural)
    things = []
    for index, written in enumerate(PLAIN.decode(keys.get(key) or [], list, key)):
        try:
            things.append(kind.from_json(PLAIN.decode(written, dict)))
        except InputError as error:
            raise type(error)(f'In "{key}[{index}]": {error}') from error
    return things
