"""Builds the app for people with no Python, in `dist/`: `uv run --group bundle .ci/bundle.py`."""

import shutil
import sys
from pathlib import Path

import PyInstaller.__main__

ROOT = Path(__file__).resolve().parents[1]
DIST = ROOT / "dist"
NAME = "style-designer"


def add_menu_entry(bundle):
    shutil.copy(ROOT / "resources" / "icons" / "app.svg", bundle / f"{NAME}.svg")
    for file in (ROOT / "resources" / "linux").iterdir():
        shutil.copy(file, bundle)
    (bundle / "add-to-menu.sh").chmod(0o755)


PyInstaller.__main__.run(
    [
        str(ROOT / ".ci" / "pyinstaller" / f"{NAME}.spec"),
        *("--noconfirm", "--clean", "--log-level", "WARN"),
        *("--distpath", str(DIST), "--workpath", str(ROOT / "build")),
    ]
)
if sys.platform == "linux":
    add_menu_entry(DIST / NAME)
print(f"The bundle is in {DIST}.")
