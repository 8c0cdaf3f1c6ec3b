"""Buttons that drop a menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from designer.rules import Foe
from designer.rules.fighters.stock_foes import correct_stock_foes
from designer.rules.fights.battle import SIDES
from designer.ui.widgets.basics import Button, button
from designer.ui.widgets.layouts import with_role
from designer.ui.widgets.plain_text import escape_ampersands
from designer.ui.workspace import Workspace


def menu_button(text: str, menu: QMenu) -> QPushButton:
    result = button(text, role="menu")
    result.setMenu(menu)
    return result


def scrolling_menu(parent: QWidget) -> QMenu:
    """Return a menu that scrolls when it outgrows the screen. Qt would give it more columns."""
    menu = QMenu(parent)
    menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
    return menu


def make_stock_menu(parent: QWidget, workspace: Workspace, take: Callable[[Foe], object]) -> QMenu:
    """Return a submenu of the stock foes, which passes the chosen one to `take`."""
    menu = scrolling_menu(parent)
    menu.setTitle("Stock foes")

    def fill() -> None:
        menu.clear()
        for foe in correct_stock_foes(workspace.foes.things.values()):
            text = f"{foe.title} (yours)" if foe.id else foe.title
            menu.addAction(escape_ampersands(text), partial(take, foe))

    menu.aboutToShow.connect(fill)
    return menu


class AddToSideButton(Button):
    """It adds to one side of a fight or a duel. Its menu is filled each time that it opens."""

    def __init__(self, side: int) -> None:
        super().__init__(f"Add to {SIDES[side]}")
        self.side = side
        with_role(self, "menu").setMenu(scrolling_menu(self))
        self.menu().aboutToShow.connect(self.fill_menu)

    def fill_menu(self) -> None:
        raise NotImplementedError
