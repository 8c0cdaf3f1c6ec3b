"""The trash and earlier versions, to look through and restore."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QDateTime, QLocale
from PySide6.QtWidgets import QHeaderView, QPlainTextEdit, QTreeWidgetItem, QWidget

from designer.exchange import to_text
from designer.rules import Character, HouseRules, Style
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
    f"Up to {MOST_VERSIONS} versions of each thing are kept, "
    f"and {MOST_BYTES // 1_000_000} MB with the trash."
)


class HistoryDialog(SmallDialog):
    def __init__(
        self, parent: QWidget, workspace: Workspace, restore: Callable[[Store[Any], Any], object]
    ) -> None:
        super().__init__(parent, "Trash and earlier versions", "Restore")
        self._workspace, self._stores = (
            workspace,
            {s.shelf.kind.plural: s for s in workspace.stores},
        )
        self._every = [
            kept for kept in everything_kept(workspace.library) if kept.plural in self._stores
        ]
        self._shown: list[tuple[Kept, Any]] = []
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
        self.accepted.connect(lambda: restore(*self._current))
        self._refresh()

    @property
    def _current(self) -> tuple[Store[Any], Any]:
        kept, thing = self._shown[self.list.currentIndex().row()]
        return self._stores[kept.plural], thing

    def _refresh(self) -> None:
        wanted = fold_text(self.search.text()).strip()
        self.list.clear()
        self._shown = []
        for kept in (each for each in self._every if each.is_trash == self.where.chosen):
            # Once the list is long, only the file's name is searched, which saves reading it.
            if len(self._shown) >= _MOST_LISTED:
                break
            if len(self._every) > _MOST_LISTED and wanted not in fold_text(kept.path.name):
                continue
            store = self._stores[kept.plural]
            try:
                thing = read_document(kept.path, store.shelf.kind.from_json)
            except FileError:
                continue
            if (
                wanted in fold_text(f"{thing.title} {kept.path.name}")
                and store.things.get(thing.id) != thing
            ):
                self._shown.append((kept, thing))
                when = QLocale().toString(
                    QDateTime.fromSecsSinceEpoch(int(kept.when)), QLocale.FormatType.ShortFormat
                )
                QTreeWidgetItem(
                    self.list, [shorten(thing.title), store.shelf.kind.noun.replace("-", " "), when]
                )
        self.list.setCurrentIndex(self.list.model().index(0, 0))
        self._show_current()

    def _show_current(self) -> None:
        is_picked = 0 <= self.list.currentIndex().row() < len(self._shown)
        self.ok.setEnabled(is_picked)
        self.preview.setPlainText(
            self._about(self._current[1]) if is_picked else "There is nothing here."
        )

    def _about(self, thing: Any) -> str:
        book = self._workspace.book
        if isinstance(thing, Style):
            return to_text(book, thing)
        if isinstance(thing, Character):
            lines = [
                f"{rank_of(book, thing)}, {thing.hit_points} hp",
                *(f"Level {e.level}: {lesson_name(book, thing, e)}" for e in thing.lessons),
                thing.notes,
            ]
        elif isinstance(thing, HouseRules):
            lines = [entry.name for _, entry in thing.entries.items()]
        elif isinstance(thing, Fight):
            lines = [
                f"Round {thing.round}",
                *(f"{e.name}: {e.hit_points} hp" for e in thing.participants),
            ]
        else:
            lines = [
                f"AC {thing.armor_class}, {thing.hit_dice} HD, {thing.attacks} × {thing.damage}"
            ]
        return "\n".join([thing.title, *lines])
