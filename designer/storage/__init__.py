"""Rules values to and from JSON files. Only the names in `__all__` are public."""

from typing import TYPE_CHECKING

from designer.lazy import lazy_names

if TYPE_CHECKING:
    from designer.storage.errors import FileError
    from designer.storage.formats.character_file import read_character, write_character
    from designer.storage.formats.duel_file import read_duel, read_scenario
    from designer.storage.formats.style_file import (
        read_style,
        style_from_json,
        style_to_json,
        write_style,
    )
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "formats.character_file": "read_character write_character",
            "formats.duel_file": "read_duel read_scenario",
            "errors": "FileError",
            "formats.style_file": "read_style style_from_json style_to_json write_style",
        },
    )

__all__ = [
    "FileError",
    "read_character",
    "read_duel",
    "read_scenario",
    "read_style",
    "style_from_json",
    "style_to_json",
    "write_character",
    "write_style",
]
