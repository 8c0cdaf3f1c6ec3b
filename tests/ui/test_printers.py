"""The studio with a printer that only writes PDF files."""

from types import SimpleNamespace

import pytest
from PySide6.QtGui import QPainter
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo

from designer.ui import jobs
from designer.ui.studio.sources import StyleSource
from designer.ui.widgets import dialogs
from tests.printing.pieces import make_piece
from tests.printing.reading import read_pdf
from tests.ui.driving import choose, click, dialog_of, press

# Windows says this if the machine has no printer, when the app itself would not open the dialog.
pytestmark = pytest.mark.qt_log_ignore("Cannot be used on non-native printers", extend=True)
Duplex = QPrinter.DuplexMode
ALL_PAGES = "Ant1 AntBack Bee1 Bee2 Cat1 Cat2"


@pytest.fixture
def office(monkeypatch, tmp_path):
    """What is chosen in the print dialog, and the printer that it was chosen for."""
    state = SimpleNamespace(
        duplex=Duplex.DuplexLongSide, pages=None, copies=1, is_reversed=False, accepts=True
    )
    state.path = tmp_path / "spooled.pdf"

    def answer(dialog):
        state.printer = printer = dialog.printer()
        printer.setOutputFileName(str(state.path))
        printer.setDuplex(state.duplex)
        printer.setCopyCount(state.copies)
        printer.setCollateCopies(True)
        if state.is_reversed:
            printer.setPageOrder(QPrinter.PageOrder.LastPageFirst)
        if state.pages:
            printer.setPrintRange(QPrinter.PrintRange.PageRange)
            printer.setFromTo(*state.pages)
        return state.accepts

    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Office"])
    monkeypatch.setattr(QPrintDialog, "exec", answer)
    # A printer of PDF files forgets its duplex.
    monkeypatch.setattr(QPrinter, "setDuplex", lambda self, mode: setattr(self, "mode", mode))
    monkeypatch.setattr(QPrinter, "duplex", lambda self: self.mode)
    return state


@pytest.fixture
def studio(window, office, monkeypatch):
    pieces = [make_piece("Ant", 1), make_piece("Bee", 2), make_piece("Cat", 2)]
    monkeypatch.setattr(StyleSource, "make_pieces", lambda *_: pieces)
    # One page to a slice, so that a test can step in between them.
    monkeypatch.setattr(jobs, "_SLICE_SECONDS", -1)
    window.screens.styles.reveal(["karate"])
    press(window, "Print…")
    studio = dialog_of(window)
    click(studio.panel.more)
    click(studio.panel.switches["one_per_page"])
    return studio


@pytest.fixture
def run(studio, qtbot):
    def print_and_wait():
        studio.to_printer.click()
        qtbot.waitUntil(lambda: not studio.job.is_running)

    return print_and_wait


def read_words(path):
    return " ".join(page.text.strip() for page in read_pdf(path))


def answer_in_turn(monkeypatch, office, *answers):
    """Return a list that gets what had been printed when each question was asked."""
    printed = []

    def answer(*_):
        printed.append(read_words(office.path) if office.path.exists() else "")
        return answers[len(printed) - 1]

    monkeypatch.setattr(dialogs, "choose", answer)
    return printed


def test_a_two_sided_printer_gets_each_back_after_its_front(studio, office, run, user):
    run()
    assert read_words(office.path) == ALL_PAGES
    assert (studio.status.text(), user.asked) == ("Sent to the printer.", [])


def test_cancelling_the_dialog_prints_nothing(office, run):
    office.accepts = False
    run()
    assert not office.path.exists()


def test_cancel_prints_nothing(studio, office):
    studio.to_printer.click()
    assert studio.stop.isVisible()
    studio.stop.click()
    assert studio.status.text() == "Cancelled. Nothing was printed."
    assert not office.path.exists()


def test_a_job_that_is_being_sent_is_not_cut_short(studio, office, qtbot):
    offered_cancel = []

    def try_to_leave():
        if office.path.exists() and studio.job.is_running:
            studio.close()
            offered_cancel.append(studio.stop.isVisible())

    studio.job.advanced.connect(try_to_leave)
    studio.to_printer.click()
    qtbot.waitUntil(lambda: studio.status.text() == "Sent to the printer.")
    assert set(offered_cancel) == {False}
    assert read_words(office.path) == ALL_PAGES


@pytest.mark.parametrize("sides", ["Fronts only", "Two-sided, flip on long", "Fold-over"])
def test_the_backs_suit_the_edge_chosen_in_the_dialog(studio, office, run, sides):
    choose(studio.panel.sides, sides)
    office.duplex = Duplex.DuplexShortSide
    run()
    assert office.printer.duplex() == Duplex.DuplexShortSide
    back = read_pdf(office.path)[3]
    first, last = back.find("Bee2")
    assert first.left > last.left
    assert back.width == pytest.approx(76.2, abs=0.2)


def test_full_pages_follow_one_another_overleaf(studio, office, run):
    choose(studio.panel.card_size, "Full page")
    choose(studio.panel.sides, "Fronts only")
    run()
    assert office.printer.duplex() == Duplex.DuplexLongSide
    assert read_words(office.path) == "Ant1 Bee1 Bee2 Cat1 Cat2"


@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        ({"pages": (4, 5)}, "Bee1 Bee2 Cat1 Cat2"),
        ({"pages": (3, 3), "copies": 2}, "Bee1 Bee2 Bee1 Bee2"),
        ({"is_reversed": True}, "Cat1 Cat2 Bee1 Bee2 Ant1 AntBack"),
    ],
)
def test_range_copies_and_order_keep_sheets_whole(office, run, choices, expected):
    vars(office).update(choices)
    run()
    assert read_words(office.path) == expected


def test_copies_are_left_to_a_printer_that_can_make_them(office, run, monkeypatch):
    monkeypatch.setattr(QPrinter, "supportsMultipleCopies", lambda _: True)
    office.copies = 2
    run()
    assert (read_words(office.path), office.printer.copyCount()) == (ALL_PAGES, 2)


def test_a_range_past_the_end(office, run, user):
    office.pages = (7, 9)
    run()
    assert "start at page 7, and this print has only 6 pages" in user.errors[0]
    assert not office.path.exists()


@pytest.mark.parametrize(("on_top", "backs"), [(0, "AntBack Bee2 Cat2"), (1, "Cat2 Bee2 AntBack")])
def test_by_hand_the_backs_follow_the_stack(studio, office, run, monkeypatch, on_top, backs):
    choose(studio.panel.sides, "Two-sided, flip on short")
    office.duplex = Duplex.DuplexNone
    printed = answer_in_turn(monkeypatch, office, 0, on_top)
    run()
    assert printed == ["", "Ant1 Bee1 Cat1"]
    assert read_words(office.path) == backs
    first, last = read_pdf(office.path)[1].find("Bee2")
    assert first.left < last.left


def test_a_printer_that_cannot_turn_sheets_is_fed_by_hand(studio, office, run, monkeypatch):
    monkeypatch.setattr(QPrinter, "printerName", lambda _: "Office")
    monkeypatch.setattr(QPrinterInfo, "supportedDuplexModes", lambda _: [Duplex.DuplexNone])
    answer_in_turn(monkeypatch, office, 0, None)
    run()
    assert read_words(office.path) == "Ant1 Bee1 Cat1"
    assert "The backs were not printed" in studio.status.text()


def test_by_hand_one_can_cancel_or_skip_to_the_backs(office, run, monkeypatch):
    office.duplex = Duplex.DuplexNone
    printed = answer_in_turn(monkeypatch, office, None, 1, 0)
    run()
    run()
    assert printed == ["", "", ""]
    assert read_words(office.path) == "AntBack Bee2 Cat2"


@pytest.mark.parametrize(
    ("owner", "method", "result", "cause"),
    [
        (QPainter, "begin", False, "could not be started, so nothing was printed"),
        (QPrinter, "newPage", False, "Page 2 could not be started"),
        (QPrinter, "printerState", QPrinter.PrinterState.Error, "reported an error"),
        (QPrinter, "printerState", QPrinter.PrinterState.Aborted, "cancelled at the printer"),
    ],
)
def test_a_failure_is_an_error(studio, run, user, monkeypatch, owner, method, result, cause):
    monkeypatch.setattr(owner, method, lambda *_: result)
    run()
    assert cause in user.errors[0]
    assert studio.status.text() == ""


def test_a_job_that_cannot_be_finished_is_an_error(studio, run, user, monkeypatch):
    end = QPainter.end
    monkeypatch.setattr(QPainter, "end", lambda painter: not end(painter))
    run()
    assert "could not be finished" in user.errors[0]
    assert studio.status.text() == ""
