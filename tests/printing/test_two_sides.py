import pytest

from designer.printing.options import PrintOptions
from designer.printing.output import png_job
from designer.printing.pages import plan_sheet
from tests.printing.pieces import make_piece
from tests.printing.reading import print_pdf, read_pdf

PIECES = [make_piece("Ant", 1), make_piece("Bee", 2), make_piece("Cat", 3), make_piece("Dog", 4)]
FRONTS_AND_BACKS = {
    "Ant1": "AntBack",
    "Bee1": "Bee2",
    "Cat1": "Cat2",
    "Cat3": "CatBack",
    "Dog1": "Dog2",
    "Dog3": "Dog4",
}


def find_middle(page, word):
    first, last = page.find(word)
    x = (min(first.left, last.left) + max(first.right, last.right)) / 2
    return x, (first.top + first.bottom) / 2


def print_and_read(tmp_path, options):
    print_pdf(tmp_path / "a.pdf", PIECES, options)
    return read_pdf(tmp_path / "a.pdf")


def test_the_next_face_or_else_the_picture_is_on_the_back(tmp_path):
    pages = print_and_read(tmp_path, PrintOptions("poker", one_per_page=True, sides="long-edge"))
    words = [page.text.strip() for page in pages]
    assert dict(zip(words[::2], words[1::2], strict=True)) == FRONTS_AND_BACKS


@pytest.mark.parametrize("sides", ["long-edge", "short-edge"])
def test_the_second_face_is_behind_the_first_and_the_same_way_up(tmp_path, sides):
    front, back = print_and_read(tmp_path, PrintOptions("poker", sides=sides))
    for first, second in (("Bee1", "Bee2"), ("Cat1", "Cat2"), ("Dog3", "Dog4")):
        x, y = find_middle(back, second)
        if sides == "long-edge":
            x = back.width - x
        else:
            y = back.height - y
        assert (x, y) == pytest.approx(find_middle(front, first), abs=0.5)


def test_a_fold_over_has_its_second_face_beside_the_first(tmp_path):
    pages = print_and_read(tmp_path, PrintOptions("poker", one_per_page=True, sides="fold"))
    for page, (front, back) in zip(pages, FRONTS_AND_BACKS.items(), strict=True):
        assert find_middle(page, back)[0] == pytest.approx(63.5 / 2, abs=0.5)
        assert find_middle(page, front)[0] == pytest.approx(63.5 * 1.5, abs=0.5)


def test_with_fronts_only_every_face_is_a_card(tmp_path):
    pages = print_and_read(tmp_path, PrintOptions("poker", one_per_page=True))
    words = " ".join(page.text.strip() for page in pages)
    assert words == "Ant1 Bee1 Bee2 Cat1 Cat2 Cat3 Dog1 Dog2 Dog3 Dog4"


def test_every_face_has_its_png(tmp_path):
    list(png_job(tmp_path, plan_sheet(PrintOptions(sides="long-edge", dpi=36)), PIECES[1:2]))
    names = sorted(path.name for path in tmp_path.iterdir())
    assert names == ["bee-1-of-2.png", "bee-2-of-2.png", "bee-back.png"]
