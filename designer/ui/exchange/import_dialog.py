"""Typed styles coming in: the text, beside what was understood of it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QHeaderView, QPlainTextEdit, QTextEdit, QTreeWidgetItem, QWidget

from designer.exchange.block import Doubt, Reading
from designer.exchange.reading import Findings, read_styles, read_text_file, split_lines
from designer.rules import Style, style_numbers
from designer.rules.book.spelling import fold_text
from designer.rules.words import count_noun
from designer.storage import FileError
from designer.storage.codec import MOST_LETTERS
from designer.storage.file_folder import new_id
from designer.ui.house.entry_forms import blank
from designer.ui.house.open_house_rules import OpenHouseRules
from designer.ui.jobs import Job
from designer.ui.text_size import scaled_font
from designer.ui.theme import theme
from designer.ui.widgets import dialogs
from designer.ui.widgets.basics import button, caption, check_box, current_of, label, table_list
from designer.ui.widgets.emblem import emblem_icon
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.large_dialog import LargeDialog
from designer.ui.widgets.layouts import column, panel, put_in_scroll_area, row
from designer.ui.widgets.notes import Note, NoteList
from designer.ui.workspace import Workspace

TEXT_FILES = "Text and tables (*.txt *.md *.markdown *.csv *.tsv);;All files (*)"
_CLASHES = {"keep": "Keep both", "replace": "Replace mine", "skip": "Skip it"}
_PAUSE_MS, _MOST_MARKS, _MOST_DOUBTS = 250, 3000, 12
_READ_AT_ONCE = 30_000
_EXAMPLE = (
    "Paste one style or a hundred, from a document, a forum or a spreadsheet. For "
    "example:\n\nGrey Heron (Hard/Soft, Lock): Lock 1-3, Feint, Mental 2"
)


class ImportDialog(LargeDialog):
    imported = Signal(object)

    def __init__(
        self, parent: QWidget, workspace: Workspace, keeper: OpenHouseRules, text: str = ""
    ) -> None:
        super().__init__(parent, "Import styles", "import-and-export")
        self._workspace, self._keeper = workspace, keeper
        self.found = Findings((), ())
        self._answers: dict[str, str] = {}
        self._mine: dict[str, Style] = {}
        self.text = QPlainTextEdit(placeholderText=_EXAMPLE, tabChangesFocus=True)
        self.text.setAccessibleName("The text to import")
        self.list = table_list("What was understood", ["Style", "Numbers", "Will be"])
        self.list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.notes, self.status = NoteList(), label(role="muted", wrap=True)
        self.clash = DropDown("This name is in your library", _CLASHES)
        self._clash_row = panel(
            row(
                label("Your library has this name"),
                (self.clash, 1),
                button("For all", self._answer_all),
            ),
            margin=0.4,
        )
        self.keep_stray = check_box("Keep the grey text too, in the first style's notes")
        self.go = button("Import", self.accept, "primary")
        left = column(
            row(caption("The text"), None, button("Open a file…", self._open)), (self.text, 1)
        )
        right = column(
            caption("What was understood"),
            (self.list, 1),
            self._clash_row,
            (panel(put_in_scroll_area(column(self.notes))), 1),
        )
        bottom = row(button("Cancel", self.reject), (self.status, 1), self.keep_stray, self.go)
        self.setLayout(column((row((left, 1), (right, 1), gap=1), 1), bottom, margin=0.9))
        self.job = Job(workspace.worker, self)
        self.job.finished.connect(self._show_findings)
        self.job.failed.connect(lambda why: self._show_findings(Findings((), ()), why))
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.read)
        self.text.textChanged.connect(self._pause.start)
        self.list.currentItemChanged.connect(self._show_reading)
        self.list.itemClicked.connect(self._reveal)
        self.clash.activated.connect(self._answer)
        self.text.setPlainText(text)
        self.text.setFocus()
        self.read()

    def read(self) -> None:
        self._pause.stop()
        self._workspace.styles.finish_loading()
        self._mine = {
            fold_text(style.title): style for style in self._workspace.styles.things.values()
        }
        self.job.cancel()
        book, text = self._workspace.book, self.text.toPlainText()
        if len(text) <= _READ_AT_ONCE:
            self._show_findings(read_styles(book, text))
        else:
            self._show_findings(Findings((), ()), "Reading…")
            self.job.start(read_styles, book, text)

    def _show_findings(self, found: Findings, fault: str = "") -> None:
        self.found = found
        self._show_list()
        stray = " Grey text is part of no style." * bool(self.found.stray)
        self.status.setText(fault or f"{count_noun(len(self.found.styles), 'style')} found.{stray}")
        self.keep_stray.setVisible(bool(self.found.stray and self.found.styles))

    def accept(self) -> None:
        if self._pause.isActive():
            self.read()
        if not self._wanted:
            return
        styles, used = [], set[str]()
        for style in self._wanted:
            mine = self._mine.get(fold_text(style.title))
            replaces = mine and self._fate(style) == "replace" and mine.id not in used
            wanted = mine.id if mine and replaces else style.id
            is_free = (
                wanted
                and wanted not in used
                and (replaces or wanted not in self._workspace.styles.things)
            )
            styles.append(replace(style, id=wanted if is_free else new_id()))
            used.add(styles[-1].id)
        if styles and self.keep_stray.isChecked():
            lines = split_lines(self.text.toPlainText())
            notes = "\n".join([styles[0].notes, *(lines[n - 1] for n in self.found.stray)]).strip()
            if len(notes) > MOST_LETTERS:
                self.status.setText(f"Notes can have at most {MOST_LETTERS:,} characters.")
                return
            styles[0] = replace(styles[0], notes=notes)
        super().accept()
        self.imported.emit(styles)

    @property
    def _wanted(self) -> list[Style]:
        return [style for style in self.found.styles if self._fate(style) != "skip"]

    @property
    def _current(self) -> Reading | None:
        return current_of(self.list, self.found.readings)

    def _fate(self, style: Style) -> str:
        """Nothing for a new name. A built-in style can't be replaced."""
        if not (mine := self._mine.get(name := fold_text(style.title))):
            return ""
        answer = self._answers.get(name, "keep")
        return (
            "keep" if answer == "replace" and mine.id in self._workspace.styles.built_in else answer
        )

    def _show_list(self) -> None:
        book, at = self._workspace.book, max(0, self.list.currentIndex().row())
        self.list.clear()
        fates = {
            "": "Added",
            "keep": "Added beside yours",
            "replace": "Put in place of yours",
            "skip": "Skipped",
        }
        for reading in self.found.readings:
            style = reading.style
            cells = (
                [style_numbers(book, style).summary, fates[self._fate(style)]]
                if style
                else [reading.fault, "Left out"]
            )
            is_doubted = bool(reading.fault or reading.doubts or reading.remarks)
            item = QTreeWidgetItem(self.list, [" ".join(reading.name.split())[:40] or "?", *cells])
            item.setFont(0, scaled_font(bold=True))
            sign = "error" if reading.fault else "warning" if is_doubted else "tick"
            item.setIcon(0, emblem_icon(sign, theme().of_severity(sign)))
        self.list.setCurrentIndex(self.list.model().index(min(at, len(self.found.readings) - 1), 0))
        self.go.setText(f"Import {count_noun(len(self._wanted), 'style')}")
        self.go.setEnabled(bool(self._wanted))
        self._show_reading()

    def _show_reading(self) -> None:
        book, reading, notes = self._workspace.book, self._current, list[Note]()
        style = reading.style if reading else None
        if reading:
            notes += [Note("error", reading.fault)] * bool(reading.fault)
            notes += [self._doubt_note(doubt) for doubt in reading.doubts[:_MOST_DOUBTS]]
            notes += [Note("warning", remark) for remark in reading.remarks]
        if style:
            facts = {
                "Form and method": book.lineage(style) or "none, so the numbers are stated",
                "Weapons": ", ".join(map(book.weapon_name, style.weapons)) or "none",
                "Maneuvers": ", ".join(map(book.maneuver_name, style.maneuvers)) or "none",
                "Master": style.master[:200],
                "Notes": style.notes[:300],
            }
            notes += [Note("tick", f"{name}: {text}") for name, text in facts.items() if text]
            self.clash.choose(self._fate(style))
        self._clash_row.setVisible(bool(style and self._fate(style)))
        self.notes.show_notes(notes)
        self._mark(reading.lines if reading else ())

    def _doubt_note(self, doubt: Doubt) -> Note:
        remedies = [(f"It is {doubt.suggestion}", partial(self._respell, doubt))] * bool(
            doubt.suggestion
        )
        if doubt.among:
            remedies.append((f"Make it a house {doubt.among[:-1]}…", partial(self._invent, doubt)))
        text = (
            f"“{doubt.text[:200]}” in line {doubt.line} was "
            f"not understood. It is kept in the notes."
        )
        return Note("warning", text, tuple(remedies))

    def _mark(self, current: Sequence[int]) -> None:
        colours, marks = theme(), list[QTextEdit.ExtraSelection]()

        def mark(cursor: QTextCursor, look: QTextCharFormat) -> None:
            marks.append(selection := QTextEdit.ExtraSelection())
            selection.cursor, selection.format = cursor, look

        chosen, grey, doubted = QTextCharFormat(), QTextCharFormat(), QTextCharFormat()
        chosen.setBackground(QColor(colours.selected))
        grey.setForeground(QColor(colours.muted))
        grey.setBackground(QColor(colours.desk))
        doubted.setForeground(QColor(colours.error))
        doubted.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        for lines, look in ((current, chosen), (self.found.stray, grey)):
            for line in lines[:_MOST_MARKS]:
                cursor = QTextCursor(self.text.document().findBlockByNumber(line - 1))
                cursor.movePosition(cursor.MoveOperation.EndOfBlock, cursor.MoveMode.KeepAnchor)
                mark(cursor, look)
        for doubt in [doubt for reading in self.found.readings for doubt in reading.doubts][
            : _MOST_MARKS // 10
        ]:
            mark(self._find(doubt), doubted)
        self.text.setExtraSelections(marks)

    def _find(self, doubt: Doubt) -> QTextCursor:
        document = self.text.document()
        return document.find(doubt.text, document.findBlockByNumber(doubt.line - 1).position())

    def _respell(self, doubt: Doubt, name: str = "") -> None:
        if (cursor := self._find(doubt)).hasSelection():
            cursor.insertText(name or doubt.suggestion)
        self.read()

    def _invent(self, doubt: Doubt) -> None:
        entry = blank(doubt.among, re.sub(r"\s+", " ", doubt.text)[:80])
        self._keeper.edit_entry(
            doubt.among, entry, lambda made: self._respell(doubt, made.name), self
        )

    def _reveal(self) -> None:
        if reading := self._current:
            self.text.setTextCursor(
                QTextCursor(self.text.document().findBlockByNumber(reading.lines[0] - 1))
            )
            self.text.centerCursor()

    def _answer(self) -> None:
        if (reading := self._current) and reading.style:
            self._answers[fold_text(reading.style.title)] = self.clash.chosen
            self._show_list()

    def _answer_all(self) -> None:
        self._answers = {fold_text(style.title): self.clash.chosen for style in self.found.styles}
        self._show_list()

    def _open(self) -> None:
        try:
            paths = dialogs.files_to_open(self, self._workspace.settings, TEXT_FILES)
            texts = [read_text_file(path) for path in paths]
        except FileError as error:
            dialogs.show_error(self, "The file could not be opened.", error)
        else:
            self.text.appendPlainText("\n\n".join(texts))
            self.read()
