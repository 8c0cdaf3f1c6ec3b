"""One search box for any style, character, maneuver or command."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QHeaderView, QMenu, QTreeWidgetItem

from designer.rules import Style, style_numbers
from designer.rules.figures import Figures
from designer.rules.spelling import folded
from designer.rules.training.sheet import rank_of
from designer.rules.words import brief
from designer.ui.widgets.basics import Prose, column, current_of, escaped, fit_screen, table_list
from designer.ui.widgets.fields import TextLine
from designer.ui.widgets.maneuver_rules import rules_html

if TYPE_CHECKING:
    from designer.ui.main_window import MainWindow

_MOST_SHOWN = 40
_STEERING = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class _Hit(NamedTuple):
    name: str
    kind: str
    # Markup for the panel below.
    about: Callable[[], str]
    go: Callable[[], object] | None


class Finder(QDialog):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.setWindowTitle("Find anything")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._window = window
        self._every = [(folded(f"{hit.name} {hit.kind}"), hit) for hit in self._hits()]
        self._shown: list[_Hit] = []
        self.search = TextLine("Find", "A style, a character, a maneuver or a command")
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

    def _hits(self) -> Iterator[_Hit]:
        window, workspace = self._window, self._window.workspace
        book = workspace.book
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
        for maneuver in book.maneuvers.values():
            # Its rules are shown here, so that nobody loses their place in a fight.
            yield _Hit(
                maneuver.name, "Maneuver", partial(rules_html, book, maneuver, Figures()), None
            )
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
            about = partial(lambda c: escaped(rank_of(book, c)), each)
            yield _Hit(
                each.title, "Character", about, partial(window.reveal, window.characters, each.id)
            )

    def _about_style(self, style: Style) -> str:
        book = self._window.workspace.book
        taught = ", ".join(map(book.maneuver_name, style.maneuvers))
        return escaped(f"{style_numbers(book, style).summary}\n{taught}")

    def _refresh(self) -> None:
        wanted = folded(self.search.text()).strip()
        found = self._every
        for word in wanted.split():
            found = [each for each in found if word in each[0]]
        best = sorted(found, key=lambda each: not each[0].startswith(wanted))[:_MOST_SHOWN]
        self.list.clear()
        self._shown = [hit for _, hit in best]
        for hit in self._shown:
            QTreeWidgetItem(self.list, [brief(hit.name, 100), hit.kind])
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
