"""One search box for any style, character, maneuver or command."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QMainWindow,
    QMenu,
    QMenuBar,
    QTreeWidgetItem,
    QWidget,
)

from designer.rules import Character, Rulebook, Style, style_numbers
from designer.rules.book.spelling import fold_text
from designer.rules.combat.action import BlowDice
from designer.rules.fighters.sheet import rank_of
from designer.rules.frozen import frozen
from designer.rules.names import shorten
from designer.rules.text.describe import describe_maneuver
from designer.rules.text.table_rules import list_stunning
from designer.ui.combat.screen import PAGES as COMBAT_PAGES
from designer.ui.manual import read_manual_pages, show_manual, title_of_page
from designer.ui.screens import Screens
from designer.ui.widgets.basics import Prose, current_of, escape_markup, table_list
from designer.ui.widgets.fields import LineField
from designer.ui.widgets.layouts import column, fit_screen
from designer.ui.widgets.maneuver_rules import rules_html

_MOST_SHOWN = 40
_LONGEST_NAME = 100
_KEYS_FOR_THE_LIST = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


@frozen
class Hit:
    name: str
    kind: str
    # Markup for the panel below the list, or a function that writes it when it is wanted.
    about: str | Callable[[], str]
    go: Callable[[], object] | None = None
    # Further words that find it.
    words: str = ""

    @cached_property
    def folded_heading(self) -> str:
        return fold_text(f"{self.name} {self.kind}")

    @cached_property
    def folded_text(self) -> str:
        """All that is searched."""
        return f"{self.folded_heading} {fold_text(self.words)}"


def list_commands(menu_bar: QMenuBar, screens: Screens) -> Iterator[Hit]:
    menus = menu_bar.findChildren(QMenu)
    # Not by `QAction.menu`, after which PySide6 6.9 takes the submenu for deleted.
    submenu_actions = [menu.menuAction() for menu in menus]
    for menu in menus:
        # "Large" says little without its submenu's "Text Size".
        within = f"{menu.title()}: " if isinstance(menu.parent(), QMenu) else ""
        for action in menu.actions():
            if action.text() and action.isEnabled() and action not in submenu_actions:
                name = re.sub(r"&(.)", r"\1", within + action.text())
                keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
                kind = f"Command  {keys}".strip()
                yield Hit(name, kind, "Press Enter to run this command.", action.trigger)
    for page in COMBAT_PAGES:
        go = partial(_show_combat_page, screens, page)
        yield Hit(page, "Combat", "Press Enter to go there.", go)


def list_rules(book: Rulebook) -> Iterator[Hit]:
    """They are shown in the finder itself, so that nobody loses their place in a fight."""
    for maneuver in book.listed.maneuvers.values():
        text = describe_maneuver(book, maneuver, BlowDice())
        about = partial(rules_html, book, maneuver, BlowDice())
        yield Hit(maneuver.title, "Maneuver", about, words=f"{text.success} {text.failure}")
    for name, parts in (
        ("Natural 20: stunned or incapacitated", list_stunning(book)),
        ("Making a style", book.vocabulary.creation),
    ):
        lines = [
            f"<b>{escape_markup(heading)}.</b> {escape_markup(sentence)}"
            for heading, sentence in parts.items()
        ]
        yield Hit(name, "Rule", "<br>".join(lines), words=" ".join(parts.values()))


def list_manual_pages(parent: QWidget) -> Iterator[Hit]:
    for name, text in read_manual_pages().items():
        go = partial(show_manual, parent, name)
        yield Hit(title_of_page(text), "Manual", "Press Enter to open this page.", go, words=text)


def list_things(screens: Screens) -> Iterator[Hit]:
    workspace = screens.workspace
    workspace.styles.finish_loading()
    workspace.characters.finish_loading()
    for style in workspace.styles.things.values():
        about = partial(_describe_style, workspace.book, style)
        yield Hit(style.title, "Style", about, partial(screens.reveal, screens.styles, style.id))
    for character in workspace.characters.things.values():
        about = partial(_describe_character, workspace.book, character)
        yield Hit(character.title, "Character", about, partial(_reveal, screens, character))


def _show_combat_page(screens: Screens, page: str) -> None:
    screens.show_screen(screens.combat)
    screens.combat.show_page(page)


def _reveal(screens: Screens, character: Character) -> None:
    screens.reveal(screens.characters, character.id)


def _describe_style(book: Rulebook, style: Style) -> str:
    taught = ", ".join(map(book.maneuver_name, style.maneuvers))
    return escape_markup(f"{style_numbers(book, style).summary}\n{taught}")


def _describe_character(book: Rulebook, character: Character) -> str:
    return escape_markup(rank_of(book, character))


class Finder(QDialog):
    def __init__(self, window: QMainWindow, screens: Screens) -> None:
        dialog_below = QApplication.activeModalWidget()
        parent = dialog_below or window
        super().__init__(parent)
        self.setWindowTitle("Find anything")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        hits = [*list_rules(screens.workspace.book), *list_manual_pages(parent)]
        # Over the wizard or the studio it only looks things up, since the window can't be used.
        if dialog_below is None:
            hits = [*list_commands(window.menuBar(), screens), *hits, *list_things(screens)]
        self._hits = hits
        self._shown: list[Hit] = []
        self.search = LineField("Find", "A style, a character, a maneuver, a rule or a command")
        self.list = table_list("Results", ["Name", "Kind"], wide_column=0)
        self.about = Prose("About it")
        self.list.setHeaderHidden(True)
        self.setLayout(column(self.search, (self.list, 3), (self.about, 2), margin=0.8))
        fit_screen(self, 42, 30)
        self.search.installEventFilter(self)
        self.search.textChanged.connect(self._refresh)
        self.search.returnPressed.connect(self._go)
        self.list.itemActivated.connect(self._go)
        self.list.currentItemChanged.connect(self._show_about)
        self._refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_press = event.type() == QEvent.Type.KeyPress
        if is_press and isinstance(event, QKeyEvent) and event.key() in _KEYS_FOR_THE_LIST:
            QApplication.sendEvent(self.list, event)
            return True
        return False

    def _refresh(self) -> None:
        wanted = fold_text(self.search.text()).strip()
        found = self._hits
        for word in wanted.split():
            found = [hit for hit in found if word in hit.folded_text]
        found = sorted(found, key=lambda hit: _rank_match(hit.folded_heading, wanted))
        self.list.clear()
        self._shown = found[:_MOST_SHOWN]
        for hit in self._shown:
            QTreeWidgetItem(self.list, [shorten(hit.name, _LONGEST_NAME), hit.kind])
        self.list.setCurrentIndex(self.list.model().index(0, 0))
        self._show_about()

    def _show_about(self) -> None:
        hit = current_of(self.list, self._shown)
        about = hit.about if hit else "Nothing matches."
        self.about.show_markup(about() if callable(about) else about)

    def _go(self) -> None:
        hit = current_of(self.list, self._shown)
        if hit and hit.go:
            self.accept()
            hit.go()


def _rank_match(heading: str, wanted: str) -> int:
    if heading.startswith(wanted):
        return 0
    return 1 if wanted in heading else 2
