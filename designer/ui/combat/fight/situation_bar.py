"""The circumstances of one attack in a fight. Only those that can matter are offered."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from designer.rules.combat.contender import Contender
from designer.rules.combat.situation import Situation
from designer.rules.fighters.arms_on_offer import find_range_bands
from designer.rules.fights.circumstances import list_circumstances
from designer.rules.words import write_signed
from designer.ui.combat.situation_form import CIRCUMSTANCES, RangeField
from designer.ui.widgets.basics import check_box
from designer.ui.widgets.fields import DropDown, TickMenu
from designer.ui.widgets.layouts import row
from designer.ui.widgets.plain_text import make_tooltip

# These are true of the whole fight, and stay ticked from one turn to the next.
_OF_THE_PLACE = ("darkness", "silence", "no_room")
_MODIFIERS = range(10, -11, -1)


class SituationBar(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._ticked: set[str] = set()
        text, hint = CIRCUMSTANCES["behind"]
        self.behind = check_box(text, hint=hint)
        self.more = TickMenu("Circumstances", "In plain sight")
        # The stage puts it beside the target.
        self.range = RangeField()
        modifiers = {amount: write_signed(amount) for amount in _MODIFIERS} | {0: "No modifier"}
        self.modifier = DropDown("Modifier for this roll", modifiers)
        self.modifier.setToolTip(make_tooltip("A modifier for this roll (Page Up, Page Down)"))
        self.modifier.choose(0)
        for each in (self.behind, self.more, self.range, self.modifier):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(row(self.behind, (self.more, 1), (self.modifier, 1), gap=0.3))
        self.behind.clicked.connect(self.changed)
        self.more.changed.connect(self._note_ticks)
        self.range.activated.connect(self.changed)
        self.modifier.activated.connect(self.changed)

    @property
    def situation(self) -> Situation:
        ticked: dict[str, Any] = dict.fromkeys(self._ticked, True)
        # Its box is the other way round.
        ticked["facing"] = "facing" not in self._ticked
        return Situation(
            behind=self.behind.isChecked(),
            range=self.range.band,
            modifier=self.modifier.chosen,
            **ticked,
        )

    def show_for(self, actor: Contender, target: Contender) -> None:
        choices = {field: CIRCUMSTANCES[field][0] for field in list_circumstances(actor, target)}
        self.more.show_ticks(choices, self._ticked)
        self.range.offer(find_range_bands(actor.combatant.actions.values()))

    def begin_turn(self) -> None:
        self.behind.setChecked(False)
        self.range.offer(())
        self._ticked.intersection_update(_OF_THE_PLACE)

    def step_modifier(self, by: int) -> None:
        if self.modifier.chosen + by in _MODIFIERS:
            self.modifier.choose(self.modifier.chosen + by)
            self.changed.emit()

    def _note_ticks(self) -> None:
        self._ticked = self._ticked.difference(self.more.ticks).union(self.more.ticked)
        self.changed.emit()
