"""Earlier versions, the trash and damaged files. Failing to keep a version never fails a save."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from designer.storage.atomic import discard, make_folder, write_whole
from designer.storage.errors import FileError

MOST_BYTES = 50_000_000
MOST_VERSIONS = 30
VERSIONS = "versions"
TRASH = "trash"
# Saves closer together than this make one version.
_SITTING_SECONDS = 300


def digest(content: bytes) -> str:
    # It loads OpenSSL, and a start has nothing to keep.
    from hashlib import sha1

    return sha1(content, usedforsecurity=False).hexdigest()[:16]


class Kept(NamedTuple):
    """An earlier version of a file, or a file in the trash."""

    when: float
    size: int
    path: Path

    @property
    def is_trash(self) -> bool:
        return self.path.parent.parent.name == TRASH

    @property
    def plural(self) -> str:
        return self.path.parent.name

    @property
    def original_stem(self) -> str:
        """What the file was called in the library. A version has its digest after that."""
        return self.path.stem if self.is_trash else self.path.stem.rpartition(".")[0]


class _Sitting(NamedTuple):
    """A run of saves of one file, which together make one version."""

    # The version that the next save of this sitting takes the place of, if any.
    version: Path | None
    began: float


class History:
    def __init__(self, library: Path, plural: str) -> None:
        self.versions = library / VERSIONS / plural
        self.trash = library / TRASH / plural
        self.damaged = library / "damaged" / plural
        # For each file that has been saved since the app started.
        self._sittings: dict[Path, _Sitting] = {}

    def keep_first(self, path: Path, content: bytes) -> None:
        """Keep what a file held before its first change since the app started."""
        if path not in self._sittings:
            self._write(path, content)
            self._sittings[path] = _Sitting(None, time.monotonic())

    def keep_last(self, path: Path, content: bytes) -> None:
        """Keep what we last had in a file that we are leaving. No later save takes its place."""
        self._write(path, content)
        self._sittings.pop(path, None)

    def keep(self, path: Path, content: bytes) -> None:
        """Keep what was just saved as the newest version, in case the file is later damaged."""
        version = self._write(path, content)
        now = time.monotonic()
        sitting = self._sittings.get(path)
        if sitting is None:
            # A file's first version stays, so that it can always go back to how it began.
            self._sittings[path] = _Sitting(None, now)
        elif sitting.version is None or now - sitting.began >= _SITTING_SECONDS:
            self._sittings[path] = _Sitting(version, now)
        else:
            if version not in (sitting.version, None):
                discard(sitting.version)
            self._sittings[path] = _Sitting(version, sitting.began)

    def versions_of(self, path: Path) -> list[Path]:
        """Return the file's versions, the newest first."""
        versions = sorted(_list_files(self.versions), reverse=True)
        return [kept.path for kept in versions if kept.original_stem == path.stem]

    def _write(self, path: Path, content: bytes) -> Path | None:
        """Return the version's path, if it is a new one."""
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
    """Return every version and all that is in the trash, the newest first."""
    found: list[Kept] = []
    for folder in list_history_folders(library):
        found += _list_files(folder)
    return sorted(found, reverse=True)


def prune(library: Path) -> None:
    """Drop the oldest versions that are past the limits. Only the user empties the trash."""
    total_bytes = 0
    versions: Counter[tuple[str, str]] = Counter()
    for kept in everything_kept(library):
        if kept.is_trash:
            continue
        original = (kept.plural, kept.original_stem)
        versions[original] += 1
        if total_bytes + kept.size > MOST_BYTES or versions[original] > MOST_VERSIONS:
            discard(kept.path)
        else:
            total_bytes += kept.size


def list_history_folders(library: Path) -> list[Path]:
    """Return the folders of versions and of the trash, of which each kind has one."""
    return [*(library / VERSIONS).glob("*"), *(library / TRASH).glob("*")]


def _list_files(folder: Path) -> Iterator[Kept]:
    for path in folder.glob("*.json"):
        with suppress(OSError):
            status = path.stat()
            yield Kept(status.st_mtime, status.st_size, path)
