"""What the two pages of One round share: the attacks, their chances, and the best round."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QWidget

from designer.rules import Odds, round_odds
from designer.rules.advice.recommendation import Choice
from designer.rules.combat.action import Action
from designer.rules.odds.exact import is_quick, require_modest
from designer.rules.odds.matchup import Matchup
from designer.rules.odds.plan import lay_out
from designer.rules.odds.scenario import AnyScenario, matchup_of
from designer.rules.odds.slots import Place, Slot, fill_slots, place_for, wishes_for
from designer.rules.text.vocabulary import write_left_out
from designer.ui.advice.advice_panel import AdvicePanel
from designer.ui.combat.results import Results
from designer.ui.combat.slot_menu import SlotMenu
from designer.ui.combat.slot_row import SlotRow
from designer.ui.jobs import Job
from designer.ui.text_size import em
from designer.ui.widgets.basics import button, label
from designer.ui.widgets.layouts import (
    change_role,
    column,
    keep_place_when_hidden,
    put_in_scroll_area,
    row,
)
from designer.ui.workspace import Workspace

_HINT = "Click an attack to make it a maneuver. Earlier attacks can change a number with a *."


class RoundPage(QWidget):
    """A subclass says who attacks whom, and gives `_round_panel` a place."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        # The id of the action that the user has picked for each place in the round.
        self._wishes: dict[Place, str] = {}
        self._slots: list[Slot] = []
        self._matchup: Matchup | None = None
        self._target_hit_points = 1
        self._scenario: AnyScenario | None = None
        self.terms = label(_HINT, "muted", wrap=True)
        self.slots = SlotRow()
        self.results = Results()
        self.job = Job(workspace.worker, self)
        self.advice = AdvicePanel(workspace)
        self.best = button("Best round", hint="Ask what to do with this round")
        self.best.setCheckable(True)
        self.plain = button(
            "Plain attacks", self._clear_wishes, hint="Make every attack a plain one again"
        )
        self._round_panel = self._lay_out_round()
        self.best.toggled.connect(self.advice.set_open)
        self.advice.chosen.connect(self._take_up)
        self.slots.opened.connect(self._open_slot_menu)
        self.slots.entered.connect(self._explain_slot)
        self.slots.selectionModel().currentChanged.connect(self._explain_slot)
        self.job.finished.connect(self._show_odds)
        self.job.failed.connect(self._show_refusal)
        self.job.progressed.connect(self.results.progress.setValue)

    def calculate(self) -> None:
        """Work the odds out anew, with `_work_out_odds`, or else call `_refuse_round`."""
        raise NotImplementedError

    def fill(self, place: Place, action: Action) -> None:
        self._wishes[place_for(action, place)] = action.id
        self.calculate()

    def _lay_out_round(self) -> QWidget:
        self.terms.setMinimumHeight(em(2.7))
        keep_place_when_hidden(self.plain)
        tools = row((self.terms, 1), self.plain, self.best)
        parts = column(self.slots, tools, self.advice, (self.results, 1), gap=0.3)
        # With large text, the advice and the odds don't both fit.
        return put_in_scroll_area(parts)

    def _work_out_odds(self, scenario: AnyScenario) -> None:
        book = self._workspace.book
        self._scenario = scenario
        matchup = matchup_of(book, scenario)
        self._matchup = matchup
        require_modest(matchup, lay_out(matchup, ()))
        self._slots = fill_slots(matchup, self._wishes)
        self.plain.setVisible(any(each.action.maneuver or each.refusal for each in self._slots))
        scenario = replace(scenario, plan=tuple(slot.action.id for slot in self._slots))
        if is_quick(matchup):
            self._show_odds(round_odds(book, scenario))
        else:
            self.slots.rows.show_slots(matchup, self._slots, ())
            self.results.show_nothing("Working it out…", working=True)
            self._say(_HINT, "muted")
            self.job.start(round_odds, book, scenario)

    def _show_odds(self, odds: Odds) -> None:
        self.slots.rows.show_slots(self._matchup, self._slots, odds.attacks)
        played = self._matchup.list_maneuvers_in(odds.plan) if self._matchup else []
        left_out = write_left_out(self._workspace.book, played)
        self.results.show_odds(odds, self._target_hit_points, left_out)
        refusals = [slot.refusal for slot in self._slots if slot.refusal]
        if refusals:
            self._say(f"Left out for now. {refusals[0]}", "error")
        elif not self._slots:
            self.results.show_nothing("There is no attack in this round.")
            self._say("", "muted")
        else:
            self._explain_slot(self.slots.currentIndex())

    def _show_refusal(self, reason: str) -> None:
        self.slots.rows.show_slots(self._matchup, self._slots, ())
        self.results.show_nothing("There are no odds until that is put right.")
        self._say(reason, "error")

    def _refuse_round(self, reason: str) -> None:
        """Say why there is not even a round to lay out."""
        self._matchup = None
        self._slots = []
        self.advice.set_question(None)
        self._show_refusal(reason)

    def _explain_slot(self, index: QModelIndex) -> None:
        self._say(self.slots.rows.terms(index.row()) if index.isValid() else _HINT, "muted")

    def _say(self, text: str, role: str) -> None:
        self.terms.setText(text)
        change_role(self.terms, role)

    def _open_slot_menu(self, row: int) -> None:
        if self._matchup is None or self._scenario is None:
            return
        place = self._slots[row].place
        menu = SlotMenu(
            parent=self.slots,
            workspace=self._workspace,
            matchup=self._matchup,
            slots=self._slots,
            place=place,
            pick=partial(self.fill, place),
        )
        menu.weigh_choices(self._scenario, self._wishes, self.advice.aim)
        corner = self.slots.visualRect(self.slots.rows.index(row)).bottomLeft()
        menu.popup(self.slots.viewport().mapToGlobal(corner))

    def _take_up(self, choice: Choice) -> None:
        matchup = matchup_of(self._workspace.book, choice.scenario)
        self._wishes = wishes_for(matchup, choice.odds.plan)
        self._rearm(choice.scenario)

    def _rearm(self, scenario: AnyScenario) -> None:
        """Arm the attacker as in the scenario, where that can be done, and calculate."""
        self.calculate()

    def _clear_wishes(self) -> None:
        # The button is about to hide, and would pass the focus on to who knows what.
        self.slots.setFocus()
        self._wishes.clear()
        self.calculate()
