"""The file of a saved foe."""

from designer.rules import Foe
from designer.storage.codec import PLAIN
from designer.storage.documents import Document, add_envelope, open_envelope
from designer.storage.file_folder import Format

VERSION = 1


def foe_from_json(document: Document) -> Foe:
    return PLAIN.decode(open_envelope(document, "foe", VERSION), Foe)


def foe_to_json(foe: Foe) -> Document:
    keys = PLAIN.encode_record(foe, always=("name", "armor_class", "hit_dice", "size"))
    return add_envelope("foe", VERSION, keys)


FOES = Format("foe", foe_from_json, foe_to_json)
