"""The maneuvers as a table of rank by method, with what each click would lead to."""

from typing import NamedTuple

from PySide6.QtCore import QAbstractTableModel, Qt

from designer.rules import look_ahead
from designer.rules.book.maneuver import Maneuver
from designer.rules.styles.fitness import is_out_of_form
from designer.rules.styles.fixes import Fix
from designer.rules.styles.guidance import find_swappable, name_source
from designer.rules.styles.lookahead import can_hold
from designer.rules.styles.pools import build_ladder
from designer.ui.widgets.store_view import ROOT, Index
from designer.ui.wizard.draft import Draft


class Pick(NamedTuple):
    """All that a maneuver's tile shows."""

    maneuver: Maneuver
    colour: str
    # "hard", "soft" or "both".
    form: str
    source: str
    is_taken: bool = False
    is_secret: bool = False
    # Adding it would leave no way to finish the style, even in the place of another pick.
    is_dead_end: bool = False
    # Taking it fills a gap, or dropping it ends a dead end.
    would_mend: bool = False
    is_out_of_form: bool = False
    # The fix that is pointed at would take it, or drop it.
    is_previewed: bool = False

    @property
    def status(self) -> str:
        if self.is_taken:
            return "taken, as a secret" if self.is_secret else "taken"
        return "no room for it" if self.is_dead_end else "not taken"


class GridModel(QAbstractTableModel):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.draft = draft
        # The method of each column, and the rank of each row.
        self.methods = list(draft.book.listed.methods.values())
        self.ranks: list[int] = []
        # By row and column.
        self.cells: dict[tuple[int, int], Pick] = {}
        # For each rank up to the highest taken, whether it is a gap.
        self.is_gap_by_rank: dict[int, bool] = {}
        # The maneuvers that have room only in the place of another pick.
        self.swappable: set[str] = set()
        for rank in range(1, draft.book.top_rank + 1):
            self._add_rank(rank)

    def _add_rank(self, rank: int) -> None:
        """Add the rank's row, or several if a method has several maneuvers at that rank."""
        book = self.draft.book
        at_rank = [each for each in book.listed.maneuvers.values() if each.rank == rank]
        row_count = 1
        for column, method in enumerate(self.methods):
            maneuvers = [each for each in at_rank if each.method == method.id]
            for row, maneuver in enumerate(maneuvers, start=len(self.ranks)):
                form = book.forms.get(maneuver.form)
                word = form.title.lower() if form and form.opposes else "both"
                source = name_source(book, maneuver)
                self.cells[row, column] = Pick(maneuver, method.colour, word, source)
            row_count = max(row_count, len(maneuvers))
        self.ranks += [rank] * row_count

    def refresh(self) -> None:
        book = self.draft.book
        style = self.draft.style
        outlook = look_ahead(book, style)
        is_stuck = not can_hold(book, style, book.in_learning_order(style.maneuvers))
        no_room = {key for key in outlook if not outlook[key] and key not in style.maneuvers}
        # With too many picks already, the counter says so, and no tile has to.
        if is_stuck:
            no_room = set()
        self.swappable = find_swappable(book, style, no_room)
        dead_ends = no_room - self.swappable
        self.is_gap_by_rank = {rung.rank: rung.is_gap for rung in build_ladder(book, style)}
        for place, cell in self.cells.items():
            maneuver = cell.maneuver
            is_taken = maneuver.id in style.maneuvers
            needs_mending = is_stuck if is_taken else self.is_gap(maneuver.rank)
            now = cell._replace(
                is_taken=is_taken,
                is_secret=is_taken and maneuver.id in style.secrets,
                is_dead_end=maneuver.id in dead_ends,
                would_mend=outlook[maneuver.id] and needs_mending,
                is_out_of_form=is_out_of_form(book, style, maneuver),
                is_previewed=False,
            )
            self._put(place, now)

    def preview(self, fix: Fix | None) -> None:
        changed = set(fix.style.maneuvers) ^ set(self.draft.style.maneuvers) if fix else set()
        for place, cell in self.cells.items():
            self._put(place, cell._replace(is_previewed=cell.maneuver.id in changed))

    def _put(self, place: tuple[int, int], cell: Pick) -> None:
        if cell != self.cells[place]:
            self.cells[place] = cell
            index = self.createIndex(*place)
            self.dataChanged.emit(index, index)

    def is_gap(self, rank: int) -> bool:
        return self.is_gap_by_rank.get(rank, False)

    def cell(self, index: Index) -> Pick | None:
        return self.cells.get((index.row(), index.column()))

    def index_of(self, maneuver: str) -> Index:
        places = (place for place, cell in self.cells.items() if cell.maneuver.id == maneuver)
        return self.index(*next(places))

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
        return Qt.ItemFlag.ItemIsEnabled if self.cell(index) else Qt.ItemFlag.NoItemFlags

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
