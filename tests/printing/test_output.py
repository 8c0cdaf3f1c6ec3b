from contextlib import closing

import pypdfium2
import pytest
from PySide6.QtGui import QImage
from PySide6.QtPrintSupport import QPrinter

from designer.printing.layout.stock import Stock
from designer.printing.options import PrintOptions
from designer.printing.output import pdf_job, png_job, printer_job, render_face, set_up_printer
from designer.printing.pages import lay_out_pages, plan_sheet
from designer.printing.pieces import make_pieces
from designer.storage import FileError
from tests.printing.reading import print_pdf, read_pdf
from tests.samples import IRON_CRANE

OPTIONS = PrintOptions("poker", sides="long-edge", dpi=100)
SHEET = plan_sheet(OPTIONS)


@pytest.fixture
def deck(book):
    return make_pieces("deck", book, [IRON_CRANE])


@pytest.fixture
def older_file(tmp_path):
    path = tmp_path / "a.pdf"
    path.write_text("older")
    return path


def assert_untouched_and_alone(older_file):
    assert older_file.read_text() == "older"
    assert list(older_file.parent.iterdir()) == [older_file]


def test_the_pdf_is_vector_with_its_fonts_in_it(deck, tmp_path):
    print_pdf(tmp_path / "a.pdf", deck, OPTIONS)
    with closing(pypdfium2.PdfDocument(tmp_path / "a.pdf")) as document:
        kinds = {each.type for page in document for each in page.get_objects()}
    assert pypdfium2.raw.FPDF_PAGEOBJ_IMAGE not in kinds
    content = (tmp_path / "a.pdf").read_bytes()
    assert content.count(b"/FontFile2") == content.count(b"/Type /FontDescriptor") > 0
    assert "Circle Kick" in read_pdf(tmp_path / "a.pdf")[0].text


def test_a_printer_gets_the_same_pages(deck, tmp_path):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(tmp_path / "printer.pdf"))
    set_up_printer(printer, SHEET)
    list(printer_job(printer, list(lay_out_pages(deck, SHEET))))
    print_pdf(tmp_path / "a.pdf", deck, OPTIONS)
    printed = read_pdf(tmp_path / "printer.pdf")
    saved = read_pdf(tmp_path / "a.pdf")
    for one, other in zip(printed, saved, strict=True):
        assert one.text == other.text
        for side in ("left", "top"):
            expected = [getattr(glyph, side) for glyph in other.glyphs]
            found = [getattr(glyph, side) for glyph in one.glyphs]
            assert found == pytest.approx(expected, abs=0.05)


def test_a_png_for_each_card_at_the_chosen_dpi(deck, tmp_path):
    list(png_job(tmp_path / "out", SHEET, deck[:1] * 2))
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == [
        f"iron-crane-circle-kick{end}.png" for end in ("-2", "-back-2", "-back", "")
    ]
    image = QImage(str(tmp_path / "out" / "iron-crane-circle-kick.png"))
    assert (image.width(), image.height(), image.dotsPerMeterX()) == (250, 350, 3937)


def test_the_ink_saver_has_no_colour_and_little_black(deck):
    image = render_face(deck[0].lay_out(Stock(1800, 2520, ink_saver=True))[0], 40)
    pixels = [image.pixelColor(x, y) for x in range(image.width()) for y in range(image.height())]
    assert {pixel.saturation() for pixel in pixels} == {0}
    assert sum(255 - pixel.value() for pixel in pixels) / len(pixels) < 255 * 0.12


def test_a_cancelled_job_leaves_the_older_file_whole(deck, tmp_path, older_file):
    for job in (
        pdf_job(older_file, SHEET, lay_out_pages(deck, SHEET), ""),
        png_job(tmp_path / "out", SHEET, deck),
    ):
        next(job)
        job.close()
    assert_untouched_and_alone(older_file)


def test_a_file_locked_by_a_viewer(deck, older_file, monkeypatch):

    def locked(*_):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr("pathlib.Path.replace", locked)
    with pytest.raises(FileError, match="open in another program"):
        print_pdf(older_file, deck, OPTIONS)
    assert_untouched_and_alone(older_file)


def test_a_disk_that_fills_up(deck, older_file):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (5000, limits[1]))
    try:
        with pytest.raises(FileError, match="can't be written: file too large"):
            print_pdf(older_file, deck, OPTIONS)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert_untouched_and_alone(older_file)
