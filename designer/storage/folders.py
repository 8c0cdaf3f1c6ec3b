"""Where the user's things are kept, and what their files are called."""

import os
import re
import unicodedata
from pathlib import Path

import platformdirs

_APP = "style-designer"
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[\d¹²³]")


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
