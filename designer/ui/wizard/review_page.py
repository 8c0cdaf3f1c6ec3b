"""The Review step: the style's name and story, stated numbers, and the last check."""

from functools import partial
from typing import cast

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QColorDialog, QCompleter, QWidget

from designer.printing.layout.stock import text_on
from designer.rules import InputError, style_numbers
from designer.rules.book.style import ARMOR_CLASSES, STYLE_ATTACKS, Stats, Style
from designer.rules.characters.school import is_master_of
from designer.rules.styles.generator import roll_name
from designer.rules.styles.numbers import as_stated
from designer.rules.styles.secret_labels import move_secret_text
from designer.rules.styles.secrets import find_given_away
from designer.rules.words import join_words
from designer.ui.text_size import em
from designer.ui.theme import dress_window, theme
from designer.ui.widgets.basics import Remark, button, caption, check_box, label, make_tooltip
from designer.ui.widgets.emblem import draw_emblem
from designer.ui.widgets.fields import LineField, NameField, NumberField, form
from designer.ui.widgets.layouts import column, panel, put_in_frame, put_in_scroll_area, row
from designer.ui.widgets.notes_fields import MOVE_STEP, NotesField, SecretNotesField
from designer.ui.wizard.draft import Draft, WizardPage, page_title
from designer.ui.workspace import Workspace

_LINKED_MASTER = "This is the name on the master's sheet. The School tab can choose another master."


class _Swatch(QAbstractButton):
    def __init__(self, colour: str, name: str) -> None:
        super().__init__(checkable=True)
        self._colour = colour
        self.setAccessibleName(name)
        self.setToolTip(make_tooltip(name))
        self.setFixedSize(QSize(em(1.85), em(1.85)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.hasFocus():
                painter.setPen(QPen(QColor(theme().text), 2))
            else:
                painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(self._colour))
            painter.drawEllipse(QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5))
            if self.isChecked():
                inset = em(0.45)
                inside = self.rect().adjusted(inset, inset, -inset, -inset)
                draw_emblem(painter, "tick", text_on(self._colour), inside)


class ColourPicker(QWidget):
    """An empty colour stands for the method's own."""

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self.swatches = {
            method.colour.lower(): _Swatch(method.colour, f"The colour of {method.title}")
            for method in draft.book.listed.methods.values()
        }
        for colour, swatch in self.swatches.items():
            swatch.clicked.connect(lambda _=False, colour=colour: self._pick(colour))
        self.automatic = button(
            "As the method", lambda: self._pick(""), "small", "Use the colour of the style's method"
        )
        self.other = button("Other…", self._ask_for_colour, "small")
        self.automatic.setCheckable(True)
        self.other.setCheckable(True)
        self.setLayout(row(self.automatic, *self.swatches.values(), self.other, None, gap=0.2))

    def refresh(self) -> None:
        colour = self._draft.style.colour.lower()
        self.automatic.setChecked(not colour)
        self.other.setChecked(bool(colour) and colour not in self.swatches)
        for swatch_colour, swatch in self.swatches.items():
            swatch.setChecked(swatch_colour == colour)

    def _ask_for_colour(self) -> None:
        colour = self._draft.style.colour
        chosen = QColorDialog.getColor(QColor(colour or theme().accent), self, "Card colour")
        self._pick(chosen.name() if chosen.isValid() else colour)

    def _pick(self, colour: str) -> None:
        self._draft.change_fields("Change the colour", colour=colour)
        # A click on what is chosen already changes nothing, but has unticked it.
        self.refresh()


class StatedNumbers(QWidget):
    fault_changed = Signal()

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._shown_stats: Stats | None = None
        # Why what is typed can't be used. The draft keeps its last good numbers meanwhile.
        self.fault = ""
        self.in_use = check_box("State the numbers, for a style taken from a book")
        self.armor_class = NumberField("Armor class", ARMOR_CLASSES)
        self.attacks = NumberField("Attacks", STYLE_ATTACKS)
        self.damage = LineField("Damage", "1d6")
        self.body_part = LineField("Body part", "Hand")
        body_parts = dict.fromkeys(method.body_part for method in draft.book.principal_methods)
        completer = QCompleter(list(body_parts), self)
        dress_window(cast(QWidget, completer.popup()))
        self.body_part.setCompleter(completer)
        self._fault_label = Remark("error")
        fields = row(
            label("AC"),
            self.armor_class,
            label("Attacks"),
            self.attacks,
            label("Damage"),
            self.damage,
            label("Body part"),
            self.body_part,
        )
        self._fields = put_in_frame(fields)
        self.setLayout(column(self.in_use, self._fields, self._fault_label, gap=0.3))

        self.in_use.clicked.connect(self._state_numbers)
        for number in (self.armor_class, self.attacks):
            number.setKeyboardTracking(True)
            number.valueChanged.connect(self._read_fields)
        for text in (self.damage, self.body_part):
            text.textChanged.connect(self._read_fields)

    def refresh(self) -> None:
        stats = self._draft.style.stats
        self.in_use.setChecked(stats is not None)
        self._fields.setVisible(stats is not None)
        if stats != self._shown_stats:
            self._shown_stats = stats
            self._fill_fields()
            self.fault = ""
        self._fault_label.setText(self.fault)

    @property
    def _current_numbers(self) -> Stats:
        """The style's numbers, whether they are stated or come from its form and method."""
        return as_stated(style_numbers(self._draft.book, self._draft.style))

    def _fill_fields(self) -> None:
        numbers = self._current_numbers
        self.armor_class.show_value(numbers.armor_class or 0)
        self.attacks.show_value(numbers.attacks or 1)
        with QSignalBlocker(self.damage), QSignalBlocker(self.body_part):
            self.damage.show_text(numbers.damage or "")
            self.body_part.show_text(numbers.body_part or "")

    def _state_numbers(self, is_stated: bool) -> None:
        stats = self._current_numbers if is_stated else None
        self._draft.change_fields("State the numbers", stats=stats)

    def _read_fields(self) -> None:
        try:
            stats = Stats(
                armor_class=self.armor_class.value(),
                attacks=self.attacks.value(),
                damage=self.damage.text().strip(),
                body_part=self.body_part.text().strip(),
            )
        except InputError as error:
            self.fault = str(error)
        else:
            self.fault = ""
            self._shown_stats = stats
            self._draft.change_fields("Change the numbers", typing=True, stats=stats)
        self.refresh()
        self.fault_changed.emit()


class ReviewPage(WizardPage):
    def __init__(self, draft: Draft, workspace: Workspace) -> None:
        super().__init__(draft)
        self.lines = {
            "name": NameField(),
            "master": NameField("Master", "Who teaches it"),
            "origin": LineField("Origin", "Where it comes from"),
        }
        if _has_masters_sheet(workspace, draft.style):
            self.lines["master"].setEnabled(False)
            self.lines["master"].setToolTip(make_tooltip(_LINKED_MASTER))
        self.notes = NotesField(
            "Notes", "History, customs, rivals: these print on the player's handout"
        )
        self.secret_notes = SecretNotesField()
        self.colour = ColourPicker(draft)
        self.stated = StatedNumbers(draft)
        self.leak = Remark("error")
        self.working = label(wrap=True)
        self.allow_rule_breaks_box = check_box("Allow rule breaks (the style will be marked)")
        self._has_suggested = False
        self._lay_out()

        for field, line in self.lines.items():
            line.textEdited.connect(partial(self._set_typed_text, field))
            line.editingFinished.connect(self._move_secret_text)
        self.notes.textChanged.connect(self._set_notes)
        self.notes.editingFinished.connect(self._move_secret_text)
        self.secret_notes.textChanged.connect(self._set_secret_notes)
        self.allow_rule_breaks_box.clicked.connect(self._allow_rule_breaks)

    def _lay_out(self) -> None:
        fields = form(
            ("Name", row(self.lines["name"], button("Suggest", self._suggest_name))),
            ("Master", self.lines["master"]),
            ("Origin", self.lines["origin"]),
            ("Notes", self.notes),
            ("Secret notes", self.secret_notes),
            ("Colour", self.colour),
            ("", self.stated),
        )
        numbers = panel(caption("The numbers"), self.working, None)
        check = column((self.make_problems_panel(9), 1), self.leak, self.allow_rule_breaks_box)
        below = put_in_frame(row((numbers, 2), (check, 3)))
        below.setMaximumHeight(em(14))
        title = page_title("Name it, and look it over", "")
        self.setLayout(column(title, (put_in_scroll_area(fields), 3), (below, 2)))

    def refresh(self) -> None:
        super().refresh()
        style = self.draft.style
        for field, line in self.lines.items():
            line.show_text(getattr(style, field))
        self.notes.show_text(style.notes)
        self.secret_notes.show_text(style.secret_notes)
        self.colour.refresh()
        self.stated.refresh()
        leaks = find_given_away(self.draft.book, style)
        self.leak.setText(
            f"The open notes or names give away {join_words(leaks)}." if leaks else ""
        )
        working = style_numbers(self.draft.book, style).explained()
        self.working.setText("\n".join(working) or "There are none yet.")
        self.allow_rule_breaks_box.setChecked(style.allow_rule_breaks)
        self.allow_rule_breaks_box.setVisible(style.allow_rule_breaks or self.draft.has_errors)

    def enter(self) -> None:
        if not self._has_suggested and not self.draft.style.name:
            self._suggest_name()
        self._has_suggested = True
        self.lines["name"].setFocus()
        self.lines["name"].selectAll()

    def _suggest_name(self) -> None:
        name = roll_name(self.draft.book, self.draft.rng, self.draft.style)
        self.draft.change_fields("Suggest a name", name=name)

    def _set_typed_text(self, field: str, text: str) -> None:
        # A typed name is no longer that of any sheet that was once linked.
        fields = {field: text, "master_id": ""} if field == "master" else {field: text}
        self.draft.change_fields(f"Type the {field}", typing=True, **fields)

    def _set_notes(self) -> None:
        self._set_typed_text("notes", self.notes.toPlainText())

    def _set_secret_notes(self) -> None:
        notes = self.secret_notes.toPlainText()
        self.draft.change_fields("Type secret notes", typing=True, secret_notes=notes)

    def _move_secret_text(self) -> None:
        self.draft.change(MOVE_STEP, move_secret_text(self.draft.style))

    def _allow_rule_breaks(self, is_allowed: bool) -> None:
        self.draft.change_fields("Allow rule breaks", allow_rule_breaks=is_allowed)


def _has_masters_sheet(workspace: Workspace, style: Style) -> bool:
    if not style.master_id:
        return False
    workspace.characters.finish_loading()
    sheet = workspace.characters.things.get(style.master_id)
    return sheet is not None and is_master_of(sheet, style)
