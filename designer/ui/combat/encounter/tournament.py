"""A tournament: who takes part, and the table of each against each."""

import csv
from collections.abc import Sequence
from dataclasses import replace
from io import StringIO
from typing import Self

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QHeaderView,
    QListWidget,
    QListWidgetItem,
    QProgressBar,
    QTableView,
    QWidget,
)

from designer.cores import share_out
from designer.exchange.markup import write_field
from designer.rules import Character, Duelist, Style
from designer.rules.advice.duels.duel import NO_NUMBERS
from designer.rules.advice.duels.telling import whole_percent
from designer.rules.advice.duels.tournament import (
    PLAYERS,
    RUNS_FOR_A_PAIR,
    WIDEST_MARGIN,
    Standings,
    play_tournament,
)
from designer.rules.book.classes import LEVELS
from designer.rules.book.rule_sets import MULTIVERSER
from designer.rules.book.spelling import fold_text
from designer.rules.characters.students import make_student
from designer.rules.names import drop_isolates
from designer.rules.words import shorten
from designer.ui.exchange.shares import POST, TABLE, Share
from designer.ui.exchange.sharing_dialog import SharingDialog
from designer.ui.jobs import Job
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.basics import button, caption, heading, label
from designer.ui.widgets.fields import DropDown, LineField, NumberField
from designer.ui.widgets.large_dialog import LargeDialog
from designer.ui.widgets.layouts import column, put_in_frame, row, sidebar
from designer.ui.widgets.store_view import ROOT, Index
from designer.ui.workspace import Workspace

_Role = Qt.ItemDataRole
_LETTERS_IN_A_ROW = 88
_LETTERS_IN_A_NAME = 36
_NAME, _MEAN, _FIRST_RIVAL = range(3)
_HOW_MANY = f"Tick from {PLAYERS[0]} to {PLAYERS[-1]} characters or styles."
_HOW_TO_READ = (
    "Each figure is the chance that the one on the left beats the one above. Draws count for "
    f"neither. Each pair plays {RUNS_FOR_A_PAIR:,} bouts, so a figure may be off by "
    f"{WIDEST_MARGIN:.1%}."
)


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

    def list_rows(self) -> list[list[str]]:
        """Return the whole table with its headings, and with no name cut short."""
        names = [drop_isolates(self._names[player]) for player in self._order]
        rows = [["Ranking", "Average", *(f"Beats {name}" for name in names)]]
        for at, name in enumerate(names):
            chances = [self.index(at, each).data() for each in range(_MEAN, self.columnCount())]
            rows.append([f"{at + 1}. {name}", *chances])
        return rows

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


class StandingsShare(Share):
    """Its things are the rows of the table."""

    @property
    def ways(self) -> tuple[str, ...]:
        return (POST, TABLE)

    @property
    def title(self) -> str:
        return "the tournament"

    @property
    def can_leave_out_rules(self) -> bool:
        return False

    def hide(self) -> Self:
        """It names no maneuver and no hit points."""
        return replace(self, for_players=True)

    def write_post(self, markup: str, *, with_rules: bool) -> str:
        (_, _, *headings), *rows = self.things
        lines = []
        for name, mean, *chances in rows:
            pairs = zip(headings, chances, strict=True)
            beaten = " ".join(f"{heading} in {chance}." for heading, chance in pairs if chance)
            lines.append(write_field(markup, name, f"Wins {mean} of duels. {beaten}"))
        return "\n".join(lines) + "\n"

    def write_table(self) -> str:
        table = StringIO()
        csv.writer(table).writerows(self.things)
        return table.getvalue()


class TournamentDialog(LargeDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Tournament", "encounters")
        self._workspace = workspace
        self._candidates: list[Character | Style] = []
        self.search = LineField("Search", "Search")
        self.list = QListWidget()
        self.list.setAccessibleName("Who takes part")
        self.classes = DropDown("Class", workspace.book.class_names)
        self.classes.choose(workspace.yardstick.character_class)
        self.level = NumberField("Level", LEVELS)
        self.level.setPrefix("Level ")
        self.level.setValue(workspace.yardstick.level)
        self.table = TournamentTable()
        self.status = label(role="muted", wrap=True)
        self.progress = QProgressBar(textVisible=False)
        self.share = button("Share…", self._share)
        self.job = Job(workspace.duel_worker, self)
        self._list_candidates()
        self._lay_out()

        self.search.textChanged.connect(self._filter)
        self.list.itemChanged.connect(self._start)
        self.classes.activated.connect(self._start)
        self.level.valueChanged.connect(self._start)
        self.job.advanced.connect(self._show_standings)
        self.job.finished.connect(self._show_standings)
        self.job.failed.connect(self._stop)
        self._start()

    def _list_candidates(self) -> None:
        for store, suffix in (
            (self._workspace.characters, ""),
            (self._workspace.styles, " (style)"),
        ):
            store.finish_loading()
            for key, title in store.titles().items():
                self._candidates.append(store.things[key])
                QListWidgetItem(title + suffix, self.list).setCheckState(Qt.CheckState.Unchecked)

    def _lay_out(self) -> None:
        students = row(self.level, (self.classes, 1))
        left = column(self.search, (self.list, 1), caption("A style fights as"), students)
        right = column((self.table, 1), self.progress, self.status)
        body = row(sidebar(put_in_frame(left), 15, 20), (right, 4), gap=1)
        closing = row(None, self.share, button("Close", self.reject))
        self.setLayout(column(heading("Tournament", 1.45), (body, 1), closing, margin=1))
        self.list.setFocus()

    def _filter(self, text: str) -> None:
        wanted = fold_text(text).strip()
        for at, candidate in enumerate(self._candidates):
            self.list.setRowHidden(at, wanted not in fold_text(candidate.title))

    def _list_ticked(self) -> list[Character | Style]:
        return [
            candidate
            for at, candidate in enumerate(self._candidates)
            if self.list.item(at).checkState() == Qt.CheckState.Checked
        ]

    def _start(self) -> None:
        workspace = self._workspace
        players = self._list_ticked()
        if workspace.rule_set == MULTIVERSER:
            self._stop(NO_NUMBERS)
        elif len(players) not in PLAYERS:
            self._stop(f"{_HOW_MANY} You have ticked {len(players) or 'none'}.")
        else:
            duelists = [Duelist(self._as_character(player)) for player in players]
            self.table.players.show_players([player.title for player in players])
            self.share.setEnabled(False)
            self.progress.setValue(0)
            self.progress.show()
            self.status.setText(_HOW_TO_READ)
            self.job.start(play_tournament, workspace.book, duelists, workspace.rule_set, share_out)

    def _as_character(self, player: Character | Style) -> Character:
        if isinstance(player, Character):
            return player
        return make_student(self._workspace.book, player, self.classes.chosen, self.level.value())

    def _show_standings(self, standings: Standings) -> None:
        self.table.players.show_standings(standings)
        self.progress.setValue(int(100 * standings.share_played))
        self.progress.setVisible(self.job.is_running)
        self.share.setEnabled(standings.share_played == 1)

    def _share(self) -> None:
        SharingDialog(self, StandingsShare(self._workspace, self.table.players.list_rows())).open()

    def _stop(self, why: str) -> None:
        self.job.cancel()
        self.table.players.show_players([])
        self.share.setEnabled(False)
        self.progress.hide()
        self.status.setText(why)
