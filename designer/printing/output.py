"""Sending pages to a PDF, and cards to PNG files.

Each job is a generator that yields after every page or card, so that its caller can show
progress. Closing it early cancels the job, and leaves nothing behind.
"""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QSizeF, Qt
from PySide6.QtGui import (
    QImage,
    QImageWriter,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
)

from designer.printing.face import Face
from designer.printing.pages import Page
from designer.printing.piece import Piece, cards_of
from designer.printing.sheets import Sheet, plan_page_among
from designer.printing.units import INCH, POINT
from designer.rules.names import drop_isolates
from designer.storage.atomic import fill, make_folder, replacing
from designer.storage.errors import FileError
from designer.storage.folders import file_stem

# Yields the piece that it has come to.
Job = Generator[Piece, None, None]

_INCHES_PER_METRE = 1000 / 25.4
_LONGEST_STEM = 80
_PICTURE_DPI = 200
# In pixels.
_PICTURE_GAP = 16
_LETTER_COUNTRIES = {
    "US",
    "CA",
    "MX",
    "PH",
    "CL",
    "CO",
    "CR",
    "GT",
    "NI",
    "PA",
    "PR",
    "SV",
    "VE",
    "BZ",
}


class PrinterError(Exception):
    """The message says what went wrong."""


def local_paper(locale: QLocale | None = None) -> str:
    """Return the usual paper of the locale's country."""
    country = QLocale.territoryToCode((locale or QLocale()).territory())
    return "letter" if country in _LETTER_COUNTRIES else "a4"


def pdf_job(path: Path, sheet: Sheet, pages: Iterable[Page], title: str) -> Job:
    with replacing(path) as scratch:
        # Python writes the file, because a QPdfWriter says nothing of a full disk.
        pdf = QBuffer()
        pdf.open(QIODevice.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(pdf)
        writer.setTitle(drop_isolates(title))
        writer.setCreator("Style Designer")
        writer.setResolution(INCH)
        writer.setPageLayout(make_page_layout(sheet))
        yield from paint_pages(writer, pages)
        # A view, so that a large PDF is not copied. The stubs lack this use of a QByteArray.
        fill(scratch, memoryview(pdf.buffer()))  # type: ignore[arg-type]


def png_job(folder: Path, sheet: Sheet, pieces: Iterable[Piece]) -> Job:
    """Write an image of each face. No file takes its name until all of them are written."""
    with ExitStack() as files:
        if not folder.is_dir():
            make_folder(folder)
            files.callback(_remove_if_empty, folder)
        taken_names: set[str] = set()
        for piece in pieces:
            for stem, face in _name_faces(piece, sheet):
                path = folder / _claim_png_name(stem, taken_names)
                image = render_face(face, sheet.options.dpi, sheet.bleed)
                png = encode_png(image)
                if not png:
                    raise FileError(path, "There is not enough memory. Try a lower dpi.")
                fill(files.enter_context(replacing(path)), png)
                yield piece


def _name_faces(piece: Piece, sheet: Sheet) -> Iterator[tuple[str, Face]]:
    """Yield each face of the piece and then any picture back, after its file's stem."""
    stem = file_stem(piece.name, _LONGEST_STEM)
    cards = cards_of(piece, (plan_page_among(sheet) if piece.is_page else sheet).stock)
    for card in cards:
        numbering = f"-{card.number}-of-{card.count}" if card.count > 1 else ""
        yield stem + numbering, card.front
    if sheet.options.has_backs and not piece.is_page:
        yield f"{stem}-back", cards[0].back


def _claim_png_name(stem: str, taken_names: set[str]) -> str:
    """Return a file name that is not yet in `taken_names`, and add it to them."""
    name = f"{stem}.png"
    number = 1
    while name in taken_names:
        number += 1
        name = f"{stem}-{number}.png"
    taken_names.add(name)
    return name


def render_face(face: Face, dpi: int, bleed: float = 0) -> QImage:
    scale = dpi / INCH
    width = round((face.width + 2 * bleed) * scale)
    height = round((face.height + 2 * bleed) * scale)
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        painter.translate(bleed, bleed)
        # A pixel further, so that rounding leaves no white edge.
        face.paint(painter, bleed + 1 / scale)
    image.setDotsPerMeterX(round(dpi * _INCHES_PER_METRE))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    return image


def render_side_by_side(faces: Sequence[Face]) -> QImage:
    """Return one picture of a card's faces, to paste into a chat."""
    images = [render_face(face, _PICTURE_DPI) for face in faces]
    step = images[0].width() + _PICTURE_GAP
    picture = QImage(step * len(images) - _PICTURE_GAP, images[0].height(), images[0].format())
    picture.fill(Qt.GlobalColor.white)
    picture.setDotsPerMeterX(images[0].dotsPerMeterX())
    picture.setDotsPerMeterY(images[0].dotsPerMeterY())
    with QPainter(picture) as painter:
        for index, image in enumerate(images):
            painter.drawImage(index * step, 0, image)
    return picture


def encode_png(image: QImage) -> bytes:
    """Return no bytes if memory runs out."""
    png = QBuffer()
    return bytes(png.data().data()) if QImageWriter(png, b"png").write(image) else b""


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def paint_pages(
    device: QPagedPaintDevice, pages: Iterable[Page], abort: Callable[[], object] | None = None
) -> Job:
    painter = QPainter()
    if not painter.begin(device):
        raise PrinterError(
            "The job could not be started, so nothing was printed. Check that the printer is "
            "switched on and connected."
        )
    try:
        for number, page in enumerate(pages, start=1):
            if number > 1 and not device.newPage():
                raise PrinterError(
                    f"Page {number} could not be started. The pages before it may still print, "
                    "so look at the printer's queue before you try again."
                )
            painter.save()
            painter.scale(device.logicalDpiX() / INCH, device.logicalDpiY() / INCH)
            page.paint(painter)
            painter.restore()
            yield page.placements[-1].card.piece
    except BaseException:
        if abort:
            abort()
        painter.end()
        raise
    if not painter.end():
        raise PrinterError(
            "The job could not be finished. Look at the printer's queue before you try again."
        )


def make_page_layout(sheet: Sheet) -> QPageLayout:
    if sheet.width > sheet.height:
        orientation = QPageLayout.Orientation.Landscape
    else:
        orientation = QPageLayout.Orientation.Portrait
    return QPageLayout(_page_size(sheet), orientation, QMarginsF())


def _page_size(sheet: Sheet) -> QPageSize:
    if sheet.options.is_on_card_stock:
        short, long = sorted((sheet.width / POINT, sheet.height / POINT))
        # An exact match, or a card-sized page would be rounded to some envelope's size.
        exactly = QPageSize.SizeMatchPolicy.ExactMatch
        return QPageSize(QSizeF(short, long), QPageSize.Unit.Point, matchPolicy=exactly)
    if sheet.options.paper == "a4":
        return QPageSize(QPageSize.PageSizeId.A4)
    return QPageSize(QPageSize.PageSizeId.Letter)
