"""The window before anything is in it: menus, rail and colours. It imports no rulebook."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QActionGroup, QPaintEvent, QStatusTipEvent
from PySide6.QtWidgets import QApplication, QFrame, QMainWindow, QMenu, QSizePolicy, QToolButton

from designer.storage.settings import Settings
from designer.ui import text_size, theme
from designer.ui.keys import numbered_key
from designer.ui.menus import add_setting, build_menus
from designer.ui.text_size import em, scaled_font
from designer.ui.widgets.emblem import emblem_icon
from designer.ui.widgets.layouts import column, fit_screen, put_in_frame, row

# Each screen's title and emblem, by its name.
_SCREENS = {
    "styles": ("Styles", "cards"),
    "characters": ("Characters", "character"),
    "combat": ("Combat", "combat"),
    "house": ("House rules", "house"),
}
_TOOLS = {"find-anything": ("Find", "find"), "manual": ("Manual", "book")}
_ANNOUNCEMENT_MS = 12_000


def make_rail(top: Sequence[QAction], bottom: Sequence[QAction]) -> QFrame:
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


class WindowFrame(QMainWindow):
    # It has been painted once.
    appeared = Signal()
    # Lengths are fixed as widgets are made, so another size of text needs another window.
    reopening_wanted = Signal()

    def __init__(
        self, settings: Settings, run: Callable[[str], None], go_to: Callable[[str], None]
    ) -> None:
        """`run` gets the name of a command, and `go_to` that of a screen."""
        super().__init__()
        self.settings = settings
        self._has_appeared = False
        text_size.set_text_size(settings.get("text-size", 0))
        # Before any widget is made: one that is restyled goes back to the system's font.
        self._apply_theme()
        self.setWindowTitle("Style Designer")
        self.actions_by_name, menus = build_menus(self, run)
        self.campaign_menu = menus["Campaign"]
        self._screen_actions = QActionGroup(self)
        self._fill_view_menu(menus["View"], go_to)
        tools = [
            _dress_for_rail(self.actions_by_name[name], *look) for name, look in _TOOLS.items()
        ]
        self.body = column(gap=0)
        side = make_rail(self._screen_actions.actions(), tools)
        self.setCentralWidget(put_in_frame(row(side, (put_in_frame(self.body), 1), gap=0)))
        self.screen_action(_SCREENS["styles"][0]).setChecked(True)
        self.statusBar().setSizeGripEnabled(False)
        fit_screen(self, *text_size.LEAST_WINDOW)
        self.restoreGeometry(QByteArray.fromHex(settings.get("window", "").encode()))
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)

    def screen_action(self, title: str) -> QAction:
        return next(each for each in self._screen_actions.actions() if each.text() == title)

    def announce(self, text: str) -> None:
        self.statusBar().showMessage(text, _ANNOUNCEMENT_MS)

    def remember_size(self) -> None:
        self.settings.set("window", bytes(self.saveGeometry().data()).hex())

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._has_appeared:
            self._has_appeared = True
            QTimer.singleShot(0, self, self.appeared.emit)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QStatusTipEvent):
            if event.tip():
                self.announce(event.tip())
            return True
        return super().event(event)

    def _fill_view_menu(self, menu: QMenu, go_to: Callable[[str], None]) -> None:
        for number, (name, (title, emblem)) in enumerate(_SCREENS.items(), 1):
            action = menu.addAction(title, partial(go_to, name))
            action.setShortcut(numbered_key(number))
            action.setCheckable(True)
            self._screen_actions.addAction(_dress_for_rail(action, title, emblem))
        menu.insertActions(self.actions_by_name["next-tab"], self._screen_actions.actions())
        menu.insertSeparator(self.actions_by_name["next-tab"])
        menu.addSeparator()
        colours = menu.addMenu("&Colours")
        add_setting(colours, self.settings, "theme", theme.CHOICES, self._apply_theme)
        sizes = menu.addMenu("&Text Size")
        add_setting(
            sizes, self.settings, "text-size", text_size.CHOICES, self.reopening_wanted.emit
        )

    def _apply_theme(self) -> None:
        theme.apply_theme(self.settings.get("theme", "system"))


def _dress_for_rail(action: QAction, text: str, emblem: str) -> QAction:
    action.setIcon(emblem_icon(emblem, theme.LIGHT.on_rail))
    action.setIconText(text)
    action.setIconVisibleInMenu(False)
    return action
