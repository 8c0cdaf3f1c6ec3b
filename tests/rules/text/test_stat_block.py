from dataclasses import replace

from designer.rules import Character, Foe, Training
from designer.rules.book.classes import Abilities
from designer.rules.characters.character import Lesson
from designer.rules.text.stat_block import write_stat_block


def make_samurai(book):
    weapons = [Lesson("weapon", each) for each in ("katana", "daikyu")]
    return Character(
        name="Mori Kenji",
        character_class="samurai",
        level=5,
        abilities=Abilities(strength=17, dexterity=15),
        hit_points=34,
        trainings=(Training(book.styles["jujutsu"]),),
        lessons=(Lesson("style", "jujutsu"), Lesson("maneuver", "fall", 1, "jujutsu"), *weapons),
        worn=("o-yoroi",),
    )


def test_a_samurai_is_one_paragraph(book):
    # O-yoroi is AC 3, less 1 for Dexterity. A level-5 fighter hits AC 0 on 16. Strength 17 is
    # +1 and +1, but not with a bow, and a level-5 samurai has +2 damage and 3/2 attacks.
    block = write_stat_block(book, make_samurai(book))
    assert block == (
        'Mori Kenji (level 5 samurai): AC 2; MV 12"; hp 34; #AT 2; THAC0 15; Dmg 1d6+3 '
        "(empty hands). Other attacks: katana (#AT 1, then 2; THAC0 15; Dmg 1d10+3/1d12+3), "
        "daikyu (#AT 2; THAC0 16; Dmg 1d6+2; range 210/420/630 ft). Armor: o-yoroi. "
        "Saves: paralyzation 11, petrification 12, rods 13, breath 13, spells 14. "
        "Scores: Str 17, Int 10, Wis 10, Dex 15, Con 10, Cha 10. Style: Jujutsu. Maneuvers: Fall. "
        "Ki: Kiai (5 times a day)."
    )


def test_the_weapon_in_hand_leads_and_another_ac_is_told(book):
    samurai = replace(make_samurai(book), worn=(), weapon_in_hand="katana")
    block = write_stat_block(book, samurai)
    assert 'AC 9; MV 12"; hp 34; #AT 1, then 2; THAC0 15; Dmg 1d10+3/1d12+3 (katana).' in block
    assert "empty hands (#AT 2; THAC0 15; Dmg 1d6+3; AC 6)" in block
    assert "Armor" not in block


def test_someone_with_nothing_has_no_empty_headings(book):
    block = write_stat_block(book, Character("Two\nlines", "thief"))
    assert block.startswith("Two lines (level 1 thief): AC 10;")
    assert block.endswith("Cha 10.")


def test_thac0_less_an_ac_is_the_tables_roll_where_the_20s_repeat(book):
    # Both need 11 to hit AC 10 and 16 to hit AC 5, although a 20 hits AC 0.
    assert "THAC0 21;" in write_stat_block(book, Character("Sayo", "monk"))
    assert "THAC0 21;" in write_stat_block(book, Foe(name="Rat", hit_dice="1/2"))
