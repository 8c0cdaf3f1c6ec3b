"""Typed styles coming in: the text, beside what was understood of it."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from designer.exchange.markup import split_lines
from designer.exchange.notes.blocks import Doubt, Reading
from designer.exchange.reading import Findings, find_ready_made, read_styles, tell_ready_made_names
from designer.rules import Rulebook, Style, check_style, style_numbers
from designer.rules.book.beyond_the_book import add_beyond_the_book
from designer.rules.book.spelling import fold_text
from designer.rules.names import cut_name, shorten, whole_title
from designer.rules.styles.check import is_legal
from designer.rules.styles.secret_labels import split_secret_text
from designer.rules.words import count_noun, join_words, one_line
from designer.storage.file_folder import new_id
from designer.storage.formats.codec import MOST_LETTERS
from designer.storage.sharing import list_lost_secrets
from designer.ui.exchange.foes_dialog import FoesDialog
from designer.ui.exchange.import_form import ImportForm
from designer.ui.exchange.text_dialog import TextDialog
from designer.ui.house.entry_forms import make_blank_entry
from designer.ui.house.open_house_rules import OpenHouseRules
from designer.ui.screen import FoeTaker
from designer.ui.text_size import scaled_font
from designer.ui.theme import theme
from designer.ui.widgets import dialogs
from designer.ui.widgets.basics import button, caption, check_box, current_of, label, table_list
from designer.ui.widgets.emblem import emblem_icon
from designer.ui.widgets.fields import DropDown, finish_typing
from designer.ui.widgets.layouts import column, panel, put_in_scroll_area, row
from designer.ui.widgets.notes import Note, make_problem_notes
from designer.ui.wizard.wizard import Wizard
from designer.ui.workspace import Workspace

_NOTHING_FOUND = Findings(readings=(), stray=())
_HEADINGS = ["Style", "Numbers", "Will be"]
_MOST_DOUBTS_SHOWN = 12
_MOST_NAME_LETTERS_SHOWN = 40
_MOST_LETTERS_QUOTED = 200
_MOST_NOTES_LETTERS_SHOWN = 300
_LONGEST_HOUSE_NAME = 80
_LACKS_NUMBERS = "It needs a form and a method, or else its AC, attacks, damage and body part."
# What may be done with a style whose name is in the library already.
_CLASH_CHOICES = {"keep": "Keep both", "replace": "Replace mine", "skip": "Skip it"}
_OUTCOMES = {
    "": "Added",
    "keep": "Added beside yours",
    "replace": "Put in place of yours",
    "skip": "Skipped",
}


class ImportDialog(TextDialog[Findings]):
    example = (
        "Paste one style or a hundred, from a document, a forum or a spreadsheet. For "
        "example:\n\nGrey Heron (Hard/Soft, Lock): Lock 1-3, Feint, Mental 2\n\nA creature's stat "
        "line becomes a foe."
    )
    discard_question = "Discard this text?"
    discard_detail = "Nothing has been imported, and what you typed here will not be kept."
    imported = Signal(object)

    def __init__(
        self, parent: QWidget, workspace: Workspace, text: str, take_foes: FoeTaker | None
    ) -> None:
        super().__init__(parent, "Import styles", workspace, text, read_styles)
        self._window = parent
        self._take_foes = take_foes
        self._house_rules = OpenHouseRules(self, workspace)
        # What was read, and the same with the user's corrections.
        self._as_read = _NOTHING_FOUND
        self.found = _NOTHING_FOUND
        # Each is kept for as long as its lines of the text stay as they are.
        self._corrections: dict[tuple[str, str], Style] = {}
        self._lines: list[str] = []
        self._clashes = NameClashes(workspace)
        self._make_widgets()
        self._lay_out()
        self.text.filled.connect(self._read_arrival)
        self.list.currentItemChanged.connect(self._show_current_reading)
        self.list.itemClicked.connect(self._scroll_to_current_reading)
        self.form.corrected.connect(self._correct)
        self.form.checked.connect(self._show_summary)
        self.clash.activated.connect(self._answer_clash)
        self.text.setFocus()
        self.read()

    def _make_widgets(self) -> None:
        self.list = table_list("What was understood", _HEADINGS, wide_column=1)
        self.form = ImportForm()
        self.wizard_button = button("Open in the wizard…", self._open_wizard)
        self.offer = label(wrap=True)
        hint = "You can switch it off again under House rules"
        switch_on = button("Switch it on", self._switch_on_ready_made, hint=hint)
        self._offer_row = panel(row((self.offer, 1), switch_on), margin=0.4)
        self.clash = DropDown("This name is in your library", _CLASH_CHOICES)
        for_all = button("For all", self._answer_all_clashes)
        clash_row = row(label("Your library has this name"), (self.clash, 1), for_all)
        self._clash_row = panel(clash_row, margin=0.4)
        self.keep_stray = check_box("Keep the grey text too, in the first style's notes")
        self.foes_button = button("Check the foes…", self._check_foes)

    def _lay_out(self) -> None:
        left = column(
            row(caption("The text"), None, button("Open a file…", self._open_files)),
            self.file_notes,
            (self.text, 1),
        )
        right = column(
            row(caption("What was understood"), None, self.wizard_button),
            self._offer_row,
            (self.list, 2),
            self.form,
            self._clash_row,
            (panel(put_in_scroll_area(column(self.notes))), 3),
        )
        cancel = button("Cancel", self.reject)
        bottom = row(cancel, (self.status, 1), self.keep_stray, self.foes_button, self.ok)
        self.setLayout(column((row((left, 1), (right, 1), gap=1), 1), bottom, margin=0.9))

    def accept(self) -> None:
        self._finish_typing()
        styles = self._clashes.give_ids(self._wanted_styles)
        if not styles or self.form.fault:
            return
        if self.keep_stray.isChecked():
            styles[0] = self._add_stray_text(styles[0])
            if max(len(styles[0].notes), len(styles[0].secret_notes)) > MOST_LETTERS:
                self.status.setText(f"Notes can have at most {MOST_LETTERS:,} characters.")
                return
        super().accept()
        self.imported.emit(styles)

    def _read_arrival(self) -> None:
        """Go straight on to the foes, if a paste or a file has brought nothing else."""
        self.read()
        if self.found.has_creatures and not self.found.readings:
            self._check_foes()

    def _check_foes(self) -> None:
        """This dialog stays open below theirs only if it has styles."""
        parent = self if self.found.readings else self._window
        if parent is not self:
            self.done(self.DialogCode.Rejected)
        FoesDialog(parent, self._workspace, self.text.toPlainText(), self._take_foes).open()

    def _add_stray_text(self, style: Style) -> Style:
        """Return the style with the grey text in its notes. After a secret's label it is secret."""
        stray = "\n".join(self._lines[number - 1] for number in self.found.stray)
        told, secret = split_secret_text(stray)
        return replace(
            style,
            notes=f"{style.notes}\n{told}".strip(),
            secret_notes=f"{style.secret_notes}\n{secret}".strip(),
        )

    @property
    def _wanted_styles(self) -> list[Style]:
        return [style for style in self.found.styles if self._clashes.answer_for(style) != "skip"]

    @property
    def _current_reading(self) -> Reading | None:
        return current_of(self.list, self.found.readings)

    def _has_corrections(self) -> bool:
        return bool(self._corrections)

    def _show_nothing(self, why: str) -> None:
        self._show_found(_NOTHING_FOUND)
        self.status.setText(why)

    def _show_found(self, found: Findings) -> None:
        text = self.text.toPlainText()
        self._as_read = found
        self._lines = split_lines(text)
        self.offer.setText(tell_ready_made_names(self._workspace.book, text, found))
        self._offer_row.setVisible(bool(self.offer.text()))
        self._show_list()

    def _switch_on_ready_made(self) -> None:
        self._finish_typing()
        named = find_ready_made(self._workspace.book, self.text.toPlainText(), self._as_read)
        house = add_beyond_the_book(self._house_rules.house, {entry.id for entry in named})
        if self._house_rules.enact("Switch on Beyond the book", house):
            self.read()

    def _show_summary(self, message: str = "") -> None:
        found = self.found
        summary = f"{count_noun(len(found.styles), 'style')} found."
        if found.stray:
            summary += " Grey text is part of no style."
        if found.has_creatures:
            summary += " The creatures in it can become foes."
        self.status.setText(message or summary)
        self.foes_button.setVisible(found.has_creatures)
        self.keep_stray.setVisible(bool(found.stray and found.styles))

    def _find_key(self, reading: Reading) -> tuple[str, str]:
        """The styles of a table's columns share their lines, so the name is part of it."""
        lines = (line for at in reading.lines for line in self._lines[at - 1 : at])
        return reading.name, "\n".join(lines)

    def _apply_correction(self, reading: Reading) -> Reading:
        style = self._corrections.get(self._find_key(reading)) if self._corrections else None
        if not style:
            return reading
        has_numbers = style.stats and style.stats.is_complete
        if not has_numbers and not self._workspace.book.lineage(style):
            return replace(reading, name=style.name, style=None, fault=_LACKS_NUMBERS, draft=style)
        name = style.name.strip() or "Unnamed style"
        return replace(reading, name=name, style=replace(style, name=name), fault="")

    def _find_editable(self, reading: Reading) -> Style:
        """Text that could not be read may hold a secret, so it starts in the secret notes."""
        key = self._find_key(reading)
        known = self._corrections.get(key) or reading.style or reading.draft
        return known or Style(cut_name(one_line(reading.name)), secret_notes=key[1][:MOST_LETTERS])

    def _correct(self, style: Style) -> None:
        if reading := current_of(self.list, self._as_read.readings):
            self._corrections[self._find_key(reading)] = style
            self._show_list()

    def _open_wizard(self) -> None:
        finish_typing(self.focusWidget())
        if reading := current_of(self.list, self._as_read.readings):
            style = self._find_editable(reading)
            step = "maneuvers" if self._workspace.book.lineage(style) else "form"
            wizard = Wizard(self, self._workspace, style, "review" if style.stats else step)
            wizard.designed.connect(self._correct)
            wizard.open()

    def _show_list(self) -> None:
        readings = tuple(map(self._apply_correction, self._as_read.readings))
        self.found = replace(self._as_read, readings=readings)
        self._show_summary()
        previous_row = max(0, self.list.currentIndex().row())
        # Otherwise the form would be disabled for a moment, and lose the keyboard.
        with QSignalBlocker(self.list):
            self.list.clear()
        for reading in self.found.readings:
            self._add_row(reading)
        current_row = min(previous_row, len(self.found.readings) - 1)
        self.list.setCurrentIndex(self.list.model().index(current_row, 0))
        wanted_count = len(self._wanted_styles)
        self.ok.setText(f"Import {count_noun(wanted_count, 'style')}")
        self.ok.setEnabled(wanted_count > 0)
        self._show_current_reading()

    def _add_row(self, reading: Reading) -> None:
        name = one_line(reading.name)[:_MOST_NAME_LETTERS_SHOWN] or "?"
        if reading.style:
            numbers = style_numbers(self._workspace.book, reading.style)
            cells = [name, numbers.summary, self._clashes.describe_outcome(reading.style)]
        else:
            cells = [name, reading.fault, "Left out"]
        item = QTreeWidgetItem(self.list, cells)
        item.setFont(0, scaled_font(bold=True))
        sign = _sign_of(self._workspace.book, reading)
        item.setIcon(0, emblem_icon(sign, theme().of_severity(sign)))

    def _show_current_reading(self) -> None:
        reading = self._current_reading
        notes = self._list_trouble_notes(reading) if reading else []
        answer = ""
        if reading and reading.style:
            notes += _list_rule_notes(self._workspace.book, reading.style)
            notes += _list_fact_notes(self._workspace.book, reading.style)
            answer = self._clashes.answer_for(reading.style)
            self.clash.choose(answer)
        as_read = current_of(self.list, self._as_read.readings)
        if as_read:
            self.form.show_style(self._workspace.book, self._find_editable(as_read))
        self.form.setEnabled(bool(as_read))
        self.wizard_button.setEnabled(bool(as_read))
        self._clash_row.setVisible(bool(answer))
        self.notes.show_notes(notes)
        self.text.highlight(self.found, reading.lines if reading else ())

    def _list_trouble_notes(self, reading: Reading) -> list[Note]:
        notes = []
        if reading.fault:
            notes.append(Note("error", reading.fault))
        for doubt in reading.doubts[:_MOST_DOUBTS_SHOWN]:
            notes.append(self._make_doubt_note(reading, doubt))
        notes += [Note("warning", remark) for remark in reading.remarks[:_MOST_DOUBTS_SHOWN]]
        if max(len(reading.doubts), len(reading.remarks)) > _MOST_DOUBTS_SHOWN:
            notes.append(Note("warning", "There are more like these, which show as you mend them."))
        return notes

    def _make_doubt_note(self, reading: Reading, doubt: Doubt) -> Note:
        remedies = []
        if doubt.suggestion:
            remedies.append((f"It is {doubt.suggestion}", partial(self._respell, doubt)))
        if doubt.among:
            noun = doubt.among.removesuffix("s")
            remedies.append((f"Make it a house {noun}…", partial(self._make_house_entry, doubt)))
        text = f"“{shorten(doubt.text, _MOST_LETTERS_QUOTED)}” in line {doubt.line} {doubt.cause}."
        if reading.style:
            text += " It is kept in the notes."
        return Note("warning", text, tuple(remedies))

    def _respell(self, doubt: Doubt, name: str = "") -> None:
        """Put the name, or else the suggestion, in place of the doubted words."""
        cursor = self.text.select_doubt(doubt)
        if cursor.hasSelection():
            cursor.insertText(name or doubt.suggestion)
        self.read()

    def _make_house_entry(self, doubt: Doubt) -> None:
        entry = make_blank_entry(doubt.among, one_line(doubt.text)[:_LONGEST_HOUSE_NAME])
        self._house_rules.edit_entry(doubt.among, entry, lambda new: self._respell(doubt, new.name))

    def _scroll_to_current_reading(self) -> None:
        if reading := self._current_reading:
            self.text.setTextCursor(self.text.start_of_line(reading.lines[0]))
            self.text.centerCursor()

    def _answer_clash(self) -> None:
        reading = self._current_reading
        if reading and reading.style:
            self._clashes.answer(reading.style, self.clash.chosen)
            self._show_list()

    def _answer_all_clashes(self) -> None:
        self._clashes.answer_all(self.found.styles, self.clash.chosen)
        self._show_list()

    def _open_files(self) -> None:
        settings = self._workspace.settings
        if paths := dialogs.ask_for_files_to_open(self, settings, dialogs.NOTE_FILES):
            self.text.insert_files(paths)


def _sign_of(book: Rulebook, reading: Reading) -> str:
    if not reading.style:
        return "error"
    if reading.doubts or reading.remarks or not is_legal(book, reading.style):
        return "warning"
    return "tick"


def _list_rule_notes(book: Rulebook, style: Style) -> list[Note]:
    problems = check_style(book, style, with_fixes=False)
    if not book.lineage(style):
        # The form shows as much.
        problems = [problem for problem in problems if problem.code != "stated-numbers"]
    return make_problem_notes(problems)


def _list_fact_notes(book: Rulebook, style: Style) -> list[Note]:
    """The form has the rest, but may not have room to name every maneuver."""
    maneuvers = ", ".join(book.maneuver_name(maneuver) for maneuver in style.maneuvers)
    weapons = ", ".join(book.weapon_name(weapon) for weapon in style.weapons)
    facts = {
        "Maneuvers": maneuvers,
        "Weapons": weapons,
        "Master": style.master[:_MOST_LETTERS_QUOTED],
    }
    notes = [Note("tick", f"{name}: {text}") for name, text in facts.items() if text]
    # No tick, since what was not understood is kept in these too.
    for name, text in (("Notes", style.notes), ("Secret notes", style.secret_notes)):
        if text:
            notes.append(Note("note", f"{name}: {text[:_MOST_NOTES_LETTERS_SHOWN]}"))
    return notes


class NameClashes:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        workspace.styles.finish_loading()
        # Both are keyed by a style's folded title.
        self._answers: dict[str, str] = {}
        self._ours = {_fold_title(style): style for style in workspace.styles.things.values()}

    def answer(self, style: Style, choice: str) -> None:
        self._answers[_fold_title(style)] = choice

    def answer_all(self, styles: list[Style], choice: str) -> None:
        self._answers = {_fold_title(style): choice for style in styles}

    def give_ids(self, styles: list[Style]) -> list[Style]:
        """Return copies that each have the id of the style that they replace, or a free one."""
        copies = []
        used_ids: set[str] = set()
        for style in styles:
            style_id = self._choose_id(style, used_ids)
            used_ids.add(style_id)
            copies.append(replace(style, id=style_id))
        return copies

    def _choose_id(self, style: Style, used_ids: set[str]) -> str:
        if self.answer_for(style) == "replace":
            namesake = self._ours[_fold_title(style)]
            if namesake.id not in used_ids:
                return namesake.id or new_id()
        if not style.id or style.id in used_ids or style.id in self._workspace.styles.things:
            return new_id()
        return style.id

    def answer_for(self, style: Style) -> str:
        """Return "keep", "replace" or "skip" for a name that is in the library, or else ""."""
        name = _fold_title(style)
        namesake = self._ours.get(name)
        if not namesake:
            return ""
        answer = self._answers.get(name, "keep")
        if answer == "replace" and namesake.id in self._workspace.styles.built_in:
            return "keep"
        return answer

    def describe_outcome(self, style: Style) -> str:
        answer = self.answer_for(style)
        if answer == "replace":
            mine = self._ours[_fold_title(style)]
            if lost := list_lost_secrets(self._workspace.book, mine, style):
                return f"Replaces yours, and you lose {join_words(lost)}"
        return _OUTCOMES[answer]


def _fold_title(style: Style) -> str:
    return fold_text(whole_title(style))
