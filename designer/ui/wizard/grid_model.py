"""The maneuvers as a table of rank by method, with what each click would lead to."""

from dataclasses import dataclass

from PySide6.QtCore import QAbstractTableModel, Qt, Signal

from designer.rules import Maneuver, look_ahead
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


class GridModel(QAbstractTableModel):
    # In place of `headerDataChanged`, which makes the view repaint every tile.
    refreshed = Signal()

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.draft = draft
        self.methods = list(draft.book.methods.values())
        # A rank takes several rows if a method has several maneuvers at it.
        self.ranks: list[int] = []
        self._places: dict[tuple[int, int], Maneuver] = {}
        every = draft.book.maneuvers.values()
        for rank in range(1, draft.book.top_rank + 1):
            groups = [
                [m for m in every if (m.method, m.rank) == (method.id, rank)]
                for method in self.methods
            ]
            for across, group in enumerate(groups):
                self._places |= {
                    (len(self.ranks) + down, across): m for down, m in enumerate(group)
                }
            self.ranks += [rank] * max(1, *map(len, groups))
        self.cells: dict[tuple[int, int], Cell] = {}
        # For each rank up to the highest taken, whether it is a gap.
        self.rungs: dict[int, bool] = {}

    def refresh(self) -> None:
        book, style = self.draft.book, self.draft.style
        outlook = look_ahead(book, style)
        is_stuck = not can_hold(book, style, book.in_learning_order(style.maneuvers))
        self.rungs = {rung.rank: rung.is_gap for rung in build_ladder(book, style)}
        for place, maneuver in self._places.items():
            taken, works = maneuver.id in style.maneuvers, outlook[maneuver.id]
            mends = works and (is_stuck if taken else self.rungs.get(maneuver.rank, False))
            cell = Cell(maneuver, taken, not works and not taken, mends)
            if cell != self.cells.get(place):
                self.cells[place] = cell
                self.dataChanged.emit(self.index(*place), self.index(*place))
        self.refreshed.emit()

    def cell(self, index: Index) -> Cell | None:
        return self.cells.get((index.row(), index.column()))

    def index_of(self, maneuver: str) -> Index:
        return self.index(*next(place for place, m in self._places.items() if m.id == maneuver))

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
        is_filled = (index.row(), index.column()) in self._places
        return Qt.ItemFlag.ItemIsEnabled if is_filled else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        cell = self.cell(index)
        if cell and role == Qt.ItemDataRole.DisplayRole:
            return cell.maneuver.name
        if cell and role == Qt.ItemDataRole.AccessibleTextRole:
            state = "taken" if cell.is_taken else "dead end" if cell.is_dead_end else "not taken"
            return f"{cell.maneuver.name}, rank {cell.maneuver.rank}, {state}"
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return self.methods[section].name
        return f"Rank {self.ranks[section]}" + ", a gap" * self.rungs.get(
            self.ranks[section], False
        )
