"""The fighter's card, the character sheet and the page of stat blocks."""

from dataclasses import replace
from random import Random

import pytest

from designer.printing import fighter_card
from designer.printing.layout.face import Box, Rule
from designer.printing.layout.stock import WHITE
from designer.printing.options import SIZES, PrintOptions
from designer.printing.pages import lay_out_in_steps, plan_sheet
from designer.printing.pieces import make_pieces
from designer.rules import Foe, Goal, roll_style
from designer.rules.advice.duels import telling
from designer.rules.characters.character import Lesson
from designer.rules.characters.npc import roll_npc
from designer.rules.characters.planner import aim_at
from designer.rules.combat.state import State
from designer.rules.fighters.enlisting import with_style
from designer.rules.fighters.fighter import Profile
from designer.rules.fighters.foe import list_stock_foes
from designer.rules.fighters.sheet import fighter_of
from designer.rules.fights.record import Fight, Participant
from designer.rules.text.brief import describe_briefly
from designer.rules.text.describe import describe_maneuver, profile_figures
from designer.ui.studio.sources import FightSource
from tests.printing.reading import squeeze
from tests.printing.test_layout import assert_tidy
from tests.rules.text.test_stat_block import make_samurai
from tests.samples import AWKWARD_NAME, ELEVEN, IRON_CRANE, adept, student, with_options

KATANA = Lesson("weapon", "katana", granted=True)
LONG_TACTICS = (
    "Weapon Breaker first, then Crushing Blow, then Incapacitator, then the kau sin ke. "
    "Calls on Roll with the blow at each chance."
)


def lay_out(book, who, kind="fighter", size="3x5"):
    (piece,) = make_pieces(kind, book, [who], "book")
    return piece.lay_out(plan_sheet(PrintOptions(size)).stock)


def read(faces):
    return " ".join(text.line.text for face in faces for text in face.texts())


def count_boxes(face):
    marks = [mark for _, strip in face.strips for mark in strip.marks]
    boxes = [mark for mark in marks if isinstance(mark, Box) and mark.fill == WHITE]
    return sum(box.width == box.height for box in boxes)


def stock_foe(name):
    return next(foe for foe in list_stock_foes() if foe.name == name)


def test_a_samurais_front_has_the_numbers_of_a_bout(book):
    # The numbers are worked out in `test_a_samurai_is_one_paragraph`.
    front, *_ = lay_out(book, make_samurai(book))
    text = read([front])
    assert '34 HIT POINTS 2 AC 12" MOVE SAVES 11 Paral. 12 Petrif. 13 Rods 13 Breath 14' in text
    assert "Empty hands 2 1d6+3 Row A Katana† 1, then 2 1d10+3 / 1d12+3 Row A" in text
    assert "2 1d6+2 Row B" in text
    assert "210/420/630 ft" in text
    assert "A 5 6 7 8 9 10 11 12 13 14 15 16 17 Row B 6 7 8 9 10 11 12 13 14 15 16 17 18" in text
    assert max(front.texts(), key=lambda each: each.line.size).line.text == "34"
    # A level-5 samurai has five kiais a day.
    assert count_boxes(front) == 34 + 5
    assert "=" not in text
    assert "from level" not in text


def test_a_monsters_card_has_its_routine_and_no_natural_20(book):
    # Hit dice of 5+5 attack as 6, which hit AC 0 on 13.
    text = read(lay_out(book, stock_foe("Tiger")))
    assert "Claw 2 1d4+1 Bite 1 1d10" in text
    assert "To hit 3 4 5 6 7 8 9 10 11 12 13 14 15" in text
    assert "Natural 20" not in text


def test_a_monster_with_a_style_has_its_maneuvers_and_its_own_bonus(book):
    kappa = with_style(book, stock_foe("Kappa"), book.styles["jujutsu"])
    text = read(lay_out(book, kappa))
    # Four hit dice hit AC 0 on 15, and a kappa has +3.
    assert "To hit 2 3 4 5 6 7 8 9 10 11 12 13 14" in text
    for words in (
        "Great Throw (1 attack) If you hit: 1d6 × 3 damage",
        "Natural 20",
        "regains 1 hp",
    ):
        assert words in text
    assert "It needs empty hands." in read(lay_out(book, replace(kappa, weapon="sword")))


@pytest.mark.parametrize(("hit_points", "boxes"), [(1, 1), (160, 160), (161, 33), (999, 100)])
def test_many_hit_points_share_their_boxes(book, hit_points, boxes):
    (face,) = lay_out(book, Foe(hit_points=hit_points))
    assert_tidy(face)
    assert count_boxes(face) == boxes
    assert ("Each box is" in read([face])) == (boxes != hit_points)


@pytest.mark.long
def test_every_rolled_npc_and_stock_foe_is_one_tidy_card(book, monkeypatch):
    # Finding tactics takes duels, so every card gets the longest that any of these has.
    monkeypatch.setattr(fighter_card, "tell_usual_tactics", lambda *_: LONG_TACTICS)
    rng = Random(18)
    fighters = [*list_stock_foes(), Foe(is_object=True)]
    for class_id in book.classes:
        for level in (rng.randint(1, 5), rng.randint(6, 12), rng.randint(13, 20)):
            fighters.append(roll_npc(book, rng, roll_style(book, rng), class_id, level))
    fighters += [roll_npc(book, rng, ELEVEN, each, 17) for each in ("samurai", "ninja", "monk")]
    for who in fighters:
        faces = lay_out(book, who)
        assert len(faces) <= 2, who
        assert "Tactics" in read(faces[:1])
        for face in faces:
            assert_tidy(face, smallest=65)


@pytest.mark.parametrize("size", SIZES)
def test_one_who_knows_too_much_for_a_card_loses_no_words(book, size):
    master = replace(
        adept("monk", 17, replace(ELEVEN, id="eleven"), *book.styles), name=AWKWARD_NAME
    )
    faces = lay_out(book, master, size=size)
    assert len(faces) > 2 or size == "page"
    for face in faces:
        assert_tidy(face)
    text = squeeze(read(replace(face, strips=face.strips[1:-1]) for face in faces))
    for style in master.styles.values():
        figures = profile_figures(Profile(book, fighter_of(book, master, style.id)))
        for maneuver in book.in_learning_order(style.maneuvers):
            assert squeeze(describe_briefly(book, maneuver, figures).rules) in text


def test_the_same_fighter_always_has_the_same_tactics(book):
    monk = adept("monk", 6, "kung-fu", hit_points=20)
    first = telling.tell_usual_tactics(book, monk, "book")
    telling._found.clear()
    assert f"Tactics {first}" in read(lay_out(book, replace(monk, name="Another")))


def test_the_tactics_name_a_maneuver_that_beats_plain_blows(book):
    # Crushing Blow adds the level to one blow, where Jujutsu's own two do only 1d6 each.
    gift = Lesson("maneuver", "crushing-blow", granted=True)
    fighter = student("fighter", 14, "jujutsu", learned=[(1, "jujutsu")], lessons=(gift, KATANA))
    tactics = telling.tell_usual_tactics(book, replace(fighter, hit_points=70), "book")
    assert tactics == "Unarmed. Crushing Blow whenever it can."


def test_the_preview_can_rest_between_cards(book):
    pieces = make_pieces("fighter", book, list_stock_foes()[:5], "book")
    steps = lay_out_in_steps(pieces, plan_sheet(PrintOptions("3x5", paper="letter")))
    assert [step and step.cards for step in steps] == [None, None, None, 4, None, 1]


@pytest.mark.parametrize("size", SIZES)
def test_a_sheet_has_the_rules_of_both_styles_with_a_katana_in_hand(book, size):
    monk = adept("monk", 7, "karate", "jujutsu", lessons=(KATANA,), weapon_in_hand="katana")
    faces = lay_out(book, monk, "sheet", size)
    for face in faces:
        assert_tidy(face)
    text = squeeze(read(replace(face, strips=face.strips[1:-1]) for face in faces))
    assert text.index("KARATEMANEUVERS") < text.index("JUJUTSUMANEUVERS")
    for style in monk.styles.values():
        figures = profile_figures(Profile(book, fighter_of(book, monk, style.id)))
        for maneuver in book.in_learning_order(style.maneuvers):
            assert squeeze(describe_maneuver(book, maneuver, figures).success) in text
    # Crushing Blow is Iron Fist's 1d10, with 7 for the level and the monk's own 2.
    assert "1d10+9damage" in text
    assert "EmptyhandsKarate" in text
    assert "EmptyhandsJujutsu" in text


def test_a_sheet_has_all_that_a_player_looks_up(book):
    samurai = aim_at(book, make_samurai(book), [Goal("jujutsu", "hurl")])
    text = read(lay_out(book, samurai, "sheet", "page"))
    assert '2 AC 12" MOVE 17 STR 10 INT 10 WIS 15 DEX' in text
    for words in ("Save 11 12 13 13 14", "O-yoroi.", "34 HIT POINTS WOUNDS", "Kiai", "Next Feint"):
        assert words in text


def test_a_sheet_keeps_the_maneuvers_that_armor_rules_out(book):
    strict = with_options(book, arts_in_armor=False)
    text = read(lay_out(strict, adept("samurai", 5, "karate", worn=("o-yoroi",)), "sheet", "page"))
    assert "Circle Kick" in text
    assert "There are no martial arts in armor." in text


def test_a_page_lists_characters_and_monsters(book):
    fighters = [make_samurai(book), stock_foe("Tiger"), stock_foe("Bandit")]
    (piece,) = make_pieces("stat-blocks", book, fighters, "book")
    (face,) = piece.lay_out(plan_sheet(PrintOptions("page")).stock)
    assert_tidy(face)
    text = read([face])
    assert 'Mori Kenji (level 5 samurai): AC 2; MV 12"; hp 34' in text
    # Five d8 average 22½, which is rounded up, and then there is the 5.
    assert "Tiger (large): AC 6; HD 5+5; hp 28; #AT 3; THAC0 13; Dmg 1d4+1/1d4+1" in text
    assert "Dmg 1d8 (sword)." in text


def test_a_young_monk_has_his_maneuvers_on_the_front_and_nothing_of_later_levels(book):
    monk = roll_npc(book, Random(1), book.styles["kung-fu"], "monk", 2)
    front, *_ = faces = lay_out(book, monk)
    text = read([front])
    for name in ("Choke Hold", "Crushing Blow", "Flying Kick", "Locking Block", "Incapacitator"):
        assert text.index(f"{name} (") < text.index("Throw off magic")
    assert "level 9" not in read(faces)
    assert "half damage" not in read(faces)
    assert "If you fail, you take only half" in read(lay_out(book, adept("monk", 9, "karate")))


@pytest.mark.parametrize("size", ["3x5", "4x6"])
def test_the_front_names_every_action_that_it_cannot_hold(book, size):
    front, back = lay_out(book, adept("monk", 7, "karate", "jujutsu"), size=size)
    for name in ("Eagle Claw", "Great Throw", "Crushing Blow", "Throw off magic"):
        assert squeeze(name) in squeeze(read([front]))
    assert "Overleaf" not in read([back])


def test_a_kung_fu_master_has_every_action_on_the_front(book):
    front, back = lay_out(book, roll_npc(book, Random(1), book.styles["kung-fu"], "monk", 7))
    for name in ("Choke Hold", "Crushing Blow", "Flying Kick", "Locking Block", "Incapacitator"):
        assert f"{name} (" in read([front])
    assert "Throw off magic If" in read([front])
    assert "Ironskin (" in read([back])


@pytest.mark.parametrize("size", ["poker", "3x5"])
def test_what_the_tactics_name_comes_first_in_their_own_style(book, monkeypatch, size):
    tactics = "Jujutsu. Great Throw whenever it can."
    monkeypatch.setattr(fighter_card, "tell_usual_tactics", lambda *_: tactics)
    monk = adept("monk", 7, "karate", "jujutsu", lessons=(KATANA,), weapon_in_hand="katana")
    faces = lay_out(book, monk, size=size)
    # Three times Jujutsu's 1d6, and then the monk's own 2.
    assert f"{tactics} Great Throw (1 attack) If you hit: 1d6 × 3 + 2" in read(faces[:1])
    assert "Empty hands Jujutsu" in read(faces[:1])
    assert "Katana" in read(faces)


def test_what_the_gear_rules_out_comes_after_what_can_be_done(book):
    text = read(lay_out(book, adept("samurai", 9, "kung-fu", worn=("o-yoroi",))))
    assert text.index("Choke Hold (") < text.index("ALSO") < text.index("Ironskin (")
    assert "already counted" not in text
    assert "already counted" in read(lay_out(book, adept("samurai", 9, "kung-fu")))


def test_speed_is_said_to_work_with_a_weapon_that_no_style_teaches(book):
    swift = replace(IRON_CRANE, id="swift", maneuvers=("speed",))
    assert "Speed in melee" in read(lay_out(book, adept("samurai", 9, swift, lessons=(KATANA,))))


def count_struck(face):
    rules = [mark for _, strip in face.strips for mark in strip.marks if isinstance(mark, Rule)]
    return sum(rule.x1 < rule.x2 and rule.y1 < rule.y2 for rule in rules)


def test_an_encounters_prints_have_its_own_hit_points_and_ki(book):
    samurai = make_samurai(book)
    kiai = next(power.id for power in book.classes["samurai"].ki)
    state = State(used_today=(kiai, kiai))
    fighters = (
        Participant("a", "Kenji", 0, 21, character=samurai, state=state),
        # More than the 28 that its hit dice give on average.
        Participant("b", "Tiger", 1, 40, foe=stock_foe("Tiger")),
        Participant("c", "Fallen", 1, -3, foe=Foe(hit_points=6)),
    )
    source = FightSource(book, Fight(participants=fighters), "book")
    stock = plan_sheet(PrintOptions("3x5")).stock
    kenji, tiger, fallen = [
        piece.lay_out(stock)[0] for piece in source.make_pieces("fighter", "selected")
    ]
    assert "21 OF 34 HP" in read([kenji])
    assert (count_boxes(kenji), count_struck(kenji)) == (34 + 5, 13 + 2)
    assert "40 HIT POINTS" in read([tiger])
    assert (count_boxes(tiger), count_struck(tiger)) == (40, 0)
    assert "−3 OF 6 HP" in read([fallen])
    assert count_struck(fallen) == 6
    (blocks,) = source.make_pieces("stat-blocks", "selected")
    text = read(blocks.lay_out(plan_sheet(PrintOptions("page")).stock))
    assert "hp 21 of 34;" in text
    assert "hp 40;" in text


def test_a_maneuver_that_two_styles_have_alike_is_told_once(book):
    twin = replace(book.styles["karate"], id="twin", name="Twin")
    text = read(lay_out(book, adept("fighter", 9, "karate", twin)))
    assert text.count("(whole round)") == read(lay_out(book, adept("fighter", 9, "karate"))).count(
        "(whole round)"
    )
    assert "As above Circle Kick, Feint, Crushing Blow and Eagle Claw" in text


def test_the_tactics_come_in_their_own_order(book, monkeypatch):
    tactics = "Eagle Claw first, then Circle Kick."
    monkeypatch.setattr(fighter_card, "tell_usual_tactics", lambda *_: tactics)
    _, rules = read(lay_out(book, adept("fighter", 9, "karate"))).split(tactics)
    assert rules.index("Eagle Claw") < rules.index("Circle Kick") < rules.index("Feint")


def test_a_players_copy_of_a_masters_card_does_not_promise_him_his_own_secret(book):
    school = replace(book.styles["karate"], id="school", secrets=("eagle-claw",))
    text = read(lay_out(book, adept("fighter", 9, school, played_by="dm")))
    assert "Crushing Blow" in text
    assert "Eagle Claw" not in text
    assert "master" not in text
