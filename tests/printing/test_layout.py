from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import pytest

from designer.printing.layout.stock import Stock, contrast
from designer.printing.layout.text import find_undrawable
from designer.printing.options import CHARACTER_KINDS, KINDS, SIZES, PrintOptions
from designer.printing.pages import describe_missing_glyphs, plan_sheet
from designer.printing.pieces import make_pieces
from designer.rules import Options, house_ruled, with_entries
from designer.rules.book.entries import Entries
from designer.rules.book.style import Stats
from designer.rules.names import LONGEST_NAME
from designer.rules.text.describe import describe_maneuver, style_figures
from tests.printing.reading import print_pdf, read_pdf, spell, squeeze, to_mm
from tests.samples import (
    AWKWARD_NAME,
    DEATH_PUNCH,
    ELEVEN,
    IRON_CRANE,
    PUNCH_RULES,
    PUNCH_STYLE,
    adept,
)

POKER = Stock(1800, 2520)
NOTES = "\n\n".join(
    f"Scroll {n}. " + "The heron stands and waits for the tide. " * 12 for n in range(40)
)


def lay_out(book, kind, styles, stock=POKER):
    faces = []
    for piece in make_pieces(kind, book, styles):
        faces += piece.lay_out(stock)
    return faces


def lines_of(faces):
    lines = []
    for face in faces:
        lines += [text.line.text for text in face.texts()]
    return lines


def text_of(faces):
    return squeeze("".join(lines_of(faces)))


def body_text_of(faces):
    """Return the text without each face's head and foot."""
    return text_of([replace(face, strips=face.strips[1:-1]) for face in faces])


class LineBox(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float

    def overlaps(self, other):
        is_beside = self.right <= other.left or other.right <= self.left
        is_above_or_below = self.bottom <= other.top or other.bottom <= self.top
        return not (is_beside or is_above_or_below)


def assert_tidy(face, smallest=70):
    """Check that no line leaves the card, is in too small a type, or runs into another."""
    boxes = []
    for text in face.texts():
        line = text.line
        box = LineBox(
            line.text,
            left=text.x,
            top=text.baseline - line.size * 0.66,
            right=text.x + line.width,
            bottom=text.baseline + line.size * 0.1,
        )
        assert line.size >= smallest
        assert min(box.left, box.top, face.width - box.right, face.height - box.bottom) > 40, box
        if line.text:
            boxes.append(box)
    for one, other in combinations(boxes, 2):
        assert not one.overlaps(other)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("kind", KINDS)
def test_all_text_is_in_the_pdf_and_inside_its_card(book, tmp_path, kind, size):
    styles = [replace(ELEVEN, notes=NOTES[:1500]), replace(IRON_CRANE, name=AWKWARD_NAME)]
    pages = print_pdf(tmp_path / "a.pdf", make_pieces(kind, book, styles), PrintOptions(size))
    for page, read in zip(pages, read_pdf(tmp_path / "a.pdf"), strict=True):
        found = 0
        for placement in page.placements:
            face = placement.card.front
            assert_tidy(face, smallest=65 if kind == "style" else 70)
            left = to_mm(placement.spot.x)
            top = to_mm(placement.spot.y)
            right = left + to_mm(face.width)
            bottom = top + to_mm(face.height)
            inside = [
                glyph.character
                for glyph in read.glyphs
                if left < glyph.left < glyph.right < right
                and top < glyph.top < glyph.bottom < bottom
            ]
            assert sorted(inside) == sorted(text_of([face]))
            found += len(inside)
        assert found == len(read.glyphs)


@pytest.mark.parametrize("kind", CHARACTER_KINDS)
def test_each_kind_for_a_character_is_tidy(book, kind):
    pieces = make_pieces(kind, book, [adept("monk", 5, "karate")], "book")
    sheet = plan_sheet(PrintOptions(CHARACTER_KINDS[kind].usual_size))
    assert pieces
    for piece in pieces:
        for face in piece.lay_out(sheet.stock):
            assert_tidy(face)


def test_lines_break_alike_in_preview_and_pdf(book, tmp_path):
    pieces = make_pieces("handout", book, [replace(ELEVEN, notes=NOTES[:3000])])
    pages = print_pdf(tmp_path / "a.pdf", pieces, PrintOptions("poker", one_per_page=True))
    compared = 0
    for page, read in zip(pages, read_pdf(tmp_path / "a.pdf"), strict=True):
        for text in page.placements[0].card.front.texts():
            line = text.line
            left = to_mm(text.x - 10)
            right = to_mm(text.x + line.width + 10)
            top = to_mm(text.baseline - line.size * 0.8)
            bottom = to_mm(text.baseline + line.size * 0.2)
            in_row = [
                glyph for glyph in read.glyphs if top < (glyph.top + glyph.bottom) / 2 < bottom
            ]
            in_line = [glyph for glyph in in_row if left < glyph.left < right]
            assert spell(in_line) == squeeze(line.text)
            compared += 1
    assert compared > 80


def test_the_full_wording_goes_on_to_numbered_faces_with_nothing_cut(book):
    card = lay_out(book, "style", [ELEVEN], replace(POKER, full_wording=True))
    assert len(card) > 2
    for number, face in enumerate(card, start=1):
        assert f"{number} of {len(card)}" in lines_of([face])
    body = body_text_of(card)
    for maneuver in book.in_learning_order(ELEVEN.maneuvers):
        rules = describe_maneuver(book, maneuver, style_figures(book, ELEVEN))
        assert all(squeeze(part) in body for part in (rules.success, rules.failure, rules.needs))
    assert squeeze(ELEVEN.name) in text_of(card[:1])


def test_maneuvers_are_in_learning_order(book):
    text = text_of(
        lay_out(book, "style", [replace(IRON_CRANE, maneuvers=IRON_CRANE.maneuvers[::-1])])
    )
    rules = text[text.index("MANEUVERS") :]
    assert rules.index("CircleKick") < rules.index("FlyingKick") < rules.index("BackwardKick")


def test_type_shrinks_before_a_face_is_added(book):
    def body_size(style):
        (face,) = lay_out(book, "style", [style], Stock(2160, 3600))
        return next(text.line.size for text in face.texts() if text.line.text.startswith("Weapons"))

    longer = IRON_CRANE.adding("hurl", "choke-hold")
    assert body_size(longer) < body_size(IRON_CRANE)


def test_five_pages_of_notes_are_all_printed(book):
    pages = lay_out(
        book, "handout", [replace(IRON_CRANE, notes=NOTES)], plan_sheet(PrintOptions("page")).stock
    )
    assert len(pages) >= 3
    assert squeeze(NOTES) in body_text_of(pages)


@pytest.mark.parametrize("kind", ["style", "handout", "roster", "deck"])
def test_absurd_text_still_fits(book, kind):
    stats = Stats(-20, 20, "+".join(["1d4"] * 30), "Left elbow and " * 9)
    style = replace(IRON_CRANE, name="W" * 900, master="Wu\n" * 60, stats=stats)
    card = lay_out(book, kind, [style])
    for face in card:
        assert_tidy(face)
    if kind != "deck":
        assert text_of(card).count("W") >= LONGEST_NAME - 1


def test_each_fact_of_a_maneuver_has_its_fixed_place(book):
    places = set()
    for face in lay_out(book, "all-maneuvers", []):
        place_of = {
            text.line.text: (round(text.x), round(text.baseline / 40)) for text in face.texts()
        }
        labels = {"COST", "ROLL", "SAVE", "DURATION"} & set(place_of)
        places |= {(label, place_of[label]) for label in labels}
        if "FAILURE" in place_of:
            assert abs(place_of["FAILURE"][1] * 40 - 1740) < 80
    assert len(lay_out(book, "all-maneuvers", [])) == 37
    assert len(places) == 4


def test_a_deck_has_the_styles_dice(book):
    assert "1d8×2" in text_of(lay_out(book, "deck", [IRON_CRANE])[:1])


def test_a_rule_break_is_marked(book):
    assert "Breakstherules" in text_of(lay_out(book, "style", [IRON_CRANE.dropping("circle-kick")]))
    assert "Breakstherules" not in text_of(lay_out(book, "style", [IRON_CRANE]))


@pytest.mark.parametrize("colour", ["#ffff00", "#ffffff", "#000000", "#808080"])
def test_any_colour_stays_readable(colour):
    ink = POKER.ink(colour)
    assert min(contrast(ink.accent, ink.wash), contrast(ink.on_band, ink.band)) >= 4.5


def test_markup_and_chinese_print_as_text(book, tmp_path):
    name = AWKWARD_NAME + ("" if find_undrawable("鶴拳") else " 鶴拳")
    print_pdf(
        tmp_path / "a.pdf",
        make_pieces("style", book, [replace(IRON_CRANE, name=name)]),
        PrintOptions("page"),
    )
    assert name in read_pdf(tmp_path / "a.pdf")[0].text


def test_a_character_that_no_font_has_is_warned_of(book):
    def warning(name):
        return describe_missing_glyphs(make_pieces("style", book, [replace(IRON_CRANE, name=name)]))

    assert "U+10FFFD" in warning("Crane \U0010fffd")
    assert warning(AWKWARD_NAME) == ""


@pytest.mark.parametrize("kind", KINDS)
def test_a_house_maneuvers_name_is_checked_and_its_rank_fits(book, kind):
    odd = replace(DEATH_PUNCH, name="Death \U0010fffd", rank=20)
    book = with_entries(book, Entries((odd,)))
    assert "U+10FFFD" in describe_missing_glyphs(make_pieces(kind, book, [PUNCH_STYLE]))
    if kind == "style":
        lines = lines_of(lay_out(book, kind, [PUNCH_STYLE]))
        assert [line for line in lines if len(line) == 1 and line.isalpha()] == []


def test_the_design_tables_name_the_house_rules(book):
    house = house_ruled(book, replace(PUNCH_RULES, options=Options(exact_damage=True)))
    assert "Houserules,whichcomefirst:Astyle'sdamagedie" in text_of(
        lay_out(house, "design-tables", [])
    )
    assert "Houserules" not in text_of(lay_out(book, "design-tables", []))


def test_a_handout_gives_a_weapon_styles_first_weapon_free(book):
    stated = replace(IRON_CRANE, weapons=("sai",), stats=Stats(damage="by weapon"))
    assert "Thestyleitself,withSai" in text_of(lay_out(book, "handout", [stated]))
