"""A file of whichever of our formats it is, and the campaign file that holds them all."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from designer.rules import InputError
from designer.storage.character_file import CHARACTERS
from designer.storage.codec import decode
from designer.storage.documents import (
    Document,
    add_envelope,
    convert,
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

CAMPAIGN, VERSION = "campaign", 1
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
    keys, things = open_envelope(document, CAMPAIGN, VERSION), dict[str, list[Any]]()
    for kind in FORMATS.values():
        key, things[kind.plural] = plain_key(kind.plural), []
        for at, each in enumerate(decode(keys.get(key) or [], list, key)):
            try:
                things[kind.plural].append(kind.from_json(convert(each, dict)))
            except InputError as error:
                raise type(error)(f'In "{key}[{at}]": {error}') from error
    return Campaign(things, decode(keys.get(IN_USE) or "", str, IN_USE))


def campaign_to_json(campaign: Campaign) -> Document:
    lists = {
        plain_key(kind.plural): [
            kind.to_json(each) for each in campaign.things.get(kind.plural, ())
        ]
        for kind in FORMATS.values()
    }
    return add_envelope(CAMPAIGN, VERSION, {IN_USE: campaign.house_rules_in_use, **lists})
