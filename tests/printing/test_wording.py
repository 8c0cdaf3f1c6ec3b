"""A card says what is true for its own style or fighter."""

from dataclasses import replace

import pytest

from designer.printing.maneuver_card import lay_out_maneuver_card
from designer.printing.style_card import lay_out_style_card
from designer.rules import Style, house_ruled, standard_rulebook
from designer.rules.book.beyond_the_book import beyond_the_book
from designer.rules.combat.action import BlowDice
from designer.rules.combat.effects import EFFECT_KINDS
from designer.rules.text.brief import describe_briefly
from designer.rules.text.describe import describe_maneuver, style_figures
from tests.printing.reading import squeeze
from tests.printing.test_layout import POKER, lay_out, lines_of, text_of
from tests.printing.test_style_card import stock_of
from tests.samples import with_options

BOOK = house_ruled(standard_rulebook(), beyond_the_book())


def tell(maneuver, *others, weapons=(), level=None, book=BOOK):
    """Return its brief words and its full ones, in a style that has the others too."""
    style = Style("Test", "hard", "kick", maneuvers=(maneuver, *others), weapons=weapons)
    figures = replace(style_figures(book, style), level=level)
    full = describe_maneuver(book, book.maneuvers[maneuver], figures)
    brief = describe_briefly(book, book.maneuvers[maneuver], figures)
    return brief.rules, " ".join((full.terms, full.success, full.failure, full.note))


def test_whatever_needs_a_roll_says_so():
    for maneuver in BOOK.maneuvers.values():
        rules = describe_briefly(BOOK, maneuver, BlowDice()).rules
        assert ("If you hit" in rules) == (maneuver.roll != "none"), maneuver.id


@pytest.mark.parametrize(
    ("maneuver", "words"),
    [
        ("choke-hold", "costs an attack"),
        ("locking-block", "costs an attack"),
        ("immobilizing", "costs an attack"),
        ("weapon-catch", "costs an attack"),
        ("crushing-hug", "costs an attack"),
        ("grappling-block", "costs an attack"),
        ("sticking-touch", "can't match"),
        ("incapacitator", "arm"),
        ("limb-paralysis", "no kicks"),
        ("crushing-blow", "metal"),
        ("heavy-blow", "double weapon damage"),
        ("ironskin", "better than the style"),
    ],
)
def test_both_wordings_have_what_a_round_turns_on(maneuver, words):
    for text in tell(maneuver):
        assert words in text.lower()


@pytest.mark.parametrize("maneuver", ["flying-kick", "leap", "great-throw", "crushing-drop"])
def test_a_fall_is_told_with_the_styles_own_ways_out(maneuver):
    for text in tell(maneuver):
        assert "a round to get up" in text
        assert "Instant Stand" not in text
    for text in tell(maneuver, "instant-stand"):
        assert "Instant Stand gets you up" in text
        assert "a round to get up" not in text
    for text in tell(maneuver, "prone-fighting"):
        assert "fight on with Prone Fighting" in text
    for text in tell(maneuver, "prone-fighting", "instant-stand"):
        assert "Prone Fighting" in text
        assert "Instant Stand" in text


def test_immovability_resists_a_countered_throw_but_not_ones_own_fall():
    assert "Save (Immovability) or fall" in tell("great-throw", "immovability")[0]
    assert "Immovability" not in tell("flying-kick", "immovability")[0]


def test_other_maneuvers_are_named_only_where_the_style_has_them():
    assert "Instant Stand" not in tell("prone-fighting")[0]
    assert "Instant Stand" in tell("prone-fighting", "instant-stand")[0]
    assert "half damage" not in tell("levitation")[0]
    assert "half damage with Fall" in tell("levitation", "fall")[0]


def test_a_secret_way_out_is_not_named_on_the_players_card(book):
    jujutsu = replace(book.styles["jujutsu"], secrets=("instant-stand",))
    assert "InstantStandgetsyouup" in text_of(lay_out(book, "style", [book.styles["jujutsu"]]))
    assert "InstantStand" not in text_of(lay_out(book, "style", [jujutsu]))


def test_the_weapons_that_will_do_are_named():
    assert tell("weapon-catch", weapons=("sai", "bo-stick"))[0].startswith("Needs the sai. ")
    assert "bo stick (against a sword)" in tell("weapon-breaker", weapons=("bo-stick",))[0]
    assert "the style has none" in tell("weapon-catch", weapons=("bo-stick",))[0]
    any_weapon = with_options(standard_rulebook(), any_weapon_catches=True)
    assert "the bo stick." in tell("weapon-catch", weapons=("bo-stick",), book=any_weapon)[0]
    parry, _ = tell("basic-parry", weapons=("sai",))
    assert "+2 with a sai" in parry
    assert "jitte" not in parry


@pytest.mark.parametrize(
    ("level", "words"),
    [
        (3, "Pushes foe 3 ft. Miss"),
        (4, "Pushes foe 4 ft; it saves or falls. Miss"),
        (5, "it saves or falls. A wall does 1d6. Miss"),
        (20, "A wall does 2d6."),
    ],
)
def test_a_push_is_worked_out_for_the_level(level, words):
    assert words in tell("concentrated-push", level=level)[0]


def test_each_wording_belongs_to_a_kind_of_effect():
    kinds = {key.split("+")[0].split("/")[0] for key in BOOK.vocabulary.effects}
    assert kinds == {*EFFECT_KINDS, "getting-up"}


def test_the_natural_20_follows_the_house_rule(book):
    house = with_options(book, natural_20_on_any_hit=True)
    for size in ("poker", "page"):
        text = text_of(lay_out_style_card(house, book.styles["karate"], stock_of(size)))
        assert "Anyfoehit" in text
    assert "Anatural20hitsafoe" in text_of(lay_out(house, "reference", []))


def read_own_card(maneuver):
    return lines_of(lay_out_maneuver_card(BOOK, BOOK.maneuvers[maneuver], BlowDice(), "", POKER))


def test_a_maneuver_that_is_a_save_says_what_failing_it_brings():
    lines = read_own_card("missile-deflection")
    assert lines[lines.index("ROLL") + 1] == "Save"
    assert "the missile hits you" in " ".join(lines)


def test_a_maneuvers_card_has_no_empty_field():
    assert not {"ROLL", "FAILURE", "SAVE"} & set(read_own_card("ironskin"))
    for maneuver in BOOK.maneuvers:
        assert "–" not in read_own_card(maneuver)


def test_the_screen_is_for_play_and_the_design_tables_are_apart(book):
    pages = lay_out(book, "reference", [], stock_of("page", paper="letter"))
    assert len(pages) == 2
    screen = text_of([replace(page, strips=page.strips[1:-1]) for page in pages])
    for maneuver in book.maneuvers.values():
        assert squeeze(describe_briefly(book, maneuver, BlowDice()).rules) in screen
    for words in ("NATURAL 20", "HOLDS", "SITUATIONS", "hard metal 6"):
        assert squeeze(words) in screen
    assert "TABLE69" not in screen
    (tables,) = lay_out(book, "design-tables", [], stock_of("page"))
    assert "TABLE69" in text_of([tables])


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_design_tables_break_no_name(book, paper):
    words = " ".join(lines_of(lay_out(book, "design-tables", [], stock_of("page", paper=paper))))
    for entry in (*book.maneuvers.values(), *book.methods.values()):
        assert set(entry.title.split()) <= set(words.split()), entry.title
