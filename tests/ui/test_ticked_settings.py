from PySide6.QtWidgets import QMenu

from designer.storage.settings import Settings
from designer.ui.menus import add_setting
from tests.ui.driving import from_menu


def test_only_another_choice_is_applied(qapp, home):
    menu = QMenu()
    settings = Settings(home)
    applied = []
    choices = {0: "Usual", 19: "Large"}
    add_setting(menu, settings, "size", choices, lambda: applied.append(settings.get("size", 0)))
    for text in ("Usual", "Large", "Large", "Usual", "Usual"):
        from_menu(menu, text)
        assert [action.text() for action in menu.actions() if action.isChecked()] == [text]
    assert applied == [19, 0]


def test_the_ticked_text_size_does_not_reopen_the_window(window, qtbot):
    sizes = next(menu for menu in window.findChildren(QMenu) if menu.title() == "&Text Size")
    with qtbot.assertNotEmitted(window.reopening_wanted):
        from_menu(sizes, "To suit the screen")
