"""Invented creatures, in the layouts that modules and monster books print."""

from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from designer.exchange import read_styles, to_csv, to_markdown, to_text
from designer.exchange.creatures import MOST_CREATURES, is_about_creatures, read_foes
from designer.exchange.markup import MARKUPS, split_post
from designer.exchange.text_files import read_text_file
from designer.exchange.writing import write_fighter
from designer.rules import Foe, InputError, standard_rulebook
from designer.rules.characters.sample import make_sample_character
from designer.rules.fighters.enlisting import with_style
from designer.rules.fighters.foe import list_stock_foes
from designer.rules.text.sheet import make_sheet
from tests.office_files import word_file_with
from tests.samples import IRON_CRANE

BOOK = standard_rulebook()
GHOULS = 'Bog Ghouls (4): AC 6; MV 9"; HD 2; hp 11 each; #AT 3; Dmg 1-3/1-3/1-6; SA chill; AL CE'


def summarize(text):
    """Return "count name|AC|movement|HD|hp|blows" for each."""
    lines = []
    for each in read_foes(BOOK, text):
        foe = each.foe
        blows = " ".join(attack.damage for attack in foe.every_attack)
        figures = (foe.armor_class, foe.movement or "", foe.hit_dice, foe.hit_points or "", blows)
        lines.append(f"{each.count} {foe.name}|{'|'.join(map(str, figures))}")
    return lines


def read_with(**fields):
    """Return the reading of a plain line with those fields changed, or left out."""
    values = {"AC": "6", "HD": "2", "AT": "1", "Dmg": "1-6"} | fields
    written = "; ".join(f"{label} {value}" for label, value in values.items() if value)
    (reading,) = read_foes(BOOK, f"Imp: {written}")
    return reading


LAYOUTS = {
    GHOULS: ["4 Bog Ghouls|6|9|2|11|1d3 1d3 1d6"],
    '3 Pier Toughs. AL CN; MV 12"; hp 5, 2x8; AC 8; HD 1+2; #AT 2; Dmg 1-4': [
        "1 Pier Toughs|8|12|1+2|5|1d4 1d4",
        "2 Pier Toughs|8|12|1+2|8|1d4 1d4",
    ],
    "Sister Mei (Int. Low; AL LN; AC −8; MV 15; HD 4; hp 22; #AT 2; Dmg 1-6; SZ M)": [
        "1 Sister Mei|-8|15|4|22|1d6 1d6"
    ],
    "Mud Imps (3): AC\r\n6; MV 9”; HD 1–1; hp 5, 5,\r\n2; #AT 1;\r\nD 1–8\r\nTHACO 20\r\nXP 15": [
        "2 Mud Imps|6|9|1-1|5|1d8",
        "1 Mud Imps|6|9|1-1|2|1d8",
    ],
    'It reeks. Here lurk 4 fen dogs (AC 5 (7); MV 12"//6"; HD 2+2; hp 9; #AT 3; D 1-4(x2)/2-8) and '
    'Old Gan (AC 4; MV 9"; F3; hp 20; #AT 3/2; D 1-8+1; S 17, W 9, D 16, C 15).': [
        "4 fen dogs|5|12|2+2|9|1d4 1d4 2d4",
        "1 Old Gan|4|9|3|20|1d8+1",
    ],
    "Porters (12): AC 10; LVL 0; hp 3 each; #AT 1; D 1-2. Rats (20): AC 7; HD 1/2; #AT 1; D 1": [
        "12 Porters|10||0|3|1d2",
        "20 Rats|7||1/2||1",
    ],
    'Lurker, AC 4, MV 6", HD 3, hp 14, #AT 3, D 1-3, 1-3, 1-6, AL N\n'
    "Pit Newt, AC 7, Move 9, HD 1-4 hp, AT 1, Dam 1-2": [
        "1 Lurker|4|6|3|14|1d3 1d3 1d6",
        "1 Pit Newt|7|9|0||1d2",
    ],
    "Fen Stalker\nFrequency: Rare\nSize: Large\nMove: 120 ft; 60 ft swimming\nArmour Class: 4\n"
    "Hit Dice: 6 + 6\nAttacks: 2\nDamage: 1d4+4/2d6\n\nIts hide is AC 2 in winter.\n\n"
    "FEN MITE\nFrequency: Common\nMove: 60 ft\nArmour Class: 8\nHit Dice: 1d4 hp\nDamage: 1d2": [
        "1 Fen Stalker|4|12|6+6||1d4+4 2d6",
        "1 FEN MITE|8|6|0||1d2",
    ],
    "Reed Eel\nFREQUENCY: Rare\nARMOR CLASS: 4\nHIT DICE: 3+1\nNO. OF ATTACKS: 1\n"
    "DAMAGE/ATTACK: 2-5\nSPECIAL ATTACKS: Coils and\nDrowns\nSIZE: L\n"
    "Reed Leech\nFREQUENCY: Common\nARMOR CLASS: 9\nHIT DICE: 1\nDAMAGE/ATTACK: 1-4": [
        "1 Reed Eel|4||3+1||1d4+1",
        "1 Reed Leech|9||1||1d4",
    ],
    "Ash Moth\nDIET:\tCloth\nARMOR CLASS:\t3\nMOVEMENT:\t6, Fl 36 (C)\nHIT DICE:\t4\n"
    "NO. OF ATTACKS:\t2\nDAMAGE/ATTACK:\t1-3/1-3 or 2-8 (weapon)": ["1 Ash Moth|3|6|4||1d3 1d3"],
    "Ash Moth\nArmor Class:\n3\nHit Dice:\n4\nNo. of Attacks:\n1\nDamage/Attack:\n2-7": [
        "1 Ash Moth|3||4||1d6+1"
    ],
    "\tMole\tDire Mole\nArmor Class:\t7\t5\nHit Dice:\t1\t3\nDamage/Attack:\t1-4\t1-8/1-8": [
        "1 Mole|7||1||1d4",
        "1 Dire Mole|5||3||1d8 1d8",
    ],
    "              Mole   Dire Mole\nARMOR CLASS:  7      5\nHIT DICE:     1      3": [
        "1 Mole|7||1||1d6",
        "1 Dire Mole|5||3||1d6",
    ],
    "| Name | No. | AC | HD | hp | #AT | Dmg |\n|---|---|---|---|---|---|---|\n"
    "| Gate Guard | 2 | 5 | 1 | 6 | 1 | 1-8 |\n| **Ox Demon** | 1 | 2 | 8 | 40 | 2 | 2d6 |": [
        "2 Gate Guard|5||1|6|1d8",
        "1 Ox Demon|2||8|40|2d6 2d6",
    ],
    'Name,AC,MV,HD,#AT,Dmg,Notes\nGuard,5,"9""",1,1,1-8,"Bored,\nhungry"\n\nCook,9,12,0,1,1-3,': [
        "1 Guard|5|9|1||1d8",
        "1 Cook|9|12|0||1d3",
    ],
    "12. GUARD ROOM. Three guards (AC 5; HD 1; hp 7 (x2), 4; #AT 1; D 1-8) dice here.\n\n"
    "13. CELL. A starved ape (AC 6; HD 4+1; hp 15; #AT 1; D 1-6) is chained here.": [
        "2 guards|5||1|7|1d8",
        "1 guards|5||1|4|1d8",
        "1 starved ape|6||4+1|15|1d6",
    ],
    "**Reed Men** (2): **AC** 7; **MV** 12; **HD** 1; **#AT** 1; **Dmg** 1d6 (spear)": [
        "2 Reed Men|7|12|1||1d6"
    ],
    'Thugs x5 - AC 7, MV 12", HD 1, HP 4, #AT 1, DMG 1-6\n- Curs (3) AC7 MV18 HD2+2 #AT1 D2-5': [
        "5 Thugs|7|12|1|4|1d6",
        "3 Curs|7|18|2+2||1d4+1",
    ],
    "Guards (4): AC 5; HD 1; #AT 1; Dmg 1-6; Sgt. Ma: AC 3; HD 4; #AT 1; Dmg 1-8 + poison": [
        "4 Guards|5||1||1d6",
        "1 Sgt. Ma|3||4||1d8",
    ],
    "Troll: AC 4; HD 6; #AT 2; D 5-8/\n2-12; AL CE.\nMarsh Wights (2): AC 5; HD 4; #AT 1; D 1-4": [
        "1 Troll|4||6||1d4+4 2d6",
        "2 Marsh Wights|5||4||1d4",
    ],
    "Lamp Ghost [AC: 6 | HD: 3** | MV: 120' (40') | ATK: 2 claws | DMG: 1d3/1d3 | ML: 10]": [
        "1 Lamp Ghost|6|12|3||1d3 1d3"
    ],
    "Name: Grey Ape\nAC: 6\nHD: 4\nHP: 20\nAttacks: 2\nDamage: 1d6": ["1 Grey Ape|6||4|20|1d6 1d6"],
    "Chief (hm F4; AC 4; hp 26; #AT 1; Dmg 1d8). Old Wu: F7; AC 4; hp 25; #AT 2; D 2-8": [
        "1 Chief|4||4|26|1d8",
        "1 Old Wu|4||7|25|2d4 2d4",
    ],
    "Mantis: AC 4 [15], HD 3* (13hp), Att 2 × claw (1d4), 1 × bite (1d8), MV 120' (40'), ML 8": [
        "1 Mantis|4|12|3|13|1d4 1d4 1d8"
    ],
    "Hag: A.C. 6, H.D. 4, H.P. 21, Att. 2, Dam. 1-6": ["1 Hag|6||4|21|1d6 1d6"],
    "Golem: Armour Class 7, Hit Dice 5d8+2, Attacks 2, Damage 1d8": ["1 Golem|7||5+2||1d8 1d8"],
    "Fox: No. Enc. 3; AC 6; HD 4; #AT 2; DG 1d4/1d6": ["3 Fox|6||4||1d4 1d6"],
    "Brute: AC 4; HD 5 + 3; #AT 2; Dmg 1d6 + 2 / 1d8 + 2": ["1 Brute|4||5+3||1d6+2 1d8+2"],
    "Ape: AC 6; HD 4; #AT 3; Dmg 1-4/1-\n4/1-8": ["1 Ape|6||4||1d4 1d4 1d8"],
    "Mori: S 12, W 10, D 17, C 14; AC 4; HD 6; #AT 1; Dmg 1-4": ["1 Mori|4||6||1d4"],
    "Monk: AC 4, HD 5, hp 31, 2 attacks, Dmg 1-4 + 2 per round": ["1 Monk|4||5|31|1d4"],
    "河童 (2): AC 3; HD 4; #AT 1; Dmg 1-6": ["2 河童|3||4||1d6"],
}


@pytest.mark.parametrize("text", LAYOUTS)
def test_a_layout_gives_foes_and_never_a_style(text):
    assert is_about_creatures(text)
    assert summarize(text) == LAYOUTS[text]
    findings = read_styles(BOOK, text)
    assert (findings.readings, findings.has_creatures) == ((), True)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Bat: AC 6 [13], HD 2, Att 2 × claw (1d4) or 1 × bite (1d8), ML 8", "1 × bite (1d8)"),
        ("Hill Cat (AC 6, 3 HD, 14 hp, #AT 2 claws, 1 bite, D 1-2/1-2/1-6)", "3 HD"),
        ("Old Wu: Monk 7; AC 4; hp 25; #AT 2; D 2-8", "Monk 7"),
        ("Imp: AC 6; HD 2; #AT 1; D 1-6\nRat: AC 7; #AT 1; D 1-2", "Rat: AC 7"),
    ],
)
def test_a_rare_form_is_left_in_the_notes_with_a_remark(text, kept):
    (reading,) = read_foes(BOOK, text)
    assert reading.remarks
    assert kept in reading.foe.notes


def test_a_field_that_is_partly_kept_is_not_taken_for_another_creature():
    assert read_with(AC="3 (plate)", Dmg="1-8 (axe)").remarks == ()


def test_a_row_of_totals_is_no_foe():
    table = "Name,No.,AC,HD,hp\nGuard,2,5,1,6\nCook,1,9,1,3\nTotal,3,,2,9"
    assert summarize(table) == ["2 Guard|5||1|6|1d6", "1 Cook|9||1|3|1d6"]


def test_what_is_not_played_is_in_the_notes_with_no_remark():
    (reading,) = read_foes(BOOK, f"{GHOULS}. They wail at dusk.")
    assert (reading.foe.notes, reading.remarks) == ("SA chill; AL CE. They wail at dusk.", ())


@pytest.mark.parametrize(
    ("fields", "remark"),
    [
        ({"AC": ""}, "No AC is given"),
        ({"HD": "", "hp": "9"}, "No number of hit dice"),
        ({"Dmg": ""}, "No damage is given"),
        ({"AT": ""}, "No number of attacks"),
        ({"AC": "15"}, "worse than no armor"),
        ({"HD": "F3"}, "level, 3, is taken"),
        ({"THAC0": "19"}, "−3 to hit"),
    ],
)
def test_what_is_missing_is_named(fields, remark):
    (said,) = read_with(**fields).remarks
    assert remark in said


@pytest.mark.parametrize(
    ("label", "value"),
    [
        *(("AC", value) for value in ("5 (7)", "2/6", "2-", "99")),
        *(("HD", value) for value in ("4-7", "many", "3 to 5")),
        *(("AT", value) for value in ("3/2", "1 or 2", "40", "0", "3 times a day")),
        *(("Dmg", value) for value in ("by weapon", "8-2", "1-6 or 2-8", "6-Jan", "1-4/1-8")),
        *(("hp", value) for value in ("0", "5-8", "20 (35)", "5000", "1 4", "1,200")),
        *(("MV", value) for value in ("120", "Fl 18", "45'")),
        ("SZ", "Q"),
    ],
)
def test_a_doubtful_field_is_quoted_and_kept(label, value):
    reading = read_with(**{label: value})
    (remark,) = reading.remarks
    assert f"“{label} {value}”" in remark
    assert f"{label} {value}" in reading.foe.notes


def test_a_printed_thac0_is_the_one_that_is_played():
    assert make_sheet(BOOK, read_with(THAC0="19").foe).in_hand.thac0 == 19
    assert read_with(THAC0="16").foe.hit_bonus == 0


@pytest.mark.parametrize(("written", "size"), [("S", "S"), ("L (9' long)", "L"), ("H", "L")])
def test_size(written, size):
    assert read_with(SZ=written).foe.size == size


def test_hit_points_are_held_against_the_count():
    line = "Imps ({}): AC 6; HD 2; hp {}; #AT 1; D 1-6"
    assert summarize(line.format(3, "3x7")) == ["3 Imps|6||2|7|1d6"]
    remarks = read_foes(BOOK, line.format(4, "7, 5"))[0].remarks
    assert remarks == ("There are 4 of them, but hit points for 2.",)
    assert "2-8" in read_foes(BOOK, line.format("2-8", "7"))[0].remarks[0]


@pytest.mark.parametrize(
    "text",
    [
        "Lu: AC 5; HD 3; DM only: a fox",
        "Lu: AC 5; HD 3; SA bite. DM only: a fox.\nAnd a fox for ever.",
        "Lu: AC 5; HD 3; Dmg 1-6 (secret: fox bite)",
        "Lu: AC 5; HD 3\n\nGM notes\nHe is a fox.",
        "Lu\nDM only: He is a fox.\nAC 5; HD 3",
        "Lu (secret: a fox): AC 5; HD 3",
        "Lu: AC 5; HD 3; SA ||fox fire||",
        "Lu: AC 5; HD 3. DM only: at night he is a Demon (AC 2; HD 6; SA fox fire).",
        "Lu: AC 5; HD 3\nDM only:\nDemon: AC 2; HD 6; SA fox fire",
        "[spoiler]\nLu: AC 5; HD 3\nDemon: AC 5; HD 3; SA fox fire\n[/spoiler]",
        "Name\tDM only\tAC\tHD\nLu\ta fox\t5\t3",
        "Lu: AC 5; HD 3\n\n## GM notes\n\nImp: AC 2; HD 6\n\nDemon: AC 2; HD 6; SA fox fire",
        "Lu: AC 5; HD 3\nDM only:\nAt night he turns.\nDemon: AC 2; HD 6; SA fox fire",
        "Lu: AC 5; HD 3\n[DM only]\nDemon: AC 2; HD 6; SA fox fire",
        "Lu\nDM only:\nAC 5; HD 3; SA fox fire",
        "Lu: AC 5; HD 3. DM only: AC 2; hp 30; SA fox fire",
        "Lu\nAC: 5\nHD: 3\nAL: N\nSecret\nHe is a fox.\nSize: M",
        "Lu: AC 5; HD 3; Dmg 1-6 [secret]; SA fox fire[/secret]",
        "Name\tAC\tHD\tSA\nLu\t5\t[secret]3[/secret]\t[secret]fox fire[/secret]",
        "Lu: AC 5; HD 3\n[secret]Demon: AC 2; HD 6; SA fox fire[/secret]",
        "Lu: AC 5; HD 3\n||Demon: AC 2; HD 6; SA fox fire||",
        "Lu: AC 5; HD 3\nDM only: Demon: AC 2; HD 6; SA fox fire",
        "Lu: AC 5; HD 3. DM only: a fox\nDemon: AC 2; HD 6",
    ],
)
def test_secret_text_stays_secret(text):
    foes = [each.foe for each in read_foes(BOOK, text)]
    assert foes[0].name == "Lu"
    assert any("fox" in foe.secret_notes for foe in foes)
    assert not any("fox" in repr(replace(foe, secret_notes="")) for foe in foes)


@pytest.mark.parametrize("secret", ["DM only: a fox", "[spoiler]\nOni: AC 4; HD 8\n[/spoiler]"])
def test_the_next_creature_is_not_secret(secret):
    text = f"Lu: AC 5; HD 3\n{secret}\n{GHOULS}"
    assert read_foes(BOOK, text)[-1].foe.notes == "SA chill; AL CE"


@pytest.mark.parametrize("markup", MARKUPS)
def test_our_own_foes_read_back(markup):
    odd = Foe(
        -3, "7+1", "L", name="47 Ronin_#1 [old]", save=4, shoots=True, movement=3, hit_bonus=-2,
        notes="Its ward has AC 2; HD 3.", secret_notes="It is the abbot.",
    )  # fmt: skip
    foes = [*list_stock_foes(), odd]
    post = "\n".join(write_fighter(BOOK, foe, markup, with_rules=True) for foe in foes)
    readings = read_foes(BOOK, "\n".join(split_post(post)))
    for foe, reading in zip(foes, readings, strict=True):
        assert reading.remarks == ()
        assert write_fighter(BOOK, reading.foe, markup, with_rules=False) == write_fighter(
            BOOK, foe, markup, with_rules=False
        )
    assert readings[-1].foe.secret_notes == "It is the abbot."


@pytest.mark.parametrize("markup", MARKUPS)
@pytest.mark.parametrize("weapon", ["", "katana"])
def test_our_own_martial_artists_read_back(markup, weapon):
    character = make_sample_character(BOOK)
    character = replace(character, weapon_in_hand=weapon)
    kappa = with_style(BOOK, Foe(3, "4", "S", name="Kappa", movement=6), IRON_CRANE)
    for who in (character, kappa):
        sheet = make_sheet(BOOK, who)
        post = write_fighter(BOOK, who, markup, with_rules=True)
        (reading,) = read_foes(BOOK, post)
        read = make_sheet(BOOK, reading.foe)
        assert (reading.foe.name, read.hit_points.value) == (who.name, sheet.hit_points.value)
        assert read.armor_class.value == sheet.armor_class.value
        assert read.movement.value == sheet.movement.value
        assert read.in_hand.thac0 == sheet.in_hand.thac0
        assert set(read.routine) == {sheet.in_hand.damage.value}
        assert "Maneuvers: " in reading.foe.notes
        assert "martial arts are only in the notes" in reading.remarks[-1]
        assert read_styles(BOOK, post).readings == ()


def test_a_word_file(tmp_path):
    def paragraph(*runs):
        return f"<w:p>{''.join(runs)}</w:p>"

    def run(text, look=""):
        return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'

    def table_row(*cells):
        return f"<w:tr>{''.join(f'<w:tc>{paragraph(run(cell))}</w:tc>' for cell in cells)}</w:tr>"

    line = paragraph(
        run("Imps (2):", "<w:b/>"),
        run(" AC\xa06; MV 9”; HD 1\u20111; #AT 1; D 1–4. "),
        run("They serve the abbot.", "<w:vanish/>"),
    )
    rows = [("", "Mole", "Vole"), ("Armor Class:", "7", "5"), ("Hit Dice:", "1", "3")]
    table = f"<w:tbl>{''.join(table_row(*cells) for cells in rows)}</w:tbl>"
    (tmp_path / "lair.docx").write_bytes(word_file_with(line + table))
    text = read_text_file(tmp_path / "lair.docx")
    assert summarize(text)[:3] == ["2 Imps|6|9|1-1||1d4", "1 Mole|7||1||1d6", "1 Vole|5||3||1d6"]
    assert read_foes(BOOK, text)[0].foe.secret_notes == "They serve the abbot."


@pytest.mark.parametrize(
    "text",
    [
        (Path(__file__).parents[1] / "cases/typed-styles.txt").read_text(),
        'Style,AC,#AT,Damage,Maneuvers\nOx,7,2,1d6,"Kick 1, Movement 4"',
        "Ox\nArmor Class: 6\nMovement: 4\nNo. of Attacks: 2\nDamage/Attack: 1-6",
        "Ox: AC 7, #AT 2, Dmg 1d6, MV 1, Kick 1",
        "Ox: AC 7, #AT 2, Dmg 1d6, Kick 1. It stuns foes under HD 4.",
        "bandit",
        "",
    ],
)
def test_a_style_is_no_creature(text):
    assert (is_about_creatures(text), read_foes(BOOK, text)) == (False, [])


def test_styles_and_creatures_in_one_text_are_kept_apart():
    text = f"Ox: AC 7, #AT 2, Dmg 1d6, Kick 1\n\n{GHOULS}\n\nYak\nForm: Hard\nMethod: Kick"
    assert [style.name for style in read_styles(BOOK, text).styles] == ["Ox", "Yak"]
    assert summarize(text) == LAYOUTS[GHOULS]


@pytest.mark.parametrize("write", [to_text, to_markdown, lambda book, one: to_csv(book, [one])])
def test_a_style_with_a_creature_in_its_notes_is_still_a_style(write):
    style = replace(IRON_CRANE, notes=GHOULS)
    (read,) = read_styles(BOOK, write(BOOK, style)).styles
    assert (read.maneuvers, read.notes) == (style.maneuvers, GHOULS)


def test_too_many_are_refused():
    with pytest.raises(InputError, match="more than 2,000 creatures"):
        read_foes(BOOK, "Imp: AC 6; HD 1\n" * (MOST_CREATURES + 1))


WORDS = [*" ".join(LAYOUTS).split(" "), "\n", "\t", "9" * 5000, "x0", "²", "DM only:", "(", "0"]


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=30))
def test_any_jumble_is_read_without_an_error(words):
    text = f"Imp: AC 6; HD {' '.join(words)}"
    assert all(each.count > 0 for each in read_foes(BOOK, text))


IMP = "AC 6; HD 2; #AT 1; Dmg 1-6"


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        (f"DM only: Imp: {IMP}", "a name is never secret"),
        (IMP, "Its name is missing"),
        (f"Imps (1-4): {IMP}", "Its number, 1-4, is for you to settle"),
        (f"Imps (3): {IMP}; hp 4, 4", "There are 3 of them, but hit points for 2"),
        (f"Imp: {IMP}. Style: Karate", "Its martial arts are only in the notes"),
        (f"Imp: {IMP}. Its dog has AC 7, Dmg 1-4.", "may hold another creature"),
        ("Imp: AC 6; HD 2; SA breath, Dmg 3-18; #AT 1; Dmg 1-6", "more numbers"),
        (f"Twenty-four imps ({IMP})", "How many"),
        (f"A pair of imps ({IMP})", "How many"),
        (f"Leader of the imps (6): {IMP}", "may count others"),
        (f"Area 5 Imp: {IMP}", "How many"),
        ("Imp\nAC: 6\nHD: 2\nSpecial Attacks 2\nDamage: 1-6", "No number of attacks"),
        (f"Imps, 4: {IMP}", "How many"),
        (f"Room 14: Imp: {IMP}", "a count or a heading"),
        (f"Imp: {IMP}. {'Long. ' * 34_000}", "cut short at 200,000 characters"),
        (f"Imp: {IMP}; THAC0 14", "so it has +2 to hit"),
        (f"Imp: {IMP}; hp 0", "can't be read as its hit points"),
        ("Imp: AC 14; HD 2; #AT 1; Dmg 1-6", "worse than no armor"),
        ("Imp: AC 6; LVL 3; hp 9; #AT 1; Dmg 1-6", "Its level, 3, is taken for its hit dice"),
        ("Imp: AC 6; HD 2; #AT 99; Dmg 1-6", "can't be read as its number of attacks"),
        ("Imp: AC 6; HD 2; #AT 1; Dmg special", "can't be read as its damage"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_doubtful_in_a_creature_is_named(text, remark):
    (reading,) = read_foes(BOOK, text)
    assert remark in " ".join(reading.remarks)


def test_what_a_stat_line_leaves_out_is_told():
    (reading,) = read_foes(BOOK, f"Imp: {IMP}")
    for words in ("its hit points", "its size", "its movement"):
        assert words in reading.usual


def test_too_long_a_text_has_no_creatures():
    text = f"Imp: {IMP}" + "\n" * 2_000_000
    assert not is_about_creatures(text)
    with pytest.raises(InputError, match="2,000,000 characters"):
        read_foes(BOOK, text)


def test_a_number_in_words_counts_and_brackets_leave_nothing_in_the_notes():
    (reading,) = read_foes(BOOK, f"Three guards ({IMP}; AL N) stand here.")
    assert (reading.count, reading.foe.notes) == (3, "AL N stand here.")


@pytest.mark.parametrize(
    "change", [{"regeneration": 3}, {"weapon": "sword"}, {"shoots": True}, {"attacks": 2}]
)
def test_what_our_own_stat_block_says_in_words_is_played_again(change):
    foe = Foe(name="Imp", hit_points=9, **change)
    (reading,) = read_foes(BOOK, write_fighter(BOOK, foe, "text", with_rules=False))
    assert reading.foe == foe


@pytest.mark.parametrize(
    "name",
    [
        *("One of the 6 imps", "One of the six imps", "Two of the imps", "Leader of the 6 imps"),
        *("2 or 3 imps", "Up to 6 imps", "3 gangs with 6 imps", "Room 3 imps", "10 foot snake"),
        *("Two Headed Troll", "Two dozen imps", "The ogre who ate 3 monks"),
    ],
)
def test_a_number_that_may_count_something_else_is_left_in_the_name(name):
    (reading,) = read_foes(BOOK, f"{name} ({IMP})")
    assert (reading.count, reading.foe.name) == (1, name)
    assert "How many" in reading.remarks[0]


@pytest.mark.parametrize("words", ["The", "Here lurk", "It is held by", "By the gate,", "Room 2:"])
def test_a_count_may_follow_words_that_only_bring_the_creature_in(words):
    (reading,) = read_foes(BOOK, f"{words} 3 monks ({IMP})")
    assert (reading.count, reading.foe.name, reading.remarks) == (3, "monks", ())


@pytest.mark.parametrize("name", ["A band of 6 imps", "A patrol of six imps"])
def test_a_band_has_the_number_that_it_is_of(name):
    (reading,) = read_foes(BOOK, f"{name} ({IMP})")
    assert reading.count == 6
