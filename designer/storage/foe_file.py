"""The file of a saved foe."""

from designer.rules import Foe
from designer.storage.codec import decoded, encoded
from designer.storage.documents import Document, enveloped, opened
from designer.storage.file_folder import Format

VERSION = 1


def foe_from_json(document: Document) -> Foe:
    return decoded(opened(document, "foe", VERSION), Foe)


def foe_to_json(foe: Foe) -> Document:
    return enveloped("foe", VERSION, encoded(foe, ("name", "armor_class", "hit_dice", "size")))


FOES = Format("foe", foe_from_json, foe_to_json)
