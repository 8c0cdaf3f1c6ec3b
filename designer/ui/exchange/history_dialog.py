"""The trash and earlier versions, to look through and restore."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QDateTime, QLocale
from PySide6.QtWidgets import QHeaderView, QPlainTextEdit, QTreeWidgetItem, QWidget

from designer.exchange import to_text
from designer.rules import Character, HouseRules, Rulebook, Style
from designer.rules.book.spelling import fold_text
from designer.rules.characters.ledger import lesson_name
from designer.rules.combat.fight.record import Fight
from designer.rules.combat.sheet import rank_of
from designer.rules.words import shorten
from designer.storage import FileError
from designer.storage.documents import read_document
from designer.storage.history import MOST_BYTES, MOST_VERSIONS, Kept, everything_kept
from designer.ui.store import Store
from designer.ui.text_size import em
from designer.ui.widgets.basics import label, table_list
from designer.ui.widgets.fields import DropDown, LineField
from designer.ui.widgets.layouts import column, fit_screen, row
from designer.ui.widgets.small_dialog import SmallDialog
from designer.ui.workspace import Workspace

_MOST_LISTED = 300
_LIMITS = (
    f"Up to {MOST_VERSIONS} versions of each thing are kept. "
    f"When they and the trash pass {MOST_BYTES // 1_000_000} MB, the oldest go."
)


class _Version(NamedTuple):
    """A thing as it once was, and the store that it would go back to."""

    store: Store[Any]
    thing: Any


class HistoryDialog(SmallDialog):
    def __init__(
        self, parent: QWidget, workspace: Workspace, restore: Callable[[Store[Any], Any], object]
    ) -> None:
        super().__init__(parent, "Trash and earlier versions", "Restore")
        self._workspace = workspace
        self._stores = {store.kind.plural: store for store in workspace.stores}
        self._kept_files = [
            kept
            for kept in everything_kept(workspace.library.folder)
            if kept.plural in self._stores
        ]
        self._listed: list[_Version] = []
        self.where = DropDown("Show", {True: "The trash", False: "Earlier versions"})
        self.search = LineField("Search", "Search by name")
        self.list = table_list("What is kept", ["Name", "Kind", "When"])
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.preview = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.preview.setAccessibleName("What it holds")
        left = column(row(self.where, (self.search, 1)), (self.list, 1))
        self.where.setMinimumWidth(em(11))
        self.lay_out((row((left, 3), (self.preview, 2)), 1), label(_LIMITS, "muted", wrap=True))
        fit_screen(self, 66, 36)
        self.where.activated.connect(self._refresh)
        self.search.textChanged.connect(self._refresh)
        self.list.currentItemChanged.connect(self._show_current)
        self.accepted.connect(lambda: restore(self._current.store, self._current.thing))
        self._refresh()

    @property
    def _current(self) -> _Version:
        return self._listed[self.list.currentIndex().row()]

    def _refresh(self) -> None:
        wanted = fold_text(self.search.text()).strip()
        self.list.clear()
        self._listed = []
        for kept in self._kept_files:
            if len(self._listed) >= _MOST_LISTED:
                break
            if kept.is_trash != self.where.chosen:
                continue
            if version := self._read_if_wanted(kept, wanted):
                self._add_row(kept, version)
        self.list.setCurrentIndex(self.list.model().index(0, 0))
        self._show_current()

    def _read_if_wanted(self, kept: Kept, wanted: str) -> _Version | None:
        """Return what the file holds, if that suits the search and differs from the library's."""
        # Once the list is long, only the file's name is searched, which saves reading it.
        if len(self._kept_files) > _MOST_LISTED and wanted not in fold_text(kept.path.name):
            return None
        store = self._stores[kept.plural]
        try:
            thing = read_document(kept.path, store.kind.from_json)
        except FileError:
            return None
        if wanted not in fold_text(f"{thing.title} {kept.path.name}"):
            return None
        if store.things.get(thing.id) == thing:
            return None
        return _Version(store, thing)

    def _add_row(self, kept: Kept, version: _Version) -> None:
        self._listed.append(version)
        noun = version.store.kind.noun.replace("-", " ")
        moment = QDateTime.fromSecsSinceEpoch(int(kept.when))
        when = QLocale().toString(moment, QLocale.FormatType.ShortFormat)
        QTreeWidgetItem(self.list, [shorten(version.thing.title), noun, when])

    def _show_current(self) -> None:
        is_picked = 0 <= self.list.currentIndex().row() < len(self._listed)
        self.ok.setEnabled(is_picked)
        if is_picked:
            self.preview.setPlainText(_describe(self._workspace.book, self._current.thing))
        else:
            self.preview.setPlainText("There is nothing here.")


def _describe(book: Rulebook, thing: Any) -> str:
    """Return a preview of a style, a character, house rules, a fight or a foe."""
    if isinstance(thing, Style):
        return to_text(book, thing)
    lines = [thing.title]
    if isinstance(thing, Character):
        lines.append(f"{rank_of(book, thing)}, {thing.hit_points} hp")
        for lesson in thing.lessons:
            lines.append(f"Level {lesson.level}: {lesson_name(book, thing, lesson)}")
        lines.append(thing.notes)
    elif isinstance(thing, HouseRules):
        lines += [entry.title for _, entry in thing.entries.items()]
    elif isinstance(thing, Fight):
        lines.append(f"Round {thing.round}")
        for participant in thing.participants:
            lines.append(f"{participant.title}: {participant.hit_points} hp")
    else:
        attacks = f"{thing.attacks} × {thing.damage}"
        lines.append(f"AC {thing.armor_class}, {thing.hit_dice} HD, {attacks}")
    return "\n".join(lines)
