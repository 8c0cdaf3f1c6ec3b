"""A file of whichever of our formats it is, and the campaign file that holds them all."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from designer.rules import InputError
from designer.rules.fights.secret_marks import list_house_secrets
from designer.rules.frozen import frozen
from designer.rules.words import count_noun
from designer.storage.file_folder import Format
from designer.storage.formats.character_file import CHARACTERS, FOES
from designer.storage.formats.codec import PLAIN
from designer.storage.formats.documents import (
    Document,
    add_envelope,
    format_of,
    open_envelope,
    plain_key,
    read_document,
)
from designer.storage.formats.fight_file import FIGHTS
from designer.storage.formats.style_file import HOUSE_RULES, STYLES
from designer.storage.upgrades.secrets_1 import mark_secrets

CAMPAIGN = "campaign"
VERSION = 1
IN_USE = "house_rules_in_use"
_SECRETS = "secret_maneuvers"
FORMATS: dict[str, Format[Any]] = {
    f"style-designer/{each.noun}": each for each in (HOUSE_RULES, STYLES, CHARACTERS, FOES, FIGHTS)
}


@frozen
class Bundle:
    """Things of several kinds: a whole campaign, a selection, or whatever one file holds."""

    # By the plural of each kind, such as "styles".
    things: Mapping[str, Sequence[Any]]
    house_rules_in_use: str = ""
    # A selection is added to the open campaign. A campaign is opened as one of its own.
    is_campaign: bool = False
    name: str = ""

    def of_kind(self, plural: str) -> Sequence[Any]:
        return self.things.get(plural, ())

    def count_in_words(self) -> list[str]:
        """Return ["2 styles", "1 foe"]."""
        counts = []
        for kind in FORMATS.values():
            noun = "house rule set" if kind is HOUSE_RULES else kind.noun
            if things := self.of_kind(kind.plural):
                counts.append(count_noun(len(things), noun))
        return counts


def read_any(path: Path) -> Bundle:
    return read_document(path, any_from_json)


def any_from_json(document: Document) -> Bundle:
    if format_of(document) != f"style-designer/{CAMPAIGN}":
        kind = FORMATS.get(format_of(document), STYLES)
        return Bundle({kind.plural: [kind.from_json(document)]})
    keys = open_envelope(document, CAMPAIGN, VERSION)
    things = {kind.plural: _read_list(keys, kind) for kind in FORMATS.values()}
    return Bundle(
        mark_secrets(things, PLAIN.decode(keys.get(_SECRETS) or [], tuple[str, ...], _SECRETS)),
        house_rules_in_use=PLAIN.decode(keys.get(IN_USE) or "", str, IN_USE),
        is_campaign=not PLAIN.decode(keys.get("selection") or False, bool, "selection"),
        name=PLAIN.decode(keys.get("name") or "", str, "name"),
    )


def bundle_to_json(bundle: Bundle) -> Document:
    keys: Document = {}
    if bundle.name:
        keys["name"] = bundle.name
    if not bundle.is_campaign:
        keys["selection"] = True
    houses = bundle.of_kind(HOUSE_RULES.plural)
    if secrets := sorted(set[str]().union(*map(list_house_secrets, houses))):
        keys[_SECRETS] = secrets
    keys[IN_USE] = bundle.house_rules_in_use
    for kind in FORMATS.values():
        keys[plain_key(kind.plural)] = [kind.to_json(each) for each in bundle.of_kind(kind.plural)]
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
