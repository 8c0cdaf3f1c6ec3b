"""Loading Qt, and first finding what it lacks on Linux, where its own message misleads."""

import builtins
import ctypes
import os
import shutil
import sys
from importlib import import_module

from designer.rules import InputError

# Each library has the name of its package for each of these, in this order.
_INSTALLERS = ("apt-get install", "dnf install", "pacman -S")
_ALWAYS_NEEDED = {
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libGL.so.1": ("libgl1", "libglvnd-glx", "libglvnd"),
    "libEGL.so.1": ("libegl1", "libglvnd-egl", "libglvnd"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
}
_NEEDED_FOR_X11 = {
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
}


def require_qt(*, window: bool) -> None:
    """Raise an `InputError` that names anything missing and the command that installs it."""
    # A bundle carries most of the libraries itself.
    if sys.platform.startswith("linux") and not getattr(sys, "frozen", False):
        _require_libraries(window=window)
    # PySide6 hooks every later import, and reads its source, to serve `from __feature__ import`.
    # We have no use for that, and it costs the start 40 ms.
    import_module("PySide6")
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


def _require_libraries(*, window: bool) -> None:
    needs_x11 = window and _is_on_x11()
    needed = dict(_ALWAYS_NEEDED)
    if needs_x11:
        needed |= _NEEDED_FOR_X11
    missing = [library for library in needed if not _can_load(library)]
    if missing:
        command = _write_install_command([needed[library] for library in missing])
        raise InputError(
            f"These system libraries are missing: {', '.join(missing)}.\n"
            f"Install them with:\n\n    sudo {command}\n"
        )
    if needs_x11 and not os.environ.get("DISPLAY"):
        raise InputError(
            "There is no display to open the window on. The commands of --help work without one."
        )


def _is_on_x11() -> bool:
    if platform := os.environ.get("QT_QPA_PLATFORM"):
        return platform.startswith("xcb")
    return not os.environ.get("WAYLAND_DISPLAY")


def _write_install_command(missing: list[tuple[str, str, str]]) -> str:
    """Return the command for this system's package manager, or for apt if none is found."""
    found = [each for each in _INSTALLERS if shutil.which(each.split()[0])]
    installer = found[0] if found else _INSTALLERS[0]
    # One package may hold several of the libraries.
    names = dict.fromkeys(packages[_INSTALLERS.index(installer)] for packages in missing)
    return f"{installer} {' '.join(names)}"


def _can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
