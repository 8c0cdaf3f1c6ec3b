"""The trash and earlier versions, to look through and restore."""

from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QDateTime, QLocale
from PySide6.QtWidgets import QPlainTextEdit, QTreeWidgetItem, QWidget

from designer.exchange import to_text
from designer.rules import Character, HouseRules, Style
from designer.rules.book.spelling import fold_text
from designer.rules.characters.ledger import lesson_name
from designer.rules.fighters.sheet import rank_of
from designer.rules.fights.record import Fight
from designer.rules.names import shorten
from designer.rules.styles.secret_labels import tell_notes
from designer.rules.words import count_noun
from designer.storage import FileError
from designer.storage.atomic import discard
from designer.storage.campaign_details import Details
from designer.storage.formats.documents import read_document
from designer.storage.history import MOST_BYTES, MOST_VERSIONS, Kept, everything_kept
from designer.ui.jobs import JobRunner
from designer.ui.store import Store
from designer.ui.text_size import em
from designer.ui.widgets import dialogs
from designer.ui.widgets.basics import button, current_of, label, table_list
from designer.ui.widgets.fields import DropDown, LineField
from designer.ui.widgets.layouts import column, fit_screen, row
from designer.ui.widgets.small_dialog import SmallDialog
from designer.ui.workspace import Workspace

_MOST_LISTED = 300
# The files of a small library are all read before the dialog shows.
_FILES_IN_A_STEP = 20
_LIMITS = (
    f"Up to {MOST_VERSIONS} versions of each thing are kept, and the oldest go when they pass "
    f"{MOST_BYTES // 1_000_000} MB. What you delete stays in the trash until you empty it."
)


class _Entry(NamedTuple):
    """A kept file that is worth restoring. Its thing is not held, since there may be thousands."""

    kept: Kept
    title: str
    # What a search looks through.
    words: str


class HistoryDialog(SmallDialog):
    def __init__(
        self, parent: QWidget, workspace: Workspace, restore: Callable[[Store[Any], Any], object]
    ) -> None:
        super().__init__(parent, "Trash and earlier versions", "Restore")
        self._workspace = workspace
        self._restore = restore
        self._stores = {store.kind.plural: store for store in workspace.all_stores}
        self._trash: list[Kept] = []
        self._versions: list[Kept] = []
        # For each file that has been read. None if it is damaged, or the same as the library's.
        self._entries: dict[Path, _Entry | None] = {}
        self._listed: list[Kept] = []
        self._current_thing: Any = None
        self.reading: JobRunner[None] = JobRunner(self)
        self.where = DropDown("Show", {True: "The trash", False: "Earlier versions"})
        self.search = LineField("Search", "Search by name")
        self.list = table_list("What is kept", ["Name", "Kind", "When"], wide_column=0)
        self.status = label(role="muted", wrap=True)
        self.empty = button("Empty the trash…", self._empty_trash)
        self.preview = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.preview.setAccessibleName("What it holds")
        top = row(self.where, (self.search, 1))
        left = column(top, (self.list, 1), row((self.status, 1), self.empty))
        self.where.setMinimumWidth(em(11))
        self.lay_out((row((left, 3), (self.preview, 2)), 1), label(_LIMITS, "muted", wrap=True))
        fit_screen(self, 66, 36)
        self.where.activated.connect(self._refresh)
        self.search.textChanged.connect(self._refresh)
        self.list.currentItemChanged.connect(self._show_current)
        self.finished.connect(self.reading.cancel)
        self.accepted.connect(self._restore_current)
        self._list_files()

    def _list_files(self) -> None:
        everything = everything_kept(self._workspace.library.folder)
        known = [kept for kept in everything if kept.plural in self._stores]
        self._trash = [kept for kept in known if kept.is_trash]
        self._versions = [kept for kept in known if not kept.is_trash]
        self.empty.setEnabled(bool(self._trash))
        self._refresh()

    def _refresh(self) -> None:
        self._listed = []
        self.list.clear()
        self._show_current()
        self.empty.setVisible(self.where.chosen)
        self.reading.start(self._fill_list(), lambda _: None)

    def _fill_list(self) -> Generator[None, None, None]:
        """A name is found only by reading its file, so the list fills between events."""
        wanted = fold_text(self.search.text()).strip()
        files = self._trash if self.where.chosen else self._versions
        self.status.setText(f"Looking through {count_noun(len(files), 'file')}…")
        for number, kept in enumerate(files, start=1):
            if kept.path not in self._entries:
                self._entries[kept.path] = self._read_entry(kept)
            entry = self._entries[kept.path]
            if entry and wanted in entry.words:
                if len(self._listed) == _MOST_LISTED:
                    self.status.setText(f"These are the newest {_MOST_LISTED}. Search for others.")
                    return
                self._add_row(entry)
            if number % _FILES_IN_A_STEP == 0:
                yield
        self.status.clear()
        if not self._listed:
            self.preview.setPlainText("Nothing matches." if wanted else "There is nothing here.")

    def _read_entry(self, kept: Kept) -> _Entry | None:
        try:
            thing = self._read_thing(kept)
        except FileError:
            return None
        if self._stores[kept.plural].things.get(thing.id) == thing:
            return None
        return _Entry(kept, thing.title, fold_text(f"{thing.title} {kept.original_stem}"))

    def _read_thing(self, kept: Kept) -> Any:
        return read_document(kept.path, self._stores[kept.plural].kind.from_json)

    def _add_row(self, entry: _Entry) -> None:
        self._listed.append(entry.kept)
        noun = self._stores[entry.kept.plural].kind.noun.replace("-", " ")
        moment = QDateTime.fromSecsSinceEpoch(int(entry.kept.when))
        when = QLocale().toString(moment, QLocale.FormatType.ShortFormat)
        item = QTreeWidgetItem(self.list, [shorten(entry.title), noun, when])
        if len(self._listed) == 1:
            self.list.setCurrentItem(item)

    def _show_current(self) -> None:
        self._current_thing = None
        self.preview.clear()
        if kept := current_of(self.list, self._listed):
            try:
                self._current_thing = self._read_thing(kept)
            except FileError as error:
                self.preview.setPlainText(str(error))
            else:
                self.preview.setPlainText(_describe(self._workspace, self._current_thing))
        self.ok.setEnabled(self._current_thing is not None)

    def _restore_current(self) -> None:
        if kept := current_of(self.list, self._listed):
            self._restore(self._stores[kept.plural], self._current_thing)

    def _empty_trash(self) -> None:
        question = f"Empty the trash, and delete {count_noun(len(self._trash), 'thing')} for good?"
        detail = (
            "This takes all of this campaign's trash, whatever you have searched for, and can't "
            "be undone. Earlier versions and deleted campaigns stay."
        )
        if not dialogs.ask(self, question, detail, "Empty the trash"):
            return
        for kept in self._trash:
            discard(kept.path)
        self._list_files()
        if self._trash:
            what = f"{count_noun(len(self._trash), 'thing')} could not be deleted."
            folder = self._trash[0].path.parent
            dialogs.show_error(self, what, f"{folder} may be read-only, or in use.")


def _describe(workspace: Workspace, thing: Any) -> str:
    """Return a preview of whatever a campaign keeps in a file."""
    book = workspace.book
    if isinstance(thing, Style):
        return to_text(book, thing)
    lines = [thing.title]
    if isinstance(thing, Character):
        lines.append(f"{rank_of(book, thing)}, {thing.hit_points} hp")
        for lesson in thing.lessons:
            lines.append(f"Level {lesson.level}: {lesson_name(book, thing, lesson)}")
        lines.append(tell_notes(thing.notes, thing.secret_notes))
    elif isinstance(thing, HouseRules):
        lines += [entry.title for _, entry in thing.entries.items()]
    elif isinstance(thing, Details):
        house = workspace.houses.things.get(thing.house_rules_in_use)
        lines += [thing.name, f"In force: {house.title if house else 'the rules as printed'}"]
    elif isinstance(thing, Fight):
        lines.append(f"Round {thing.round}")
        for participant in thing.participants:
            lines.append(f"{participant.title}: {participant.hit_points} hp")
    else:
        attacks = f"{thing.attacks} × {thing.damage}"
        lines.append(f"AC {thing.armor_class}, {thing.hit_dice} HD, {attacks}")
    return "\n".join(lines)
