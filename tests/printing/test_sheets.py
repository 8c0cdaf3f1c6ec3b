from dataclasses import replace
from string import ascii_uppercase

import pytest
from PySide6.QtCore import QLocale

from designer.printing.calibration import lay_out_calibration, plan_calibration_sheet
from designer.printing.options import PrintOptions
from designer.printing.output import local_paper, pdf_job
from designer.printing.pages import plan_sheet
from designer.printing.pieces import make_pieces
from designer.rules import InputError
from tests.printing.reading import inked_span, print_pdf, read_pdf, to_mm
from tests.samples import IRON_CRANE

INCHES = {"poker": (2.5, 3.5), "3x5": (3, 5), "4x6": (4, 6)}
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}


def short_cards(book, count):
    names = [f"Crane{letter}" for letter in ascii_uppercase[:count]]
    styles = [replace(IRON_CRANE, name=name, maneuvers=()) for name in names]
    return make_pieces("style", book, styles)


def size_in_mm(size):
    return [inches * 25.4 for inches in INCHES[size]]


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("size", INCHES)
def test_cards_come_out_their_true_size(book, tmp_path, size, paper):
    path = tmp_path / "a.pdf"
    (page,) = print_pdf(path, short_cards(book, 1), PrintOptions(size, paper, crop_marks=False))
    spot = page.placements[0].spot
    (read,) = read_pdf(path)
    left, right = inked_span(path, 0, row=to_mm(spot.y) + 1)
    top, bottom = inked_span(path, 0, column=to_mm(spot.x) + 1)
    assert (right - left, bottom - top) == pytest.approx(size_in_mm(size), abs=0.2)
    assert sorted((read.width, read.height)) == pytest.approx(PAPERS[paper], abs=0.2)


@pytest.mark.parametrize(("bleed", "extra"), [(False, 0), (True, 6.35)])
def test_one_card_per_page(book, tmp_path, bleed, extra):
    print_pdf(
        tmp_path / "a.pdf",
        short_cards(book, 2),
        PrintOptions("poker", one_per_page=True, bleed=bleed),
    )
    pages = read_pdf(tmp_path / "a.pdf")
    assert len(pages) == 2
    assert (pages[0].width, pages[0].height) == pytest.approx(
        (63.5 + extra, 88.9 + extra), abs=0.01
    )
    assert inked_span(tmp_path / "a.pdf", 0, row=0.2) == pytest.approx((0, 63.5 + extra), abs=0.2)


@pytest.mark.parametrize("sides", ["long-edge", "short-edge"])
@pytest.mark.parametrize(("size", "paper", "count"), [("poker", "letter", 11), ("4x6", "a4", 3)])
def test_each_back_is_behind_its_front(book, tmp_path, size, paper, count, sides):
    pages = print_pdf(
        tmp_path / "a.pdf", short_cards(book, count), PrintOptions(size, paper, sides=sides, gap=0)
    )
    read = read_pdf(tmp_path / "a.pdf")
    width, height = size_in_mm(size)
    assert len(read) == 4
    for page, front, back in zip(pages[::2], read[::2], read[1::2], strict=True):
        # Turning a sheet about an edge mirrors it along the other one.
        turns_like_a_book = (sides == "long-edge") == (front.height > front.width)
        for placement in page.placements:
            name = placement.card.piece.name
            left = to_mm(placement.spot.x)
            top = to_mm(placement.spot.y)
            title = front.find(name)[0]
            assert left < title.left < left + width / 4
            assert top < title.top < top + height / 4
            first, last = back.find(name)
            x = (min(first.left, last.left) + max(first.right, last.right)) / 2
            y = first.top
            if turns_like_a_book:
                x = front.width - x
            else:
                y = front.height - y
            assert x == pytest.approx(left + width / 2, abs=0.3)
            assert top + height * 0.6 < y < top + height * 0.8
            assert (first.left < last.left) == turns_like_a_book


@pytest.mark.parametrize("sides", ["long-edge", "short-edge"])
def test_a_lone_backs_edges_mirror_its_front_plus_the_offset(book, tmp_path, sides):
    path = tmp_path / "a.pdf"
    options = PrintOptions(
        "poker", sides=sides, crop_marks=False, back_offset_x=1.5, back_offset_y=-2
    )
    print_pdf(path, short_cards(book, 1), options)
    left, _ = inked_span(path, 0, row=16.5)
    top, _ = inked_span(path, 0, column=11)
    if sides == "long-edge":
        left = 209.9 - left - 63.5
    else:
        top = 297.04 - top - 88.9
    x = left + 1.5
    y = top - 2
    assert inked_span(path, 1, row=y + 1) == pytest.approx((x, x + 63.5), abs=0.2)
    assert inked_span(path, 1, column=x + 1) == pytest.approx((y, y + 88.9), abs=0.2)


def test_a_fold_over_card_is_a_back_beside_its_front(book, tmp_path):
    (page,) = print_pdf(
        tmp_path / "a.pdf",
        short_cards(book, 1),
        PrintOptions("poker", sides="fold", crop_marks=False),
    )
    left, right = inked_span(tmp_path / "a.pdf", 0, row=to_mm(page.placements[0].spot.y) + 1)
    assert right - left == pytest.approx(127, abs=0.2)
    assert read_pdf(tmp_path / "a.pdf")[0].text.count("CraneA") == 2


@pytest.mark.parametrize("gap", [0, 3])
@pytest.mark.parametrize("sides", ["fronts", "fold"])
@pytest.mark.parametrize("count", [1, 4])
def test_crop_marks_stay_outside_the_cards(gap, sides, count):
    sheet = plan_sheet(PrintOptions("poker", gap=gap, sides=sides))
    spots = [sheet.front(index) for index in range(count)]
    spots += [sheet.back(index) for index in range(count)]
    assert len(sheet.crop_marks(count)) >= 8
    for mark in sheet.crop_marks(count):
        x1, y1, x2, y2 = mark.x1, mark.y1, mark.x2, mark.y2
        for spot in spots:
            assert x2 < spot.x or x1 > spot.x + 1800 or y2 < spot.y or y1 > spot.y + 2520


@pytest.mark.parametrize("paper", PAPERS)
def test_how_many_fit(paper):
    assert [plan_sheet(PrintOptions(size, paper)).capacity for size in INCHES] == [9, 4, 2]


def test_copies(book, tmp_path):
    print_pdf(tmp_path / "a.pdf", short_cards(book, 2), PrintOptions("poker", copies=3))
    assert read_pdf(tmp_path / "a.pdf")[0].text.count("CraneB") == 3


@pytest.mark.parametrize("size", ["poker", "page"])
def test_margins_that_leave_no_room(size):
    with pytest.raises(InputError, match="Margins of 90 mm leave no room"):
        plan_sheet(PrintOptions(size, margin=90))


def test_the_paper_follows_the_locale():
    papers = [local_paper(QLocale(name)) for name in ("en_US", "fr_CA", "en_GB", "ja_JP")]
    assert papers == ["letter", "letter", "a4", "a4"]


def test_the_calibration_ruler_is_true(tmp_path):
    sheet = plan_calibration_sheet(PrintOptions())
    list(pdf_job(tmp_path / "a.pdf", sheet, lay_out_calibration(sheet), ""))
    front, back = read_pdf(tmp_path / "a.pdf")
    left, right = inked_span(tmp_path / "a.pdf", 0, row=front.height / 2 + 52)
    assert right - left == pytest.approx(150, abs=0.3)
    assert "Down, in mm" in back.text
    assert "as Right and Down, under More options" in " ".join(back.text.split())
