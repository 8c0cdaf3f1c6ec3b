"""Small preferences. Losing them costs no work, so a bad file gives the defaults."""

from contextlib import suppress
from dataclasses import is_dataclass
from pathlib import Path
from typing import Any, TypeVar

from designer.rules import InputError
from designer.storage.atomic import make_folder
from designer.storage.documents import convert, read_document, write_document
from designer.storage.errors import FileError

T = TypeVar("T")


class Settings:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "settings.json"
        self._values: dict[str, Any] = {}
        with suppress(FileError):
            self._values = read_document(self._path, dict)

    def get(self, key: str, default: T) -> T:
        """The stored value if it has the type of `default`, which may be a dataclass."""
        try:
            if is_dataclass(default):
                # Imported here for the same reason as in `update`.
                from designer.storage.codec import decode

                return decode(self._values[key], type(default))
            return convert(self._values[key], type(default))
        except (KeyError, InputError):
            return default

    def set(self, key: str, value: object) -> None:
        self.update({key: value})

    def update(self, values: dict[str, object]) -> None:
        # Here, as it brings in the rules, and the window reads its settings before those.
        from designer.storage.codec import encode

        merged = self._values | {key: encode(value) for key, value in values.items()}
        if merged != self._values:
            self._values = merged
            with suppress(FileError):
                make_folder(self._path.parent)
                write_document(self._path, self._values)
