"""Every command's keys, on a PC and on a Mac.

They are written out, since Qt's standard keys differ by desktop in ways that clash with ours: under
X11 its Delete is also Ctrl+D. On a Mac, Qt takes Ctrl for ⌘ and Meta for the Control key.
"""

import sys
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

IS_MAC = sys.platform == "darwin"
# The key that is held down to select several things.
SELECTING_KEY = "⌘" if IS_MAC else "Ctrl"

_KEYS = {
    "new": ["Ctrl+N"],
    "roll": ["Ctrl+R"],
    "order": ["Ctrl+M"],
    "found": ["Ctrl+Shift+R"],
    "open": ["Ctrl+O"],
    "share": ["Ctrl+Shift+S", "Ctrl+S"],
    "import": ["Ctrl+I"],
    "print": ["Ctrl+P"],
    "quit": ["Ctrl+Q"],
    "undo": ["Ctrl+Z"],
    "redo": ["Ctrl+Y", "Ctrl+Shift+Z"],
    "copy": ["Ctrl+C"],
    "paste": ["Ctrl+V", "Shift+Ins"],
    "edit": ["Ctrl+E"],
    "level-up": ["Ctrl+L"],
    "odds": ["Ctrl+G"],
    "duplicate": ["Ctrl+D"],
    "delete": ["Del"],
    "find": ["Ctrl+F"],
    "find-anything": ["Ctrl+K"],
    "manual": ["F1"],
    "next-tab": ["Ctrl+Tab"],
    "previous-tab": ["Ctrl+Shift+Tab"],
    # On many keyboards the plus sign is a shifted equals sign.
    "zoom-in": ["Ctrl++", "Ctrl+="],
    "zoom-out": ["Ctrl+-"],
}
_KEYS_THAT_DIFFER_ON_A_MAC = {
    # ⌘M minimizes the window, and ⌘Tab switches programs.
    "order": ["Ctrl+Alt+R"],
    "next-tab": ["Meta+Tab", "Ctrl+}"],
    "previous-tab": ["Meta+Shift+Tab", "Ctrl+{"],
    "redo": ["Ctrl+Shift+Z"],
    "paste": ["Ctrl+V"],
    # The key that a Mac calls Delete is Backspace.
    "delete": ["Backspace", "Ctrl+Backspace", "Del"],
}


def list_keys(command: str) -> list[QKeySequence]:
    """Return the command's keys, if it has any. A menu shows the first."""
    written = _KEYS.get(command, [])
    if IS_MAC:
        written = _KEYS_THAT_DIFFER_ON_A_MAC.get(command, written)
    return [QKeySequence(keys) for keys in written]


def numbered_key(number: int) -> QKeySequence:
    """Return the key that goes to a screen of the window, or to a step of the wizard."""
    return QKeySequence(f"Ctrl+{number}")


def bind_keys(
    widget: QWidget,
    keys: list[QKeySequence],
    run: Callable[[], object],
    *,
    needs_focus: bool = False,
) -> None:
    """Have the keys call `run` while the widget is on show in the active window."""
    shortcut = QShortcut(widget)
    shortcut.setKeys(keys)
    if needs_focus:
        shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
    shortcut.activated.connect(run)
