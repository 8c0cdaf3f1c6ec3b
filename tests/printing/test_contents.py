"""Each print has what the manual's `printing.md` lists, and no heading over nothing."""

import re
from dataclasses import replace

import pytest

from designer.printing import fighter_card
from designer.printing.folio import make_folio
from designer.printing.layout.face import Rule
from designer.printing.options import PrintOptions
from designer.printing.pages import plan_sheet
from designer.printing.pieces import make_maneuver_cards, make_pieces
from designer.rules import Foe, Goal, HouseRules, Style, house_ruled
from designer.rules.book.beyond_the_book import beyond_the_book
from designer.rules.book.entries import Entries
from designer.rules.book.style import Stats
from designer.rules.characters.character import PLAYER
from designer.rules.characters.planner import aim_at
from designer.rules.characters.school import School
from tests.printing.reading import squeeze
from tests.printing.test_fighters import KATANA, count_boxes
from tests.printing.test_layout import POKER, assert_tidy, body_text_of, lines_of, text_of
from tests.samples import (
    DEATH_PUNCH,
    ELEVEN,
    IRON_CRANE,
    PUNCH_RULES,
    PUNCH_STYLE,
    SECRET_SCHOOL,
    adept,
    student,
)

PAGE = plan_sheet(PrintOptions("page")).stock
INDEX_CARD = plan_sheet(PrintOptions("3x5")).stock
KENJI = adept("fighter", 3, "karate", hit_points=20)
UNTRAINED = student("fighter", 1, hit_points=8)
EMPTY_STYLE = Style("Empty Hand", "hard", "kick")
ILLEGAL = replace(IRON_CRANE, maneuvers=("backward-kick",))


@pytest.fixture(autouse=True)
def _no_duels_for_tactics(monkeypatch):
    monkeypatch.setattr(fighter_card, "tell_usual_tactics", lambda *_: "Plain attacks.")


def lay_out(book, kind, thing, stock=PAGE, *, with_secrets=False):
    if isinstance(thing, Style):
        pieces = make_pieces(kind, book, [thing], with_secrets=with_secrets)
    else:
        pieces = make_pieces(kind, book, [thing], "book", with_secrets=with_secrets)
    return [face for piece in pieces for face in piece.lay_out(stock)]


def read(faces):
    return " ".join(" ".join(lines_of(faces)).split())


def read_print(*arguments, **options):
    return read(lay_out(*arguments, **options))


@pytest.mark.parametrize("stock", [PAGE, POKER], ids=["page", "card"])
@pytest.mark.parametrize(
    ("kind", "thing", "field", "heading"),
    [
        ("sheet", KENJI, "notes", "NOTES"),
        ("sheet", KENJI, "secret_notes", "SECRET NOTES"),
        ("handout", IRON_CRANE, "notes", "NOTES"),
        ("handout", IRON_CRANE, "master", "Master"),
        ("handout", IRON_CRANE, "origin", "Origin"),
        ("style", IRON_CRANE, "master", "Master"),
        ("style", IRON_CRANE, "origin", "Origin"),
        ("style", IRON_CRANE, "secret_notes", "SECRET NOTES"),
    ],
)
def test_what_the_user_typed_is_printed_under_its_label(book, stock, kind, thing, field, heading):
    written = replace(thing, **{field: "Owes the ferryman"})
    assert f"{heading} Owes the ferryman" in read_print(
        book, kind, written, stock, with_secrets=True
    )
    assert heading not in read_print(book, kind, thing, stock, with_secrets=True)


@pytest.mark.parametrize(
    ("kind", "thing"),
    [
        ("sheet", KENJI),
        ("fighter", Foe(name="Fox")),
        ("stat-blocks", Foe(name="Fox")),
        ("style", IRON_CRANE),
    ],
)
def test_only_a_copy_with_secrets_has_them_and_says_so(book, kind, thing):
    hiding = replace(thing, secret_notes="A fox spirit.")
    players = read_print(book, kind, hiding)
    assert "fox spirit" not in players
    assert "DM's copy" not in players
    assert "DM's copy" in read_print(book, kind, hiding, with_secrets=True)
    assert "DM's copy" not in read_print(book, kind, thing, with_secrets=True)


@pytest.mark.parametrize("kind", ["all-maneuvers", "reference", "design-tables"])
def test_a_house_maneuver_that_a_style_keeps_secret_is_on_no_players_print(book, kind):
    ruled = house_ruled(book, PUNCH_RULES)
    style = replace(PUNCH_STYLE, secrets=(DEATH_PUNCH.id,))
    for with_secrets in (False, True):
        pieces = make_pieces(kind, ruled, [style], with_secrets=with_secrets)
        assert any(DEATH_PUNCH.name in piece.words for piece in pieces) == with_secrets


def test_a_sheet_on_a_card_has_its_scores_and_saves_as_lines(book):
    text = read_print(book, "sheet", KENJI, INDEX_CARD)
    assert "Scores Str 10, Int 10, Wis 10, Dex 10, Con 10, Cha 10" in text
    # A fighter of level 3.
    assert "Saves paralyzation 13, petrification 14, rods 15, breath 16, spells 16" in text


def test_a_sheet_has_the_martial_rules_only_for_one_who_has_a_style(book):
    martial = read_print(book, "sheet", KENJI)
    plain = read_print(book, "sheet", UNTRAINED)
    for words in ("Natural 20.", "A maneuver's save is against paralyzation"):
        assert words in martial
        assert words not in plain
    assert "MULTIVERSER" not in martial
    assert "CLASS ABILITIES" not in plain


def test_a_sheet_names_the_house_rules_that_it_was_made_under(book):
    ruled = house_ruled(book, PUNCH_RULES)
    puncher = adept("fighter", 9, PUNCH_STYLE)
    assert "House rules" in read_print(ruled, "sheet", puncher)
    assert "House rules" not in read_print(book, "sheet", KENJI)


def test_a_sheet_says_when_and_from_whom_each_style_was_learned(book):
    learner = student("fighter", 3, "karate", learned=[(1, "karate"), (3, "karate", "feint")])
    taught = learner.with_training(replace(learner.training("karate"), master="Old Wu"))
    assert "Karate from level 1 under Old Wu. Feint (3)" in read_print(book, "sheet", taught)
    assert "Karate from level 1, granted." in read_print(book, "sheet", KENJI)


def test_a_plan_sets_what_is_still_to_be_learned_apart(book):
    learner = student("fighter", 1, "karate", learned=[(1, "karate")])
    faces = lay_out(book, "plan", aim_at(book, learner, [Goal("karate", "eagle-claw")]))
    # A fighter has a new slot at levels 4, 7 and 10.
    assert "10 +1 Eagle Claw 1 0" in read(faces)
    assert "breaks a rule" not in read(faces)
    bold = list_bold_words(faces)
    assert "Crushing Blow" in bold
    assert "Karate" not in bold


def list_bold_words(faces):
    words = []
    for text in (text for face in faces for text in face.texts()):
        layout = text.line._layout
        is_bold = [layout.font().bold()] * len(layout.text())
        for span in layout.formats():
            is_bold[span.start : span.start + span.length] = [
                span.format.font().bold()
            ] * span.length
        words += [letter for letter, bold in zip(layout.text(), is_bold, strict=False) if bold]
    return "".join(words)


def test_a_plan_marks_a_lesson_out_of_order_and_the_level_for_combining(book):
    hasty = student("fighter", 1, "karate", learned=[(1, "karate"), (1, "karate", "eagle-claw")])
    assert "Eagle Claw (breaks a rule)" in read_print(book, "plan", hasty)
    master = adept("fighter", 9, "karate", "jujutsu")
    assert "combin" in read_print(book, "plan", master).lower()


def test_a_plan_says_what_a_lesson_costs_if_it_is_not_one_slot(book):
    assert "Karate (granted)" in read_print(book, "plan", KENJI)


def test_a_characters_deck_has_a_second_card_only_where_the_dice_differ(book):
    # Both styles teach Circle Kick and Iron Fist. Karate does 1d6, and Tae Kwon Do 1d8.
    both = adept("fighter", 9, "karate", "tae-kwon-do")
    pieces = make_pieces("own-deck", book, [both], "book")
    names = [piece.name for piece in pieces]
    assert names.count("Kenji: Meditation") == 1
    # Ironskin is at work in either style.
    tough = adept("fighter", 9, "karate", "kung-fu")
    pieces_of_tough = make_pieces("own-deck", book, [tough], "book")
    assert [piece.name for piece in pieces_of_tough].count("Kenji: Ironskin") == 1
    kicks = [read(each.lay_out(POKER)) for each in pieces if each.name == "Kenji: Circle Kick"]
    assert len(kicks) == 2
    assert "1d6 × 2" in kicks[0]
    assert kicks[0].endswith("Kenji, level 9 · Karate")
    assert "1d8 × 2" in kicks[1]
    assert kicks[1].endswith("Kenji, level 9 · Tae Kwon Do")


def test_a_monsters_own_words_are_checked_against_the_fonts(book):
    (piece,) = make_pieces("fighter", book, [Foe(name="Fox", notes="Sly.")], "book")
    assert "Sly." in piece.words


def test_a_stated_body_part_is_checked_against_the_fonts(book):
    (piece,) = make_pieces("style", book, [replace(IRON_CRANE, stats=Stats(body_part="Tail"))])
    assert "Tail" in piece.words


def test_a_fighter_with_little_to_say_is_in_type_a_little_above_the_smallest(book):
    (face,) = lay_out(book, "fighter", UNTRAINED, POKER)
    (tactics,) = [text.line for text in face.texts() if text.line.text.startswith("Tactics")]
    assert 70 < tactics.size < 80


def test_a_crowded_fighters_card_only_names_its_class_features(book):
    texts = []
    for count in range(3, 12):
        style = replace(ELEVEN, id="e", name="Heron", maneuvers=ELEVEN.maneuvers[:count])
        texts.append(read_print(book, "fighter", adept("monk", 12, style), POKER))
    crowded = [text for text in texts if "2 of 2" in text and "In play." not in text]
    assert crowded
    assert all(" Class " in text for text in crowded)


def test_a_fighters_card_has_the_general_rules_at_its_end(book):
    text = read_print(book, "fighter", KENJI, INDEX_CARD)
    assert text.index("Natural 20") < text.index("In play.")
    assert "In play." not in read_print(book, "fighter", UNTRAINED, INDEX_CARD)


def test_a_fighters_maneuvers_have_headings_only_if_it_has_several_styles(book):
    text = read_print(book, "fighter", adept("fighter", 9, "karate", "jujutsu"))
    order = [
        " KARATE ",
        "Circle Kick (",
        " JUJUTSU ",
        "Hurl (",
        "IN ANY STYLE",
        "All-around Sight (",
    ]
    places = [text.index(words, text.index("Tactics")) for words in order]
    assert places == sorted(places)
    assert "IN ANY STYLE" not in read_print(book, "fighter", adept("fighter", 9, "kung-fu"))


def test_a_fighters_constant_maneuvers_come_after_its_ki(book):
    text = read_print(book, "fighter", adept("samurai", 5, "kung-fu"))
    assert text.index("Choke Hold (") < text.index("Kiai") < text.index("Ironskin (")


def test_styles_that_the_band_cannot_hold_are_named_below(book):
    text = read_print(book, "fighter", adept("fighter", 9, replace(ELEVEN, id="e")), POKER)
    assert "…" not in text
    assert f"Style {ELEVEN.name}" in text


def test_speed_has_a_box_for_its_daily_use(book):
    swift = replace(IRON_CRANE, id="swift", maneuvers=("speed",))
    (face,) = lay_out(book, "fighter", adept("fighter", 5, swift, hit_points=20))
    assert count_boxes(face) == 20 + 1


@pytest.mark.parametrize("level", [1, 9, 40])
def test_each_use_of_ki_has_a_box_inside_the_card(book, level):
    faces = lay_out(book, "fighter", student("samurai", level, hit_points=10), POKER)
    # From level 6 a samurai has a second power, once a day.
    assert sum(map(count_boxes, faces)) == 10 + level + (level >= 6)
    for face in faces:
        assert_tidy(face, smallest=65)


def test_the_attacks_show_their_own_ac_and_mark_a_weapon_of_no_style(book):
    armed = replace(KENJI, lessons=(*KENJI.lessons, KATANA))
    page = read_print(book, "sheet", armed)
    assert "Own AC" in page
    assert "† No style: no stun on a 20" in page
    # Karate is AC 8, and Jujutsu AC 7.
    card = read_print(book, "fighter", adept("fighter", 1, "karate", "jujutsu"), INDEX_CARD)
    assert "Attack No. Damage AC" in card
    assert re.search(r"Karate 3 \S+ 8 .*Jujutsu 2 \S+ 7", card)


def test_an_object_has_no_table_of_attacks(book):
    assert "Damage" not in read_print(book, "fighter", Foe(name="Door", is_object=True))


@pytest.mark.parametrize("stock", [PAGE, POKER], ids=["page", "card"])
def test_a_style_card_has_a_heading_and_small_print_only_with_maneuvers(book, stock):
    full = read_print(book, "style", replace(IRON_CRANE, weapons=("sai",)), stock)
    empty = read_print(book, "style", EMPTY_STYLE, stock)
    for words in ("MANEUVERS, BY RANK", "In play.", "second damage is for large foes"):
        assert words in full
        assert words not in empty


def test_a_full_entry_has_its_terms_and_both_outcomes(book):
    text = read_print(book, "style", replace(IRON_CRANE, maneuvers=("flying-kick",)))
    entry = text[text.index("Flying Kick") :]
    assert entry.index("5 ft") < entry.index("Hit:") < entry.index("Miss: You fall prone.")


def test_a_style_card_lists_each_kind_of_weapon(book):
    harmless = next(weapon for weapon in book.weapons.values() if not weapon.does_damage)
    style = Style("Ox", "hard", "weapon", weapons=("moon-spade", harmless.id))
    assert f"Weapons moon-spade, {harmless.name}, unarmed 1d" in read_print(book, "style", style)


def test_a_body_part_too_long_for_its_place_is_given_in_full(book):
    part = "The left elbow, the right knee, both heels and the crown of the head"
    style = replace(IRON_CRANE, stats=Stats(body_part=part))
    assert f"Body part {part}" in read_print(book, "style", style, POKER)


def test_a_crowded_style_card_only_counts_its_house_rules(book):
    ruled = house_ruled(book, beyond_the_book())
    house = [each for each in ruled.maneuvers if each not in book.maneuvers]
    texts = [
        read_print(ruled, "style", replace(IRON_CRANE, maneuvers=tuple(house[:count])), POKER)
        for count in (1, 8, 9, 10, 11, 12)
    ]
    assert f"House rules {ruled.maneuver_name(house[0])}" in texts[0]
    assert any("in use" in text and "In play." not in text for text in texts)


def test_a_handout_has_a_box_for_the_style_and_for_each_thing_taught(book):
    (face,) = lay_out(book, "handout", replace(IRON_CRANE, weapons=("sai",)))
    assert count_boxes(face) == 1 + 1 + 4


def test_the_full_wording_is_never_squeezed_and_keeps_its_small_print(book):
    for count in range(3, 12):
        style = replace(ELEVEN, name="Heron", maneuvers=ELEVEN.maneuvers[:count])
        faces = lay_out(book, "style", style, replace(POKER, full_wording=True))
        assert "In play." in read(faces)
        assert min(text.line.size for face in faces for text in face.texts()) == 70


@pytest.mark.parametrize("stock", [PAGE, POKER], ids=["page", "card"])
def test_a_roster_marks_rule_breaks_and_house_rules(book, stock):
    ruled = house_ruled(book, PUNCH_RULES)
    (piece,) = make_pieces("roster", ruled, [ILLEGAL, PUNCH_STYLE, EMPTY_STYLE])
    text = read(piece.lay_out(stock))
    for words in ("Iron Crane*", "Five Fingers†", "* Breaks the rules", "† House rules"):
        assert words in text
    assert lines_of(lay_out(book, "roster", EMPTY_STYLE, POKER)).count("–") == 1


@pytest.mark.parametrize("stock", [PAGE, POKER], ids=["page", "card"])
def test_the_screen_gives_the_cost_of_what_is_used(book, stock):
    faces = lay_out(book, "reference", IRON_CRANE, stock)
    assert squeeze("Circle Kick (1 attack)") in text_of(faces)
    assert ("Circle Kick" in lines_of(faces)) == (stock is PAGE)


def test_the_design_tables_have_a_column_for_each_rank_on_a_page(book):
    assert "Method Rank 1 Rank 2" in read_print(book, "design-tables", IRON_CRANE)


def lay_out_card(book, maneuver):
    (piece,) = make_maneuver_cards(book, [maneuver])
    return piece.lay_out(POKER)


@pytest.mark.parametrize(
    ("maneuver", "words"),
    [
        ("circle-kick", "COST 1 attack ROLL"),
        ("circle-kick", "SAVE None"),
        ("missile-deflection", "ROLL Save"),
        ("backward-kick", "FAILURE It does nothing. No further penalty."),
        ("flying-kick", "FAILURE You fall prone."),
    ],
)
def test_a_maneuvers_card_has_its_cost_roll_and_failure(book, maneuver, words):
    assert words in read(lay_out_card(book, book.maneuvers[maneuver]))


def test_a_constant_maneuvers_card_has_no_roll_and_no_failure(book):
    text = read(lay_out_card(book, book.maneuvers["ironskin"]))
    for label in ("ROLL", "FAILURE", "SAVE"):
        assert label not in text


def test_a_reactions_card_says_when_it_is_made(book):
    ruled = house_ruled(book, beyond_the_book())
    reactions = [each for each in ruled.maneuvers.values() if each.trigger]
    assert reactions
    for maneuver in reactions:
        text = read(lay_out_card(ruled, maneuver))
        assert "REACTION" in text
        assert "SUCCESS When" in text or "EFFECT When" in text
    plain = replace(reactions[0], requires=(replace(reactions[0].requires[0], kind="when-hit"),))
    assert "The blow lands as usual." in read(lay_out_card(ruled, replace(plain, failure=())))


def test_a_house_maneuvers_card_has_all_its_own_words(book):
    own = replace(DEATH_PUNCH, summary="Five steps.", note="Ask the DM.", credit="By Ben Ito.")
    ruled = house_ruled(book, HouseRules("Ours", entries=Entries((own,))))
    text = read(lay_out_card(ruled, own))
    for words in ("HOUSE RULE", "Five steps.", "Ask the DM.", "By Ben Ito."):
        assert words in text


def test_a_maneuvers_motto_gives_way_to_its_rules(book):
    for sentences in range(0, 24, 3):
        own = replace(DEATH_PUNCH, summary="Five steps. " * 12, note="Ask the DM. " * sentences * 2)
        faces = lay_out_card(book, own)
        for face in faces:
            assert_tidy(face)
        assert text_of(faces).count("DM.") == sentences * 2
    assert "Five steps." not in read(faces)


def test_a_failure_too_long_for_its_place_goes_on_overleaf(book):
    faces = lay_out_card(book, replace(DEATH_PUNCH, credit="By Ben Ito. " * 120))
    assert "FAILURE, CONTINUED" in read(faces[1:])
    assert body_text_of(faces).count("Ito.") == 120


def lay_out_dms_page(book, school, *, with_secrets=True):
    _, page, *_ = make_folio(book, [school], "book", with_secrets=with_secrets)
    return page.lay_out(PAGE)


def make_school():
    master = adept("monk", 9, SECRET_SCHOOL, notes="Limps.", secret_notes="Has nine tails.")
    pupil = student("fighter", 1, SECRET_SCHOOL, learned=[(1, "heron")])
    return School(
        replace(SECRET_SCHOOL, master="Abbot Lu"),
        master=replace(master, name="Abbot Lu"),
        students=(replace(pupil, name="Little Wei"),),
        players=(replace(pupil, name="Taira Ren", played_by=PLAYER),),
    )


def test_the_dms_page_has_the_story_the_secrets_and_then_everyone(book):
    text = read(lay_out_dms_page(book, make_school()))
    order = [
        "THE STORY Taught at the ferry.",
        "SECRETS The abbot is a fox spirit.",
        "Known to Abbot Lu.",
        "THE MASTER Abbot Lu",
        "Notes: Limps.",
        "Secret: Has nine tails.",
        "STUDENTS Little Wei",
        "PLAYERS' CHARACTERS Taira Ren",
        "AT THE TABLE",
    ]
    places = [text.index(words) for words in order]
    assert places == sorted(places)
    assert "DM's copy" in text
    assert "Master Abbot Lu" not in text
    assert "Style:" not in text
    # A player keeps its own sheet.
    assert text.count("; hp ") == 2


def test_a_players_folio_has_no_secret(book):
    text = read(lay_out_dms_page(book, make_school(), with_secrets=False))
    for words in ("fox spirit", "nine tails", "Stunning Touch", "DM's copy"):
        assert words not in text


def test_the_dms_page_is_ruled_only_where_there_is_room_to_write(book):
    ruled_lines = set()
    for count in range(30, 54, 2):
        school = School(replace(IRON_CRANE, notes="A line.\n" * count))
        *_, last = lay_out_dms_page(book, school)
        lines = [strip for _, strip in last.strips if [*map(type, strip.marks)] == [Rule]]
        assert ("AT THE TABLE" in read([last])) == bool(lines)
        ruled_lines.add(len(lines))
    assert ruled_lines.isdisjoint({1, 2})
    assert 0 in ruled_lines
