"""The choices for one attack, each with what it would change or why it can't be used."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from designer.printing.emblems import method_colour
from designer.rules import Aim, Scenario
from designer.rules.advice.best_round import slot_changes
from designer.rules.combat.bout import Bout
from designer.rules.combat.moves import Move
from designer.rules.combat.odds.exact import is_quick
from designer.rules.combat.odds.slots import Place, Slot, offers
from designer.ui.jobs import Job
from designer.ui.theme import theme
from designer.ui.widgets.emblem import emblem_icon
from designer.ui.widgets.plain_text import literal
from designer.ui.workspace import Workspace


class SlotMenu(QMenu):
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        bout: Bout,
        slots: Sequence[Slot],
        place: Place,
        pick: Callable[[Move], object],
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._bout, self._place, self._aim = bout, place, Aim()
        self._reasons = offers(bout, slots, place)
        self._job = Job(workspace.worker, self)
        self._job.finished.connect(self._show_changes)
        for move, reason in self._reasons.items():
            action = self.addAction("", partial(pick, move))
            action.setEnabled(not reason)
            if move.maneuver:
                action.setIcon(
                    emblem_icon(move.method, theme().tint(method_colour(bout.book, move.method)))
                )
        self._show_changes({})

    def weigh(self, scenario: Scenario, wishes: Mapping[Place, str], aim: Aim) -> None:
        self._aim = aim
        asked = (self._bout.book, scenario, dict(wishes), self._place, aim)
        if is_quick(self._bout):
            self._show_changes(slot_changes(*asked))
        else:
            self._job.start(slot_changes, *asked)

    def _show_changes(self, changes: Mapping[str, float]) -> None:
        for action, (move, reason) in zip(self.actions(), self._reasons.items(), strict=True):
            change = self._aim.change(changes[move.id]) if move.id in changes else "…"
            name = move.name + " (whole round)" * move.takes_the_round
            action.setText(literal(f"{name}\t{reason or change}"))
