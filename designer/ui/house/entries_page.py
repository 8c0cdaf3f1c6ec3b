"""A tab that lists maneuvers, weapons, armor, classes, or forms and methods."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QMenu, QPushButton, QTreeWidgetItem, QWidget

from designer.rules import Rulebook
from designer.rules.book.entries import TABLES, Entry, Form, Method
from designer.rules.book.gear import LAUNCHER, SUIT, Armor, Weapon
from designer.rules.book.house_rules import is_house_ruled
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.standard import list_patterns
from designer.rules.names import shorten
from designer.rules.styles.guidance import describe_modifiers
from designer.rules.styles.numbers import UNARMORED
from designer.rules.text.describe import tag_reaction
from designer.rules.words import count_noun, join_words, sentence_case
from designer.ui.house.beyond_the_book_dialog import BeyondTheBookDialog
from designer.ui.house.entry_forms import make_blank_entry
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
                menu = self.existing.addMenu(escape_ampersands(shorten(method.title)))
                for maneuver in maneuvers:
                    name = escape_ampersands(shorten(maneuver.title))
                    menu.addAction(name, partial(self._start_from, _copy_entry(maneuver)))


class _EntryRow(NamedTuple):
    table: str
    entry: Entry
    is_house_ruled: bool
    status: str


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
        copy = button(
            "New, from this one…", lambda: self._start_from(_copy_entry(self._current.entry))
        )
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
        rows = self._gather_rows()
        wanted_id = self._choose_id_to_select(rows)
        if self._tables == ("weapons",):
            rows.sort(key=lambda each: each.entry.name.casefold())
        self._rows = sorted(rows, key=lambda each: not each.is_house_ruled)
        with QSignalBlocker(self.list):
            self.list.clear()
            for each in self._rows:
                about = _describe_entry(self._workspace.book, each.entry)
                cells = [shorten(each.entry.name, 80), about, each.status]
                QTreeWidgetItem(self.list, cells).setFont(0, scaled_font(bold=each.is_house_ruled))
        self.search.set_weapons(each.entry for each in self._rows if isinstance(each.entry, Weapon))
        self._select(wanted_id)

    def _make_new_button(self) -> QPushButton:
        table = self._tables[-1]
        new = button(f"New {TABLES[table]}…", role="primary")
        if table == "maneuvers":
            new.setMenu(PatternMenu(new, self._workspace, self._start_from))
        else:
            new.clicked.connect(lambda: self._start_from(make_blank_entry(table)))
        return new

    def _start_from(self, entry: Entry) -> None:
        self._open_rules.edit_entry(self._tables[-1], entry)

    def _select(self, wanted_id: str) -> None:
        ids = [each.entry.id for each in self._rows]
        at = ids.index(wanted_id) if wanted_id in ids else 0
        self.list.setCurrentIndex(self.list.model().index(at, 0))
        self._refresh_revert_button()

    def _go_to(self, entry_id: str) -> None:
        """Select the entry, so that Enter opens it."""
        self._select(entry_id)
        self.list.setFocus()

    def _gather_rows(self) -> list[_EntryRow]:
        """Return a row for every entry of the page's tables, with the guests."""
        book = self._workspace.book
        rows = []
        for table in self._tables:
            for entry in getattr(book, table).values():
                is_ours = is_house_ruled(book, table, entry.id)
                # Mental training has no numbers to change.
                if is_ours or not isinstance(entry, Method) or entry.principal:
                    status = _CHANGED if is_ours else _AS_PRINTED
                    if (table, entry.id) in book.guests:
                        status = _GUEST
                    elif entry.id not in getattr(self._workspace.printed, table):
                        status = _ADDED
                    rows.append(_EntryRow(table, entry, is_ours, status))
        return rows

    def _choose_id_to_select(self, new_rows: list[_EntryRow]) -> str:
        """Return the id of an entry that has just been added, or else of the current one."""
        if not self._rows:
            return ""
        old_ids = {each.entry.id for each in self._rows}
        for entry_row in new_rows:
            if entry_row.entry.id not in old_ids and entry_row.is_house_ruled:
                return entry_row.entry.id
        return self._current.entry.id

    def _refresh_revert_button(self) -> None:
        status = self._current.status
        self.revert.setText("Remove" if status == _ADDED else "Restore as printed")
        self.revert.setEnabled(status in (_ADDED, _CHANGED))

    def _edit(self) -> None:
        self._open_rules.edit_entry(self._current.table, self._current.entry)

    def _revert(self) -> None:
        table, entry, _, status = self._current
        if table == "methods" and status == _ADDED:
            maneuvers = self._workspace.book.listed.maneuvers.values()
            names = [shorten(each.title) for each in maneuvers if each.method == entry.id]
            if names:
                problem = f"{shorten(entry.title)} still has maneuvers."
                remedy = f"First remove {join_words(names)}, or choose another method for each."
                dialogs.show_error(self, problem, remedy)
                return
        self._open_rules.set_entry(table, entry.id, None)


def _describe_entry(book: Rulebook, entry: Entry) -> str:
    if isinstance(entry, Maneuver):
        method = book.methods.get(entry.method)
        method_name = method.title if method else entry.method
        cost = book.vocabulary.costs.get(entry.cost, entry.cost)
        if entry.trigger:
            cost = tag_reaction(cost)
        return f"{method_name} {entry.rank} · {cost}"
    if isinstance(entry, Weapon):
        return _describe_weapon(entry)
    if isinstance(entry, Armor):
        return _describe_armor(entry)
    if isinstance(entry, Method) and not entry.principal:
        return "Its maneuvers are open to every style"
    if isinstance(entry, Form | Method):
        return describe_modifiers(entry)
    slots = count_noun(entry.slots, "slot")
    gain = "each level" if entry.levels_per_slot == 1 else f"every {entry.levels_per_slot} levels"
    return f"{slots}, and one more {gain} · fights as a {entry.table}"


def _describe_weapon(weapon: Weapon) -> str:
    parts = [weapon.damage_text]
    if weapon.exclusive:
        parts.append("martial arts only")
    if weapon.hands == 2:
        parts.append("two hands")
    if reaches := weapon.feet_by_band.values():
        verb = "shot" if weapon.kind == LAUNCHER else "thrown"
        parts.append(f"{verb} up to {max(reaches)} feet")
    if weapon.other_names:
        parts.append(f"also called {', '.join(weapon.other_names)}")
    return " · ".join(parts)


def _describe_armor(armor: Armor) -> str:
    if armor.kind == SUIT:
        return f"Suit · AC {UNARMORED - armor.bonus}"
    parts = [sentence_case(armor.kind), armor.area]
    if armor.bonus:
        parts.append(f"AC better by {armor.bonus}")
    return " · ".join(part for part in parts if part)


def _copy_entry(entry: Entry) -> Entry:
    """Return a new entry that is like it. It has no id yet."""
    return replace(entry, id="", name=f"{entry.name} (house)")
