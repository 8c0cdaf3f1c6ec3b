"""A tournament: who takes part, and the table of each against each."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QProgressBar, QWidget

from designer.cores import share_out
from designer.rules import Character, Duelist, Style
from designer.rules.advice.duels.duel import NO_NUMBERS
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
from designer.ui.combat.duels.tournament_table import TournamentTable
from designer.ui.jobs import Job
from designer.ui.widgets.basics import button, caption, heading, label
from designer.ui.widgets.fields import DropDown, LineField, NumberField
from designer.ui.widgets.large_dialog import LargeDialog
from designer.ui.widgets.layouts import column, put_in_frame, row, sidebar
from designer.ui.workspace import Workspace

_HOW_MANY = f"Tick from {PLAYERS[0]} to {PLAYERS[-1]} characters or styles."
_HOW_TO_READ = (
    "Each figure is the chance that the one on the left beats the one above. Draws count for "
    f"neither. Each pair plays {RUNS_FOR_A_PAIR:,} bouts, so a figure may be off by "
    f"{WIDEST_MARGIN:.1%}."
)


class TournamentDialog(LargeDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Tournament", "who-wins")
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
        closing = row(None, button("Close", self.reject))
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

    def _stop(self, why: str) -> None:
        self.job.cancel()
        self.table.players.show_players([])
        self.progress.hide()
        self.status.setText(why)
