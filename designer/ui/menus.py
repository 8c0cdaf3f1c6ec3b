"""The menus, as a table. What an action does is up to the window or the current screen."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from designer.storage.settings import Settings

_Key = QKeySequence.StandardKey


class _Item(NamedTuple):
    # What the window and the screens call its command.
    name: str
    text: str
    keys: tuple[str | _Key, ...] = ()


# None is a separator.
_MENUS: dict[str, list[_Item | None]] = {
    "&File": [
        _Item("new", "&New…", (_Key.New,)),
        _Item("roll", "&Roll One", ("Ctrl+R",)),
        _Item("order", "&Made to Order…", ("Ctrl+M",)),
        _Item("rivals", "Ri&val Schools…", ("Ctrl+Shift+R",)),
        _Item("open", "&Open…", (_Key.Open,)),
        _Item("save-as", "Save &As…", (_Key.SaveAs, _Key.Save)),
        None,
        _Item("import", "&Import Typed Styles…", ("Ctrl+I",)),
        _Item("export", "&Export as Text…", ("Ctrl+Shift+E",)),
        _Item("history", "&Trash and Earlier Versions…"),
        None,
        _Item("print", "&Print…", (_Key.Print,)),
        None,
        _Item("show-library", "Show the &Library Folder"),
        _Item("quit", "&Quit", ("Ctrl+Q",)),
    ],
    "&Edit": [
        _Item("undo", "&Undo", (_Key.Undo,)),
        _Item("redo", "&Redo", (_Key.Redo, "Ctrl+Y", "Ctrl+Shift+Z")),
        None,
        _Item("paste", "&Paste Styles…", (_Key.Paste,)),
        _Item("edit", "&Edit…", ("Ctrl+E",)),
        _Item("level-up", "&Level Up…", ("Ctrl+L",)),
        _Item("master", "Roll Its &Master…"),
        _Item("odds", "Show the &Odds", ("Ctrl+G",)),
        _Item("stat-block", "Copy the Stat &Block", ("Ctrl+Shift+C",)),
        _Item("duplicate", "D&uplicate", ("Ctrl+D",)),
        _Item("delete", "&Delete", (_Key.Delete,)),
        None,
        _Item("find", "&Find", (_Key.Find,)),
        _Item("find-anything", "Find &Anything…", ("Ctrl+K",)),
    ],
    "&View": [],
    "&Campaign": [
        _Item("new-campaign", "&New Campaign…"),
        _Item("rename-campaign", "&Rename the Campaign…"),
        _Item("share-campaign", "&Share the Campaign as a File…"),
        None,
        _Item("copy-to", "&Copy to Another Campaign…"),
        _Item("move-to", "&Move to Another Campaign…"),
        None,
        _Item("delete-campaign", "&Delete the Campaign…"),
    ],
    "&Help": [
        _Item("manual", "&Manual", ("F1",)),
        _Item("sample", "Add a &Sample Character"),
        _Item("about", "&About Style Designer"),
    ],
}


def shortcuts(name: str) -> list[QKeySequence]:
    for items in _MENUS.values():
        for item in items:
            if item and item.name == name:
                return _list_sequences(item)
    raise KeyError(name)


def build_menus(
    window: QMainWindow, run: Callable[[str], None]
) -> tuple[dict[str, QAction], dict[str, QMenu]]:
    """Return the actions by their names, and the menus by their titles."""
    actions = {}
    menus = {}
    for title, items in _MENUS.items():
        menu = window.menuBar().addMenu(title)
        menus[title.replace("&", "")] = menu
        for item in items:
            if item is None:
                menu.addSeparator()
            else:
                action = menu.addAction(item.text, partial(run, item.name))
                action.setObjectName(item.name)
                action.setShortcuts(_list_sequences(item))
                actions[item.name] = action
    return actions, menus


def _list_sequences(item: _Item) -> list[QKeySequence]:
    # They are kept by their text, because Qt ignores a shortcut that is listed twice.
    found = {}
    for key in item.keys:
        sequences = [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        for sequence in sequences:
            found[sequence.toString()] = sequence
    return list(found.values())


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

    group = QActionGroup(menu)
    chosen = settings.get(key, next(iter(choices)))
    for choice, text in choices.items():
        action = group.addAction(menu.addAction(text, partial(choose, choice)))
        action.setCheckable(True)
        action.setChecked(choice == chosen)
