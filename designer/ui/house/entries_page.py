"""A tab that lists maneuvers, weapons, armor, classes, or forms and methods."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QMenu, QPushButton, QTreeWidgetItem, QWidget

from designer.rules.book.entries import TABLES, Entry, Method
from designer.rules.book.gear import Weapon
from designer.rules.book.house_rules import is_house_ruled
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.standard import list_patterns
from designer.rules.words import join_words, shorten
from designer.ui.house.beyond_the_book_dialog import BeyondTheBookDialog
from designer.ui.house.entry_forms import copy_entry, describe_entry, make_blank_entry
from designer.ui.house.open_house_rules import OpenHouseRules
from designer.ui.text_size import em, scaled_font
from designer.ui.widgets import dialogs
from designer.ui.widgets.basics import button, escape_ampersands, table_list
from designer.ui.widgets.layouts import column, row
from designer.ui.widgets.search_line import WeaponSearch
from designer.ui.workspace import Workspace

_AS_PRINTED = "As printed"
_ADDED = "Added"
_CHANGED = "Changed"
_GUEST = "Kept for those who already use it"
_NAME_COLUMN = 0
_ABOUT_COLUMN = 1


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


class _EntryRow(NamedTuple):
    table: str
    entry: Entry


class EntriesPage(QWidget):
    def __init__(self, workspace: Workspace, open_rules: OpenHouseRules, *tables: str) -> None:
        """A new entry goes in the last of the tables."""
        super().__init__()
        self._workspace = workspace
        self._open_rules = open_rules
        self._tables = tables
        self._rows: list[_EntryRow] = []
        self.list = table_list(tables[0].title(), ["Name", "What it is", "Status"], wide_column=1)
        self.revert = button("Restore as printed", self._revert)
        copy = button("New, from this one…", self._edit_copy)
        self.new = self._make_new_button()
        self.search = WeaponSearch()
        self.search.setMinimumWidth(em(15))
        change = button("Change…", self._edit)
        beyond = button("Beyond the book…", lambda: BeyondTheBookDialog(self, workspace).open())
        tools = row(change, copy, self.revert, None, self.search, beyond, self.new, gap=0.35)
        self.setLayout(column(tools, (self.list, 1)))
        beyond.setVisible(tables == ("maneuvers",))
        copy.setVisible(len(tables) == 1)
        self.search.setVisible(tables == ("weapons",))
        self.search.chosen.connect(self._go_to)
        self.list.itemActivated.connect(self._edit)
        self.list.currentItemChanged.connect(self._refresh_revert_button)

    @property
    def _current(self) -> _EntryRow:
        return self._rows[max(0, self.list.currentIndex().row())]

    def refresh(self) -> None:
        """List the entries, with the house-ruled ones first."""
        every_row = self._gather_rows()
        wanted_id = self._choose_id_to_select(every_row)
        listed = [each for each in every_row if self._is_listed(each)]
        self.list.blockSignals(True)
        self.list.clear()
        if self._tables == ("weapons",):
            listed.sort(key=lambda each: each.entry.name.casefold())
        self._rows = sorted(listed, key=lambda each: not self._is_house_ruled(each))
        for entry_row in self._rows:
            self._add_item(entry_row)
        self.list.blockSignals(False)
        self.search.set_weapons(entry for _, entry in self._rows if isinstance(entry, Weapon))
        self._select(wanted_id)

    def _make_new_button(self) -> QPushButton:
        table = self._tables[-1]
        if table != "maneuvers":
            return button(f"New {TABLES[table]}…", self._edit_new, "primary")
        new = button("New maneuver…", role="primary")
        patterns = PatternMenu(new, self._workspace, partial(self._open_rules.edit_entry, table))
        new.setMenu(patterns)
        return new

    def _select(self, wanted_id: str) -> None:
        ids = [each.entry.id for each in self._rows]
        at = ids.index(wanted_id) if wanted_id in ids else 0
        self.list.setCurrentIndex(self.list.model().index(at, _NAME_COLUMN))
        self._refresh_revert_button()

    def _go_to(self, entry_id: str) -> None:
        """Select the entry, so that Enter opens it."""
        self._select(entry_id)
        self.list.setFocus()

    def _gather_rows(self) -> list[_EntryRow]:
        """Return a row for every entry of the page's tables, with the guests."""
        rows = []
        for table in self._tables:
            entries = getattr(self._workspace.book, table)
            rows += [_EntryRow(table, entry) for entry in entries.values()]
        return rows

    def _choose_id_to_select(self, new_rows: list[_EntryRow]) -> str:
        """Return the id of an entry that has just been added, or else of the current one."""
        if not self._rows:
            return ""
        old_ids = {each.entry.id for each in self._rows}
        for entry_row in new_rows:
            if entry_row.entry.id not in old_ids and self._is_house_ruled(entry_row):
                return entry_row.entry.id
        return self._current.entry.id

    def _add_item(self, entry_row: _EntryRow) -> None:
        name = shorten(entry_row.entry.name, 80)
        about = describe_entry(self._workspace.book, entry_row.entry)
        item = QTreeWidgetItem(self.list, [name, about, self._status_of(entry_row)])
        item.setFont(_NAME_COLUMN, scaled_font(bold=self._is_house_ruled(entry_row)))

    def _is_house_ruled(self, entry_row: _EntryRow) -> bool:
        return is_house_ruled(self._workspace.book, entry_row.table, entry_row.entry.id)

    def _is_listed(self, entry_row: _EntryRow) -> bool:
        """Mental training has no numbers to change."""
        entry = entry_row.entry
        if isinstance(entry, Method) and not entry.principal:
            return self._is_house_ruled(entry_row)
        return True

    def _status_of(self, entry_row: _EntryRow) -> str:
        table, entry = entry_row
        if (table, entry.id) in self._workspace.book.guests:
            return _GUEST
        if entry.id not in getattr(self._workspace.printed, table):
            return _ADDED
        return _CHANGED if self._is_house_ruled(entry_row) else _AS_PRINTED

    def _refresh_revert_button(self) -> None:
        status = self._status_of(self._current)
        self.revert.setText("Remove" if status == _ADDED else "Restore as printed")
        self.revert.setEnabled(status in (_ADDED, _CHANGED))

    def _edit(self) -> None:
        table, entry = self._current
        self._open_rules.edit_entry(table, entry)

    def _edit_new(self) -> None:
        table = self._tables[-1]
        self._open_rules.edit_entry(table, make_blank_entry(table))

    def _edit_copy(self) -> None:
        table, entry = self._current
        self._open_rules.edit_entry(table, copy_entry(entry))

    def _revert(self) -> None:
        table, entry = self._current
        if table == "methods" and self._status_of(self._current) == _ADDED:
            maneuvers = self._workspace.book.listed.maneuvers.values()
            names = [shorten(each.title) for each in maneuvers if each.method == entry.id]
            if names:
                problem = f"{shorten(entry.title)} still has maneuvers."
                remedy = f"First remove {join_words(names)}, or choose another method for each."
                dialogs.show_error(self, problem, remedy)
                return
        self._open_rules.set_entry(table, entry.id, None)
