"""The studio's controls. They are remembered from one job to the next."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from designer.printing.options import FOLIO, LIMITS, PAPERS, SIDES, SIZES, PrintOptions
from designer.printing.output import local_paper
from designer.storage.settings import Settings
from designer.ui.studio.sources import Source, name_players_scope
from designer.ui.text_size import em
from designer.ui.widgets.basics import button, caption, label
from designer.ui.widgets.fields import DropDown, LengthField, NumberField, form
from designer.ui.widgets.layouts import column, row

# The fields of `PrintOptions` that a first print has no need of.
_FURTHER_OPTIONS = (
    "one_per_page",
    "bleed",
    "crop_marks",
    "margin",
    "gap",
    "dpi",
    "back_offset_x",
    "back_offset_y",
)


def _make_length_field(option: str, name: str) -> LengthField:
    least, most = LIMITS[option]
    field = LengthField(name, least, most)
    # Two share a row, and Qt's own width would crowd the preview.
    field.setMinimumWidth(em(6.6))
    return field


def _has_further_options(options: PrintOptions) -> bool:
    usual = PrintOptions()
    return any(getattr(options, field) != getattr(usual, field) for field in _FURTHER_OPTIONS)


class OptionsPanel(QWidget):
    changed = Signal()

    def __init__(self, settings: Settings, source: Source) -> None:
        super().__init__()
        self._settings = settings
        self._source = source
        self._scope_wanted = ""
        kind_labels = {name: kind.label for name, kind in source.kinds.items()}
        self.kind = DropDown("What to print", kind_labels)
        self.scope = DropDown("For")
        self.card_size = DropDown("Size", SIZES)
        self.paper = DropDown("Paper", PAPERS)
        self.sides = DropDown("Sides", SIDES)
        # The keys of `switches` and `lengths` are fields of `PrintOptions`.
        self.switches = {
            "one_per_page": QCheckBox("One card per page, for card stock"),
            "bleed": QCheckBox("Add ⅛ in of bleed, for a print shop"),
            "crop_marks": QCheckBox("Crop marks"),
            "ink_saver": QCheckBox("Ink saver: black on white"),
            "full_wording": QCheckBox("Full wording, on more cards"),
        }
        self.lengths = {
            "margin": _make_length_field("margin", "Margin"),
            "gap": _make_length_field("gap", "Gap"),
            "back_offset_x": _make_length_field("back_offset_x", "Backs right"),
            "back_offset_y": _make_length_field("back_offset_y", "Backs down"),
        }
        least, most = LIMITS["copies"]
        self.copies = NumberField("Copies", range(least, most + 1), " of each")
        self.calibrate = button(
            "Calibration page", hint="Check the scale, and measure how far the backs are off"
        )
        self.calibrate.setCheckable(True)
        self.more = button("", role="small", hint="Card stock, margins, and lining up the backs")
        self.more.setCheckable(True)
        self._lay_out()
        self._restore_options()
        # Measured while every row is on show, so that there is room for More options.
        self.setMinimumWidth(self.minimumSizeHint().width())
        # What has been changed before must be in sight, or it would act unexplained.
        self.more.setChecked(_has_further_options(self.options))
        self._show_further_options(self.more.isChecked())

        self.more.toggled.connect(self._show_further_options)
        self.kind.activated.connect(self._change_kind)
        self.scope.activated.connect(self._keep_scope)
        for choice in (self.scope, self.card_size, self.paper, self.sides):
            choice.activated.connect(self._apply_options)
        for switch in (*self.switches.values(), self.calibrate):
            switch.toggled.connect(self._apply_options)
        for length in self.lengths.values():
            length.valueChanged.connect(self._apply_options)
        self.copies.valueChanged.connect(self._apply_options)

    @property
    def options(self) -> PrintOptions:
        fields: dict[str, Any] = {}
        for field, switch in self.switches.items():
            fields[field] = switch.isChecked()
        for field, length in self.lengths.items():
            fields[field] = length.value()
        return PrintOptions(
            size=self.card_size.chosen,
            paper=self.paper.chosen,
            sides=self.sides.chosen,
            copies=self.copies.value(),
            **fields,
        )

    def choose_sides(self, sides: str) -> None:
        self.sides.choose(sides)
        self._apply_options()

    def _lay_out(self) -> None:
        rows = form(
            ("Print", self.kind),
            ("For", self.scope),
            ("Copies", self.copies),
            ("Size", self.card_size),
            ("Paper", self.paper),
            ("Sides", self.sides),
        )
        rows.addRow("", self.switches["ink_saver"])
        rows.addRow("", self.switches["full_wording"])
        rows.addRow("", row(self.more, None))

        first_further_row = rows.rowCount()
        lengths = self.lengths
        spacing = row((lengths["margin"], 1), label("Gap"), (lengths["gap"], 1))
        offsets = row((lengths["back_offset_x"], 1), label("Down"), (lengths["back_offset_y"], 1))
        advice = caption("If the backs don't line up, move them")
        advice.setContentsMargins(0, 8, 0, 0)
        rows.addRow("", self.switches["one_per_page"])
        rows.addRow("", self.switches["bleed"])
        rows.addRow("", self.switches["crop_marks"])
        rows.addRow("Margin", spacing)
        rows.addRow(advice)
        rows.addRow("Right", offsets)
        rows.addRow("", self.calibrate)
        self._form = rows
        self._further_rows = range(first_further_row, rows.rowCount())
        self.setLayout(column(rows, None, gap=0.4))

    def _show_further_options(self, are_wanted: bool) -> None:
        self.more.setText("Fewer options" if are_wanted else "More options")
        for index in self._further_rows:
            self._form.setRowVisible(index, are_wanted)
        if not are_wanted:
            self.calibrate.setChecked(False)

    def _restore_options(self) -> None:
        options = self._settings.get("print", PrintOptions(paper=local_paper()))
        self.kind.choose(self._settings.get(self._source.kind_setting, ""))
        self._show_choices_of_kind()
        self.paper.choose(options.paper)
        for field, switch in self.switches.items():
            switch.setChecked(getattr(options, field))
        for field, length in self.lengths.items():
            length.setValue(getattr(options, field))
        self.copies.setValue(options.copies)
        self._enable_what_applies()

    def _show_choices_of_kind(self) -> None:
        """Start on this kind's last size and sides: a deck is rarely wanted as a handout is."""
        kind = self.kind.chosen
        usual = self._source.kinds[kind]
        # A folio's size is that of its cards.
        sizes = {name: text for name, text in SIZES.items() if (kind, name) != (FOLIO, "page")}
        self.card_size.set_choices(sizes)
        self.card_size.choose(self._settings.get(f"print-size-{kind}", usual.usual_size))
        self.sides.choose(self._settings.get(f"print-sides-{kind}", usual.usual_sides))
        # The scope is kept if this kind has it. If not, the player's copy of it, or the first.
        scopes = self._source.list_scopes(kind)
        wanted = (self._scope_wanted, name_players_scope(self._scope_wanted), *scopes)
        self.scope.show_choices(scopes, next(scope for scope in wanted if scope in scopes))

    def _keep_scope(self) -> None:
        self._scope_wanted = self.scope.chosen

    def _change_kind(self) -> None:
        self._show_choices_of_kind()
        self.calibrate.setChecked(False)
        self._apply_options()

    def _apply_options(self) -> None:
        options = self.options
        kind = self.kind.chosen
        if self._source.kind_setting:
            self._settings.set(self._source.kind_setting, kind)
        self._settings.update(
            {
                "print": options,
                f"print-size-{kind}": options.size,
                f"print-sides-{kind}": options.sides,
            }
        )
        self._enable_what_applies()
        self.changed.emit()

    def _enable_what_applies(self) -> None:
        options = self.options
        kind = self._source.kinds[self.kind.chosen]
        is_card = options.size != "page"
        is_folio = self.kind.chosen == FOLIO
        is_on_paper = is_folio or not options.is_on_card_stock
        is_cut_out = is_card and is_on_paper
        has_backs = options.is_duplex or self.calibrate.isChecked()
        self.kind.setToolTip(kind.about)
        self.scope.setEnabled(bool(kind.subject) or self.scope.count() > 1)
        self.paper.setEnabled(is_on_paper)
        self.switches["one_per_page"].setEnabled(is_card and not is_folio)
        self.switches["full_wording"].setEnabled(is_card and self.kind.chosen in ("style", FOLIO))
        self.switches["bleed"].setEnabled(not is_on_paper)
        self.switches["crop_marks"].setEnabled(is_cut_out)
        self.lengths["margin"].setEnabled(is_on_paper)
        self.lengths["gap"].setEnabled(is_cut_out)
        self.lengths["back_offset_x"].setEnabled(has_backs)
        self.lengths["back_offset_y"].setEnabled(has_backs)
