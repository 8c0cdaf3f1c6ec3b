"""Earlier versions, the trash and damaged files. Failing to keep a version never fails a save."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha1
from pathlib import Path
from typing import NamedTuple

from designer.storage.atomic import make_folder, write_whole
from designer.storage.errors import FileError

MOST_BYTES = 50_000_000
MOST_VERSIONS = 30
VERSIONS, TRASH = "versions", "trash"
# Saves closer together than this make one version.
_SITTING_SECONDS = 300


def digest(content: bytes) -> str:
    return sha1(content, usedforsecurity=False).hexdigest()[:16]


class Kept(NamedTuple):
    when: float
    size: int
    path: Path

    @property
    def is_trash(self) -> bool:
        return self.path.parent.parent.name == TRASH

    @property
    def plural(self) -> str:
        return self.path.parent.name


class History:
    def __init__(self, library: Path, plural: str) -> None:
        self.versions, self.trash, self.damaged = (
            library / e / plural for e in (VERSIONS, TRASH, "damaged")
        )
        # For each file saved since the start: its newest version, and when that sitting began.
        self._latest: dict[Path, tuple[Path | None, float]] = {}

    def keep_first(self, path: Path, content: bytes) -> None:
        """What a file held before its first change since the start."""
        if path not in self._latest:
            self._write(path, content)
            self._latest[path] = None, 0

    def keep(self, path: Path, content: bytes) -> None:
        """The newest version is always what was last saved, in case the file is damaged."""
        old, began = self._latest.get(path, (None, 0))
        is_same_sitting = old and time.monotonic() - began < _SITTING_SECONDS
        is_first = path not in self._latest
        version = self._write(path, content)
        if old and is_same_sitting and version not in (old, None):
            with suppress(OSError):
                old.unlink()
        # A file's first version stays, so that it can always go back to how it began.
        self._latest[path] = (
            None if is_first else version,
            began if is_same_sitting else time.monotonic(),
        )

    def versions_of(self, path: Path) -> list[Path]:
        """The newest first."""
        return [k.path for k in _newest_first(self.versions) if _original(k.path) == path.stem]

    def _write(self, path: Path, content: bytes) -> Path | None:
        """The version's path, if it is a new one."""
        version = self.versions / f"{path.stem}.{digest(content)}.json"
        with suppress(FileError, OSError):
            if version.exists():
                version.touch()
                return None
            make_folder(self.versions)
            write_whole(version, content, flush=False)
            return version
        return None


def everything_kept(library: Path) -> list[Kept]:
    """The newest first."""
    folders = (folder for each in (VERSIONS, TRASH) for folder in (library / each).glob("*"))
    return sorted((kept for folder in folders for kept in _listed(folder)), reverse=True)


def prune(library: Path) -> None:
    """Drop the oldest that are past the limits. Versions go before anything in the trash does."""
    total, counts = 0, Counter[tuple[str, str]]()
    for kept in sorted(everything_kept(library), key=lambda each: not each.is_trash):
        counts[key := (kept.plural, _original(kept.path))] += not kept.is_trash
        if total + kept.size > MOST_BYTES or counts[key] > MOST_VERSIONS:
            with suppress(OSError):
                kept.path.unlink()
        else:
            total += kept.size


def _original(version: Path) -> str:
    return version.stem.rpartition(".")[0]


def _newest_first(folder: Path) -> list[Kept]:
    return sorted(_listed(folder), reverse=True)


def _listed(folder: Path) -> Iterator[Kept]:
    for path in folder.glob("*.json"):
        with suppress(OSError):
            status = path.stat()
            yield Kept(status.st_mtime, status.st_size, path)
