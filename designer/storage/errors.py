"""The errors that files give."""

import errno
from pathlib import Path

from designer.rules.errors import InputError

_CAUSES = {
    errno.ENOENT: "there is no such file or folder",
    errno.EISDIR: "it is a folder, not a file",
    errno.ENOTDIR: "part of its path is a file, not a folder",
    errno.EEXIST: "part of its path is a file, not a folder",
    errno.EACCES: "permission was denied: it may be read-only, or open in another program",
    errno.EPERM: "permission was denied: it may be read-only, or open in another program",
    errno.EBUSY: "it is open in another program",
    errno.EROFS: "the disk is read-only",
    errno.ENOSPC: "the disk is full",
    errno.ENAMETOOLONG: "the name is too long",
}


class FileError(Exception):
    """A file can't be read or written. `cause` says why, in words for a player."""

    def __init__(self, path: Path | str, cause: str) -> None:
        super().__init__(path, cause)
        self.path = Path(path)
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.path}: {self.cause}"


class DamagedFileError(FileError):
    """The file could be read, but what it holds makes no sense."""


class NewerFormatError(InputError):
    """The document is from a later version of the app."""


def describe_failure(doing: str, path: Path, error: OSError) -> FileError:
    """Return the error in words for a player. `doing` completes "It can't be …"."""
    cause = _CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()
    return FileError(path, f"It can't be {doing}: {cause}.")
