"""One search box for any style, character, maneuver or command."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QHeaderView, QMenu, QTreeWidgetItem

from designer.rules import Style, style_numbers
from designer.rules.book.spelling import fold_text
from designer.rules.combat.figures import BlowDice
from designer.rules.combat.sheet import rank_of
from designer.rules.text.describe import describe
from designer.rules.words import shorten
from designer.ui.combat.screen import PAGES as COMBAT_PAGES
from designer.ui.manual import manual_pages, show_manual
from designer.ui.widgets.basics import Prose, current_of, table_list
from designer.ui.widgets.fields import LineField
from designer.ui.widgets.layouts import column, fit_screen
from designer.ui.widgets.maneuver_rules import rules_html
from designer.ui.widgets.plain_text import escape_markup

if TYPE_CHECKING:
    from designer.ui.main_window import MainWindow

_MOST_SHOWN = 40
_STEERING = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class _Hit(NamedTuple):
    name: str
    kind: str
    # Markup for the panel below.
    about: Callable[[], str]
    go: Callable[[], object] | None = None
    # Further words that find it.
    words: str = ""


class Finder(QDialog):
    def __init__(self, window: "MainWindow") -> None:
        # Over the wizard or the studio it only looks things up, since the window can't be used.
        over = QApplication.activeModalWidget()
        super().__init__(over or window)
        self.setWindowTitle("Find anything")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._window = window
        hits = self._rules() if over else chain(self._commands(), self._rules(), self._things())
        self._every = [(fold_text(f"{h.name} {h.kind}"), fold_text(h.words), h) for h in hits]
        self._shown: list[_Hit] = []
        self.search = LineField("Find", "A style, a character, a maneuver, a rule or a command")
        self.list, self.about = table_list("Results", ["Name", "Kind"]), Prose("About it")
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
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
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.key() in _STEERING
        ):
            QApplication.sendEvent(self.list, event)
            return True
        return False

    def _commands(self) -> Iterator[_Hit]:
        window = self._window
        for menu in window.menuBar().findChildren(QMenu):
            for action in (
                a for a in menu.actions() if a.text() and a.isEnabled() and not a.menu()
            ):
                keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
                # "Large" says little without its submenu's "Text Size".
                within = f"{menu.title()}: " * isinstance(menu.parent(), QMenu)
                name = re.sub(r"&(.)", r"\1", within + action.text())
                yield _Hit(
                    name, f"Command  {keys}".strip(), partial(str, "Enter does it."), action.trigger
                )
        for name in COMBAT_PAGES:
            yield _Hit(
                name, "Combat", partial(str, "Enter goes there."), partial(self._combat, name)
            )

    def _rules(self) -> Iterator[_Hit]:
        """They are shown here, so that nobody loses their place in a fight."""
        book = self._window.workspace.book
        for maneuver in book.maneuvers.values():
            text = describe(book, maneuver, BlowDice())
            about = partial(rules_html, book, maneuver, BlowDice())
            yield _Hit(maneuver.name, "Maneuver", about, words=f"{text.success} {text.failure}")
        for name, parts in (
            ("Natural 20: stunned or incapacitated", book.vocabulary.stunning),
            ("Making a style", book.vocabulary.creation),
        ):
            markup = "<br>".join(
                f"<b>{escape_markup(k)}.</b> {escape_markup(v)}" for k, v in parts.items()
            )
            yield _Hit(name, "Rule", partial(str, markup), words=" ".join(parts.values()))
        for page, prose in manual_pages().items():
            opening = partial(show_manual, self.parentWidget() or self._window, page)
            title = prose.partition("\n")[0].lstrip("# ")
            yield _Hit(title, "Manual", partial(str, "Enter opens this page."), opening, prose)

    def _combat(self, page: str) -> None:
        self._window.show_screen(self._window.combat)
        self._window.combat.show_page(page)

    def _things(self) -> Iterator[_Hit]:
        window, workspace = self._window, self._window.workspace
        book = workspace.book
        for store in (workspace.styles, workspace.characters):
            store.finish_loading()
        for style in workspace.styles.things.values():
            yield _Hit(
                style.title,
                "Style",
                partial(self._about_style, style),
                partial(window.reveal, window.styles, style.id),
            )
        for each in workspace.characters.things.values():
            about = partial(lambda c: escape_markup(rank_of(book, c)), each)
            yield _Hit(each.title, "Character", about, partial(self._character, each.id))

    def _character(self, character_id: str) -> None:
        self._window.reveal(self._window.characters, character_id)

    def _about_style(self, style: Style) -> str:
        book = self._window.workspace.book
        taught = ", ".join(map(book.maneuver_name, style.maneuvers))
        return escape_markup(f"{style_numbers(book, style).summary}\n{taught}")

    def _refresh(self) -> None:
        wanted = fold_text(self.search.text()).strip()
        found = self._every
        for word in wanted.split():
            found = [each for each in found if word in each[0] or word in each[1]]
        best = sorted(found, key=lambda e: (not e[0].startswith(wanted), wanted not in e[0]))
        self.list.clear()
        self._shown = [hit for *_, hit in best[:_MOST_SHOWN]]
        for hit in self._shown:
            QTreeWidgetItem(self.list, [shorten(hit.name, 100), hit.kind])
        self.list.setCurrentIndex(self.list.model().index(0, 0))
        self._show_about()

    @property
    def _current(self) -> _Hit | None:
        return current_of(self.list, self._shown)

    def _show_about(self) -> None:
        self.about.show_markup(self._current.about() if self._current else "Nothing matches.")

    def _go(self) -> None:
        if (hit := self._current) and hit.go:
            self.accept()
            hit.go()
