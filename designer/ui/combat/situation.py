"""The situation of an attack: its circumstances and range, and the fight's bar for them."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from designer.rules.book.gear import RANGE_BANDS, RANGE_MODIFIERS
from designer.rules.combat.contender import Contender
from designer.rules.combat.to_hit import FACE_TO_FACE, Situation
from designer.rules.fighters.arming import find_range_bands
from designer.rules.fights.options import list_circumstances
from designer.rules.words import write_signed
from designer.ui.combat.fight.roll_bar import leave_keys_with_roll
from designer.ui.widgets.basics import check_box, make_tooltip
from designer.ui.widgets.fields import DropDown, TickMenu
from designer.ui.widgets.layouts import row

# Fields of `Situation`, each with its box's text and hint. `facing` is shown the other way round.
# Those that always matter come first, so that they stay where they are.
CIRCUMSTANCES = {
    "behind": ("I am behind it", "The attacker is behind the target"),
    "target_prone": ("It is prone", ""),
    "attacker_prone": ("I am prone", ""),
    "darkness": (
        "We are in the dark",
        "Neither sees the other. It hinders a parry or a dodge too.",
    ),
    "facing": ("It is behind me", "The target is behind the attacker, as Backward Kick needs"),
    "charging": ("It is charging", "Great Throw sends it farther"),
    "wall": ("A wall is behind it", "A push drives it into the wall"),
    "invisible": ("I am invisible", "All-around Sight doesn't work against the invisible"),
    "silence": ("Magical silence", "It undoes Blind Fighting"),
    "no_room": ("No room to run", ""),
    "bound": ("I am tied up", "The hands or feet that the style fights with are not free"),
}
# These are true of the whole fight, and stay ticked from one turn to the next.
_OF_THE_PLACE = ("darkness", "silence", "no_room")
_MODIFIERS = range(10, -11, -1)


def list_circumstances_ticked(situation: Situation) -> list[str]:
    """Return a sentence for each way in which it is not face to face."""
    sentences = []
    for field, (text, _) in CIRCUMSTANCES.items():
        if getattr(situation, field) != getattr(FACE_TO_FACE, field):
            sentences.append(f"{text}.")
    if situation.range != FACE_TO_FACE.range:
        sentences.append(f"The range is {situation.range}.")
    if situation.modifier:
        sentences.append(f"The next roll alone is at {write_signed(situation.modifier)}.")
    return sentences


def make_situation(ticked: Collection[str], band: str, modifier: int = 0) -> Situation:
    """Return face to face, but for the fields whose boxes are ticked."""
    changes: dict[str, Any] = {field: not getattr(FACE_TO_FACE, field) for field in ticked}
    return replace(FACE_TO_FACE, **changes, range=band, modifier=modifier)


class RangeField(DropDown):
    """It is on show only for a missile."""

    def __init__(self) -> None:
        super().__init__("Range")
        self.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        self.hide()

    @property
    def band(self) -> str:
        return self.chosen or RANGE_BANDS[0]

    def offer(self, bands: Sequence[str]) -> None:
        choices = {}
        for band in bands:
            choices[band] = f"{band.title()} range"
            if RANGE_MODIFIERS[band]:
                choices[band] += f", {write_signed(RANGE_MODIFIERS[band])}"
        self.set_choices(choices)
        self.setVisible(bool(bands))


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
        self.behind.clicked.connect(self._note_behind)
        self.more.changed.connect(self._note_ticks)
        # Else the Enter that is meant for the roll would undo the tick.
        self.more.changed.connect(self.more.menu().close)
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
        if "facing" in self._ticked:
            self.behind.setChecked(False)
        self.changed.emit()

    def _note_behind(self) -> None:
        """Two can't each be behind the other."""
        self._ticked.discard("facing")
        self.changed.emit()
