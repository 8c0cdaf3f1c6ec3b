"""One trip to the printer: settle the pages, and send them in one pass or, by hand, in two."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from designer.printing.output import PrintJob, printer_job, take_selection
from designer.printing.pages import Page
from designer.rules.words import count_noun
from designer.ui.widgets import dialogs

NOTHING_PRINTED = "Cancelled. Nothing was printed."
_FRONTS_FIRST = (
    "The printer won't turn the sheets over for this job, so you will put them through twice. "
    "This takes {sheets}."
)
_TURN_THE_STACK = (
    "1. Wait for the fronts to finish. Take the stack out, and don't shuffle it.\n\n"
    "2. Put it back in the tray so that the blank side gets printed. In most drawers the blank "
    "side goes down, and in most rear or fold-out trays it faces you.\n\n"
    "3. The end of the paper that came out first must go in first."
)
_WHICH_IS_ON_TOP = (
    "\n\n4. Look at the sheet on top of the stack in the tray. Did it come out first or last?"
)
# On Linux, the typed list of pages and the odd or even pages go straight to CUPS, and we are told
# "all pages". "Pages from … to …" does come to us, and stays. These are Qt's names for the parts.
_PARTS_THAT_CUPS_READS = ("pagesRadioButton", "pagesLineEdit", "pageSetLabel", "pageSetCombo")


class PrintPass(NamedTuple):
    """A job for the studio to run."""

    job: PrintJob
    status: str
    # It returns the next stage, or what to say at the end.
    then: Callable[[], "PrintPass | str"]
    # What to say if it is cancelled. Without this it can't be.
    if_cancelled: str = ""
    if_failed: str = "Printing failed."


class PrintRun:
    def __init__(self, parent: QWidget, printer: QPrinter, *, is_by_hand: bool) -> None:
        self._parent = parent
        self._printer = printer
        self._is_by_hand = is_by_hand
        self._sheets: list[Sequence[Page]] = []

    def begin(self, pages: Iterable[Page]) -> PrintPass:
        then = self._send_fronts if self._is_by_hand else self._send_all
        return PrintPass(self._settle(pages), "Getting the pages ready…", then, NOTHING_PRINTED)

    def _settle(self, pages: Iterable[Page]) -> PrintJob:
        settled = []
        for page in pages:
            settled.append(page)
            yield page.placements[-1].card.piece
        selection = take_selection(self._printer, is_by_hand=self._is_by_hand)
        self._sheets = selection.pick_sheets(settled)

    def _send_all(self) -> PrintPass:
        pages = [page for sheet in self._sheets for page in sheet]
        job = printer_job(self._printer, pages)
        return PrintPass(job, "Sending to the printer…", lambda: "Sent to the printer.")

    def _send_fronts(self) -> PrintPass | str:
        self._printer.setDuplex(QPrinter.DuplexMode.DuplexNone)
        detail = _FRONTS_FIRST.format(sheets=count_noun(len(self._sheets), "sheet"))
        answers = ("Print the fronts", "Skip to the backs")
        answer = dialogs.choose(self._parent, "Fronts first, then backs.", detail, answers)
        if answer is None:
            return NOTHING_PRINTED
        if answer == 1:
            return self._send_backs()
        fronts = [front for front, _ in self._sheets]
        return PrintPass(
            printer_job(self._printer, fronts), "Sending the fronts…", self._send_backs
        )

    def _send_backs(self) -> PrintPass | str:
        # Printers stack their sheets either way up, and some reverse a job. Asking which sheet
        # came out first suits them all.
        detail = _TURN_THE_STACK
        answers = ["Print the backs"]
        if len(self._sheets) > 1:
            detail += _WHICH_IS_ON_TOP
            answers = ["First: print the backs", "Last: print the backs"]
        answer = dialogs.choose(self._parent, "Now for the backs.", detail, answers)
        if answer is None:
            return "The backs were not printed. To add them, print again and skip to the backs."
        backs = [back for _, back in self._sheets]
        if answer == 1:
            backs.reverse()
        job = printer_job(self._printer, backs)
        return PrintPass(job, "Sending the backs…", lambda: "The backs were sent to the printer.")


def make_print_dialog(printer: QPrinter, parent: QWidget) -> QPrintDialog:
    dialog = QPrintDialog(printer, parent)
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintToFile, False)
    # Hiding each is not enough, since Qt shows some of them again as the dialog opens.
    out_of_sight = QWidget(dialog)
    out_of_sight.hide()
    for name in _PARTS_THAT_CUPS_READS:
        if part := dialog.findChild(QWidget, name):
            part.setParent(out_of_sight)
    return dialog
