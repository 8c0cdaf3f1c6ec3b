"""Sending pages to a PDF or a printer, and cards to PNG files.

Each job is a generator that yields after every page or card, so that its caller can show
progress. Closing it early cancels the job, and leaves nothing behind.
"""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

from PySide6.QtCore import QBuffer, QFile, QIODevice, QLocale, QMarginsF, QSizeF, Qt
from PySide6.QtGui import (
    QImage,
    QImageWriter,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
)
from PySide6.QtPrintSupport import QPrinter

from designer.printing.face import Face
from designer.printing.pages import Page
from designer.printing.piece import Card, Piece, cards_of
from designer.printing.sheets import Sheet
from designer.printing.units import INCH, POINT
from designer.storage.atomic import make_folder, replacing
from designer.storage.errors import FileError
from designer.storage.folders import file_stem

# Yields the piece that it has come to.
Job = Generator[Piece, None, None]

_INCHES_PER_METRE = 1000 / 25.4
_LETTER_LANDS = {"US", "CA", "MX", "PH", "CL", "CO", "CR", "GT", "NI", "PA", "PR", "SV", "VE", "BZ"}


class PrinterError(Exception):
    """The message says what went wrong."""


def local_paper(locale: QLocale | None = None) -> str:
    land = QLocale.territoryToCode((locale or QLocale()).territory())
    return "letter" if land in _LETTER_LANDS else "a4"


def pdf_job(path: Path, sheet: Sheet, pages: Iterable[Page], title: str) -> Job:
    with replacing(path) as scratch:
        # Through a QFile, because a QPdfWriter given a name says nothing of a full disk.
        file = QFile(scratch)
        try:
            if file.open(QIODevice.OpenModeFlag.WriteOnly):
                writer = QPdfWriter(file)
                writer.setTitle(title)
                writer.setCreator("Style Designer")
                writer.setResolution(INCH)
                writer.setPageLayout(_page_layout(sheet))
                yield from _paint(writer, pages)
            if file.error() != QFile.FileError.NoError or not file.flush():
                raise FileError(path, f"It can't be written: {file.errorString().lower()}.")
        finally:
            file.close()


def set_up_printer(printer: QPrinter, sheet: Sheet) -> None:
    modes = {
        "long-edge": QPrinter.DuplexMode.DuplexLongSide,
        "short-edge": QPrinter.DuplexMode.DuplexShortSide,
    }
    # The whole page, so that the driver's own margins neither move nor shrink the cards.
    printer.setFullPage(True)
    layout = _page_layout(sheet)
    printer.setPageSize(layout.pageSize())
    printer.setPageOrientation(layout.orientation())
    printer.setDuplex(modes.get(sheet.options.sides, QPrinter.DuplexMode.DuplexNone))


def printer_job(printer: QPrinter, pages: Iterable[Page]) -> Job:
    yield from _paint(printer, pages, printer.abort)
    if printer.printerState() == QPrinter.PrinterState.Error:
        raise PrinterError(f"The printer “{printer.printerName()}” reported an error.")


def png_job(folder: Path, sheet: Sheet, pieces: Iterable[Piece]) -> Job:
    """No file takes its name until all of them are written."""
    with ExitStack() as files:
        if not folder.is_dir():
            make_folder(folder)
            files.callback(_remove_if_empty, folder)
        for name, card, is_back in png_names(pieces, sheet):
            image = face_image(card.back if is_back else card.front, sheet.options.dpi, sheet.bleed)
            buffer = QBuffer()
            if not QImageWriter(buffer, b"png").write(image):
                raise FileError(folder / name, "There is not enough memory. Try a lower dpi.")
            files.enter_context(replacing(folder / name)).write_bytes(buffer.data().data())
            yield card.piece


def png_names(pieces: Iterable[Piece], sheet: Sheet) -> Iterator[tuple[str, Card, bool]]:
    """Each file's name, its card, and whether it shows the back."""
    used: set[str] = set()

    def unique(stem: str) -> str:
        names = (f"{stem}-{number}.png" if number > 1 else f"{stem}.png" for number in count(1))
        used.add(name := next(name for name in names if name not in used))
        return name

    for piece in pieces:
        stem, cards = file_stem(piece.name, 80), cards_of(piece, sheet.stock)
        for card in cards:
            yield unique(stem + f"-{card.number}-of-{card.count}" * (card.count > 1)), card, False
        if sheet.options.sides != "fronts":
            yield unique(f"{stem}-back"), cards[0], True


def face_image(face: Face, dpi: int, bleed: float = 0) -> QImage:
    scale = dpi / INCH
    width, height = (round((side + 2 * bleed) * scale) for side in (face.width, face.height))
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        painter.translate(bleed, bleed)
        face.paint(painter, bleed + 1 / scale)
    image.setDotsPerMeterX(round(dpi * _INCHES_PER_METRE))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    return image


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _paint(
    device: QPagedPaintDevice, pages: Iterable[Page], abort: Callable[[], object] | None = None
) -> Job:
    painter = QPainter()
    if not painter.begin(device):
        raise PrinterError("The job could not be started. Check that the printer is connected.")
    try:
        for number, page in enumerate(pages):
            if number:
                device.newPage()
            painter.save()
            painter.scale(device.logicalDpiX() / INCH, device.logicalDpiY() / INCH)
            page.paint(painter)
            painter.restore()
            yield page.placements[-1].card.piece
    except BaseException:
        if abort:
            abort()
        raise
    finally:
        painter.end()


def _page_layout(sheet: Sheet) -> QPageLayout:
    short, long = sorted((sheet.width / POINT, sheet.height / POINT))
    # An exact match, or a card-sized page would be rounded to some envelope's size.
    match = QPageSize.SizeMatchPolicy.ExactMatch
    size = QPageSize(QSizeF(short, long), QPageSize.Unit.Point, matchPolicy=match)
    if not sheet.options.on_card_stock:
        ids = QPageSize.PageSizeId
        size = QPageSize(ids.A4 if sheet.options.paper == "a4" else ids.Letter)
    turns = QPageLayout.Orientation
    turn = turns.Landscape if sheet.width > sheet.height else turns.Portrait
    return QPageLayout(size, turn, QMarginsF())
