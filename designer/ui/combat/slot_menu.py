"""The choices for one attack, each with what it would change or why it can't be used."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from designer.printing.layout.emblems import method_colour, method_emblem
from designer.rules import Aim
from designer.rules.advice.best_round import weigh_slot_choices
from designer.rules.combat.action import Action
from designer.rules.odds.exact import is_quick
from designer.rules.odds.matchup import Matchup
from designer.rules.odds.scenario import AnyScenario
from designer.rules.odds.slots import Place, Slot, list_offers
from designer.ui.jobs import Job
from designer.ui.theme import theme
from designer.ui.widgets.emblem import emblem_icon
from designer.ui.widgets.plain_text import escape_ampersands
from designer.ui.workspace import Workspace


class SlotMenu(QMenu):
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        matchup: Matchup,
        slots: Sequence[Slot],
        place: Place,
        pick: Callable[[Action], object],
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._matchup = matchup
        self._place = place
        self._aim = Aim()
        self._reasons = list_offers(matchup, slots, place)
        self._job = Job(workspace.worker, self)
        self._job.finished.connect(self._show_changes)
        for action, reason in self._reasons.items():
            item = self.addAction("", partial(pick, action))
            item.setEnabled(not reason)
            if action.maneuver:
                colour = theme().tint(method_colour(workspace.book, action.method))
                item.setIcon(emblem_icon(method_emblem(workspace.book, action.method), colour))
        self._show_changes({})

    def weigh_choices(self, scenario: AnyScenario, wishes: Mapping[Place, str], aim: Aim) -> None:
        """Show beside each choice what it would do for the aim. A long sum goes to the worker."""
        self._aim = aim
        arguments = (self._matchup.attacker.book, scenario, dict(wishes), self._place, aim)
        if is_quick(self._matchup):
            self._show_changes(weigh_slot_choices(*arguments))
        else:
            self._job.start(weigh_slot_choices, *arguments)

    def _show_changes(self, changes: Mapping[str, float]) -> None:
        for item, (action, reason) in zip(self.actions(), self._reasons.items(), strict=True):
            change = self._aim.change(changes[action.id]) if action.id in changes else "…"
            name = f"{action.name} (whole round)" if action.takes_the_round else action.name
            item.setText(escape_ampersands(f"{name}\t{reason or change}"))
