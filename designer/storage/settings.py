"""The app's folders, safe names for what goes in them, and its settings."""

import os
import re
import unicodedata
from collections.abc import Container
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

from designer.rules.errors import InputError
from designer.storage.atomic import clear_stale_scratch_files, make_folder
from designer.storage.errors import FileError
from designer.storage.formats.codec import PLAIN
from designer.storage.formats.documents import read_document, write_document

T = TypeVar("T")
_APP = "style-designer"
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[\d¹²³]")


class Settings:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "settings.json"
        self._values: dict[str, Any] = {}
        with suppress(FileError):
            self._values = read_document(self._path, dict)

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def get(self, key: str, default: T) -> T:
        """Return the stored value, if it can be read as the type of `default`."""
        try:
            return PLAIN.decode(self._values[key], type(default))
        except (KeyError, InputError):
            return default

    def clear_stale_files(self) -> None:
        clear_stale_scratch_files(self._path.parent)

    def set(self, key: str, value: object) -> None:
        self.update({key: value})

    def update(self, values: dict[str, object]) -> None:
        self._store(self._values | PLAIN.encode(values))

    def forget(self, keys: Container[str]) -> None:
        self._store({key: value for key, value in self._values.items() if key not in keys})

    def _store(self, values: dict[str, Any]) -> None:
        if values != self._values:
            self._values = values
            with suppress(FileError):
                make_folder(self._path.parent)
                write_document(self._path, self._values)


def data_folder() -> Path:
    return _portable_home() or platformdirs.user_data_path(_APP, appauthor=False)


def settings_folder() -> Path:
    return _portable_home() or platformdirs.user_config_path(_APP, appauthor=False)


def file_stem(name: str, longest: int = 40) -> str:
    """Return a file name for `name` that every system accepts."""
    stem = re.sub(r"[\W_]+", "-", unicodedata.normalize("NFC", name).lower())
    # Counted in bytes, as file systems count.
    stem = stem.strip("-").encode()[:longest].decode(errors="ignore").strip("-")
    if _WINDOWS_DEVICES.fullmatch(stem):
        return f"{stem}-file"
    return stem or "unnamed"


def unused_folder(parent: Path, name: str) -> Path:
    folder = parent / name
    number = 1
    while os.path.lexists(folder):
        number += 1
        folder = parent / f"{name}-{number}"
    return folder


def _portable_home() -> Path | None:
    home = os.environ.get("STYLE_DESIGNER_HOME")
    return Path(home).expanduser() if home else None
