"""A tournament: who takes part, and the table of each against each."""

import csv
from collections.abc import Sequence
from dataclasses import replace
from io import StringIO
from typing import Self

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QHeaderView,
    QListWidget,
    QListWidgetItem,
    QProgressBar,
    QTableWidget,
    QTableWidgetItem,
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
from designer.rules.book.rulebook import MULTIVERSER
from designer.rules.book.spelling import fold_text
from designer.rules.characters.students import make_student
from designer.rules.names import drop_isolates, shorten
from designer.ui.exchange.sharing_dialog import POST, TABLE, Share, SharingDialog
from designer.ui.jobs import Job
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.basics import button, caption, heading, label
from designer.ui.widgets.fields import DropDown, LineField, NumberField
from designer.ui.widgets.large_dialog import LargeDialog
from designer.ui.widgets.layouts import column, put_in_frame, row, sidebar
from designer.ui.workspace import Workspace

_LETTERS_IN_A_ROW = 88
_LETTERS_IN_A_NAME = 36
_HOW_MANY = f"Tick from {PLAYERS[0]} to {PLAYERS[-1]} characters or styles."
_HOW_TO_READ = (
    "Each figure is the chance that the one on the left beats the one above. Draws count for "
    f"neither. Each pair plays {RUNS_FOR_A_PAIR:,} bouts, so a figure may be off by "
    f"{WIDEST_MARGIN:.1%}."
)


class TournamentTable(QTableWidget):
    def __init__(self) -> None:
        super().__init__()
        # The whole table with its headings, and with no name cut short.
        self.lines: list[list[str]] = []
        self.setAccessibleName("Each against each")
        self.setTabKeyNavigation(False)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(em(3))
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def show_standings(self, names: Sequence[str], standings: Standings) -> None:
        is_ranked = bool(standings.wins) and standings.share_played == 1
        order = standings.rank() if is_ranked else range(len(names))
        self._show_headings([names[player] for player in order], is_ranked=is_ranked)
        for at, player in enumerate(order):
            name = QTableWidgetItem(f"{at + 1}. {shorten(names[player], _LETTERS_IN_A_NAME)}")
            mean = _make_cell(standings.mean_of(player) if is_ranked else None)
            for item in (name, mean):
                item.setFont(scaled_font(bold=True))
            duels = [_make_duel_cell(standings.wins.get((player, rival))) for rival in order]
            duels[at].setBackground(QColor(theme().desk))
            for place, item in enumerate((name, mean, *duels)):
                self.setItem(at, place, item)
            chances = [cell.text() for cell in (mean, *duels)]
            self.lines.append([f"{at + 1}. {drop_isolates(names[player])}", *chances])

    def _show_headings(self, names: Sequence[str], *, is_ranked: bool) -> None:
        self.lines = [["Ranking", "Average", *(f"Beats {drop_isolates(name)}" for name in names)]]
        headings = ["Ranking" if is_ranked else "Still playing…", "Average"]
        headings += [f"Beats\n{shorten(name, _LETTERS_IN_A_ROW // len(names))}" for name in names]
        self.setRowCount(len(names))
        self.setColumnCount(len(headings))
        self.setHorizontalHeaderLabels(headings)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)


def _make_cell(chance: float | None) -> QTableWidgetItem:
    cell = QTableWidgetItem("" if chance is None else whole_percent(chance))
    cell.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
    return cell


def _make_duel_cell(chance: float | None) -> QTableWidgetItem:
    cell = _make_cell(chance)
    if chance is not None:
        shade = QColor(theme().good if chance > 0.5 else theme().error)
        shade.setAlphaF(0.7 * abs(chance - 0.5))
        cell.setBackground(shade)
    return cell


class StandingsShare(Share):
    """Its things are the rows of the table."""

    ways = (POST, TABLE)
    title = "the tournament"
    can_leave_out_rules = False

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
        # Of those who are playing.
        self._names: list[str] = []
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
            self._names = [player.title for player in players]
            self._show_standings(Standings(len(players), {}))
            self.status.setText(_HOW_TO_READ)
            self.job.start(play_tournament, workspace.book, duelists, workspace.rule_set, share_out)

    def _as_character(self, player: Character | Style) -> Character:
        if isinstance(player, Character):
            return player
        return make_student(self._workspace.book, player, self.classes.chosen, self.level.value())

    def _show_standings(self, standings: Standings) -> None:
        self.table.show_standings(self._names, standings)
        self.progress.setValue(int(100 * standings.share_played))
        self.progress.setVisible(standings.share_played < 1)
        self.share.setEnabled(standings.share_played == 1)

    def _share(self) -> None:
        SharingDialog(self, StandingsShare(self._workspace, self.table.lines)).open()

    def _stop(self, why: str) -> None:
        self.job.cancel()
        self.table.setRowCount(0)
        self.table.setColumnCount(0)
        self.share.setEnabled(False)
        self.progress.hide()
        self.status.setText(why)
