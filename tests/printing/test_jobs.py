"""What a job takes from the print dialog, and what it says before and after it runs."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
from PySide6.QtGui import QPageLayout, QPageRanges
from PySide6.QtPrintSupport import QPrinter

from designer.printing import output
from designer.printing.layout.stock import MM
from designer.printing.options import PrintOptions
from designer.printing.pages import (
    describe_long_pieces,
    describe_missing_glyphs,
    find_long_pieces,
    lay_out_pages,
    plan_sheet,
)
from designer.rules import InputError
from designer.storage import FileError
from tests.printing.pieces import make_piece

ANT = make_piece("Ant", 1)
CAT = make_piece("Cat", 3)
SHEET = plan_sheet(PrintOptions("poker", dpi=36))


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"size": "tarot"}, "size must be one of"), ({"copies": 100}, "from 1 to 99, not 100")],
)
def test_a_choice_that_is_not_offered_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        PrintOptions(**options)


def test_a_folded_page_lies_sideways():
    sheet = plan_sheet(PrintOptions("page", sides="fold"))
    assert output.make_page_layout(sheet).orientation() == QPageLayout.Orientation.Landscape


def test_a_folded_cards_front_does_not_bleed_over_its_back():
    options = PrintOptions("poker", sides="fold", one_per_page=True, bleed=True)
    (page,) = lay_out_pages([ANT], plan_sheet(options))
    face = SimpleNamespace(
        width=page.width, height=page.height, paint=lambda painter, _: page.paint(painter)
    )
    image = output.render_face(face, dpi=40)
    left, right = (image.pixelColor(image.width() // 2 + x, 10).name() for x in (-2, 2))
    assert left != right == "#ffffff"


@pytest.mark.parametrize(
    ("pieces", "sides", "words"),
    [
        ([ANT, CAT], "fronts", "“Cat” takes 3 cards, because only fronts are printed."),
        ([ANT, CAT], "fold", "“Cat” takes 2 cards, even with both sides used."),
        ([CAT, make_piece("Dog", 2)], "fronts", "“Cat” and 1 other take more than one card"),
    ],
)
def test_what_takes_several_cards_is_told(pieces, sides, words):
    options = PrintOptions("poker", sides=sides)
    page = next(lay_out_pages(pieces, plan_sheet(options)))
    assert words in describe_long_pieces(find_long_pieces(page), has_backs=options.has_backs)


def test_several_pages_are_no_cause_for_a_warning():
    assert not find_long_pieces(next(lay_out_pages([CAT], plan_sheet(PrintOptions("page")))))


def test_only_the_first_few_missing_characters_are_named():
    unassigned = "".join(map(chr, range(0x50000, 0x50008)))
    assert "(U+50005) and 2 more" in describe_missing_glyphs([replace(ANT, words=unassigned)])


def test_a_picture_too_large_for_the_memory_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr(output, "encode_png", lambda _image: b"")
    with pytest.raises(FileError, match="Try a lower dpi"):
        list(output.png_job(tmp_path / "cards", SHEET, [ANT]))
    assert not (tmp_path / "cards").exists()


@pytest.fixture
def printer(tmp_path):
    printer = QPrinter()
    printer.setOutputFileName(str(tmp_path / "spooled.pdf"))
    return printer


@pytest.mark.parametrize(
    ("state", "words"),
    [(QPrinter.PrinterState.Aborted, "cancelled"), (QPrinter.PrinterState.Error, "an error")],
)
def test_a_job_that_the_printer_gave_up_is_told_of(printer, state, words):
    printer.printerState = lambda: state
    with pytest.raises(output.PrinterError, match=words):
        list(output.printer_job(printer, list(lay_out_pages([ANT], SHEET))))


def test_a_job_that_fails_is_called_off(printer):
    aborted = []
    job = output.paint_pages(printer, lay_out_pages([ANT], SHEET), lambda: aborted.append(True))
    next(job)
    job.close()
    assert aborted


@pytest.mark.parametrize(("is_collated", "order"), [(True, [0, 1, 0, 1]), (False, [0, 0, 1, 1])])
def test_copies_are_of_the_whole_job_or_of_each_sheet(is_collated, order):
    pages = list(lay_out_pages([make_piece("Bee", 2)], plan_sheet(PrintOptions("page"))))
    selection = output.Selection(QPageRanges(), 2, is_collated, is_reversed=False)
    assert [pages.index(page) for (page,) in selection.pick_sheets(pages)] == order


def test_a_gap_lets_each_back_spread_past_its_edges():
    sheet = plan_sheet(PrintOptions("poker", sides="long-edge", gap=3))
    assert sheet.back_bleed == pytest.approx(1.5 * MM)


@pytest.mark.parametrize(
    "options", [{"crop_marks": False}, {"one_per_page": True}, {"size": "page"}]
)
def test_there_are_no_crop_marks_where_nothing_is_to_be_cut(options):
    assert plan_sheet(PrintOptions(**options)).crop_marks(1) == []


def test_the_copies_that_we_make_are_not_made_again_by_the_printer(printer):
    printer.setCopyCount(3)
    assert output.take_selection(printer, is_by_hand=True).copies == 3
    assert printer.copyCount() == 1
