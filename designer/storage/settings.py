"""Small preferences. Losing them costs no work, so a bad file gives the defaults."""

from collections.abc import Container
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from designer.rules.errors import InputError
from designer.storage.atomic import clear_stale_scratch_files, make_folder
from designer.storage.codec import PLAIN
from designer.storage.documents import read_document, write_document
from designer.storage.errors import FileError

T = TypeVar("T")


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
