"""What goes into the bundle. `.ci/bundle.py` hands this to PyInstaller."""

import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from designer import __version__

ROOT = Path(SPECPATH).parents[1]
NAME = "style-designer"
# Elsewhere the libraries come without their debugging symbols.
STRIP = sys.platform == "linux"
# The starts of the names of libraries that the bundle does without.
LEFT_OUT = (
    # The app doesn't draw with OpenGL, for which Windows would get this stand-in of 20 MB.
    "opengl32sw.",
    # A Linux that can print has its own CUPS, and all that CUPS needs.
    *("libcups.", "libavahi-", "libgnutls.", "libp11-kit.", "libunistring.", "libidn2."),
    *("libtasn1.", "libnettle.", "libhogweed.", "libgmp."),
    *("libgssapi_krb5.", "libkrb5", "libk5crypto.", "libkeyutils.", "libcom_err."),
    # QtNetwork is there only for the local socket of a second start, which needs no encryption.
    *("libssl", "libcrypto", "libqopensslbackend.", "qopensslbackend."),
)


def draw_icon(name):
    path = str(Path(workpath) / name)
    reader = QImageReader(str(ROOT / "resources" / "icons" / "app.svg"))
    reader.setScaledSize(QSize(256, 256))
    if not reader.read().save(path):
        sys.exit(f"Qt could not write {path}.")
    return path


def make_program(name, **options):
    return EXE(archive, found.scripts, name=name, exclude_binaries=True, **options)


def collect(*programs):
    # The app is in English, and never loads Qt's translations.
    files = [entry for entry in found.datas if not entry[0].endswith(".qm")]
    libraries = [entry for entry in found.binaries if not Path(entry[0]).name.startswith(LEFT_OUT)]
    return COLLECT(*programs, libraries, files, name=NAME, strip=STRIP)


found = Analysis(
    [str(ROOT / "designer" / "__main__.py")],
    pathex=[str(ROOT)],
    hookspath=[SPECPATH],
    # These import some of their modules by name.
    hiddenimports=[
        *collect_submodules("designer"),
        *collect_submodules("mammoth"),
        *collect_submodules("python_calamine"),
    ],
    # PyInstaller can't follow the mapping of this package in an editable install.
    datas=[(str(ROOT / "resources"), "designer/resources")],
    excludes=[
        # The app is offline. Without `_hashlib`, Python uses its own hashes and needs no OpenSSL.
        *("ssl", "_ssl", "_hashlib"),
        # Libraries name these for their developers' sake.
        *("setuptools", "distutils", "pydoc", "readline"),
    ],
)
archive = PYZ(found.pure)

if sys.platform == "win32":
    icon = draw_icon("app.ico")
    # A windowed program can't write to a console, so the commands get a program that can.
    collect(
        make_program(NAME, icon=icon, console=False),
        make_program(f"{NAME}-console", icon=icon, console=True),
    )
elif sys.platform == "darwin":
    folder = collect(make_program(NAME, console=False))
    # The Dock takes a dropped file only if the app says that it can open its kind.
    any_file = {
        "CFBundleTypeName": "Styles, characters and notes",
        "CFBundleTypeRole": "Viewer",
        "LSHandlerRank": "Alternate",
        "LSItemContentTypes": ["public.data"],
    }
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=draw_icon("app.icns"),
        version=__version__,
        info_plist={"CFBundleDocumentTypes": [any_file]},
    )
else:
    collect(make_program(NAME))
