"""One short text for each way of writing a style, and all that the preview shows of it."""

import pytest

from designer.exchange import read_styles
from designer.rules import InputError, house_ruled, standard_rulebook, style_numbers
from designer.rules.book.beyond_the_book import beyond_the_book

BOOK = standard_rulebook()
OX = "Ox\nForm: Hard\nMethod: Kick\n"
ELK = "Elk\nForm: Soft\nMethod: Lock\n"
HARD_OX = "Ox: hard kick"
SOFT_ELK = "Elk: soft lock"


def summarize(reading, book=BOOK):
    """Return "Ox: hard kick + sai feint", with any stated numbers, and "?" if it is unsure."""
    style = reading.style
    if not style:
        return f"{reading.name}: refused"
    words = [f"{style.name}:", style.form, style.method]
    if style.stats:
        words.append(style_numbers(book, style).summary)
    if taught := [*style.weapons, *sorted(style.maneuvers)]:
        words += ["+", *taught]
    if reading.doubts or reading.remarks:
        words.append("?")
    return " ".join(filter(None, words))


def read(text, book=BOOK):
    return [summarize(reading, book) for reading in read_styles(book, text).readings]


def read_one(text, book=BOOK):
    (reading,) = read_styles(book, text).readings
    return reading


def list_warnings(reading):
    doubts = [f"{each.text} {each.cause}" for each in reading.doubts]
    return "\n".join([*doubts, *reading.remarks, reading.fault])


# What stands under the form and method, and what the style then teaches.
TAUGHT = {
    "Maneuvers: Kick one to two": "circle-kick flying-kick",
    "Maneuvers: Kick up to 2": "circle-kick flying-kick",
    "Maneuvers: Kick 2 1": "flying-kick ?",
    "Maneuvers: Kick IIII, Feint": "feint ?",
    "Maneuvers: the first two Throws": "fall instant-stand",
    "Special: first two Throws": "fall instant-stand",
    "Special: the first two Throws": "fall instant-stand",
    "Special: the Feint": "feint",
    "Maneuvers: Feint, first \N{LATIN SMALL LETTER LONG S}ix Kicks": "feint ?",
    "Special: Throw 1": "fall",
    "Special: Feint": "feint",
    "Arms: sai": "sai",
    "Students learn Feint": "feint",
    "Maneuvers: Feint (Movement), Fall (HM)": "fall feint",
    "Maneuvers: Feint 1, Fall 1": "fall feint",
    "Maneuvers: 1. Feint, 3. Fall": "fall feint",
    "Maneuvers: Level 3 Feint": "feint",
    "Maneuvers: 2\nFeint\nFall": "fall feint",
    "Maneuvers: 3\nFeint\nFall": "fall feint ?",
    "Maneuvers: Kick 1-3 (not 2)": "backward-kick circle-kick ?",
    "Maneuvers: Feint, no Leap, Fall": "fall feint ?",
    "Maneuvers: Feint, no Leap, Fall or Hurl": "feint ?",
    "Maneuvers: Feint, Leap - dropped": "feint ?",
    "Maneuvers: Feint, Death Leap": "feint ?",
    "Maneuvers: Feint, Tiger Kick 1": "feint ?",
    "Maneuvers: Feint, Secret Weapon": "feint ?",
    "Maneuvers: Feint, Body Slam": "feint ?",
    "Maneuvers: Feint, Iron, Fist": "feint ?",
    "Maneuvers: Feint, Gt, Throw": "feint ?",
    "Maneuvers: Feint, Gt. Throw": "feint great-throw ?",
    "Maneuvers: Feint, Incap": "feint ?",
    "Maneuvers: Feint, Grat Throw": "feint ?",
    "Maneuvers: Feint, Kick 1 - Shin Scrape - Kick 2": "feint flying-kick ?",
    "Maneuvers: Kick 1 (Shin Scrape), Kick 2": "flying-kick ?",
    "Maneuvers: Kick 1, 2 (Shin Scrape); Feint": "circle-kick feint ?",
    "Maneuvers: Kick 1 (Circle Kick)": "circle-kick",
    "Maneuvers: Circle Kick (Kick 2)": "circle-kick ?",
    "Maneuvers: Feint, Locking\nBlock": "feint locking-block",
    "Maneuvers: Feint, Vital\nArea 1": "feint pain-touch",
    "Maneuvers: Feint, Fall\nLeap": "fall feint leap",
    "Maneuvers: Feint, no\nLeap": "feint ?",
    "Maneuvers: Kick 1,\n2. Feint": "circle-kick feint",
    "Maneuvers:\nKick\n1. Circle Kick": "circle-kick ?",
    "Maneuvers: Feint Weapons sai": "sai feint",
    "Maneuvers: Feint, weapons: sai": "sai feint",
    "Weapons: sai or jitte": "sai jitte",
    "Weapons: sai, 1d4": "sai ?",
    "Maneuvers: Circle Kick 2d8": "circle-kick ?",
    "Maneuvers: Circle Kick damage 2d8": "circle-kick ?",
    "Maneuvers: Circle Kick\n2d8": "circle-kick ?",
    "Maneuvers: Feint\nAC 7 (5 with Ironskin)": "feint ?",
    "Maneuvers: Feint\nRivals: Leap, Fall": "feint ?",
    "Maneuvers: Feint, Push 3 feet": "feint ?",
    "Maneuvers: Feint\nSpeed: 30": "feint ?",
    'Maneuvers: Feint\nMove 6"': "feint ?",
    "Movement: 6\nManeuvers: Feint": "feint ?",
    "Maneuvers: Movement 6": "speed",
    "Kick 1\nMovement 3": "circle-kick immovability",
    "Maneuvers:\nMovement 3": "immovability",
    "Str 3\nManeuvers: Feint": "feint ?",
    "Maneuvers: Str 1": "iron-fist",
    "Maneuvers: Feint\nSee stat block 2": "feint ?",
    "Maneuvers: Feint\nNot taught:\nLeap\n\nWeapons: sai": "sai feint ?",
    "Maneuvers: Feint\n\nFall, Leap": "fall feint leap ?",
    "Tiger Leap\nFeint": "feint ?",
    "Maneuvers\nFeint\nTiger Leap": "feint ?",
    "Maneuvers: Feint. The ferrymen worked it out long ago.": "feint",
    "Maneuvers: Feint\nIron Fist: a blow that breaks boards and bones": "feint iron-fist",
    "Maneuvers: [Feint](#feint), [[Fall]], _Leap_": "fall feint leap",
    "Maneuvers:\N{NBSP}Iron\N{SOFT HYPHEN} Fist, Kick\N{NBSP}1": "circle-kick iron-fist",
    "Maneuvers: Feint\nMaster: Leap": "feint ?",
    "Maneuvers: Feint, some other way of standing": "feint ?",
    "Maneuvers: Feint. No weapons.": "feint",
    "Maneuvers: Kick: Circle Kick": "circle-kick",
    "Maneuvers: Kick maneuvers - Circle Kick": "circle-kick",
    "Maneuvers: Tiger Leap and Feint": "feint ?",
    "Maneuvers: Feint, Shin Scrape (Kick 1, 2)": "circle-kick feint flying-kick ?",
    "Maneuvers: Feint; then Leap": "feint leap ?",
    "Maneuvers: Feint\nNot taught:\nLeap\n\nFall, Hurl": "fall feint hurl ?",
    "Maneuvers: Feint\n\nTiger Leap, Fall": "fall feint ?",
    "## Iron Fist\nManeuvers: Feint": "feint ?",
    "Maneuvers: Kick 1†\n† Only when drunk": "circle-kick",
    "Maneuvers: Kick 1†\n† Does 2d6 damage": "circle-kick ?",
    "Maneuvers: Kick 1†, Leap\n† Only with Leap": "circle-kick leap",
    "Maneuvers: Kick 1†\n† See page 4": "circle-kick",
    "Maneuvers: Kick 1*\n* Leap": "circle-kick leap",
    "Movement: 6\nManeuvers: Kick 1": "circle-kick ?",
    "Weapon: 1 (sai)": "sai ?",
    "It is from the coast.\nFall": "fall",
    "Maneuvers: Kick 1*\n* See text": "circle-kick",
    "Maneuvers: Kick 1 (Circle Kick), Tiger": "circle-kick ?",
    "Maneuvers: Tiger Leap then Feint": "feint ?",
    "Maneuvers: Fall, Tiger And Feint": "fall feint ?",
    "Maneuvers: Fall, and later leap": "fall leap ?",
    "Maneuvers: Feint\nWeapons:\n\nTiger Fork": "feint ?",
    "Weapons: sai, Moon Spade Maneuvers: Kick 1": "sai circle-kick ?",
    "Weapons: sai. Maneuvers": "sai",
    "Maneuvers: Feint, Grt Thaw": "feint ?",
    "Maneuvers: Feint, Gret Throw": "feint ?",
    "## Weapons\nkatana": "katana",
    "Weapons: sai\n\nkatana, Moon Spade": "sai",
    "Maneuvers: Feint\nThey fall": "feint",
    "Maneuvers: Feint\n\n## The End": "feint",
    "Kick 1 sai": "sai circle-kick",
    "Weapons:\nkatana": "katana",
    "Weapons\nkatana": "katana",
    "Maneuvers: Feint\nSpecial: Leap": "feint leap",
    "Maneuvers: Feint\nNothing special: Leap": "feint leap ?",
    "AC 8, Move 3, 2 attacks\nManeuvers: Feint": "feint ?",
    "Maneuvers: Movement 5\nIt is from the 2nd edition.\nWeapons: sai": "sai ?",
}


@pytest.mark.parametrize("text", TAUGHT)
def test_what_is_taught(text):
    assert read(OX + text) == [f"{HARD_OX} + {TAUGHT[text]}"]


NUMBERS = "AC 6, 3 attacks, 1d10"
HEAD = "Name,Form,Method,Maneuvers\n"
ROWS = "Ox,Hard,Kick,Feint\nElk,Soft,Lock,Fall\n"
BOTH = [f"{HARD_OX} + feint", f"{SOFT_ELK} + fall"]
LAYOUTS = {
    # Names, and where one style ends.
    "Ox (hard)\nMethod: Kick": [HARD_OX],
    "Ox\nA Hard Kicking Style": [HARD_OX],
    "Ox\nA Hard Mountain Style\nMethod: Kick": [f"{HARD_OX} ?"],
    "Ox\nForm: Hard\nMethod: Kicking": [HARD_OX],
    "Ox\nHard, Kicking": [HARD_OX],
    "Striking Cobra\nHard, Kick\nKicking is rude.": ["Striking Cobra: hard kick"],
    "Ox\nFocus: Kick\nForm: Hard": [HARD_OX],
    "Ox\nStyle: Hard\nMethod: Kick": [HARD_OX],
    "Ox\nForm:\nHard\nMethod:\nKick": [HARD_OX],
    "Ox: Soft Weapon": ["Ox: soft weapon"],
    "Ox: Weapon, Soft": ["Ox: soft weapon"],
    "Ox: Kick, Hard, weapon sai": [f"{HARD_OX} + sai"],
    "Name: Ox (hard, kick)": [HARD_OX],
    "Name:\nOx\nForm: Hard\nMethod: Kick": [HARD_OX],
    "Form: Hard\nMethod: Kick\nName: Ox": [HARD_OX],
    "Ox\nName: Ox\nForm: Hard\nMethod: Kick": [HARD_OX],
    "Name: Death by Inches\nForm: Hard\nMethod: Kick": ["Death by Inches: hard kick"],
    "Name: Old Style - Ox\nForm: Hard\nMethod: Kick": ["Old Style - Ox: hard kick"],
    "Ox by Ben\nForm: Hard\nMethod: Kick": [f"{HARD_OX} ?"],
    "Moon: Ox\nForm: Hard\nMethod: Kick": ["Moon: Ox: hard kick ?"],
    "Elk\n" + OX: ["Elk: hard kick ?"],
    "## Ox\nMoon Temple\nForm: Hard\nMethod: Kick": [HARD_OX],
    "## Iron Fist\nForm: Hard\nMethod: Kick\nManeuvers: Feint": ["Iron Fist: hard kick + feint"],
    "Iron Fist\nForm: Hard\nMethod: Kick": ["Iron Fist: hard kick ?"],
    "Hidden\nForm: Hard\nMethod: Kick": ["Hidden: hard kick"],
    "Hidden Dragon: hard, kick": ["Hidden Dragon: hard kick"],
    "I call it Shadow Hand.\nForm: Hard\nMethod: Kick": ["Shadow Hand: hard kick"],
    "Form: Hard\nMethod: Kick": ["Unnamed style: hard kick ?"],
    f"{OX}\nForm: Soft\nMethod: Lock": [HARD_OX, "Unnamed style: soft lock ?"],
    f"{OX}\nForm: Hard\nMethod: Kick": [HARD_OX, "Unnamed style: hard kick ?"],
    f"{OX}Elk\nForm: Hard\nMethod: Kick": [HARD_OX, "Elk: hard kick"],
    f"{OX}Maneuvers: Feint\n{ELK}Maneuvers: Fall": BOTH,
    f"{OX}Maneuvers: Feint\nLeap\nForm: Soft\nMethod: Lock\nManeuvers: Fall": [
        BOTH[0],
        "Leap: soft lock + fall",
    ],
    f"{OX}Maneuvers: Feint\n\nElk\nManeuvers: Fall\nForm: Soft\nMethod: Lock": BOTH,
    f"{OX}Maneuvers: Feint\n\nElk\nMaster: Wu\nForm: Soft\nMethod: Lock\nManeuvers: Fall": BOTH,
    f"{OX}DM only: a fox.\nElk (soft, lock)": [HARD_OX, SOFT_ELK],
    f"{OX}DM only: a fox.\n\n{ELK}": [HARD_OX, SOFT_ELK],
    f"{OX}DM only: a fox.\nName: {ELK}": [HARD_OX, SOFT_ELK],
    f"{OX}DM only: a fox.\n\n## Elk\nName: {ELK}": [HARD_OX, SOFT_ELK],
    f"{OX}DM only: a fox.\nManeuvers: Feint": [BOTH[0]],
    "Ox\nDM only: a fox.\nForm: Hard\nMethod: Kick": [HARD_OX],
    "Ox\nDM only:\nForm:\nHard\nMethod:\nKick": [HARD_OX],
    "Ox\nDM only: a fox.\nAC:\n6\n3 attacks, 1d10, Foot": [f"Ox: {NUMBERS}, Foot"],
    f"{OX}DM only: a fox.\n\nElk\nForm:\nSoft\nMethod:\nLock": [HARD_OX, SOFT_ELK],
    "== Ox ==\nForm: Hard\nMethod: Kick": [HARD_OX],
    "## The way that we all fight here.\nForm: Hard\nMethod: Kick": [
        "The way that we all fight here.: hard kick"
    ],
    "## Ox\nI call it Shadow Hand.\nForm: Hard\nMethod: Kick": [HARD_OX],
    "## ox of the old salt marsh\nI call it Oxie.\nForm: Hard\nMethod: Kick": [
        "ox of the old salt marsh: hard kick"
    ],
    "## Ox\nMoon Temple\n\nForm: Hard\nMethod: Kick": [HARD_OX],
    "Ox\nArmor: None\nForm: Hard\nMethod: Kick": [HARD_OX],
    "what we have so far\nOx (hard, kick)": [HARD_OX],
    "It is a hard style, kick method": ["Unnamed style: hard kick ?"],
    "So we made it up (hard, kick)": ["Unnamed style: hard kick ?"],
    "Ox\nMethod: Kick\nManeuvers: Feint": ["Ox: refused"],
    "Ox\nForm: Hard\n1, 2\nForm: Hard\nMethod: Kick": [f"{HARD_OX} ?"],
    "Ox\nForm: Hard\nMethod: Kick\nForm: Hard\nManeuvers: Feint": [BOTH[0]],
    "Ox\nForm: Hard\n\nMoon Temple\nMethod: Kick": [f"{HARD_OX} ?"],
    "Ox: hard, kick; Maneuvers: 1; Feint": [BOTH[0]],
    "Ox\nForm: Hard; Maneuvers: 1\nMethod: Kick\nFeint": [BOTH[0]],
    "Ox\nForm: Hard, Mental\nMethod: Kick": [f"{HARD_OX} ?"],
    "Ox\nMethod: Kick, Soft Weapon": ["Ox: soft kick"],
    "Ox\nHard, Kick\n2\nManeuvers: Feint": [f"{BOTH[0]} ?"],
    f"{OX}Maneuvers: Movement 1\n{ELK}Maneuvers: Fall": BOTH,
    f"{OX}Maneuvers: Feint\n## Elk\nName: {ELK}Maneuvers: Fall": BOTH,
    f"{OX}Maneuvers: Feint\nLeap\nForm:\nSoft\nMethod: Lock\nManeuvers: Fall": [
        BOTH[0],
        "Leap: soft lock + fall",
    ],
    f"{OX}\nElk\nSchool: Moon\nForm: Soft\nMethod: Lock": [HARD_OX, SOFT_ELK],
    f"{OX}\nTiger Leap\nFeint": [f"{BOTH[0]} ?"],
    "*** Ox (hard, kick) ***": [HARD_OX],
    "== Ox (hard, kick) ==": [HARD_OX],
    "So it was, they say. Ox: hard, kick": ["Unnamed style: hard kick ?"],
    "It ended. Ox: hard, kick": ["Unnamed style: hard kick ?"],
    "My style is a hard style, kick method": ["Unnamed style: hard kick ?"],
    "Mine: hard, kick": ["Unnamed style: hard kick ?"],
    "Ox\nForm: Hard\nKick\n2\nMethod: Kick": [f"{HARD_OX} ?"],
    # Numbers.
    f"Ox\n{NUMBERS}, Hand/Foot\nBody part: hand / foot": [f"Ox: {NUMBERS}, Hand/Foot"],
    "Ox\nAC 6, 1d10 x2, Foot": ["Ox: refused"],
    f"Ox\n{NUMBERS}, hand & foot\nBody part: Hand/Foot": [f"Ox: {NUMBERS}, Hand & Foot ?"],
    f"Ox\nBody part: Foot\nManeuvers: Feint\n{NUMBERS}": [f"Ox: {NUMBERS}, Foot + feint"],
    "Ox\nManeuvers: Feint; AC 6, 3/1, 1-10, Foot": [f"Ox: {NUMBERS}, Foot + feint"],
    "Ox\nAC: 6 (HM), 3 attacks, 1d10, Foot": [f"Ox: {NUMBERS}, Foot ?"],
    f"Ox\n{NUMBERS}, Foot": [f"Ox: {NUMBERS}, Foot"],
    f"Ox\n{NUMBERS}": [f"Ox: {NUMBERS}, Hand ?"],
    f"Ox\nMethod: Kick\n{NUMBERS}": [f"Ox: kick {NUMBERS}, Foot"],
    f"Ox\n{NUMBERS}\nAttack: Foot": [f"Ox: {NUMBERS}, Foot"],
    f"Ox\n{NUMBERS}, hands and feet": [f"Ox: {NUMBERS}, Hands & Feet"],
    f"Ox\n{NUMBERS}, Foot\nAttacks: x3": [f"Ox: {NUMBERS}, Foot"],
    f"Ox\n{NUMBERS}, Foot\nBody part: foot": [f"Ox: {NUMBERS}, Foot"],
    f"Ox\n{NUMBERS}, Foot\nAttacks: 2": [f"Ox: {NUMBERS}, Foot ?"],
    f"Ox\n{NUMBERS} x2, Foot": [f"Ox: {NUMBERS}, Foot ?"],
    "Ox\nAC -4, 3 attacks, 1d10, Foot": [f"Ox: {NUMBERS}, Foot ?"],
    f"Ox\nAC Mod: 1\n{NUMBERS}, Foot": [f"Ox: {NUMBERS}, Foot ?"],
    "Ox\nBody part: Foot\nWeapons: sai, 1d10, AC 6, 3 attacks": [f"Ox: {NUMBERS}, Foot + sai"],
    f"{OX}Maneuvers: Feint\n{NUMBERS}": [f"{HARD_OX} {NUMBERS}, Foot + feint ?"],
    f"{OX}Maneuvers: Feint; {NUMBERS}": [f"{HARD_OX} {NUMBERS}, Foot + feint ?"],
    f"{OX}Type: monastic": [HARD_OX],
    f"{OX}At level 9: 3 attacks": [f"{HARD_OX} ?"],
    # Tables.
    "Name,Method,Form,Maneuvers\nOx (hard, kick)": [HARD_OX],
    "Name,Ox,Elk\nForm,Hard,Soft\nMethod,Kick,Lock\nManeuvers\nFeint": [HARD_OX, f"{SOFT_ELK} ?"],
    "AC,Attacks,Damage\n6,3,1d10,3": [": refused"],
    "Name\nForm\nMethod\nto be filled in": [],
    "Name\nForm\nOx\nHard": [],
    HEAD + "Ox (hard, kick)": [HARD_OX],
    HEAD + ROWS + "Ben, Ito, and, friends": BOTH,
    "Name,AC,Attacks,Damage,Body part\nOx,6,3,1d10,Foot or tail": [f"Ox: {NUMBERS}, Foot Or Tail"],
    "Name,AC,Attacks,Damage,Body part\nOx,6/4,3,1d10,Foot": ["Ox: refused"],
    "Form,Method,Maneuvers\nHard,Kick,Feint,Fall": ["Unnamed style: hard kick + fall feint ?"],
    "Form,Region,Method\nHard,Wa,Kick": ["Unnamed style: hard kick ?"],
    "Name,Form,Method,Weapon 1,Weapon 2\nOx,Hard,Kick,katana,sai": [f"{HARD_OX} + katana sai"],
    "Name,Maneuvers,Maneuver 2,Form,Method\nOx,Feint,Fall,Hard,Kick": [f"{HARD_OX} + fall feint"],
    "| Name | Form | Method | Maneuvers |\n| Ox | *Hard* | Kick | Feint<br>Fall |": [
        f"{HARD_OX} + fall feint"
    ],
    "Name,Ox,Elk\nForm,Hard,Soft\nMethod,Kick,Lock\nManeuvers,Feint,Fall\nNotes": BOTH,
    "Ox\n| Form | Method |\n|---|---|\n| Hard | Kick |": [HARD_OX],
    HEAD + ROWS: BOTH,
    HEAD + ROWS + "\n" + HEAD + ROWS: BOTH,
    HEAD + "Ox,Hard,Kick,Feint\nRiver schools\nElk,Soft,Lock,Fall": BOTH,
    HEAD + "Ox,Hard,Kick,Feint\nA word,\nfrom us, Hard, and more, too": [BOTH[0]],
    HEAD + "Ox,Hard,Kick,Feint,Fall": [f"{HARD_OX} + fall feint"],
    HEAD + "Ox,Hard,Kick,Feint\n,,,Fall": [f"{HARD_OX} + fall feint"],
    HEAD + "Ox,Hard,Kick,Feint\n\nWeapons: sai": [f"{HARD_OX} + sai feint"],
    HEAD + ROWS + "\nWeapons: sai": [BOTH[0], f"{BOTH[1]} ?"],
    HEAD + "Ox,Hard (old),Kick,Feint": [f"{BOTH[0]} ?"],
    HEAD + "Ox,Hard,Kick,[secret]Feint[/secret]": [f"{BOTH[0]} ?"],
    HEAD + "Ox,[secret]Hard[/secret],Kick,Feint": [f"{BOTH[0]} ?"],
    HEAD + "Ox,Hard,Kick,[secret]none[/secret]": [HARD_OX],
    "Form,Method,Maneuvers\n" + ROWS: BOTH,
    "Way,Form,Method,Maneuvers\nOx,Hard,Kick,Feint": [f"{BOTH[0]} ?"],
    "#,Name,Form,Method\n1,Ox,Hard,Kick": [HARD_OX],
    "d6,Name,Form,Method\n1-3,Ox,Hard,Kick": [HARD_OX],
    "School,Name,Form,Method\nMoon,Ox,Hard,Kick": [f"{HARD_OX} ?"],
    "Form,Method,Region\nHard,Kick,Wa": ["Unnamed style: hard kick ?"],
    "Name,Form,Method,Feint,Fall\nOx,Hard,Kick,x,no": [BOTH[0]],
    "Name,Method,Form,Movement\nOx,Kick,Hard,1": [BOTH[0]],
    "Name,Form,Method,Movement\nOx,Hard,Kick,1": [BOTH[0]],
    "Name,Method,Kick,Throw,Form\nOx,Kick,1,1,Hard": [f"{HARD_OX} + circle-kick fall"],
    "Name,Ox\nForm,Hard\nMethod,Kick\nWeapons\nkatana": [f"{HARD_OX} + katana"],
    "Name\nMaster\nOrigin\nOx\nWu\nWa": [],
    "Ox\n\tForm\tMethod\n\tHard\tKick\nAC\t8\nAttacks\t2": [HARD_OX],
    "Name,Form,Method,Special\nOx,Hard,Kick,Feint": [BOTH[0]],
    'Name,Form,Method,Special\nOx,Hard,Kick,"Feint, Tiger Leap"': [f"{BOTH[0]} ?"],
    "Name,Form,Method,Maneuver 1,Maneuver 2\nOx,Hard,Kick,Feint,Fall": [f"{HARD_OX} + fall feint"],
    "Name,AC,Attacks,Damage,Attack\nOx,6,3,1d10,Foot": [f"Ox: {NUMBERS}, Foot"],
    "Name,Maneuvers,Form,Method\nFeint,Hard,Kick": ["Unnamed style: hard kick + feint ?"],
    "| Name | Form | Method |\n|---|---|---|\n| **Ox** | Hard | Kick |": [HARD_OX],
    "{|\n! Name !! Form !! Method\n|-\n| Ox || Hard || Kick\n|}": [HARD_OX],
    "Name   Form   Method\nOx   Hard   Kick": [HARD_OX],
    ",Ox,Elk\nForm,Hard,Soft\nMethod,Kick,Lock\nManeuvers,Feint,Fall": BOTH,
    "Name,Ox\nForm,Hard\nMethod,Kick\nName,Elk\nForm,Soft\nMethod,Lock": [HARD_OX, SOFT_ELK],
    "Name\tOx\nForm\tHard\nMethod\tKick\nManeuvers\tFeint\n\tFall": [f"{HARD_OX} + fall feint"],
    (HEAD + ROWS).replace(",", "\n"): BOTH,
    (HEAD + "Ox,Hard,Kick,Feint,Leap").replace(",", "\n"): [f"{HARD_OX} + feint leap"],
    "Ox\nForm:\tHard\tMethod:\tKick": [HARD_OX],
    "Ox\nForm\tHard\tMethod\tKick": [HARD_OX],
    "Ox\nForm\tMethod\tWeapons\nHard\tKick\tnone": [HARD_OX],
    f"{OX}Notes:\n> Name,Form,Method\n> Elk,Soft,Lock": [HARD_OX],
    f"x = [\n1]\n{OX}": [": refused", HARD_OX],
}


@pytest.mark.parametrize("text", LAYOUTS)
def test_layouts(text):
    assert read(text) == LAYOUTS[text]


WARNINGS = {
    f"{OX}Maneuvers: Kick 9": "Kick 9 is no rank",
    f"{OX}Maneuvers: Kick 1 (Shin Scrape)": "Shin Scrape is given as Kick 1",
    f"{OX}Maneuvers: Movement 4 (Leap), Mental 5": "Mental 5 may be numbered as in the second",
    f"{OX}Maneuvers: Feint, no Leap": "no Leap says what the style lacks",
    f"{OX}Maneuvers: Feint, Tiger Leap and": "Tiger Leap was not understood",
    f"{OX}Maneuvers: Feint, Leap of Faith": "Leap of Faith was not understood",
    f"{OX}Maneuvers: Feint, Body Slam": "Body Slam was not understood",
    f"{OX}Maneuvers: Feint 7 and 9": "Feint 7 and 9 was read only in part",
    f"{OX}Maneuvers: Circle Kick 2d8": "2d8 is not taken as the style's own number",
    f"{OX}Maneuvers: Feint, Push 3 feet": "Push 3 may mean something else",
    f"{OX}Maneuvers: {'Feint, ' * 800}": "is longer than 5,000 characters",
    f"{OX}Maneuvers: Feint, Tiger Leap and, Fall": "Tiger Leap was not",
    f"{OX}Maneuvers: Feint, Tiger Kick 1": "Tiger Kick 1 was not understood",
    f"{OX}Maneuvers: Feint, Secret Weapon": "Secret Weapon was not understood",
    f"{OX}Maneuvers: Feint (Grand Throw)": "Grand Throw was not understood",
    f"{OX}Maneuvers: Feint\nTaught by Old Po\nTiger Leap": "Tiger Leap was not",
    "Ox\nForm: Hard\nwith a low stance\nMethod: Kick": "A fact in line 3",
    "Ox\nForm: Hard\nLow Stance\nMethod: Kick": "A fact in line 3 may",
    f"{OX}AC 8, Move 3, 2 attacks": "Move 3 may mean something else",
    f"{OX}Maneuvers: Feint\nNothing special: Leap": "Nothing special was not",
    f"{OX}Movement: 6": "Movement: 6 may be a movement rate",
    f"{OX}Maneuvers: Feint\nIts rivals all use Iron Fist.": "though it names Iron Fist",
    f"{OX}Maneuvers: Feint\nRivals: Iron Fist": "though it names Iron Fist",
    f"{OX}Maneuvers: Feint†\n† Only with Leap": "Line 5 is only kept in the notes, though it names",
    f"{HEAD}Ox,Hard,Kick,Feint†\n† Only with Leap": "though it names Leap",
    f"{OX}Maneuvers: Feint\nIn the north we teach no Feint.": "says that Feint is not taught",
    f"{OX}In the old days they all had AC 5.": "A fact in line 4 may have been missed",
    f"{OX}Rolls: lucky": "Rolls: lucky was not understood",
    f"{OX}Rule breaks allowed: maybe": "maybe was not understood",
    "Ox\nForm: Hard, Method: Kick, Form: Hard": "gives the form twice",
    "Ox\nForm: Hard, Method: Kick, AC 7, AC 5": "AC 5 differs from what was given before",
    "Ox\nForm: Wobbly\nMethod: Kick": "is not a form",
    "Ox\nAC 7\nAttacks: 2": "or else its damage",
    "Ox\nAC: good\nAttacks: 2\nDamage: 1d6": "is not an armor class",
    "Ox\nAC Mod: 12\nAttacks: 2\nDamage: 1d6": "too large for a modifier",
    f"{OX}Colour: mauvish": "colour",
    "Level,AC,Attacks,Damage\n1,9,1,1d4": "seems to be a row of rules",
    "Ox\nForm: Hard, Form: Soft\nAC 7, AC 5": "several styles",
    "Ox\nIt is one that has AC 7 and 2 attacks and d6, if you can call it soft.": "running prose",
}


@pytest.mark.parametrize("text", WARNINGS, ids=WARNINGS.values())
def test_a_warning_names_its_cause(text):
    assert WARNINGS[text] in list_warnings(read_one(text))


FEINT = f"{OX}Maneuvers: Feint, Fall\n"
# Each text, and all of the style's own words that it gives.
OWN_WORDS = {
    f"{OX}Taught by Old Po": {"master": "Old Po"},
    f"{OX}Taught by Old Po, who is now dead.": {
        "master": "Old Po",
        "notes": "Taught by Old Po, who is now dead.",
    },
    f"{OX}Notes: Ask Ben. Maneuvers are few, so take form: any": {
        "notes": "Ask Ben. Maneuvers are few, so take form: any"
    },
    f"{OX}Notes: Low stance: always; Origin: Wa": {"notes": "Low stance: always", "origin": "Wa"},
    f"{OX}Notes: It has a hard form: so, Low AC: few": {
        "notes": "It has a hard form: so, Low AC: few"
    },
    f"{OX}Origin: Wa; DM only: a fox; Master: Wu": {
        "origin": "Wa;",
        "secret_notes": "a fox; Master: Wu",
    },
    f"{OX}DM only: a fox\nMethod: Lock, they say": {
        "secret_notes": "a fox\nMethod: Lock, they say"
    },
    f"{OX}DM only: a fox\nAC: 5, they say": {"secret_notes": "a fox\nAC: 5, they say"},
    f"{OX}DM only:\n> Master: Wu\n> Notes: a fox": {"secret_notes": "Master: Wu\nNotes: a fox"},
    f"{OX}DM only: a fox\nSecret: a hen": {"secret_notes": "a fox\na hen"},
    f"{OX}It is no secret that it is old.": {"notes": "It is no secret that it is old."},
    f"{OX}DM only: a fox.\nMethod:": {"secret_notes": "a fox.\nMethod:"},
    f"{OX}Master: Wu; Motto: be still; Origin: Wa": {
        "master": "Wu; Motto: be still",
        "origin": "Wa",
    },
    f"{OX}Notes: Of any form: any; AC: 8": {"notes": "Of any form: any"},
    f"{OX}Notes:\n> Name,Form,Method": {"notes": "Name,Form,Method"},
    f"{OX}See page 4, Origin: Wa": {"notes": "See page 4, Origin: Wa"},
    f"{OX}1. DM only: a fox": {"secret_notes": "a fox"},
    f"{OX}Master:\nOld Po": {"master": "Old Po"},
    f"{OX}Master: Old Po; Origin: Wa": {"master": "Old Po", "origin": "Wa"},
    f"{OX}Notes: Ask Ben. His master: Old Po": {"notes": "Ask Ben. His master: Old Po"},
    f"{OX}## Notes\nFrom the coast": {"notes": "From the coast"},
    "Ox (by Ben)\nForm: Hard\nMethod: Kick": {"notes": "(by Ben)"},
    "Ox\nSchool: Moon\nForm: Hard\nMethod: Kick": {"notes": "School: Moon"},
    "Name,Form,Method\nOx*,Hard,Kick\n* Secret: a fox": {"secret_notes": "* Secret: a fox"},
    f"{OX}Maneuvers: Feint*\n* Not with Leap": {"notes": "Maneuvers: Feint*\n* Not with Leap"},
    f"{OX}Maneuvers: Feint†\n† Taught by Po": {"notes": "Maneuvers: Feint†\n† Taught by Po"},
    f"{FEINT}DM only:\nAC:\n5": {"secret_notes": "AC:\n5"},
    f"{OX}DM only: a fox\nAC:\n5 at night": {"secret_notes": "a fox\nAC:\n5 at night"},
    f"{OX}Maneuvers: Level 3 Feint": {"notes": "Maneuvers: Level 3 Feint"},
    f"{OX}Maneuvers: Feint (secret), Fall": {"secrets": ("feint",)},
    f"{OX}Maneuvers: Fall, Tiger Leap (secret)": {"secret_notes": "Not understood: Tiger Leap"},
    f"{FEINT}Secrets: Feint": {"secrets": ("feint",)},
    f"{FEINT}Secrets: Feint at dusk": {"secrets": ("feint",), "secret_notes": "Feint at dusk"},
    f"{FEINT}DM only:\nFeint": {"secrets": ("feint",), "secret_notes": "Feint"},
    f"{FEINT}DM only:\nAC 5": {"secret_notes": "AC 5"},
    f"{FEINT}DM only:\nWeapons: sai": {"secret_notes": "Weapons: sai"},
    f"{FEINT}DM only:\nMaster: a fox": {"secret_notes": "Master: a fox"},
    f"{FEINT}DM only: a fox\nMaster: Wu": {"secret_notes": "a fox", "master": "Wu"},
    f"{FEINT}DM only: a fox\nHistory: old": {"secret_notes": "a fox\nHistory: old"},
    f"{FEINT}DM only: a fox\nNotes: old": {"secret_notes": "a fox", "notes": "old"},
    f"{FEINT}DM only: a fox\nAC 5 at night": {"secret_notes": "a fox\nAC 5 at night"},
    f"{FEINT}[spoiler]a fox[/spoiler]\nIt is old.": {
        "secret_notes": "a fox",
        "notes": "It is old.",
    },
    f"{FEINT}- DM only: a fox": {"secret_notes": "a fox"},
    "Name,Form,Method,Master\nOx,Hard,Kick,Wu": {"master": "Wu"},
    "Name,Form,Method,Master\nOx,Hard,Kick,[secret]Wu[/secret]": {"secret_notes": "Master: Wu"},
    "d6,Name,Form,Method\n1-3,Ox,Hard,Kick": {"notes": "d6: 1-3"},
    "Name,Form,Method,Secret master\nOx,Hard,Kick,Wu": {"secret_notes": "Secret master: Wu"},
    "Name,Form,Method\nOx*,Hard,Kick\n* Northern": {"notes": "* Northern"},
    "Ox\nForm\tMethod\nHard\tKick": {},
}


@pytest.mark.parametrize("text", OWN_WORDS)
def test_the_users_own_words_go_to_their_fields(text):
    found = read_styles(BOOK, text)
    (style,) = found.styles
    fields = ("master", "origin", "notes", "secrets", "secret_notes")
    assert {key: getattr(style, key) for key in fields if getattr(style, key)} == OWN_WORDS[text]
    assert found.stray == ()


@pytest.mark.parametrize(
    ("text", "stray"),
    [
        (f"{OX}\n## River Schools\n\n{ELK}", (5,)),
        (f"DM only: a fox\n\n{OX}", (1,)),
        (HEAD, (1,)),
        (f"{OX}- weapons, maneuvers, damage", ()),
        (f"{OX}Name,Form,", ()),
        (f"{OX}Name,Form,Method,Maneuvers\nElk,Soft,Lock,Fall\n\nThe end.", (7,)),
        (f"{OX}Ships,AC,Damage,Crew,Cost,Length,Speed", ()),
        ("Name,Form,Method,Region\nOx,Hard,Kick,", (1,)),
        ('{| class="wikitable"\n! Name !! Form !! Method\n| Ox || Hard || Kick\n|}', ()),
    ],
)
def test_what_belongs_to_no_style_is_shown(text, stray):
    assert read_styles(BOOK, text).stray == stray


@pytest.mark.parametrize(
    ("typed", "suggestion"),
    [("Maneuvers: Feint, Iron Fsit", "Iron Fist"), ("Maneuvers: Feint, Tiger Leap", "")],
)
def test_a_spelling_is_suggested_only_for_a_near_miss(typed, suggestion):
    (doubt,) = read_one(OX + typed).doubts
    assert (doubt.among, doubt.suggestion) == ("maneuvers", suggestion)


def test_the_line_above_a_name_label_may_be_the_end_of_a_secret():
    ox, _ = read_styles(BOOK, f"{OX}DM only: a fox.\nNine Tails\nName: {ELK}").styles
    assert (ox.notes, ox.secret_notes) == ("", "a fox.\nNine Tails")


def test_a_secret_column_of_a_small_table_stays_secret():
    (style,) = read_styles(BOOK, "Form\tDM only\tMethod\nHard\ta fox\tKick").styles
    assert (style.form, style.method, style.secret_notes) == ("hard", "kick", "a fox")


def test_a_secret_number_marks_no_maneuver():
    assert not read_one(f"{OX}Maneuvers: Feint; AC 8 (secret)").style.secrets


def test_a_bullet_of_another_style_is_no_footnote_of_a_table():
    ox, elk = read_styles(BOOK, f"Name,Form,Method\nOx*,Hard,Kick\n\n{ELK}* Fall").styles
    assert (ox.notes, elk.maneuvers) == ("", ("fall",))


def test_a_very_long_name_is_kept_whole():
    name = "Ox by Ben " * 25 + "Ito"
    assert read_one(f"Name,Form,Method\n{name},Hard,Kick").style.name == name


def test_a_blank_line_ends_the_unknown_names_above_a_list():
    reading = read_one(f"{OX}Low\n\nTiger Leap\nFeint")
    assert [doubt.text for doubt in reading.doubts] == ["Tiger Leap"]


@pytest.mark.parametrize("words", ["Maybe", "we all bow"])
def test_the_words_of_a_sentence_are_not_offered_as_a_house_maneuver(words):
    (doubt,) = read_one(f"{OX}Maneuvers: Feint, Fall, Leap, {words}").doubts
    assert not doubt.among


def test_a_ruled_line_in_a_table_is_no_interruption():
    assert read("Name | Form | Method\n-----+---\nOx | Hard | Wobbly") == ["Ox: refused"]


def test_a_table_too_wide_to_read_loses_no_column_in_silence():
    rows = [",".join([label, *[cell] * 1300]) for label, cell in (("Name", "Ox"), ("Notes", "a"))]
    assert read_styles(BOOK, "\n".join(rows)).stray == (1, 2)


def test_a_doubt_in_a_table_quotes_the_cell():
    (doubt,) = read_one("Name,AC,Attacks,Damage\nOx,7,2,1d6 (as of 9) 12 12").doubts
    assert doubt.text == "1d6 (as of 9) 12 12"


def test_no_spelling_is_suggested_for_what_is_understood_and_not_taken():
    (doubt,) = read_one(f"{OX}Maneuvers: Feint, no Ironskin").doubts
    assert not doubt.suggestion


def test_a_style_whose_secret_text_looks_like_a_title_keeps_it_secret():
    found = read_styles(BOOK, f"{OX}DM only:\nThe abbot is a fox.\nForm: Soft\nMethod: Lock")
    assert "fox" in found.styles[0].secret_notes


def test_the_second_edition_is_read_by_its_own_ranks_under_rules_with_block():
    ruled = house_ruled(BOOK, beyond_the_book())
    reading = read_one("Ox\nAC 7, d6, Hand\nAttacks: +1\nManeuvers: Block 1, Movement 5", ruled)
    assert "speed" in reading.style.maneuvers
    assert reading.style.stats.attacks == 2
    assert "second edition" in list_warnings(reading)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("x" * 2_000_001, "2,000,000 characters"), (f"{OX}Notes: {'x ' * 100_001}", "200,000")],
    ids=["text", "notes"],
)
def test_too_long_a_text_is_refused(text, cause):
    try:
        fault = read_one(text).fault
    except InputError as error:
        fault = str(error)
    assert cause in fault
