"""Buttons that drop a menu."""

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from designer.ui.widgets.basics import button


def menu_button(text: str, menu: QMenu) -> QPushButton:
    result = button(text, role="menu")
    result.setMenu(menu)
    return result


def scrolling_menu(parent: QWidget) -> QMenu:
    """Return a menu that scrolls when it outgrows the screen. Qt would give it more columns."""
    menu = QMenu(parent)
    menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
    return menu
