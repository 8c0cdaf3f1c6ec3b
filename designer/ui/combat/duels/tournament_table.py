"""The table of a tournament. It is put in order of rank once every pair has met."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableView

from designer.rules.advice.duels.telling import whole_percent
from designer.rules.advice.duels.tournament import Standings
from designer.rules.words import shorten
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.store_model import ROOT, Index

_Role = Qt.ItemDataRole
_LETTERS_IN_A_ROW = 88
_LETTERS_IN_A_NAME = 36
_NAME, _MEAN, _FIRST_RIVAL = range(3)


class TournamentModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._names: Sequence[str] = ()
        self._standings = Standings(0, {})
        # The players, from the top row to the bottom.
        self._order: list[int] = []
        self._is_ranked = False

    def show_players(self, names: Sequence[str]) -> None:
        self._names = names
        self.show_standings(Standings(len(names), {}))

    def show_standings(self, standings: Standings) -> None:
        self.beginResetModel()
        self._standings = standings
        self._is_ranked = bool(standings.wins) and standings.share_played == 1
        self._order = standings.rank() if self._is_ranked else list(range(standings.players))
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._order)

    def columnCount(self, parent: Index = ROOT) -> int:
        if parent.isValid() or not self._order:
            return 0
        return _FIRST_RIVAL + len(self._order)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> object:
        if role != _Role.DisplayRole or orientation != Qt.Orientation.Horizontal:
            return None
        if section == _NAME:
            return "Ranking" if self._is_ranked else "Still playing…"
        if section == _MEAN:
            return "Average"
        rival = self._names[self._order[section - _FIRST_RIVAL]]
        return f"Beats\n{shorten(rival, _LETTERS_IN_A_ROW // len(self._order))}"

    def data(self, index: Index, role: int = _Role.DisplayRole) -> object:
        chance = self._chance_at(index)
        if role == _Role.DisplayRole:
            if index.column() == _NAME:
                name = self._names[self._order[index.row()]]
                return f"{index.row() + 1}. {shorten(name, _LETTERS_IN_A_NAME)}"
            return "" if chance is None else whole_percent(chance)
        if role == _Role.TextAlignmentRole and index.column() != _NAME:
            return Qt.AlignmentFlag.AlignCenter
        if role == _Role.FontRole:
            return scaled_font(bold=index.column() < _FIRST_RIVAL)
        if role == _Role.BackgroundRole and index.column() >= _FIRST_RIVAL:
            return self._shade(index, chance)
        return None

    def _shade(self, index: Index, chance: float | None) -> QColor | None:
        if index.column() - _FIRST_RIVAL == index.row():
            return QColor(theme().desk)
        if chance is None:
            return None
        shade = QColor(theme().good if chance > 0.5 else theme().error)
        shade.setAlphaF(0.7 * abs(chance - 0.5))
        return shade

    def _chance_at(self, index: Index) -> float | None:
        player = self._order[index.row()]
        if index.column() >= _FIRST_RIVAL:
            rival = self._order[index.column() - _FIRST_RIVAL]
            return self._standings.wins.get((player, rival))
        if index.column() == _MEAN and self._is_ranked:
            return self._standings.mean_of(player)
        return None


class TournamentTable(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Each against each")
        self.players = TournamentModel(self)
        self.setModel(self.players)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(em(3))
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.players.modelReset.connect(self._fit_names)

    def _fit_names(self) -> None:
        if self.players.columnCount():
            fitted = QHeaderView.ResizeMode.ResizeToContents
            self.horizontalHeader().setSectionResizeMode(_NAME, fitted)
