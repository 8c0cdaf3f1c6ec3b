"""The file of a set of house rules."""

from designer.rules import HouseRules
from designer.storage.codec import decoded, encoded
from designer.storage.documents import Document, enveloped, opened
from designer.storage.file_folder import Format

VERSION = 1


def house_from_json(document: Document) -> HouseRules:
    return decoded(opened(document, "house-rules", VERSION), HouseRules)


def house_to_json(house: HouseRules) -> Document:
    return enveloped("house-rules", VERSION, encoded(house, ("name",)))


HOUSE_RULES = Format("house-rules", house_from_json, house_to_json)
