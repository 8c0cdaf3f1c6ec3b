"""The file of a set of house rules."""

from designer.rules import HouseRules
from designer.storage.file_folder import Format
from designer.storage.formats.codec import PLAIN
from designer.storage.formats.documents import Document, add_envelope, open_envelope
from designer.storage.formats.style_file import WITH_ENTRIES

VERSION = 1


def house_from_json(document: Document) -> HouseRules:
    return WITH_ENTRIES.decode(open_envelope(document, "house-rules", VERSION), HouseRules)


def house_to_json(house: HouseRules) -> Document:
    return add_envelope("house-rules", VERSION, PLAIN.encode_record(house, always=("name",)))


HOUSE_RULES = Format("house-rules", house_from_json, house_to_json)
