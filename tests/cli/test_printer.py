import pytest
from PySide6.QtPrintSupport import QPrinter, QPrinterInfo

from designer.cli import card_printing
from tests.printing.reading import read_pdf

COMMAND = ("cards", "karate", "--kind", "deck", "--sides", "long-edge", "--printer", "Office")


@pytest.fixture
def spooled(qapp, tmp_path, monkeypatch):
    """The file that the printer "Office" writes. It prints on one side only."""
    path = tmp_path / "spooled.pdf"

    def make_printer(_info, mode):
        printer = QPrinter(mode)
        printer.setOutputFileName(str(path))
        return printer

    make_printer.PrinterMode = QPrinter.PrinterMode
    one_sided = [QPrinter.DuplexMode.DuplexNone]
    monkeypatch.setattr(card_printing, "QPrinter", make_printer)
    monkeypatch.setattr(QPrinter, "printerName", lambda _: "Office")
    monkeypatch.setattr(QPrinterInfo, "isNull", lambda _: False)
    monkeypatch.setattr(QPrinterInfo, "supportedDuplexModes", lambda _: one_sided)
    return path


def test_a_one_sided_printer_is_warned_of(run, spooled):
    result = run(*COMMAND)
    assert (result.status, len(read_pdf(spooled))) == (0, 2)
    assert "can't print on both sides" in result.err


def test_a_refused_page_is_an_error(run, spooled, monkeypatch):
    monkeypatch.setattr(QPrinter, "newPage", lambda _: False)
    result = run(*COMMAND)
    assert result.status == 2
    assert "Page 2 could not be started" in result.err


def test_a_blank_printer_name_is_no_destination(run):
    result = run("cards", "karate", "--printer", "")
    assert result.status == 2
    assert "Say where the cards go" in result.err
