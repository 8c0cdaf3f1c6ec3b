"""What an attack can be spent on, each with its chance, and the situation that bears on them."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from designer.rules.combat.contender import Contender
from designer.rules.combat.to_hit import Situation
from designer.rules.fighters.arming import find_range_bands
from designer.rules.fights.options import list_circumstances
from designer.rules.words import write_signed
from designer.ui.combat.calculator.situation_form import CIRCUMSTANCES, RangeField, make_situation
from designer.ui.combat.fight.roll_bar import leave_keys_with_roll
from designer.ui.widgets.basics import check_box, make_tooltip
from designer.ui.widgets.fields import DropDown, TickMenu
from designer.ui.widgets.layouts import row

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
        leave_keys_with_roll(self.behind, self.more, self.range, self.modifier)
        self.setLayout(row(self.behind, (self.more, 1), (self.modifier, 1), gap=0.3))
        self.behind.clicked.connect(self.changed)
        self.more.changed.connect(self._note_ticks)
        self.range.activated.connect(self.changed)
        self.modifier.activated.connect(self.changed)

    @property
    def situation(self) -> Situation:
        ticked = {*self._ticked, "behind"} if self.behind.isChecked() else self._ticked
        return make_situation(ticked, self.range.band, self.modifier.chosen)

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
