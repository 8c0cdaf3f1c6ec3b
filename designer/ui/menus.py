"""The menus, as a table. What an action does is up to the window or the current screen."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMainWindow, QMenu

from designer.storage.settings import Settings
from designer.ui.keys import list_keys


class _Item(NamedTuple):
    # What the window, the screens and `keys.py` call its command.
    name: str
    text: str


# None is a separator.
_MENUS: dict[str, list[_Item | None]] = {
    "&File": [
        _Item("new", "&New…"),
        _Item("roll", "&Roll One"),
        _Item("order", "&Made to Order…"),
        _Item("found", "&Found a School…"),
        _Item("open", "&Open…"),
        None,
        _Item("import", "&Import Styles or Foes…"),
        _Item("history", "&Trash and Earlier Versions…"),
        None,
        _Item("share", "&Share…"),
        _Item("print", "&Print…"),
        None,
        _Item("show-library", "Show the &Library Folder"),
        _Item("quit", "&Quit"),
    ],
    "&Edit": [
        _Item("undo", "&Undo"),
        _Item("redo", "&Redo"),
        None,
        _Item("paste", "&Paste Styles or Foes…"),
        _Item("edit", "&Edit…"),
        _Item("level-up", "&Level Up…"),
        _Item("odds", "Show the &Odds"),
        _Item("to-encounter", "Add to the E&ncounter"),
        _Item("duplicate", "Dupli&cate"),
        _Item("delete", "&Delete"),
        None,
        _Item("find", "&Find"),
        _Item("find-anything", "Find &Anything…"),
    ],
    "&View": [
        _Item("next-tab", "&Next Tab"),
        _Item("previous-tab", "&Previous Tab"),
    ],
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
        _Item("manual", "&Manual"),
        _Item("sample", "Add a &Sample Character"),
        _Item("about", "&About Style Designer"),
    ],
}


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
                action.setShortcuts(list_keys(item.name))
                actions[item.name] = action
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
        # Applying one may reopen the window, so the choice that is ticked already does nothing.
        if choice != settings.get(key, default):
            settings.set(key, choice)
            apply()

    default = next(iter(choices))
    group = QActionGroup(menu)
    chosen = settings.get(key, default)
    for choice, text in choices.items():
        action = group.addAction(menu.addAction(text, partial(choose, choice)))
        action.setCheckable(True)
        action.setChecked(choice == chosen)
