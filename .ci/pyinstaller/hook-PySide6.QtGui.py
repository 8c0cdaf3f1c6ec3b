"""Replaces PyInstaller's own hook, which takes every plugin of Qt's.

They are left out here, before their libraries are looked for, so that those stay out too.
"""

from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

# Parts of the plugins' paths.
UNUSED = (
    # It brings Quick and QML with it.
    "virtualkeyboard",
    # These are for devices with no desktop.
    "egldeviceintegrations/",
    "generic/",
    "qeglfs",
    "qlinuxfb",
    "qminimal",
    "qvkkhrdisplay",
    "qvnc",
    # It brings GTK with it. The desktop's own file dialogs come through the portal's plugin.
    "qgtk3",
    # The app reads SVG and PNG only.
    "qgif",
    "qjpeg",
    "qpdf",
    "qtga",
    "qtiff",
    "qwbmp",
    "qwebp",
)


def is_used(plugin, folder):
    path = f"{Path(folder).name}/{Path(plugin).name}"
    return not any(part in path for part in UNUSED)


hiddenimports, plugins, datas = add_qt6_dependencies(__file__)
binaries = [(plugin, folder) for plugin, folder in plugins if is_used(plugin, folder)]
