"""The print studio: options on the left, the real sheets on the right."""

from collections.abc import Callable, Generator, Iterator
from functools import partial

from PySide6.QtPrintSupport import QPrinter, QPrinterInfo
from PySide6.QtWidgets import QProgressBar, QPushButton, QWidget

from designer.printing import calibration, output
from designer.printing.layout.piece import Piece
from designer.printing.options import FOLIO, PrintOptions
from designer.printing.output import plan_sides, set_paper, set_up_printer
from designer.printing.pages import (
    Page,
    PrintSheet,
    describe_long_pieces,
    describe_missing_glyphs,
    find_long_pieces,
    lay_out_in_steps,
    plan_folio_sheet,
    plan_sheet,
)
from designer.rules import InputError
from designer.rules.words import count_noun
from designer.storage import FileError
from designer.storage.settings import Settings, file_stem
from designer.ui.jobs import JobRunner
from designer.ui.keys import bind_keys, list_keys
from designer.ui.studio.options_panel import OptionsPanel
from designer.ui.studio.print_run import PrintPass, PrintRun, make_print_dialog
from designer.ui.studio.sources import Source
from designer.ui.text_size import em
from designer.ui.widgets import dialogs
from designer.ui.widgets.basics import button, label
from designer.ui.widgets.large_dialog import LargeDialog
from designer.ui.widgets.layouts import column, put_in_scroll_area, row
from designer.ui.widgets.notes import Note, NoteList
from designer.ui.widgets.paper_view import PaperView

_MOST_FILE_NAME_LETTERS = 80


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.pages: list[Page] = []
        # What takes more than one card, with how many.
        self.long_pieces: dict[Piece, int] = {}
        self.view = PaperView("The sheets, as they will print", zoomable=True)
        self.count = label(bold=True)
        self._percent = label(role="muted")
        self._percent.setMinimumWidth(em(2.8))
        self.zoom_out = self._make_zoom_button("−", "Zoom out", "zoom-out", self.view.zoom_out)
        self.zoom_in = self._make_zoom_button("+", "Zoom in", "zoom-in", self.view.zoom_in)
        self.fit = button("Fit", lambda: self.view.set_zoom(None))
        actual = button("Actual size", lambda: self.view.set_zoom(1))
        tools = row(
            self.count, None, self._percent, self.zoom_out, self.zoom_in, self.fit, actual, gap=0.3
        )
        self.setLayout(column(tools, (self.view, 1)))
        self.runner: JobRunner[Page | None] = JobRunner(self)
        self.runner.advanced.connect(self._show_progress)
        self.view.zoomed.connect(lambda: self._percent.setText(f"{self.view.zoom:.0%}"))

    def show_pages(self, pages: Generator[Page | None, None, None]) -> None:
        self.pages = []
        self.long_pieces = {}
        self.view.papers = self.pages
        self.runner.start(pages, self._add_page)
        self.view.show_papers(self.pages)

    def show_message(self, message: str) -> None:
        self.runner.cancel()
        self.pages = []
        self.long_pieces = {}
        self.view.show_papers((), message)
        self.count.setText("No pages")

    def _make_zoom_button(
        self, text: str, name: str, command: str, zoom: Callable[[], None]
    ) -> QPushButton:
        result = button(text, zoom, hint=name)
        result.setAccessibleName(name)
        bind_keys(self, list_keys(command), result.click)
        return result

    def _add_page(self, page: Page | None) -> None:
        if page is None:
            return
        self.pages.append(page)
        self.long_pieces |= find_long_pieces(page)

    def _show_progress(self) -> None:
        self.view.lay_out()
        if self.pages:
            self.count.setText(self._describe_count())

    def _describe_count(self) -> str:
        text = count_noun(len(self.pages), "page")
        if self.pages[0].sheet.options.is_duplex:
            sheet_count = (len(self.pages) + 1) // 2
            text += f" on {count_noun(sheet_count, 'sheet')}"
        if cards := sum(page.cards for page in self.pages):
            text += f", {count_noun(cards, 'card')}"
        if self.runner.is_running:
            text += " so far…"
        return text


class Studio(LargeDialog):
    def __init__(self, parent: QWidget, settings: Settings, source: Source) -> None:
        super().__init__(parent, "Print studio", manual_page="printing")
        self._settings = settings
        self._source = source
        # None while there is nothing that can be printed.
        self._sheet: PrintSheet | None = None
        self._pieces: list[Piece] = []
        self._stage: PrintPass | None = None
        self._glyph_warning = ""
        self.panel = OptionsPanel(settings, source)
        self.preview = Preview()
        self.notes = NoteList()
        self.status = label(wrap=True)
        self.progress = QProgressBar(textVisible=False)
        self.stop = button("Cancel", self._stop_job)
        self.to_pdf = button("Save as P&DF…", self._save_pdf)
        self.to_printer = button("&Print…", self._print, "primary")
        self._lay_out()

        self.job: JobRunner[Piece] = JobRunner(self, (FileError, output.PrinterError))
        self.job.ended.connect(self._end_stage)
        self.preview.runner.ended.connect(self._show_notes)
        self.panel.changed.connect(self._refresh)
        self._refresh()

    def _lay_out(self) -> None:
        options = put_in_scroll_area(column(self.panel))
        options.setFixedWidth(self.panel.minimumWidth() + em(2.5))
        sheets = column((self.preview, 1), self.notes)
        top = row(options, (sheets, 1), gap=0.9)
        bottom = row(
            button("Close", self.reject),
            (self.status, 1),
            (self.progress, 1),
            self.stop,
            self.to_pdf,
            self.to_printer,
        )
        self.setLayout(column((top, 1), bottom, margin=0.8))

    def reject(self) -> None:
        """Escape stops a running job first, and does nothing while pages go to the printer."""
        if self.job.is_running:
            self._stop_job()
        else:
            self.preview.runner.cancel()
            super().reject()

    @property
    def _is_calibrating(self) -> bool:
        return self.panel.calibrate.isChecked()

    @property
    def _title(self) -> str:
        if self._is_calibrating:
            return calibration.TITLE
        return self._source.make_title(self.panel.kind.chosen, self.panel.scope.chosen)

    def _generate_pages(self, sheet: PrintSheet) -> Iterator[Page]:
        return (page for page in self._generate_preview(sheet) if page is not None)

    def _generate_preview(self, sheet: PrintSheet) -> Generator[Page | None, None, None]:
        if self._is_calibrating:
            yield from calibration.lay_out_calibration(sheet)
        else:
            yield from lay_out_in_steps(self._pieces, sheet)

    def _refresh(self) -> None:
        self._sheet = None
        if self._is_calibrating:
            self._pieces = []
        else:
            self._pieces = self._source.make_pieces(self.panel.kind.chosen, self.panel.scope.chosen)
        self._glyph_warning = describe_missing_glyphs(self._pieces)
        try:
            self._sheet = self._plan_sheet()
        except InputError as error:
            self.preview.show_message(str(error))
        else:
            self.preview.show_pages(self._generate_preview(self._sheet))
        self._show_notes()
        self.status.clear()
        self._refresh_controls()

    def _show_notes(self) -> None:
        notes = []
        if self._glyph_warning:
            notes.append(Note("warning", self._glyph_warning))
        if self.preview.long_pieces:
            notes.append(self._make_long_pieces_note())
        self.notes.show_notes(notes)
        self.notes.setVisible(bool(notes))

    def _make_long_pieces_note(self) -> Note:
        has_backs = self.panel.options.has_backs
        text = describe_long_pieces(self.preview.long_pieces, has_backs=has_backs)
        if has_backs:
            return Note("note", text)
        remedies = (
            ("Use both sides", partial(self.panel.choose_sides, "long-edge")),
            ("Fold over", partial(self.panel.choose_sides, "fold")),
        )
        return Note("note", text, remedies)

    def _plan_sheet(self) -> PrintSheet:
        if self._is_calibrating:
            return calibration.plan_calibration_sheet(self.panel.options)
        is_folio = self.panel.kind.chosen == FOLIO
        if not self._pieces:
            cause = "no school has been founded" if is_folio else "it has no maneuvers"
            raise InputError(f"There is nothing of this kind to print: {cause}.")
        return plan_folio_sheet(self.panel.options) if is_folio else plan_sheet(self.panel.options)

    def _refresh_controls(self) -> None:
        is_busy = self.job.is_running
        can_start = self._sheet is not None and not is_busy
        self.panel.setEnabled(not is_busy)
        self.notes.setEnabled(not is_busy)
        self.progress.setVisible(is_busy)
        self.stop.setVisible(is_busy and bool(self._stage and self._stage.if_cancelled))
        self.to_pdf.setEnabled(can_start)
        self.to_printer.setEnabled(can_start)

    def _save_pdf(self) -> None:
        if not self._sheet:
            return
        name = f"{file_stem(self._title, _MOST_FILE_NAME_LETTERS)}.pdf"
        path = dialogs.ask_for_file_to_save(self, self._settings, name, "PDF (*.pdf)")
        if not path:
            return
        stage = PrintPass(
            job=output.pdf_job(path, self._sheet, self._generate_pages(self._sheet), self._title),
            status="Working…",
            then=lambda: f"Saved {path}. Print it at actual size, not “fit to page”.",
            if_cancelled="Cancelled. No file was changed.",
            if_failed="The job failed, and no file was changed.",
        )
        self._start_stage(stage)

    def _print(self) -> None:
        if not self._sheet:
            return
        if not QPrinterInfo.availablePrinterNames():
            detail = "A PDF can be printed on another computer, or at a shop."
            if dialogs.ask(self, "No printer was found.", detail, "Save as PDF…"):
                self._save_pdf()
            return
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(self._title)
        set_up_printer(printer, self._sheet)
        dialog = make_print_dialog(printer, self)
        is_accepted = dialog.exec()
        dialog.deleteLater()
        if is_accepted:
            self._print_as_chosen(printer, self._sheet.options)

    def _print_as_chosen(self, printer: QPrinter, options: PrintOptions) -> None:
        plan = plan_sides(printer, options)
        if plan.sides != options.sides:
            self.panel.choose_sides(plan.sides)
        if not self._sheet:
            return
        # Again, because the sheets are laid out for this paper whatever the dialog was told.
        set_paper(printer, self._sheet)
        run = PrintRun(self, printer, is_by_hand=plan.is_by_hand)
        self._start_stage(run.begin(self._generate_pages(self._sheet)))

    def _start_stage(self, stage: PrintPass) -> None:
        self._stage = stage
        numbers = {piece: number for number, piece in enumerate(self._pieces, start=1)}
        # With a maximum of 0, the bar shows only that something is going on.
        self.progress.setRange(0, len(numbers) if len(numbers) > 1 else 0)
        self.progress.setValue(0)
        self.status.setText(stage.status)
        self.job.start(stage.job, lambda piece: self.progress.setValue(numbers.get(piece, 0)))
        self._refresh_controls()

    def _stop_job(self) -> None:
        if self._stage and self._stage.if_cancelled:
            self.job.cancel()
            self.status.setText(self._stage.if_cancelled)
            self._refresh_controls()

    def _end_stage(self, fault: Exception | None) -> None:
        stage = self._stage
        assert stage
        self._stage = None
        self.status.clear()
        self._refresh_controls()
        if fault:
            dialogs.show_error(self, stage.if_failed, fault)
            return
        outcome = stage.then()
        if isinstance(outcome, PrintPass):
            self._start_stage(outcome)
        else:
            self.status.setText(outcome)
