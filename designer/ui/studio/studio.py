"""The print studio: options on the left, the real sheets on the right."""

from collections.abc import Generator

from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QProgressBar, QWidget

from designer.printing import calibration, output
from designer.printing.pages import Page, glyph_warning, pages_of
from designer.printing.piece import Piece
from designer.printing.sheets import Sheet, plan_sheet
from designer.rules import InputError
from designer.storage import FileError
from designer.storage.folders import file_stem, unused_folder
from designer.storage.settings import Settings
from designer.ui.studio.job_runner import PrintJobRunner
from designer.ui.studio.options_panel import OptionsPanel
from designer.ui.studio.preview import Preview
from designer.ui.studio.sources import Source
from designer.ui.text_size import em
from designer.ui.widgets import dialogs
from designer.ui.widgets.basics import button, label
from designer.ui.widgets.large_dialog import LargeDialog
from designer.ui.widgets.layouts import column, put_in_scroll_area, row
from designer.ui.widgets.notes import Note, NoteList

_ACTUAL_SIZE = "Print it at actual size, not “fit to page”."


class Studio(LargeDialog):
    def __init__(self, parent: QWidget, settings: Settings, source: Source) -> None:
        super().__init__(parent, "Print studio", "printing")
        self._settings, self._source = settings, source
        self._sheet: Sheet | None = None
        self._pieces: list[Piece] = []
        self._warning = self._when_done = ""
        self.panel = OptionsPanel(settings, source)
        self.preview = Preview()
        self.notes = NoteList()
        self.status = label(wrap=True)
        self.progress = QProgressBar(textVisible=False)
        self.stop = button("Cancel", self._stop)
        self.to_png = button(
            "PN&G files…", self._save_png, hint="An image of each card, for a virtual tabletop"
        )
        self.to_pdf = button("Save as P&DF…", self._save_pdf)
        self.to_printer = button("&Print…", self._print, "primary")
        side = put_in_scroll_area(column(self.panel))
        side.setFixedWidth(self.panel.minimumSizeHint().width() + em(2.5))
        bottom = row(
            button("Close", self.reject),
            (self.status, 1),
            (self.progress, 1),
            self.stop,
            self.to_png,
            self.to_pdf,
            self.to_printer,
        )
        self.setLayout(
            column(
                (row(side, (column((self.preview, 1), self.notes), 1), gap=0.9), 1),
                bottom,
                margin=0.8,
            )
        )

        self.job: PrintJobRunner[Piece] = PrintJobRunner(self, (FileError, output.PrinterError))
        self.job.ended.connect(self._job_ended)
        self.panel.changed.connect(self._refresh)
        self._refresh()

    def reject(self) -> None:
        """Escape stops a running job first."""
        if self.job.is_running:
            self._stop()
        else:
            self.preview.stepper.cancel()
            super().reject()

    @property
    def _is_calibrating(self) -> bool:
        return self.panel.calibrate.isChecked()

    @property
    def _title(self) -> str:
        if self._is_calibrating:
            return calibration.TITLE
        return self._source.title(self.panel.kind.chosen, self.panel.scope.chosen)

    def _pages(self, sheet: Sheet) -> Generator[Page, None, None]:
        if self._is_calibrating:
            yield from calibration.calibration_pages(sheet)
        else:
            yield from pages_of(self._pieces, sheet)

    def _refresh(self) -> None:
        panel, self._sheet, self._warning = self.panel, None, ""
        self._pieces = (
            []
            if self._is_calibrating
            else self._source.pieces(panel.kind.chosen, panel.scope.chosen)
        )
        try:
            if not self._pieces and not self._is_calibrating:
                raise InputError("There is nothing of this kind to print: it has no maneuvers.")
            self._sheet = (calibration.calibration_sheet if self._is_calibrating else plan_sheet)(
                panel.options
            )
        except InputError as error:
            self.preview.show_message(str(error))
        else:
            self._warning = glyph_warning(self._pieces)
            self.preview.show_pages(self._pages(self._sheet))
        self.notes.show_notes([Note("warning", self._warning)] if self._warning else [])
        self.notes.setVisible(bool(self._warning))
        self.status.clear()
        self._enable()

    def _enable(self) -> None:
        busy, ready = self.job.is_running, self._sheet is not None
        self.panel.setEnabled(not busy)
        self.progress.setVisible(busy)
        self.stop.setVisible(busy)
        self.to_pdf.setEnabled(ready and not busy)
        self.to_printer.setEnabled(ready and not busy)
        self.to_png.setEnabled(ready and not busy and not self._is_calibrating)

    def _save_pdf(self) -> None:
        name = f"{file_stem(self._title, 80)}.pdf"
        if self._sheet and (
            path := dialogs.file_to_save(self, self._settings, name, "PDF (*.pdf)")
        ):
            job = output.pdf_job(path, self._sheet, self._pages(self._sheet), self._title)
            self._start(job, f"Saved {path}. {_ACTUAL_SIZE}")

    def _save_png(self) -> None:
        if self._sheet and (
            parent := dialogs.folder_to_fill(
                self, self._settings, "Where to put the folder of images"
            )
        ):
            folder = unused_folder(parent, file_stem(self._title, 80))
            self._start(
                output.png_job(folder, self._sheet, self._pieces), f"Saved the images in {folder}."
            )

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
        output.set_up_printer(printer, self._sheet)
        dialog = QPrintDialog(printer, self)
        dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
        dialog.setOption(QPrintDialog.PrintDialogOption.PrintToFile, False)
        if dialog.exec():
            # Again, because the sheets are laid out for this paper whatever the dialog was told.
            output.set_up_printer(printer, self._sheet)
            self._start(
                output.printer_job(printer, self._pages(self._sheet)), "Sent to the printer."
            )
        dialog.deleteLater()

    def _start(self, job: output.Job, when_done: str) -> None:
        self._when_done = when_done
        places = {piece: at for at, piece in enumerate(self._pieces, start=1)}
        self.progress.setRange(0, len(places) if len(places) > 1 else 0)
        self.progress.setValue(0)
        self.status.setText("Working…")
        self.job.start(job, lambda piece: self.progress.setValue(places.get(piece, 0)))
        self._enable()

    def _stop(self) -> None:
        self.job.cancel()
        self.status.setText("Cancelled. No file was changed.")
        self._enable()

    def _job_ended(self, fault: Exception | None) -> None:
        self.status.setText("" if fault else self._when_done)
        self._enable()
        if fault:
            dialogs.show_error(self, "The job failed, and no file was changed.", fault)
