"""Builds the app for people with no Python, in `dist/`: `uv run --group bundle .ci/bundle.py`."""

import shutil
import sys
from pathlib import Path

import PyInstaller.__main__
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

ROOT = Path(__file__).resolve().parents[1]
BUILD, DIST = ROOT / "build", ROOT / "dist"
NAME = "style-designer"
ICON = ROOT / "resources" / "icons" / "app.svg"


def icon_for_this_system():
    """Linux takes its icon from the desktop entry."""
    if sys.platform == "linux":
        return []
    path = BUILD / ("app.ico" if sys.platform == "win32" else "app.icns")
    BUILD.mkdir(exist_ok=True)
    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(256, 256))
    if not reader.read().save(str(path)):
        sys.exit(f"Qt could not write {path}.")
    return ["--icon", str(path), "--windowed"]


PyInstaller.__main__.run(
    [
        str(ROOT / "designer" / "__main__.py"),
        *("--name", NAME, "--noconfirm", "--log-level", "WARN", "--paths", str(ROOT)),
        *("--distpath", str(DIST), "--workpath", str(BUILD), "--specpath", str(BUILD)),
        # Commands and some public names are imported by name.
        *("--collect-submodules", "designer"),
        *("--collect-submodules", "mammoth", "--collect-submodules", "python_calamine"),
        # PyInstaller can't follow the mapping of this package in an editable install.
        *("--add-data", f"{ROOT / 'resources'}:designer/resources"),
        *icon_for_this_system(),
    ]
)
if sys.platform == "linux":
    shutil.copy(ICON, DIST / NAME / f"{NAME}.svg")
    for file in (ROOT / "resources" / "linux").iterdir():
        shutil.copy(file, DIST / NAME)
    (DIST / NAME / "add-to-menu.sh").chmod(0o755)
print(f"The bundle is in {DIST}.")
