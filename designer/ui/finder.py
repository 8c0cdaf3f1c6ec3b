"""One search box for any style, character, maneuver or command."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QHeaderView, QMainWindow, QTreeWidgetItem

from designer.rules.book.spelling import fold_text
from designer.rules.words import shorten
from designer.ui.screens import Screens
from designer.ui.search_hits import Hit, list_commands, list_manual_pages, list_rules, list_things
from designer.ui.widgets.basics import Prose, current_of, table_list
from designer.ui.widgets.fields import LineField
from designer.ui.widgets.layouts import column, fit_screen

_MOST_SHOWN = 40
_LONGEST_NAME = 100
_KEYS_FOR_THE_LIST = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class _Findable(NamedTuple):
    """A hit, with its texts as they are searched."""

    heading: str
    words: str
    hit: Hit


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
        self._findables = [_make_findable(hit) for hit in hits]
        self._shown: list[Hit] = []
        self.search = LineField("Find", "A style, a character, a maneuver, a rule or a command")
        self.list = table_list("Results", ["Name", "Kind"])
        self.about = Prose("About it")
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
        is_press = event.type() == QEvent.Type.KeyPress
        if is_press and isinstance(event, QKeyEvent) and event.key() in _KEYS_FOR_THE_LIST:
            QApplication.sendEvent(self.list, event)
            return True
        return False

    def _refresh(self) -> None:
        wanted = fold_text(self.search.text()).strip()
        found = self._findables
        for word in wanted.split():
            found = [each for each in found if word in each.heading or word in each.words]
        found = sorted(found, key=lambda each: _rank_match(each.heading, wanted))
        self.list.clear()
        self._shown = [each.hit for each in found[:_MOST_SHOWN]]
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


def _make_findable(hit: Hit) -> _Findable:
    return _Findable(fold_text(f"{hit.name} {hit.kind}"), fold_text(hit.words), hit)


def _rank_match(heading: str, wanted: str) -> int:
    if heading.startswith(wanted):
        return 0
    return 1 if wanted in heading else 2
