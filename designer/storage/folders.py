"""Where the user's things are kept, and what their files are called."""

import os
import re
import unicodedata
from itertools import count
from pathlib import Path

import platformdirs

_APP = "style-designer"
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def data_folder() -> Path:
    return _portable_home() or platformdirs.user_data_path(_APP, appauthor=False)


def settings_folder() -> Path:
    return _portable_home() or platformdirs.user_config_path(_APP, appauthor=False)


def file_stem(name: str, longest: int = 40) -> str:
    """A file name for `name` that every system accepts."""
    stem = re.sub(r"[\W_]+", "-", unicodedata.normalize("NFC", name).lower())
    # Counted in bytes, as file systems count.
    stem = stem.strip("-").encode()[:longest].decode(errors="ignore").strip("-")
    return f"{stem}-file" if _WINDOWS_DEVICES.fullmatch(stem) else stem or "unnamed"


def unused_folder(parent: Path, name: str) -> Path:
    names = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(parent / each for each in names if not os.path.lexists(parent / each))


def _portable_home() -> Path | None:
    home = os.environ.get("STYLE_DESIGNER_HOME")
    return Path(home).expanduser() if home else None
