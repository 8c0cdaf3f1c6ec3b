"""The file of a saved foe."""

from designer.rules import Foe
from designer.storage.file_folder import Format
from designer.storage.formats.documents import Document, add_envelope, open_envelope
from designer.storage.formats.style_file import WITH_STYLES

VERSION = 1


def foe_from_json(document: Document) -> Foe:
    return WITH_STYLES.decode(open_envelope(document, "foe", VERSION), Foe)


def foe_to_json(foe: Foe) -> Document:
    keys = WITH_STYLES.encode_record(foe, always=("name", "armor_class", "hit_dice", "size"))
    return add_envelope("foe", VERSION, keys)


FOES = Format("foe", foe_from_json, foe_to_json)
