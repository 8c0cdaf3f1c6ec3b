"""The situation of an attack, as boxes to tick, and a missile's range."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QGridLayout, QWidget

from designer.rules.book.gear import RANGE_BANDS, RANGE_MODIFIERS
from designer.rules.combat.to_hit import FACE_TO_FACE, Situation
from designer.rules.words import write_signed
from designer.ui.widgets.basics import check_box, name_check_box
from designer.ui.widgets.fields import DropDown

# Fields of `Situation`, each with its box's text and hint. `facing` is shown the other way round.
# Those that always matter come first, so that they stay where they are.
CIRCUMSTANCES = {
    "behind": ("I am behind it", "The attacker is behind the target"),
    "target_prone": ("It is prone", ""),
    "attacker_prone": ("I am prone", ""),
    "darkness": ("I can't see it", "In darkness, or when the target is invisible"),
    "facing": ("It is behind me", "The target is behind the attacker, as Backward Kick needs"),
    "charging": ("It is charging", "Great Throw sends it farther"),
    "wall": ("A wall is behind it", "A push drives it into the wall"),
    "invisible": ("I am invisible", "All-around Sight doesn't work against the invisible"),
    "silence": ("Magical silence", "It undoes Blind Fighting"),
    "no_room": ("No room to run", ""),
    "bound": ("I am tied up", "The hands or feet that the style fights with are not free"),
}
_COLUMNS = 2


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


class SituationForm(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.boxes: dict[str, QCheckBox] = {}
        self._offered: list[str] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(0)
        for grid_column in range(_COLUMNS):
            self._grid.setColumnStretch(grid_column, 1)
        for field, (text, hint) in CIRCUMSTANCES.items():
            self.boxes[field] = check_box(text, hint=hint)
            self.boxes[field].setParent(self)
            self.boxes[field].clicked.connect(self.changed)
        self.range = RangeField()
        self.range.activated.connect(self.changed)
        self.offer(CIRCUMSTANCES)

    def offer(self, fields: Collection[str]) -> None:
        """Show only those boxes. A hidden one keeps its tick, which doesn't count meanwhile."""
        offered = [field for field in self.boxes if field in fields]
        if offered == self._offered:
            return
        self._offered = offered
        for field, box in self.boxes.items():
            self._grid.removeWidget(box)
            box.setVisible(field in offered)
        self._grid.removeWidget(self.range)
        widgets: list[QWidget] = [self.boxes[field] for field in offered]
        for at, widget in enumerate([*widgets, self.range]):
            self._grid.addWidget(widget, *divmod(at, _COLUMNS))

    @property
    def situation(self) -> Situation:
        ticked = [field for field in self._offered if self.boxes[field].isChecked()]
        return make_situation(ticked, self.range.band)


class Tick(NamedTuple):
    id: str
    title: str
    hint: str
    starts_ticked: bool = False


class Ticks(QWidget):
    changed = Signal()

    def __init__(self, layout: QBoxLayout, field_before: QWidget) -> None:
        """The boxes go at the end of the layout. Tab comes to them from `field_before`."""
        super().__init__()
        self._layout = layout
        self._field_before = field_before
        self._offered: Sequence[Tick] = []
        self.boxes: dict[str, QCheckBox] = {}
        self.setLayout(layout)
        self.hide()

    @property
    def ticked(self) -> tuple[str, ...]:
        return tuple(key for key, box in self.boxes.items() if box.isChecked())

    @property
    def titles_ticked(self) -> list[str]:
        return [tick.title for tick in self._offered if tick.id in self.ticked]

    def offer(self, ticks: Sequence[Tick]) -> None:
        if ticks == self._offered:
            return
        self._offered = ticks
        was_ticked = {key: box.isChecked() for key, box in self.boxes.items()}
        for box in self.boxes.values():
            box.hide()
            box.deleteLater()
        self.boxes = {}
        before = self._field_before
        for tick in ticks:
            is_ticked = was_ticked.get(tick.id, tick.starts_ticked)
            box = name_check_box(tick.title, is_ticked, tick.hint)
            box.clicked.connect(self.changed)
            self._layout.addWidget(box)
            self.boxes[tick.id] = box
            QWidget.setTabOrder(before, box)
            before = box
        self.setVisible(bool(ticks))
