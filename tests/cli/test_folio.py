"""`cards --kind school`."""

from dataclasses import replace
from random import Random

import pytest

from designer.cli import main
from designer.storage import write_character, write_style
from tests.printing.reading import read_pdf
from tests.samples import IRON_CRANE, found_school

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture
def files(book, tmp_path):
    style = replace(IRON_CRANE, id="crane")
    school = found_school(book, Random(1), style, master_name="Old Wu", student_levels=(1,))
    paths = [tmp_path / f"{name}.json" for name in ("crane", "master", "student")]
    write_style(paths[0], school.style)
    write_character(paths[1], school.master)
    write_character(paths[2], replace(school.students[0], name="Aki"))
    return [str(path) for path in paths]


def print_folio(tmp_path, *arguments):
    pdf = tmp_path / "folio.pdf"
    assert main(["cards", *arguments, "--kind", "school", "-o", str(pdf)]) == 0
    return read_pdf(pdf)


@pytest.mark.parametrize("first", [0, 1], ids=["with the style", "people alone"])
def test_the_handout_comes_first_then_the_dms_page_and_then_the_cards(files, tmp_path, first):
    handout, dms_page, *cards = (page.text for page in print_folio(tmp_path, *files[first:]))
    assert "WHAT THE SCHOOL TEACHES" in handout
    assert "Aki" not in handout
    assert dms_page.index("THE MASTER") < dms_page.index("Old Wu") < dms_page.index("Aki")
    # Three folded cards, two to a page.
    assert ["Old Wu" in cards[0], "Aki" in cards[1], len(cards)] == [True, True, 2]


def test_on_both_sides_nothing_of_the_dms_is_behind_the_handout(files, tmp_path):
    pages = print_folio(tmp_path, *files, "--sides", "long-edge")
    assert [bool(page.text.strip()) for page in pages] == [True, False, True, False, True, True]


@pytest.mark.parametrize("flags", ["--size 4x6 --sides fronts", "--size page", "--one-per-page"])
def test_every_page_is_of_the_same_upright_paper(tmp_path, flags):
    pages = print_folio(tmp_path, "karate", "--paper", "a4", *flags.split())
    assert {(round(page.width), round(page.height)) for page in pages} == {(210, 297)}
    assert len(pages) >= 3


def test_an_empty_library_has_no_school(tmp_path, capsys):
    assert main(["cards", "--library", "--kind", "school", "-o", str(tmp_path / "x.pdf")]) == 2
    assert "There is no school to print" in capsys.readouterr().err
