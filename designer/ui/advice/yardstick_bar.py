"""The level, class and foe that styles are weighed at. They are remembered."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from designer.rules.advice.yardstick import Yardstick
from designer.rules.book.classes import LEVELS
from designer.rules.book.creatures import SIZES, HitDice
from designer.rules.book.style import ARMOR_CLASSES
from designer.ui.widgets.basics import label
from designer.ui.widgets.fields import DropDown, NumberField
from designer.ui.widgets.layouts import row
from designer.ui.workspace import Workspace

_HIT_DICE = range(31)


class YardstickBar(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace, *, with_class: bool = True) -> None:
        super().__init__()
        self._workspace = workspace
        self.level = NumberField("Level", LEVELS)
        self.classes = DropDown("Class")
        self.armor_class = NumberField("The foe's AC", ARMOR_CLASSES)
        self.hit_dice = NumberField("The foe's hit dice", _HIT_DICE, " HD")
        self.level.setPrefix("Level ")
        self.armor_class.setPrefix("AC ")
        self.foe = DropDown("The foe", _list_foes())
        self.setLayout(
            row(
                self.level,
                (self.classes, 2),
                label("against"),
                self.armor_class,
                self.hit_dice,
                (self.foe, 3),
                gap=0.35,
            )
        )
        for number in (self.level, self.armor_class, self.hit_dice):
            number.valueChanged.connect(self._save_yardstick)
        self.foe.activated.connect(self._save_yardstick)
        self.classes.activated.connect(self._change_class)
        self.classes.setVisible(with_class)

    def showEvent(self, event: QShowEvent) -> None:
        yardstick = self._workspace.yardstick
        self.classes.show_choices(self._workspace.book.class_names, yardstick.character_class)
        self.level.show_value(yardstick.level)
        self.armor_class.show_value(yardstick.armor_class)
        self.hit_dice.show_value(HitDice.parse(yardstick.hit_dice).dice)
        self.foe.choose((yardstick.size, yardstick.humanoid))

    def _change_class(self) -> None:
        self._workspace.weigh_styles_for(self.classes.chosen)
        self.changed.emit()

    def _save_yardstick(self) -> None:
        size, humanoid = self.foe.chosen
        yardstick = Yardstick(
            character_class=self._workspace.yardstick.character_class,
            level=self.level.value(),
            armor_class=self.armor_class.value(),
            hit_dice=str(self.hit_dice.value()),
            size=size,
            humanoid=humanoid,
        )
        self._workspace.settings.set("yardstick", yardstick)
        self.changed.emit()


def _list_foes() -> dict[tuple[str, bool], str]:
    """Return the name of each kind of foe, by its size and whether it is humanoid."""
    foes = {}
    for is_humanoid, shape in ((True, "humanoid"), (False, "beast")):
        for size, size_name in SIZES.items():
            foes[size, is_humanoid] = f"{size_name} {shape}"
    return foes
