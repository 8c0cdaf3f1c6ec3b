from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from designer.printing.options import SIZES, PrintOptions
from designer.printing.pages import plan_sheet
from designer.printing.style_card import lay_out_style_card
from designer.rules import roll_style
from designer.rules.names import LONGEST_NAME
from designer.rules.text.brief import describe_briefly
from designer.rules.text.describe import style_figures
from tests.printing.reading import squeeze
from tests.printing.test_layout import POKER, assert_tidy, body_text_of, lines_of
from tests.printing.wordiest import LONG_MASTER, LONG_NAME, find_wordiest_styles
from tests.samples import ELEVEN, IRON_CRANE

BRIEF_MISS = squeeze("You fall; a round to get up.")
FULL_MISS = squeeze("You fall prone. You need a round to get up.")


def stock_of(size, **options):
    return plan_sheet(PrintOptions(size, **options)).stock


def smallest_type(faces):
    return min(text.line.size for face in faces for text in face.texts())


def assert_has_every_rule(book, style, faces):
    body = body_text_of(faces)
    for maneuver in book.in_learning_order(style.maneuvers):
        text = describe_briefly(book, maneuver, style_figures(book, style))
        assert squeeze(f"{maneuver.rank}{maneuver.title}({text.cost.lower()}){text.rules}") in body


@pytest.mark.parametrize(("forms", "count"), [(1, 1), pytest.param(3, 4, marks=pytest.mark.long)])
def test_the_wordiest_legal_styles_are_one_card_at_every_size(book, forms, count):
    # There are eight methods.
    styles = list(islice(find_wordiest_styles(book, POKER, count), forms * 8 * count))
    assert len(styles) == forms * 8 * count
    stocks = [stock_of(size) for size in SIZES]
    for style in styles:
        assert (len(style.maneuvers), len(style.weapons)) == (11, 2)
        for stock in stocks:
            assert len(lay_out_style_card(book, style, stock)) <= 2, style
        longest_named = replace(style, name=f"{LONG_NAME} {LONG_NAME}"[:LONGEST_NAME])
        faces = lay_out_style_card(book, longest_named, POKER)
        assert len(faces) == 2, style
        assert_has_every_rule(book, style, faces)
        for face in faces:
            assert_tidy(face, smallest=65)


@pytest.mark.parametrize(
    ("count", "share"), [(30, 1 / 10), pytest.param(300, 1 / 40, marks=pytest.mark.long)]
)
def test_rolled_styles_are_one_card_and_few_need_the_smallest_type(book, count, share):
    rng = Random(18)
    stocks = [stock_of(size) for size in SIZES]
    squeezed = 0
    for _ in range(count):
        style = replace(roll_style(book, rng), master=LONG_MASTER)
        for stock in stocks:
            faces = lay_out_style_card(book, style, stock)
            assert len(faces) <= 2, style
            if smallest_type(faces) < 70:
                assert stock == POKER
                assert len(faces) == 2
                assert len(style.maneuvers) >= 10
                squeezed += 1
    assert squeezed < count * share


def test_a_larger_style_goes_on_to_more_faces_in_the_usual_type(book):
    style = replace(ELEVEN, maneuvers=tuple(book.maneuvers))
    faces = lay_out_style_card(book, style, POKER)
    assert len(faces) > 2
    assert smallest_type(faces) == 70
    assert_has_every_rule(book, style, faces)


def test_each_maneuver_is_listed_once_with_the_styles_dice(book):
    body = body_text_of(lay_out_style_card(book, IRON_CRANE, POKER))
    assert body.count("CircleKick") == 1
    assert squeeze("1 Circle Kick (1 attack) If you hit: 1d8 × 2 damage. Miss: Lose your") in body


def test_a_gap_in_the_ranks_is_shown(book):
    style = replace(IRON_CRANE, maneuvers=("circle-kick", "backward-kick"))
    lines = lines_of(lay_out_style_card(book, style, POKER))
    assert lines[lines.index("Nothing at this rank.") - 1] == "2"


@pytest.mark.parametrize(
    ("size", "full_wording", "miss"),
    [
        ("poker", False, BRIEF_MISS),
        ("4x6", False, BRIEF_MISS),
        ("poker", True, FULL_MISS),
        ("page", False, FULL_MISS),
    ],
)
def test_the_wording_is_full_on_a_page_or_when_asked_for(book, size, full_wording, miss):
    stock = stock_of(size, full_wording=full_wording)
    assert miss in body_text_of(lay_out_style_card(book, IRON_CRANE, stock))
