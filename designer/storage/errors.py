"""The errors that files give."""

import errno
import os
import sys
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
_IS_WINDOWS = sys.platform == "win32"
_LONGEST_WINDOWS_PATH = 259
_BARRED_FROM_WINDOWS_NAMES = '<>:"|?*'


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
    if _IS_WINDOWS:
        cause = _find_cause_on_windows(doing, path, error) or cause
    return FileError(path, f"It can't be {doing}: {cause}.")


def _find_cause_on_windows(doing: str, path: Path, error: OSError) -> str:
    """Return the cause where Windows gives the number of another, and otherwise nothing."""
    # Unlike Path's, these tests of a path never raise.
    is_folder = os.path.isdir(path)  # noqa: PTH112
    is_under_a_file = any(os.path.isfile(parent) for parent in path.parents)  # noqa: PTH113
    was_taken_for_a_file = doing in ("read", "written")
    if error.errno == errno.EACCES and is_folder and was_taken_for_a_file:
        return _CAUSES[errno.EISDIR]
    if error.errno not in (errno.ENOENT, errno.EINVAL):
        return ""
    if is_under_a_file:
        return _CAUSES[errno.ENOTDIR]
    names = str(path).removeprefix(path.anchor)
    for character in _BARRED_FROM_WINDOWS_NAMES:
        if character in names:
            return f"Windows allows no {character} in a name"
    if len(str(path.absolute())) > _LONGEST_WINDOWS_PATH:
        return "its name, with those of its folders, is too long for Windows"
    return ""
