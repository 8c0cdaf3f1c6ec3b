"""Who wins: two sides, their chances, and the selected entry's tactics."""

from functools import partial

from PySide6.QtCore import QModelIndex, QSignalBlocker, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from designer.cores import share_out
from designer.rules import Character, Duel, Duelist, InputError
from designer.rules.advice.duels.duel import NO_NUMBERS, Place, hit_points_of, title_of
from designer.rules.advice.duels.entries import join_fight
from designer.rules.advice.duels.forecast import Forecast, forecast_duel
from designer.rules.advice.duels.odds import Fate
from designer.rules.advice.duels.telling import tell_arms, tell_fate, tell_left_out, tell_tactics
from designer.rules.book.rule_sets import MULTIVERSER
from designer.rules.fighters.sheet import rank_of
from designer.rules.fights.battle import SIDES
from designer.rules.fights.policy import GANG_UP, SPREAD
from designer.rules.words import shorten
from designer.ui.combat.duels.adding import AddButton
from designer.ui.combat.duels.entry_panel import EntryPanel
from designer.ui.combat.duels.rounds_plot import RoundsPlot
from designer.ui.combat.duels.side_list import SideList, SideRow
from designer.ui.combat.duels.sides import Sides
from designer.ui.combat.duels.tournament_dialog import TournamentDialog
from designer.ui.combat.duels.watch_dialog import WatchDialog
from designer.ui.combat.duels.win_bar import WinBar
from designer.ui.jobs import Job
from designer.ui.widgets.basics import button, check_box, label
from designer.ui.widgets.layouts import change_role, column, panel, put_in_scroll_area, row, sidebar
from designer.ui.workspace import Workspace

_EMPTY = "Add someone to each side, and the app plays the fight thousands of times."
_WORKING = "Working it out…"
_GANG_HINT = "All attack the foe who began with the fewest hit points. Otherwise they spread out."
_SURPRISE_HINT = "This side does nothing in the first round."
_SAVING_HINT = "The tactics that the app chooses use nothing that is limited by the day."


class WhoWinsPage(QWidget):
    # With the step that puts both sides into a new fight.
    fight_wanted = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.sides = Sides(workspace, self)
        self.forecast: Forecast | None = None
        self.selected: Place | None = None
        self._duelists: tuple[tuple[Duelist, ...], ...] = ((), ())
        # What the job is working on, or has finished.
        self._asked: object = None
        self.bar = WinBar()
        self.status = label(role="muted", wrap=True)
        self.lists = [SideList(name) for name in SIDES]
        self.add_buttons = [AddButton(self.sides, side) for side in range(len(SIDES))]
        self.gangs = [check_box("Gang up", hint=_GANG_HINT) for _ in SIDES]
        self.surprises = [check_box("Surprised", hint=_SURPRISE_HINT) for _ in SIDES]
        self.saves_powers = check_box("Save ki and daily powers", hint=_SAVING_HINT)
        self.rounds = RoundsPlot()
        self._rounds_panel = panel(self.rounds, margin=0.5)
        self.entry = EntryPanel(self.sides)
        self.watch = button("Watch one bout", self._watch, hint="Read the log of one bout")
        self.play = button("Play it as a fight", self._play, hint="Open these sides as a fight")
        self.job = Job(workspace.duel_worker, self)
        self._lay_out()

        self.sides.changed.connect(self.refresh)
        self.sides.pointed_at.connect(self.select)
        for side, view in enumerate(self.lists):
            view.selectionModel().currentChanged.connect(partial(self._select_row, side))
            self.surprises[side].clicked.connect(partial(self._surprise, side))
        for box in (*self.gangs, self.saves_powers):
            box.clicked.connect(self._change_play)
        self.job.advanced.connect(self._show_forecast)
        self.job.finished.connect(self._show_forecast)
        self.job.failed.connect(partial(self._say, role="error"))

    def refresh(self) -> None:
        book = self._workspace.book
        rules = self._workspace.rule_set
        self._duelists = self.sides.make_duelists()
        self._show_circumstances()
        question = (book, rules, self._duelists, self.sides.circumstances)
        if question == self._asked:
            return
        self._asked = question
        self.job.cancel()
        self._show_forecast(None)
        if rules == MULTIVERSER:
            self._say(NO_NUMBERS)
        elif not all(self._duelists):
            self._say(_EMPTY)
        else:
            self._start_forecast()

    def select(self, place: Place) -> None:
        self.selected = place
        self._show_selected()

    def remove_selected(self) -> None:
        """Delete among the tactics, or in a field, is not meant for the whole combatant."""
        if self.selected and not self.entry.isAncestorOf(self.focusWidget()):
            self.sides.remove(self.selected)

    def open_tournament(self) -> None:
        TournamentDialog(self, self._workspace).open()

    def hideEvent(self, event: QHideEvent) -> None:
        """The worker does one sum at a time, and the next screen may have one."""
        if self.job.is_running and not event.spontaneous():
            self.job.cancel()
            self._asked = None

    def _lay_out(self) -> None:
        sides = []
        for side, view in enumerate(self.lists):
            boxes = row(self.surprises[side], self.gangs[side], None)
            sides.append((column(row(self.add_buttons[side], None), (view, 1), boxes, gap=0.3), 1))
        tournament = button(
            "Tournament…",
            self.open_tournament,
            hint="Have up to 8 characters or styles duel in pairs",
        )
        main = column(
            panel(self.bar, row((self.status, 1), self.saves_powers), gap=0.3),
            (row(*sides), 3),
            (self._rounds_panel, 2),
            row(self.watch, self.play, None, tournament),
        )
        self._hint = label(
            "Once someone is on a side, you can change their level and tactics here.",
            "muted",
            wrap=True,
        )
        beside = put_in_scroll_area(column(self._hint, (self.entry, 100), None))
        self.setLayout(row((main, 3), sidebar(beside, 19, 25), gap=0.8))

    def _show_circumstances(self) -> None:
        targets, surprised, saves_powers = self.sides.circumstances
        for side, duelists in enumerate(self._duelists):
            foes = sum(duelist.count for duelist in self._duelists[1 - side])
            self.gangs[side].setChecked(targets[side] == GANG_UP)
            self.gangs[side].setVisible(bool(duelists) and foes > 1)
            self.surprises[side].setChecked(surprised == side)
            self.surprises[side].setVisible(all(self._duelists))
        self.saves_powers.setChecked(saves_powers)
        self.saves_powers.setVisible(all(self._duelists))

    def _surprise(self, side: int) -> None:
        surprised = side if self.surprises[side].isChecked() else None
        self.sides.change_circumstances(self.sides.circumstances._replace(surprised=surprised))

    def _change_play(self) -> None:
        changed = self.sides.circumstances._replace(
            targets=tuple(GANG_UP if box.isChecked() else SPREAD for box in self.gangs),
            saves_daily_powers=self.saves_powers.isChecked(),
        )
        self.sides.change_circumstances(changed)

    def _start_forecast(self) -> None:
        try:
            duel = Duel(self._duelists, self._workspace.rule_set, *self.sides.circumstances)
        except InputError as error:
            self._say(str(error), "error")
        else:
            self._say(_WORKING)
            self.job.start(forecast_duel, self._workspace.book, duel, share_out)

    def _show_forecast(self, forecast: Forecast | None) -> None:
        self.forecast = forecast
        odds = forecast.odds if forecast else None
        self.bar.show_odds(odds)
        self.rounds.show_odds(odds)
        self._rounds_panel.setVisible(all(self._duelists))
        self.watch.setEnabled(odds is not None)
        self.play.setEnabled(odds is not None)
        for side, duelists in enumerate(odds.duel.sides if odds else self._duelists):
            fates = odds.fates[side] if odds else [None] * len(duelists)
            self.lists[side].side.show_rows(list(map(self._make_row, duelists, fates)))
        self._show_selected()
        if forecast:
            left_out = tell_left_out(self._workspace.book, forecast.odds.duel)
            self._say(f"{_tell_margin(forecast)} {left_out}".strip())

    def _make_row(self, duelist: Duelist, fate: Fate | None) -> SideRow:
        book = self._workspace.book
        who = duelist.who
        title = shorten(title_of(book, who))
        is_named = False
        if isinstance(who, Character):
            rank = rank_of(book, who)
            # A student's title has its level and style already.
            is_named = not title.startswith(rank)
            if is_named:
                title = f"{title}, {rank.lower()}"
        if duelist.count > 1:
            title = f"{duelist.count} × {title}"
        if fate is None:
            return SideRow(title)
        tactics = tell_tactics(book, duelist, self._workspace.rule_set)
        if is_named:
            tactics = f"{tell_arms(book, who)}. {tactics}"
        sentences = tell_fate(fate, hit_points_of(book, duelist))
        return SideRow(title, tactics, "\n".join(sentences))

    def _select_row(self, side: int, index: QModelIndex, _before: QModelIndex) -> None:
        if index.isValid():
            self.select((side, index.row()))

    def _show_selected(self) -> None:
        places = self.sides.places()
        if self.selected not in places:
            self.selected = next(iter(places), None)
        place = self.selected
        self._hint.setVisible(place is None)
        self.entry.setVisible(place is not None)
        if place is None:
            return
        side, index = place
        for view in self.lists:
            with QSignalBlocker(view.selectionModel()):
                view.setCurrentIndex(view.side.index(index if view is self.lists[side] else -1))
            view.viewport().update()
        if forecast := self.forecast:
            self.entry.show_entry(place, forecast.odds.duel.at(place), forecast.gain_of(place))
        else:
            self.entry.show_entry(place, self._duelists[side][index], None)

    def _say(self, text: str, role: str = "muted") -> None:
        self.status.setText(text)
        change_role(self.status, role)

    def _watch(self) -> None:
        assert self.forecast
        WatchDialog(self, self._workspace, self.forecast.odds.duel).open()

    def _play(self) -> None:
        assert self.forecast
        self.fight_wanted.emit(partial(join_fight, duel=self.forecast.odds.duel))


def _tell_margin(forecast: Forecast) -> str:
    odds = forecast.odds
    margin = f"The app played {odds.runs:,} bouts, so a chance may be off by {odds.margin:.1%}."
    if forecast.has_its_tactics:
        return margin
    return f"{margin} This is a first figure, while the app looks for better tactics…"
