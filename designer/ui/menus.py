"""The menus, as a table. What an action does is up to the window or the current screen."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from designer.storage.settings import Settings

_Key = QKeySequence.StandardKey
# Each row is (name, text, shortcuts...), and None is a separator.
_MENUS: dict[str, list[tuple[str, str, *tuple[str | _Key, ...]] | None]] = {
    "&File": [
        ("new", "&New…", _Key.New),
        ("roll", "&Roll One", "Ctrl+R"),
        ("order", "&Made to Order…", "Ctrl+M"),
        ("rivals", "Ri&val Schools…", "Ctrl+Shift+R"),
        ("open", "&Open…", _Key.Open),
        ("save-as", "Save &As…", _Key.SaveAs, _Key.Save),
        None,
        ("import", "&Import Typed Styles…", "Ctrl+I"),
        ("export", "&Export as Text…", "Ctrl+Shift+E"),
        ("campaign", "Save the Whole &Campaign…"),
        ("history", "&Trash and Earlier Versions…"),
        None,
        ("print", "&Print…", _Key.Print),
        None,
        ("show-library", "Show the &Library Folder"),
        ("quit", "&Quit", "Ctrl+Q"),
    ],
    "&Edit": [
        ("undo", "&Undo", _Key.Undo),
        ("redo", "&Redo", _Key.Redo, "Ctrl+Y", "Ctrl+Shift+Z"),
        None,
        ("paste", "&Paste Styles…", _Key.Paste),
        ("edit", "&Edit…", "Ctrl+E"),
        ("level-up", "&Level Up…", "Ctrl+L"),
        ("master", "Roll Its &Master…"),
        ("odds", "Show the &Odds", "Ctrl+G"),
        ("duplicate", "D&uplicate", "Ctrl+D"),
        ("delete", "&Delete", _Key.Delete),
        None,
        ("find", "&Find", _Key.Find),
        ("find-anything", "Find &Anything…", "Ctrl+K"),
    ],
    "&View": [],
    "&Help": [
        ("manual", "&Manual", "F1"),
        ("sample", "Add a &Sample Character"),
        ("about", "&About Style Designer"),
    ],
}


def shortcuts(name: str) -> list[QKeySequence]:
    keys = next(row[2:] for rows in _MENUS.values() for row in rows if row and row[0] == name)
    found = [
        each
        for key in keys
        for each in ([QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key))
    ]
    # Qt ignores a shortcut that is listed twice.
    return list({each.toString(): each for each in found}.values())


def build_menus(
    window: QMainWindow, run: Callable[[str], None]
) -> tuple[dict[str, QAction], dict[str, QMenu]]:
    actions, menus = {}, {}
    for title, rows in _MENUS.items():
        menu = menus[title.replace("&", "")] = window.menuBar().addMenu(title)
        for row in rows:
            if row is None:
                menu.addSeparator()
            else:
                action = actions[row[0]] = menu.addAction(row[1], partial(run, row[0]))
                action.setObjectName(row[0])
                action.setShortcuts(shortcuts(row[0]))
    return actions, menus


def add_setting(
    menu: QMenu,
    settings: Settings,
    key: str,
    choices: Mapping[Any, str],
    apply: Callable[[], object],
) -> None:
    """Fill a menu with the choices for a setting. The first is the default."""

    def choose(choice: object) -> None:
        settings.set(key, choice)
        apply()

    group, chosen = QActionGroup(menu), settings.get(key, next(iter(choices)))
    for choice, text in choices.items():
        action = group.addAction(menu.addAction(text, partial(choose, choice)))
        action.setCheckable(True)
        action.setChecked(choice == chosen)
