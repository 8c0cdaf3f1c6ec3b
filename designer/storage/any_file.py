"""Opening a file of whichever of our formats it is."""

from pathlib import Path

from designer.rules import Character, Style
from designer.storage.character_file import character_from_json
from designer.storage.documents import Document, read_document
from designer.storage.style_file import style_from_json


def read_any(path: Path) -> Style | Character:
    return read_document(path, _from_json)


def _from_json(document: Document) -> Style | Character:
    if document.get("format") == "style-designer/character":
        return character_from_json(document)
    return style_from_json(document)
