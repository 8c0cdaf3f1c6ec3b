"""The files of a saved foe and of a fight."""

from designer.rules import Foe
from designer.rules.combat.fight.state import Fight
from designer.storage.codec import decoded, encoded
from designer.storage.documents import Document, enveloped, opened
from designer.storage.shelf import Format

VERSION = 1


def foe_from_json(document: Document) -> Foe:
    return decoded(opened(document, "foe", VERSION), Foe)


def foe_to_json(foe: Foe) -> Document:
    return enveloped("foe", VERSION, encoded(foe, ("name", "armor_class", "hit_dice", "size")))


def fight_from_json(document: Document) -> Fight:
    return decoded(opened(document, "fight", VERSION), Fight)


def fight_to_json(fight: Fight) -> Document:
    return enveloped("fight", VERSION, encoded(fight, ("name", "round")))


FOES = Format("foe", foe_from_json, foe_to_json)
FIGHTS = Format("fight", fight_from_json, fight_to_json)
