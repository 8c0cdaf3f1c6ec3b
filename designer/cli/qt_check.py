"""Finding what Qt lacks on Linux before it aborts with a misleading message."""

import ctypes
import os
import shutil
import sys

from designer.rules import InputError

# Each library, with its package for apt, dnf and pacman.
_ALWAYS = {
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libGL.so.1": ("libgl1", "libglvnd-glx", "libglvnd"),
    "libEGL.so.1": ("libegl1", "libglvnd-egl", "libglvnd"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
}
_FOR_X11 = {
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
}
_INSTALLERS = ("apt-get install", "dnf install", "pacman -S")


def require_qt(*, window: bool) -> None:
    """Raises `InputError` that names what is missing and the command that installs it."""
    # A bundle carries most of these itself.
    if not sys.platform.startswith("linux") or getattr(sys, "frozen", False):
        return
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    wayland = bool(os.environ.get("WAYLAND_DISPLAY"))
    on_x11 = window and (platform.startswith("xcb") or not (platform or wayland))
    needed = _ALWAYS | _FOR_X11 if on_x11 else _ALWAYS
    if missing := [library for library in needed if not _loads(library)]:
        found = (at for at, line in enumerate(_INSTALLERS) if shutil.which(line.split()[0]))
        system = next(found, 0)
        packages = " ".join(dict.fromkeys(needed[library][system] for library in missing))
        raise InputError(
            f"These system libraries are missing: {', '.join(missing)}.\n"
            f"Install them with:\n\n    sudo {_INSTALLERS[system]} {packages}\n"
        )
    if on_x11 and not os.environ.get("DISPLAY"):
        raise InputError(
            "There is no display to open the window on. The commands of --help work without one."
        )


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
