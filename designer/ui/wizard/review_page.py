"""The Review step: the style's name and story, stated numbers, and the last check."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QFrame, QTabWidget, QWidget

from designer.rules import style_numbers
from designer.rules.book.style import Style
from designer.rules.characters.school import is_master_of
from designer.rules.styles.generator import roll_name
from designer.rules.styles.secret_labels import move_secret_text
from designer.rules.styles.secrets import find_given_away
from designer.rules.words import join_words
from designer.ui.advice.strength_panel import StrengthPanel
from designer.ui.text_size import em
from designer.ui.widgets.basics import button, caption, label
from designer.ui.widgets.fields import LineField, NameField, form
from designer.ui.widgets.layouts import column, panel, put_in_frame, put_in_scroll_area, row
from designer.ui.widgets.notes_fields import MOVE_STEP, NotesField, SecretNotesField
from designer.ui.widgets.plain_text import make_tooltip
from designer.ui.wizard.colour_picker import ColourPicker
from designer.ui.wizard.draft import Draft
from designer.ui.wizard.page import WizardPage, page_title
from designer.ui.wizard.stated_numbers import StatedNumbers
from designer.ui.workspace import Workspace

_LINKED_MASTER = "This is the name on the master's sheet. The School tab can choose another master."


class ReviewPage(WizardPage):
    def __init__(self, draft: Draft, workspace: Workspace) -> None:
        super().__init__(draft)
        self.lines = {
            "name": NameField(),
            "master": NameField("Master", "Who teaches it"),
            "origin": LineField("Origin", "Where it comes from"),
        }
        if _has_masters_sheet(workspace, draft.style):
            self.lines["master"].setReadOnly(True)
            self.lines["master"].setToolTip(make_tooltip(_LINKED_MASTER))
        self.notes = NotesField(
            "Notes", "History, customs, rivals: these print on the player's handout"
        )
        self.secret_notes = SecretNotesField()
        self.colour = ColourPicker(draft.book)
        self.stated = StatedNumbers(draft)
        self.tabs = QTabWidget()
        self.leak = label(role="error", wrap=True)
        self.working = label(wrap=True)
        self.allow_rule_breaks_box = QCheckBox("Allow rule breaks (the style will be marked)")
        self._has_suggested = False
        story = self._make_story_tab()
        self.strength = StrengthPanel(workspace)
        self._add_tab("Name and story", story)
        self._add_tab("How strong is it?", self.strength)
        title = page_title("Name it, and look it over", "")
        self.setLayout(column(title, (self.tabs, 1), gap=0.1))

        for field, line in self.lines.items():
            line.textEdited.connect(partial(self._set_typed_text, field))
            line.editingFinished.connect(self._move_secret_text)
        self.notes.textChanged.connect(self._set_notes)
        self.notes.editingFinished.connect(self._move_secret_text)
        self.secret_notes.textChanged.connect(self._set_secret_notes)
        self.colour.picked.connect(self._set_colour)
        self.allow_rule_breaks_box.clicked.connect(self._allow_rule_breaks)

    def _make_story_tab(self) -> QFrame:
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
        return put_in_frame(column((put_in_scroll_area(fields), 3), (below, 2)))

    def _add_tab(self, name: str, tab: QWidget) -> None:
        tab.setContentsMargins(0, em(0.6), 0, 0)
        self.tabs.addTab(tab, name)

    def refresh(self) -> None:
        super().refresh()
        style = self.draft.style
        for field, line in self.lines.items():
            line.show_text(getattr(style, field))
        self.notes.show_text(style.notes)
        self.secret_notes.show_text(style.secret_notes)
        self.colour.show_colour(style.colour)
        self.stated.refresh()
        leaks = find_given_away(self.draft.book, style)
        self.leak.setText(f"The open notes or names give away {join_words(leaks)}.")
        self.leak.setVisible(bool(leaks))
        self.strength.show_styles([style])
        working = style_numbers(self.draft.book, style).explained()
        self.working.setText("\n".join(working) or "There are none yet.")
        self.allow_rule_breaks_box.setChecked(style.allow_rule_breaks)
        self.allow_rule_breaks_box.setVisible(style.allow_rule_breaks or self.draft.has_errors)

    def enter(self) -> None:
        if not self._has_suggested and not self.draft.style.name:
            self._suggest_name()
        self._has_suggested = True
        self.tabs.setCurrentIndex(0)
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

    def _set_colour(self, colour: str) -> None:
        self.draft.change_fields("Change the colour", colour=colour)

    def _allow_rule_breaks(self, is_allowed: bool) -> None:
        self.draft.change_fields("Allow rule breaks", allow_rule_breaks=is_allowed)


def _has_masters_sheet(workspace: Workspace, style: Style) -> bool:
    if not style.master_id:
        return False
    workspace.characters.finish_loading()
    sheet = workspace.characters.things.get(style.master_id)
    return sheet is not None and is_master_of(sheet, style)
