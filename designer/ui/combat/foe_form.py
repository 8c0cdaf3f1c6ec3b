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
from designer.ui.widgets.fields import DropDown, LineField, NameField, NumberField, TickMenu, form
from designer.ui.widgets.layouts import row
from designer.ui.workspace import Workspace

# Whether it is humanoid, and whether it is an object.
_KINDS = {(True, False): "Humanoid", (False, False): "Beast", (False, True): "Hard object"}


class FoeForm(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace, *, whole: bool) -> None:
        """The `whole` form also has what only a fight needs."""
        super().__init__()
        self._workspace = workspace
        self._is_whole = whole
        # The foe last shown, which has what the form doesn't, such as an id.
        self._base = Foe()
        self.name = NameField(hint=Foe().title)
        self.damage = LineField("Damage", "1d6")
        self.hit_dice = LineField("Hit dice", "2+1")
        self.damage.setToolTip("For attacks that differ, write each: 1d4+1/1d4+1/1d10")
        self.hit_dice.setToolTip("0 for a level-0 person")
        self.armor_class = NumberField("AC", ARMOR_CLASSES)
        self.attacks = NumberField("Attacks", STYLE_ATTACKS)
        self.hit_points = NumberField("Hit points", range(FOE_HIT_POINTS.stop))
        self.save = NumberField("Save", range(SAVES.stop))
        self.sizes = DropDown("Size", SIZES)
        self.kind = DropDown("Kind", _KINDS)
        self.weapon = DropDown("Weapon")
        self.known = TickMenu("The foe's maneuvers", "No maneuvers")
        self._lay_out()
        self.show_foe(self._base)

        for line in (self.name, self.damage, self.hit_dice):
            line.textEdited.connect(self._announce_change)
        for number in (self.armor_class, self.attacks, self.hit_points, self.save):
            number.valueChanged.connect(self._announce_change)
        for drop_down in (self.sizes, self.kind, self.weapon):
            drop_down.activated.connect(self._announce_change)
        self.known.changed.connect(self._announce_change)

    def read_foe(self) -> Foe:
        """Return the foe that the form describes. Raises `InputError`."""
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
        book = self._workspace.book
        self._base = foe
        self.name.show_text(foe.name)
        self.damage.show_text(foe.written_damage)
        self.hit_dice.show_text(foe.hit_dice)
        self.armor_class.show_value(foe.armor_class)
        self.attacks.show_value(foe.attacks)
        self.hit_points.show_value(foe.hit_points or 0)
        self.save.show_value(foe.save or 0)
        self.sizes.choose(foe.size)
        self.kind.choose((foe.humanoid and not foe.is_object, foe.is_object))
        self.weapon.show_choices(foe_weapons(book), foe.weapon)
        maneuver_ids = (*constant_maneuvers(book), *foe.known)
        self.known.show_ticks({key: book.maneuver_name(key) for key in maneuver_ids}, foe.known)
        self._show_usual()

    def _lay_out(self) -> None:
        attacks_row = self._pair_up(self.attacks, "Damage", self.damage)
        layout = form(
            ("Name", self.name),
            ("AC", self._pair_up(self.armor_class, "HD", self.hit_dice)),
            ("HP", self._pair_up(self.hit_points, "Save", self.save)),
            ("Is", self._pair_up(self.sizes, "", self.kind)),
            ("Has", self._pair_up(self.weapon, "", self.known)),
            ("Attacks", attacks_row),
        )
        layout.setRowVisible(self.name, self._is_whole)
        layout.setRowVisible(attacks_row, self._is_whole)
        layout.setVerticalSpacing(em(0.4) if self._is_whole else 3)
        self.setLayout(layout)

    def _pair_up(self, first: QWidget, second_name: str, second: QWidget) -> QLayout:
        """Return a row of two fields of one width. The short form has no room for a blank label."""
        for field in (first, second):
            field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        if not second_name and not self._is_whole:
            return row((first, 1), (second, 1), gap=0.3)
        between = label(second_name)
        between.setFixedWidth(em(4.2 if self._is_whole else 2.4))
        between.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        return row((first, 1), between, (second, 1), gap=0.3)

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

    def _announce_change(self) -> None:
        self._show_usual()
        self.changed.emit()
