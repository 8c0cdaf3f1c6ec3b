"""The studio's controls. They are remembered from one job to the next."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from designer.printing.options import LIMITS, PAPERS, SIDES, SIZES, PrintOptions
from designer.printing.output import local_paper
from designer.storage.settings import Settings
from designer.ui.studio.sources import Source
from designer.ui.widgets.basics import button, caption, label
from designer.ui.widgets.fields import DropDown, LengthField, NumberField, form
from designer.ui.widgets.layouts import column, row


class OptionsPanel(QWidget):
    changed = Signal()

    def __init__(self, settings: Settings, source: Source) -> None:
        super().__init__()
        self._settings, self._source = settings, source
        self.kind = DropDown(
            "What to print", {name: kind.label for name, kind in source.kinds.items()}
        )
        self.scope = DropDown("For", source.scopes)
        self.card_size = DropDown("Size", SIZES)
        self.paper = DropDown("Paper", PAPERS)
        self.sides = DropDown("Sides", SIDES)
        self.switches = {
            "one_per_page": QCheckBox("One card per page, for card stock"),
            "bleed": QCheckBox("Add ⅛ in of bleed, for a print shop"),
            "crop_marks": QCheckBox("Crop marks"),
            "ink_saver": QCheckBox("Ink saver: black on white"),
        }
        names = {
            "margin": "Margin",
            "gap": "Gap",
            "back_offset_x": "Backs right",
            "back_offset_y": "Backs down",
        }
        self.lengths = {field: LengthField(name, *LIMITS[field]) for field, name in names.items()}
        self.copies, self.dpi = (
            NumberField(name, range(LIMITS[field][0], LIMITS[field][1] + 1), suffix)
            for field, name, suffix in (
                ("copies", "Copies", " of each"),
                ("dpi", "PNG resolution", " dpi"),
            )
        )
        self.calibrate = button("Calibration page", hint="Check the scale, and find the offset")
        self.calibrate.setCheckable(True)
        self._lay_out()
        self._restore()

        self.kind.activated.connect(self._kind_chosen)
        for choice in (self.scope, self.card_size, self.paper, self.sides):
            choice.activated.connect(self._edited)
        for switch in (*self.switches.values(), self.calibrate):
            switch.toggled.connect(self._edited)
        for length in self.lengths.values():
            length.valueChanged.connect(self._edited)
        for number in (self.copies, self.dpi):
            number.valueChanged.connect(self._edited)

    @property
    def options(self) -> PrintOptions:
        on = {field: switch.isChecked() for field, switch in self.switches.items()}
        mm = {field: length.value() for field, length in self.lengths.items()}
        chosen = PrintOptions(self.card_size.chosen, self.paper.chosen, sides=self.sides.chosen)
        fields: dict[str, Any] = on | mm | {"copies": self.copies.value(), "dpi": self.dpi.value()}
        return replace(chosen, **fields)

    def _lay_out(self) -> None:
        on, mm = self.switches, self.lengths
        what = form(("Print", self.kind), ("For", self.scope), ("Copies", self.copies))
        for part in (
            caption("On what"),
            ("Size", self.card_size),
            ("Paper", self.paper),
            ("", on["one_per_page"]),
            ("", on["bleed"]),
            ("Margin", row((mm["margin"], 1), label("Gap"), (mm["gap"], 1))),
            ("", on["crop_marks"]),
            ("", on["ink_saver"]),
            ("PNG", self.dpi),
            caption("Backs"),
            ("Sides", self.sides),
            ("Right", row((mm["back_offset_x"], 1), label("Down"), (mm["back_offset_y"], 1))),
            ("", self.calibrate),
        ):
            if isinstance(part, tuple):
                what.addRow(*part)
            else:
                part.setContentsMargins(0, 8, 0, 0)
                what.addRow(part)
        self.setLayout(column(caption("What"), what, None, gap=0.4))

    def _restore(self) -> None:
        options = self._settings.get("print", PrintOptions(paper=local_paper()))
        self.kind.choose(self._settings.get("print-kind", ""))
        self.card_size.choose(self._remembered_size())
        self.paper.choose(options.paper)
        self.sides.choose(options.sides)
        for field, switch in self.switches.items():
            switch.setChecked(getattr(options, field))
        for field, length in self.lengths.items():
            length.setValue(getattr(options, field))
        self.copies.setValue(options.copies)
        self.dpi.setValue(options.dpi)
        self._enable()

    def _remembered_size(self) -> str:
        """Each kind keeps its own: a deck is rarely wanted at a handout's size."""
        kind = self.kind.chosen
        return self._settings.get(f"print-size-{kind}", self._source.kinds[kind].usual_size)

    def _kind_chosen(self) -> None:
        self.card_size.choose(self._remembered_size())
        self.calibrate.setChecked(False)
        self._edited()

    def _edited(self) -> None:
        options, kind = self.options, self.kind.chosen
        self._settings.update(
            {"print": options, "print-kind": kind, f"print-size-{kind}": options.size}
        )
        self._enable()
        self.changed.emit()

    def _enable(self) -> None:
        options, kind = self.options, self._source.kinds[self.kind.chosen]
        is_sheet = not options.on_card_stock
        is_cut = is_sheet and options.size != "page"
        self.kind.setToolTip(kind.about)
        for widget, applies in (
            (self.scope, bool(kind.subject)),
            (self.paper, is_sheet),
            (self.switches["one_per_page"], options.size != "page"),
            (self.switches["bleed"], options.on_card_stock),
            (self.switches["crop_marks"], is_cut),
            (self.lengths["margin"], is_sheet),
            (self.lengths["gap"], is_cut),
            (self.lengths["back_offset_x"], options.is_duplex or self.calibrate.isChecked()),
            (self.lengths["back_offset_y"], options.is_duplex or self.calibrate.isChecked()),
        ):
            widget.setEnabled(applies)
