"""The menu of what a new maneuver can start from."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from designer.rules.book.entries import Entry
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.patterns import list_patterns
from designer.rules.words import shorten
from designer.ui.house.entry_forms import copy_entry, make_blank_entry
from designer.ui.widgets.plain_text import escape_ampersands
from designer.ui.workspace import Workspace


class PatternMenu(QMenu):
    def __init__(
        self, parent: QWidget, workspace: Workspace, start_from: Callable[[Entry], object]
    ) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._start_from = start_from
        for pattern in list_patterns():
            unnamed = replace(pattern, id="", name="")
            self.addAction(f"{pattern.name}…", partial(start_from, unnamed))
        self.addSeparator()
        self.existing = self.addMenu("Like an existing maneuver")
        self.existing.aboutToShow.connect(self._list_existing)
        self.addAction("From nothing…", partial(start_from, make_blank_entry("maneuvers")))

    def _list_existing(self) -> None:
        book = self._workspace.book
        self.existing.clear()
        by_rank = sorted(book.listed.maneuvers.values(), key=lambda maneuver: maneuver.rank)
        for method in book.listed.methods.values():
            if maneuvers := [each for each in by_rank if each.method == method.id]:
                self._add_method(method.title, maneuvers)

    def _add_method(self, title: str, maneuvers: list[Maneuver]) -> None:
        menu = self.existing.addMenu(escape_ampersands(shorten(title)))
        for maneuver in maneuvers:
            name = escape_ampersands(shorten(maneuver.title))
            menu.addAction(name, partial(self._start_from, copy_entry(maneuver)))
