"""The house entries that the rules have had, for whatever an undo or a sync tool brings back."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from designer.rules import Rulebook
from designer.rules.book.entries import TABLES, Entries, Entry
from designer.rules.book.house_rules import as_printed
from designer.rules.frozen import frozen
from designer.storage.atomic import make_folder
from designer.storage.errors import FileError
from designer.storage.file_folder import make_format
from designer.storage.formats.documents import read_document, write_document
from designer.storage.formats.style_file import WITH_ENTRIES
from designer.storage.history import MOST_VERSIONS, VERSIONS


@frozen
class _Record:
    # Each holds one version of one entry. The latest are last.
    versions: tuple[Entries, ...] = ()


_FORMAT = make_format("former-entries", _Record, WITH_ENTRIES)


class FormerEntries:
    """Each thing's own file carries its entries too, so failing to keep these is no error."""

    def __init__(self, library: Path) -> None:
        self.path = library / VERSIONS / f"{_FORMAT.noun}.json"
        # By table and id: each way that the entry has been, the latest last.
        self._versions: dict[tuple[str, str], list[Entry]] = {}
        with suppress(FileError):
            for entries in read_document(self.path, _FORMAT.from_json).versions:
                self._add(entries.items())

    def note(self, book: Rulebook) -> None:
        """Remember what the book adds to the printed rules, with its guests."""
        latest = self.list_latest()
        news = [each for each in _list_added_entries(book) if each not in latest]
        if news:
            self._add(news)
            self._save()

    def list_latest(self) -> list[tuple[str, Entry]]:
        return [(table, versions[-1]) for (table, _), versions in self._versions.items()]

    def bring_up_to_date(self, entries: Iterable[tuple[str, Entry]]) -> list[tuple[str, Entry]]:
        """Return the entries, with each that was once ours as it last was."""
        updated = []
        for table, entry in entries:
            versions = self._versions.get((table, entry.id), [])
            updated.append((table, versions[-1] if entry in versions else entry))
        return updated

    def _add(self, entries: Iterable[tuple[str, Entry]]) -> None:
        for table, entry in entries:
            versions = self._versions.setdefault((table, entry.id), [])
            versions.append(entry)
            del versions[:-MOST_VERSIONS]

    def _save(self) -> None:
        every_version = []
        for (table, _), versions in self._versions.items():
            every_version += [Entries.of([(table, entry)]) for entry in versions]
        with suppress(FileError):
            make_folder(self.path.parent)
            write_document(self.path, _FORMAT.to_json(_Record(tuple(every_version))))


def _list_added_entries(book: Rulebook) -> list[tuple[str, Entry]]:
    added = []
    for table in TABLES:
        printed = getattr(as_printed(book), table)
        for entry in getattr(book, table).values():
            if entry.id not in printed:
                added.append((table, entry))
    return added
