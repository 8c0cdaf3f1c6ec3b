"""The menus, as a table, and the rail. What an action does is up to the window or the screen."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QFrame, QMainWindow, QMenu, QSizePolicy, QToolButton

from designer.storage.settings import Settings
from designer.ui.keys import list_keys
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import LIGHT
from designer.ui.widgets.emblem import emblem_icon
from designer.ui.widgets.layouts import column, put_in_frame

# Each item has what the window, the screens and `keys.py` call its command, and then its text.
# None is a separator.
_MENUS: dict[str, list[tuple[str, str] | None]] = {
    "&File": [
        ("new", "&New…"),
        ("roll", "&Roll One"),
        ("order", "&Made to Order…"),
        ("found", "&Found a School…"),
        ("open", "&Open…"),
        None,
        ("import", "&Import Styles or Foes…"),
        ("history", "&Trash and Earlier Versions…"),
        None,
        ("share", "&Share…"),
        ("print", "&Print…"),
        None,
        ("show-library", "Show the &Library Folder"),
        ("quit", "&Quit"),
    ],
    "&Edit": [
        ("undo", "&Undo"),
        ("redo", "&Redo"),
        None,
        ("paste", "&Paste Styles or Foes…"),
        ("edit", "&Edit…"),
        ("level-up", "&Level Up…"),
        ("odds", "Show the &Odds"),
        ("to-encounter", "Add to the E&ncounter"),
        ("duplicate", "Dupli&cate"),
        ("delete", "&Delete"),
        None,
        ("find", "&Find"),
        ("find-anything", "Find &Anything…"),
    ],
    "&View": [
        ("next-tab", "&Next Tab"),
        ("previous-tab", "&Previous Tab"),
    ],
    "&Campaign": [
        ("new-campaign", "&New Campaign…"),
        ("rename-campaign", "&Rename the Campaign…"),
        ("share-campaign", "&Share the Campaign as a File…"),
        None,
        ("copy-to", "&Copy to Another Campaign…"),
        ("move-to", "&Move to Another Campaign…"),
        None,
        ("delete-campaign", "&Delete the Campaign…"),
    ],
    "&Help": [
        ("manual", "&Manual"),
        ("sample", "Add a &Sample Character"),
        ("about", "&About Style Designer"),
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
                name, text = item
                actions[name] = menu.addAction(text, partial(run, name))
                actions[name].setObjectName(name)
                actions[name].setShortcuts(list_keys(name))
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


def dress_for_rail(action: QAction, text: str, emblem: str) -> QAction:
    action.setIcon(emblem_icon(emblem, LIGHT.on_rail))
    action.setIconText(text)
    action.setIconVisibleInMenu(False)
    return action


def make_rail(top: Iterable[QAction], bottom: Iterable[QAction]) -> QFrame:
    top_buttons = [_make_button(action) for action in top]
    bottom_buttons = [_make_button(action) for action in bottom]
    return put_in_frame(column(*top_buttons, None, *bottom_buttons, gap=0.3, margin=0.35), "rail")


def _make_button(action: QAction) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
    button.setIconSize(QSize(em(1.9), em(1.9)))
    button.setFont(scaled_font(0.9, bold=True))
    button.setMinimumWidth(em(5))
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
    return button
