"""Opening a file of whichever of our formats it is."""

from pathlib import Path
from typing import Any

from designer.storage.character_file import CHARACTERS
from designer.storage.documents import Document, read_document
from designer.storage.fight_file import FIGHTS, FOES
from designer.storage.shelf import Format, Named
from designer.storage.style_file import STYLES

FORMATS: dict[str, Format[Any]] = {
    f"style-designer/{each.noun}": each for each in (STYLES, CHARACTERS, FOES, FIGHTS)
}


def read_any(path: Path) -> Named:
    return read_document(path, any_from_json)


def any_from_json(document: Document) -> Named:
    thing: Named = FORMATS.get(str(document.get("format")), STYLES).from_json(document)
    return thing
