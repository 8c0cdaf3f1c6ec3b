"""The maneuvers as a table of rank by method, with what each click would lead to."""

from dataclasses import dataclass

from PySide6.QtCore import QAbstractTableModel, Qt, Signal

from designer.rules import Rulebook, look_ahead
from designer.rules.book.maneuver import Maneuver
from designer.rules.styles.fixes import describe_change
from designer.rules.styles.ladder import build_ladder
from designer.rules.styles.repairs import can_hold
from designer.ui.widgets.store_model import ROOT, Index
from designer.ui.wizard.draft import Draft


@dataclass(frozen=True)
class Cell:
    maneuver: Maneuver
    is_taken: bool
    is_dead_end: bool
    # Taking it fills a gap, or dropping it ends a dead end.
    would_mend: bool

    @property
    def status(self) -> str:
        if self.is_taken:
            return "taken"
        if self.is_dead_end:
            return "dead end"
        return "not taken"


def _list_maneuvers(book: Rulebook, method_id: str, rank: int) -> list[Maneuver]:
    return [
        maneuver
        for maneuver in book.maneuvers.values()
        if maneuver.method == method_id and maneuver.rank == rank
    ]


class GridModel(QAbstractTableModel):
    # In place of `headerDataChanged`, which makes the view repaint every tile.
    refreshed = Signal()

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.draft = draft
        # The method of each column, and the rank of each row.
        self.methods = list(draft.book.methods.values())
        self.ranks: list[int] = []
        # These two are keyed by row and column.
        self._maneuvers: dict[tuple[int, int], Maneuver] = {}
        self._cells: dict[tuple[int, int], Cell] = {}
        # For each rank up to the highest taken, whether it is a gap.
        self.is_gap_by_rank: dict[int, bool] = {}
        for rank in range(1, draft.book.top_rank + 1):
            self._add_rank(rank)

    def _add_rank(self, rank: int) -> None:
        """Add the rank's row, or several if a method has several maneuvers at that rank."""
        first_row = len(self.ranks)
        row_count = 1
        for column, method in enumerate(self.methods):
            maneuvers = _list_maneuvers(self.draft.book, method.id, rank)
            for row, maneuver in enumerate(maneuvers, start=first_row):
                self._maneuvers[row, column] = maneuver
            row_count = max(row_count, len(maneuvers))
        self.ranks += [rank] * row_count

    def refresh(self) -> None:
        book = self.draft.book
        style = self.draft.style
        outlook = look_ahead(book, style)
        is_stuck = not can_hold(book, style, book.in_learning_order(style.maneuvers))
        self.is_gap_by_rank = {rung.rank: rung.is_gap for rung in build_ladder(book, style)}
        for place, maneuver in self._maneuvers.items():
            is_taken = maneuver.id in style.maneuvers
            can_finish_after_click = outlook[maneuver.id]
            needs_mending = is_stuck if is_taken else self.is_gap(maneuver.rank)
            cell = Cell(
                maneuver=maneuver,
                is_taken=is_taken,
                is_dead_end=not is_taken and not can_finish_after_click,
                would_mend=can_finish_after_click and needs_mending,
            )
            if cell != self._cells.get(place):
                self._cells[place] = cell
                self.dataChanged.emit(self.index(*place), self.index(*place))
        self.refreshed.emit()

    def is_gap(self, rank: int) -> bool:
        return self.is_gap_by_rank.get(rank, False)

    def is_filled(self, rank: int) -> bool:
        return rank in self.is_gap_by_rank and not self.is_gap(rank)

    def cell(self, index: Index) -> Cell | None:
        return self._cells.get((index.row(), index.column()))

    def index_of(self, maneuver: str) -> Index:
        row, column = next(place for place, each in self._maneuvers.items() if each.id == maneuver)
        return self.index(row, column)

    def toggle(self, index: Index) -> None:
        if cell := self.cell(index):
            before = self.draft.style
            after = before.toggling(cell.maneuver.id)
            self.draft.change(describe_change(self.draft.book, before, after), after)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.ranks)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.methods)

    def flags(self, index: Index) -> Qt.ItemFlag:
        has_maneuver = (index.row(), index.column()) in self._maneuvers
        return Qt.ItemFlag.ItemIsEnabled if has_maneuver else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        cell = self.cell(index)
        if cell and role == Qt.ItemDataRole.DisplayRole:
            return cell.maneuver.title
        if cell and role == Qt.ItemDataRole.AccessibleTextRole:
            return f"{cell.maneuver.title}, rank {cell.maneuver.rank}, {cell.status}"
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return self.methods[section].title
        rank = self.ranks[section]
        return f"Rank {rank}, a gap" if self.is_gap(rank) else f"Rank {rank}"
