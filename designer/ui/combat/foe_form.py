"""A plain foe's numbers."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from designer.rules import Foe, InputError
from designer.rules.book.style import ARMOR_CLASSES, STYLE_ATTACKS
from designer.rules.combat.foe import (
    FOE_HIT_POINTS,
    SAVES,
    SIZES,
    constant_maneuvers,
    foe_save,
    foe_weapons,
)
from designer.ui.text_size import em
from designer.ui.widgets.basics import label
from designer.ui.widgets.fields import DropDown, LineField, NumberField, TickMenu, form
from designer.ui.widgets.layouts import row
from designer.ui.workspace import Workspace

# Whether it is humanoid, and whether it is an object.
_KINDS = {(True, False): "Humanoid", (False, False): "Beast", (False, True): "Hard object"}


class FoeForm(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace, *, whole: bool) -> None:
        """The `whole` form also has what only a fight needs."""
        super().__init__()
        self._workspace, self._base = workspace, Foe()
        self.name, self.damage = LineField("Name", Foe().title), LineField("Damage", "1d6")
        self.hit_dice = LineField("Hit dice", "2+1")
        self.damage.setToolTip("For attacks that differ, write each: 1d4+1/1d4+1/1d10")
        self.hit_dice.setToolTip("0 for a level-0 person")
        self.armor_class, self.attacks = (
            NumberField("AC", ARMOR_CLASSES),
            NumberField("Attacks", STYLE_ATTACKS),
        )
        self.hit_points = NumberField("Hit points", range(FOE_HIT_POINTS.stop))
        self.save = NumberField("Save", range(SAVES.stop))
        self.sizes, self.kind = DropDown("Size", SIZES), DropDown("Kind", _KINDS)
        self.weapon, self.known = (
            DropDown("Weapon"),
            TickMenu("The foe's maneuvers", "No maneuvers"),
        )

        def pair(first: QWidget, name: str, second: QWidget) -> QLayout:
            for each in (first, second):
                each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            between = label(name)
            between.setFixedWidth(em(4.2 if whole else 2.4))
            between.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            return row((first, 1), *[between] * (whole or bool(name)), (second, 1), gap=0.3)

        layout = form(
            ("Name", self.name),
            ("AC", pair(self.armor_class, "HD", self.hit_dice)),
            ("HP", pair(self.hit_points, "Save", self.save)),
            ("Is", pair(self.sizes, "", self.kind)),
            ("Has", pair(self.weapon, "", self.known)),
            ("Attacks", blows := pair(self.attacks, "Damage", self.damage)),
        )
        layout.setRowVisible(self.name, whole)
        layout.setRowVisible(blows, whole)
        layout.setVerticalSpacing(em(0.4) if whole else 3)
        self.setLayout(layout)
        self.show_foe(self._base)
        for signal in (
            *(each.textEdited for each in (self.name, self.damage, self.hit_dice)),
            *(
                each.valueChanged
                for each in (self.armor_class, self.attacks, self.hit_points, self.save)
            ),
            *(each.activated for each in (self.sizes, self.kind, self.weapon)),
            self.known.changed,
        ):
            signal.connect(self._edited)

    def foe(self) -> Foe:
        """Raises `InputError`."""
        humanoid, is_object = self.kind.chosen
        foe = replace(
            self._base,
            name=self.name.text().strip(),
            armor_class=self.armor_class.value(),
            hit_dice=self.hit_dice.text().strip(),
            size=self.sizes.chosen,
            humanoid=humanoid,
            is_object=is_object,
            save=self.save.value() or None,
            weapon=self.weapon.chosen,
            known=self.known.ticked,
            hit_points=self.hit_points.value() or None,
            attacks=self.attacks.value(),
        )
        return foe.with_written_damage(self.damage.text())

    def show_foe(self, foe: Foe) -> None:
        book, self._base = self._workspace.book, foe
        for line, text in (
            (self.name, foe.name),
            (self.damage, foe.written_damage),
            (self.hit_dice, foe.hit_dice),
        ):
            line.show_text(text)
        self.armor_class.show_value(foe.armor_class)
        self.attacks.show_value(foe.attacks)
        self.hit_points.show_value(foe.hit_points or 0)
        self.save.show_value(foe.save or 0)
        self.sizes.choose(foe.size)
        self.kind.choose((foe.humanoid and not foe.is_object, foe.is_object))
        self.weapon.show_choices(foe_weapons(book), foe.weapon)
        self.known.show_ticks(
            {m: book.maneuver_name(m) for m in (*constant_maneuvers(book), *foe.known)}, foe.known
        )
        self._show_usual()

    def _show_usual(self) -> None:
        """A number left at its lowest follows from the hit dice, and is shown in brackets."""
        self.attacks.setEnabled("/" not in self.damage.text())
        if not self.attacks.isEnabled():
            self.attacks.show_value(self.damage.text().count("/") + 1)
        try:
            usual = Foe(hit_dice=self.hit_dice.text())
        except InputError:
            return
        self.hit_points.show_usual(usual.full_hit_points)
        self.save.show_usual(foe_save(self._workspace.book, usual))

    def _edited(self) -> None:
        self._show_usual()
        self.changed.emit()
