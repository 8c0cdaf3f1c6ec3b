"""The maneuvers as a table of rank by method, with what each click would lead to."""

from dataclasses import field, replace

from PySide6.QtCore import QAbstractTableModel, Qt, Signal

from designer.rules import Rulebook, look_ahead
from designer.rules.book.maneuver import Maneuver
from designer.rules.frozen import frozen
from designer.rules.styles.fitness import is_out_of_form
from designer.rules.styles.fixes import Fix, can_hold, list_swaps
from designer.rules.styles.pools import build_ladder, pool_of
from designer.ui.widgets.store_view import ROOT, Index
from designer.ui.wizard.draft import Draft


@frozen
class Pick:
    """A maneuver's tile."""

    maneuver: Maneuver
    is_taken: bool
    is_secret: bool
    # Adding it would leave no way to finish the style, even in the place of another pick.
    is_dead_end: bool
    # It has room only in the place of another pick. Its tile looks the same, so isn't repainted.
    needs_a_swap: bool = field(compare=False)
    # Taking it fills a gap, or dropping it ends a dead end.
    would_mend: bool
    is_out_of_form: bool
    # The fix that is pointed at would take it, or drop it.
    is_previewed: bool = False

    @property
    def status(self) -> str:
        if self.is_taken:
            return "taken, as a secret" if self.is_secret else "taken"
        return "no room for it" if self.is_dead_end else "not taken"


def _list_maneuvers(book: Rulebook, method_id: str, rank: int) -> list[Maneuver]:
    return [
        maneuver
        for maneuver in book.listed.maneuvers.values()
        if maneuver.method == method_id and maneuver.rank == rank
    ]


class GridModel(QAbstractTableModel):
    # In place of `headerDataChanged`, which makes the view repaint every tile.
    refreshed = Signal()

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.draft = draft
        # The method of each column, and the rank of each row.
        self.methods = list(draft.book.listed.methods.values())
        self.ranks: list[int] = []
        # These two are keyed by row and column.
        self._maneuvers: dict[tuple[int, int], Maneuver] = {}
        self.cells: dict[tuple[int, int], Pick] = {}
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
        method = book.method_of(style)
        outlook = look_ahead(book, style)
        is_stuck = not can_hold(book, style, book.in_learning_order(style.maneuvers))
        self.is_gap_by_rank = {rung.rank: rung.is_gap for rung in build_ladder(book, style)}
        # Those of one pool and rank have the same answer.
        can_swap: dict[tuple[str, int], bool] = {}
        for place, maneuver in self._maneuvers.items():
            is_taken = maneuver.id in style.maneuvers
            has_no_room = not is_taken and not outlook[maneuver.id]
            pool = pool_of(book, method, maneuver) if method else maneuver.method
            kind = (pool, maneuver.rank)
            if has_no_room and kind not in can_swap:
                can_swap[kind] = not is_stuck and any(list_swaps(book, style, maneuver))
            needs_mending = is_stuck if is_taken else self.is_gap(maneuver.rank)
            cell = Pick(
                maneuver=maneuver,
                is_taken=is_taken,
                is_secret=is_taken and maneuver.id in style.secrets,
                # With too many picks already, the counter says so, and no tile has to.
                is_dead_end=has_no_room and not is_stuck and not can_swap[kind],
                needs_a_swap=has_no_room and can_swap[kind],
                would_mend=outlook[maneuver.id] and needs_mending,
                is_out_of_form=is_out_of_form(book, style, maneuver),
            )
            self._put(place, cell)
        self.refreshed.emit()

    def preview(self, fix: Fix | None) -> None:
        changed = set(fix.style.maneuvers) ^ set(self.draft.style.maneuvers) if fix else set()
        for place, cell in self.cells.items():
            self._put(place, replace(cell, is_previewed=cell.maneuver.id in changed))

    def _put(self, place: tuple[int, int], cell: Pick) -> None:
        before = self.cells.get(place)
        self.cells[place] = cell
        if cell != before:
            index = self.createIndex(*place)
            self.dataChanged.emit(index, index)

    def is_gap(self, rank: int) -> bool:
        return self.is_gap_by_rank.get(rank, False)

    def is_filled(self, rank: int) -> bool:
        return rank in self.is_gap_by_rank and not self.is_gap(rank)

    def cell(self, index: Index) -> Pick | None:
        return self.cells.get((index.row(), index.column()))

    def index_of(self, maneuver: str) -> Index:
        row, column = next(place for place, each in self._maneuvers.items() if each.id == maneuver)
        return self.index(row, column)

    def toggle_secret(self, index: Index) -> None:
        cell = self.cell(index)
        if cell and cell.is_taken:
            others = tuple(each for each in self.draft.style.secrets if each != cell.maneuver.id)
            secrets = others if cell.is_secret else (*others, cell.maneuver.id)
            self.draft.change_fields("Mark a secret", secrets=secrets)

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
