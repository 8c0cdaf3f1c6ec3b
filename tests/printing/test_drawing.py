"""How faces are filled and painted, whatever is on them."""

from dataclasses import replace

import pytest
from PySide6.QtGui import QColor

from designer.printing.calibration import lay_out_calibration, plan_calibration_sheet
from designer.printing.entries import list_brief_entries, typeset_brief_entry
from designer.printing.fighter_parts import character_look, typeset_uses
from designer.printing.layout.emblems import method_emblem, style_colour
from designer.printing.layout.face import (
    Box,
    Disc,
    Emblem,
    Face,
    Rule,
    Strip,
    Text,
    keep_together,
    pour,
)
from designer.printing.layout.frame import Frame, Stat
from designer.printing.layout.piece import Back, cards_of, lay_out_back
from designer.printing.layout.stock import BLACK, MM, WHITE, contrast, make_readable
from designer.printing.layout.text import TextRun, find_undrawable, print_font
from designer.printing.layout.typesetter import Column, Typesetter
from designer.printing.options import PrintOptions
from designer.printing.output import render_face
from designer.printing.pages import plan_sheet
from designer.printing.pieces import make_maneuver_cards
from designer.rules import HouseRules, house_ruled
from designer.rules.book.entries import Entries
from tests.printing.pieces import make_piece
from tests.printing.test_layout import POKER, assert_tidy, lay_out, lines_of
from tests.samples import DEATH_PUNCH, IRON_CRANE, adept

RED = "#a82730"
SETTER = Typesetter(POKER, POKER.ink(RED), 80)
FRAME = Frame(POKER, RED, "kick", "Ox")
INK_SAVER = replace(POKER, ink_saver=True)
TEN = Strip(10)


def list_marks(strips, kind):
    return [mark for strip in strips for mark in strip.marks if isinstance(mark, kind)]


def list_marks_of(face, kind):
    return list_marks([strip for _, strip in face.strips], kind)


def list_tops(strips):
    """Return where the strips go on faces that are 100 tall."""
    return [[top for top, _ in body] for body in pour(strips, 0, 0, 100)]


@pytest.mark.parametrize(
    ("strips", "tops"),
    [
        # A short block moves whole, and leaves its space behind.
        ([Strip(65), *keep_together([Strip(8)] * 4, space=5)], [[0], [0, 8, 16, 24]]),
        # A long one is split, but not before its third line.
        ([Strip(60), *keep_together([TEN] * 6, space=5)], [[0, 65, 75, 85], [0, 10, 20]]),
        ([Strip(80), *keep_together([TEN] * 5)], [[0], [0, 10, 20, 30, 40]]),
        # A heading with nothing after it is not lost.
        ([TEN, Strip(10, keep_with_next=True)], [[0, 10]]),
    ],
)
def test_blocks_are_shared_among_faces(strips, tops):
    assert list_tops(strips) == tops


def test_a_table_has_ruled_rows_and_its_headings_on_each_face():
    rows = [[f"Row {number}"] for number in range(30)]
    faces = FRAME.flow(lambda setter: setter.table([Column("Heading", 1)], rows))
    assert [lines_of([face]).count("Heading") for face in faces] == [1, 1]
    assert len(list_marks(SETTER.row([Column("", 1)], ["Long words " * 20]), Rule)) == 1


def test_a_heading_has_a_rule_to_the_margin():
    (rule,) = list_marks(SETTER.section("Notes"), Rule)
    assert rule.x2 == POKER.width - POKER.pad


def test_a_blank_line_in_notes_is_a_wider_gap():
    _, next_line, next_paragraph = SETTER.prose("One\nTwo\n\nThree")
    assert next_line.space == 0 < next_paragraph.space


@pytest.mark.parametrize(("words", "count"), [(1, 1), (6, 2), (14, 3)])
def test_a_longer_title_takes_more_lines_in_smaller_type(words, count):
    title = " ".join(["Heron"] * words)
    band = replace(FRAME, title=title).band
    back = lay_out_back(Back(RED, "kick", title), POKER)
    for face in (Face(POKER.width, POKER.height, WHITE, ((0, band),)), back):
        lines = [text.line for text in face.texts() if text.line.text]
        assert " ".join(line.text for line in lines) == title
        assert min(len(lines), 3) == count
        assert (lines[0].size > 104) == (count <= 2)


def test_a_title_with_no_subtitle_has_no_empty_line_under_it():
    assert lines_of([Face(0, 0, WHITE, ((0, FRAME.band),))]) == ["Ox"]


def test_a_title_too_long_for_the_band_is_given_in_full_below():
    title = "WM" * 49
    (face,) = replace(FRAME, title=title).flow(lambda _: [])
    assert "".join(lines_of([face])).endswith(f"…{title}")
    assert_tidy(face)


def test_the_numbers_are_large_with_a_rule_between_them():
    row = FRAME.make_stat_row([Stat("AC", "7", 1), Stat("Attacks", "2", 1), Stat("Die", "d6", 1)])
    assert sum(rule.x1 == rule.x2 for rule in list_marks([row], Rule)) == 2
    sizes = {text.line.text: text.line.size for text in Face(0, 0, WHITE, ((0, row),)).texts()}
    assert sizes["7"] > 2 * sizes["AC"]


@pytest.mark.parametrize(
    ("frame", "rules"),
    [(FRAME, 0), (replace(FRAME, stock=INK_SAVER), 1), (replace(FRAME, is_hollow=True), 2)],
)
def test_a_pale_band_is_ruled_off_and_its_emblem_has_a_rim(frame, rules):
    assert len(list_marks([frame.band], Rule)) == rules
    (disc,) = list_marks([frame.band], Disc)
    assert bool(disc.stroke) == bool(rules)


def test_each_mark_is_painted_in_its_place_and_colour():
    box = Strip(100, (Box(0, 0, 100, 100, "#0000ff"),))
    (words,) = replace(SETTER, size=400).paragraph(TextRun("I", "#00ff00", "bold"))
    image = render_face(Face(400, 1000, WHITE, ((200, box), (500, words))), dpi=72)
    assert [image.pixelColor(5, y).name() for y in (5, 25)] == [WHITE, "#0000ff"]
    assert QColor("#00ff00") in [image.pixelColor(x, 75) for x in range(40)]


def test_the_picture_on_a_back_is_a_night_sky_unless_ink_is_saved():
    back = Back(RED, "kick", "Ox")
    sky = render_face(lay_out_back(back, POKER), dpi=20).pixelColor(1, 1)
    assert sky.lightness() < QColor(RED).lightness()
    image = render_face(lay_out_back(back, INK_SAVER), dpi=40)
    sea = [image.pixelColor(x, image.height() - 3).lightness() for x in range(image.width())]
    assert max(sea) > 245


def test_a_whole_page_has_nothing_on_its_back():
    (card,) = cards_of(replace(make_piece("Ant", 1), is_page=True), POKER, has_backs=True)
    assert card.back.strips == ()


def test_a_page_is_never_set_in_the_small_type_of_a_card():
    frame = replace(FRAME, stock=plan_sheet(PrintOptions("page")).stock)
    faces = frame.flow(lambda setter: setter.prose("A line.\n" * 75))
    assert {text.line.size for text in faces[0].texts() if text.line.text == "A line."} <= {
        *range(90, 121)
    }


def test_a_styles_own_colour_and_a_house_methods_emblem_are_used(book):
    assert style_colour(book, replace(IRON_CRANE, colour="#123456")) == "#123456"
    stamp = replace(book.methods["kick"], id="stamp", name="Stamp", emblem="kick")
    ruled = house_ruled(book, HouseRules("Ours", entries=Entries(methods=(stamp,))))
    assert method_emblem(ruled, "stamp") == "kick"


def test_contrast_is_that_of_the_accessibility_guidelines():
    assert contrast(BLACK, WHITE) == pytest.approx(21)


def test_labels_are_spaced_out_and_unseen_characters_need_no_font():
    assert print_font("label", 100).letterSpacing() == 4
    assert find_undrawable("\N{WORD JOINER}\x85\U000e0001\U000110bd") == []


def test_a_ranks_disc_is_solid_unless_ink_is_saved(book):
    for stock, fills in ((POKER, 4), (INK_SAVER, 0)):
        faces = lay_out(book, "style", [IRON_CRANE], stock)
        strips = [strip for face in faces for _, strip in face.strips[1:]]
        assert sum(bool(disc.fill) for disc in list_marks(strips, Disc)) == fills


def lay_out_card(book, maneuver_id):
    (piece,) = make_maneuver_cards(book, [book.maneuvers[maneuver_id]])
    (face,) = piece.lay_out(POKER)
    return face


def test_a_constant_maneuver_has_a_solid_tab_with_its_sign(book):
    face = lay_out_card(book, "ironskin")
    assert "constant" in [emblem.name for emblem in list_marks_of(face, Emblem)]
    tabs = [box for box in list_marks_of(face, Box) if box.width < face.width]
    assert [contrast(tab.fill, face.paper) > 4.5 for tab in tabs] == [True]


def test_a_maneuvers_centrepiece_is_its_damage_or_else_its_emblem(book):
    emblems = [emblem.name for emblem in list_marks_of(lay_out_card(book, "feint"), Emblem)]
    assert emblems == ["movement", "movement"]
    _, kick, *_ = lay_out(book, "deck", [replace(IRON_CRANE, maneuvers=("feint", "flying-kick"))])
    largest = max(kick.texts(), key=lambda text: text.line.size)
    assert largest.line.text == "1d8 × 3"
    rules = next(text for text in kick.texts() if text.line.text.startswith("You fall"))
    assert rules.line.size > 70


def test_the_calibration_sheet_has_numbered_scales_on_both_sides():
    sheet = plan_calibration_sheet(PrintOptions(sides="fronts"))
    assert sheet.options.is_duplex
    pages = lay_out_calibration(sheet)
    assert [page.cards for page in pages] == [0, 0]
    front, back = (page.placements[0].card.front for page in pages)
    assert lines_of([back]).count("+5") == lines_of([back]).count("−10") == 2
    halves = [rule for rule in list_marks_of(front, Rule) if abs(rule.y2 - rule.y1 - 3.5 * MM) < 1]
    # Fifteen centimetres and six inches.
    assert len(halves) == 15 + 6
    assert [lines_of([front]).count(number) for number in ("6", "15")] == [2, 1]


def test_a_maneuver_of_no_known_method_or_form_is_only_called_a_house_rule(book):
    stray = replace(DEATH_PUNCH, method="unknown", form="unknown")
    book = house_ruled(book, HouseRules("Ours", entries=Entries((stray,))))
    assert "HOUSE RULE" in lines_of([lay_out_card(book, stray.id)])


def test_a_title_is_as_large_as_its_band_allows():
    (title,) = Face(0, 0, WHITE, ((0, FRAME.band),)).texts()
    assert title.line.size > 170


def test_a_colour_that_can_be_read_is_used_as_it_is():
    assert make_readable(RED, WHITE) == RED


def test_a_characters_card_is_in_the_colour_of_its_style(book):
    style = replace(IRON_CRANE, id="crane", colour="#123456")
    assert character_look(book, adept("monk", 1, style)) == ("#123456", "kick")


@pytest.mark.parametrize(("uses", "runs_on"), [(1, True), (8, False)])
def test_the_rules_of_a_power_run_on_from_its_name_if_its_boxes_leave_room(uses, runs_on):
    first, *_ = typeset_uses(SETTER, "Kiai", uses, "Shout.")
    assert len(list_marks([first], Box)) == uses
    (words,) = list_marks([first], Text)
    assert (words.line.text != "Kiai") == runs_on


def test_a_tight_entry_may_run_on_overleaf(book):
    entry = list_brief_entries(book, replace(IRON_CRANE, maneuvers=("distance-death",)))[-1]
    for is_whole in (True, False):
        strips = typeset_brief_entry(POKER, 70, entry, is_tight=not is_whole)
        assert all(strip.keep_with_next for strip in strips[:-1]) == is_whole


def test_a_card_with_no_save_and_no_duration_has_no_row_for_them(book):
    rules = list_marks_of(lay_out_card(book, "instant-stand"), Rule)
    assert not [rule for rule in rules if rule.x1 == POKER.pad]


def test_a_maneuvers_cost_is_larger_than_its_save(book):
    sizes = {text.line.text: text.line.size for text in lay_out_card(book, "circle-kick").texts()}
    assert sizes["1 attack"] > sizes["None"]
