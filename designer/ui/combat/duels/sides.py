"""The two sides as the user has set them up. Every change is a step of undo."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, cast

from PySide6.QtCore import QObject, Signal

from designer.rules import Character, Duel, Duelist
from designer.rules.advice.duels.duel import Place
from designer.rules.advice.duels.entries import SideEntry, Student, make_duelist
from designer.storage.file_folder import T
from designer.ui.store import Store
from designer.ui.workspace import Workspace

Entries = tuple[tuple[SideEntry, ...], ...]


class Circumstances(NamedTuple):
    """The fields of a `Duel` that come after its rules."""

    targets: tuple[str, ...] = Duel.targets
    surprised: int | None = None
    saves_daily_powers: bool = False


class Sides(QObject):
    changed = Signal()
    # With the place of an entry that has just been added or changed.
    pointed_at = Signal(object)

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.entries: Entries = ((), ())
        self.circumstances = Circumstances()
        self._last_seen: dict[tuple[str, str], object] = {}

    def at(self, place: Place) -> SideEntry:
        side, index = place
        return self.entries[side][index]

    def places(self) -> list[Place]:
        places = []
        for side, entries in enumerate(self.entries):
            places += [(side, index) for index in range(len(entries))]
        return places

    def make_duelists(self) -> tuple[tuple[Duelist, ...], ...]:
        return tuple(tuple(map(self._make_duelist, side)) for side in self.entries)

    def add(self, side: int, newcomers: Sequence[SideEntry]) -> None:
        first_place = (side, len(self.entries[side]))
        self._change_side("Add to a side", side, [*self.entries[side], *newcomers])
        self.pointed_at.emit(first_place)

    def change(self, text: str, place: Place, entry: SideEntry) -> None:
        side, index = place
        entries = list(self.entries[side])
        entries[index] = entry
        self._change_side(text, side, entries)

    def remove(self, place: Place) -> None:
        side, index = place
        entries = list(self.entries[side])
        del entries[index]
        self._change_side("Remove from a side", side, entries)

    def clear(self) -> None:
        self._change_all("Clear both sides", ((), ()))

    def change_circumstances(self, circumstances: Circumstances) -> None:
        with self.workspace.history.step("Change how the sides fight", "in Who wins"):
            self._set_circumstances(circumstances)

    def _set_circumstances(self, circumstances: Circumstances) -> None:
        self.workspace.history.note(partial(self._set_circumstances, self.circumstances))
        self.circumstances = circumstances
        self.changed.emit()

    def _change_side(self, text: str, side: int, entries: list[SideEntry]) -> None:
        sides = list(self.entries)
        sides[side] = tuple(entries)
        self._change_all(text, tuple(sides))

    def _change_all(self, text: str, entries: Entries) -> None:
        if entries != self.entries:
            with self.workspace.history.step(text, "in Who wins"):
                self._set_entries(entries)

    def _set_entries(self, entries: Entries) -> None:
        self.workspace.history.note(partial(self._set_entries, self.entries), "sides")
        self.entries = entries
        self.changed.emit()

    def _make_duelist(self, entry: SideEntry) -> Duelist:
        workspace = self.workspace
        who = entry.who
        if isinstance(who, Character):
            who = self._find_latest(workspace.characters, who)
        elif isinstance(who, Student):
            who = replace(who, style=self._find_latest(workspace.styles, who.style))
        else:
            who = self._find_latest(workspace.foes, who)
        return make_duelist(workspace.book, replace(entry, who=who), workspace.rule_set)

    def _find_latest(self, store: Store[T], thing: T) -> T:
        """Return it as the library has it now or, if it has been deleted, as it last had it."""
        key = (store.kind.noun, thing.id)
        if thing.id in store.things:
            self._last_seen[key] = store.things[thing.id]
        return cast(T, self._last_seen.get(key, thing))
