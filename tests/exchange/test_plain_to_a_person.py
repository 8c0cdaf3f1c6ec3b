"""What any person could read is read with no warning, and what they would ask about has one."""

import pytest

from designer.exchange import read_styles, to_markdown, to_text
from designer.exchange.office.web_page import read_web_page
from designer.rules import Style, standard_rulebook
from tests.exchange.typed_variations import OX

BOOK = standard_rulebook()
# Each is Ox, a hard kick style with Circle Kick, Flying Kick and Feint.
LAYOUTS = [
    "**Ox** -- hard kick style\nKick 1--2, Feint",
    "Ox\nForm -> Hard\nMethod: Kicking\nSpecial: Kick 1(a), 2^1; Feint",
    "Ox (hard, kick; SA Circle Kick, Flying Kick; SD Feint)",
    "Ox\n* '''Form''': Hard\n* Method: [[Kick]]\n* [[Kicks|Kick]] 1-2, [Feint](#feint)",
    "> Ox\n> Hard, Kick\n> Maneuvers: Kick 1,\n> 2; Movement 1",
    "Style\tOx\nForm\tHard\nMethod\tKick\nManeuvers\tFeint\nCircle Kick\nFlying Kick",
    OX + "Maneuvers: Feint, Circle\nKick, Flying\nKick",
    OX + "Maneuvers: Circle Kick, Fly-\ning Kick and Feint.",
    OX + "Maneuvers: Feint, Kick\n1, 2",
    OX + "Maneuvers: Kick 1, Feint and Flying\nKick.",
    OX + "Kick one to two; Movement one",
    OX + "Knows the first two Kick maneuvers. Students also learn Feint.",
    "Art;Type;Focus;Attack;Special\nOx;Hard;Kick;Foot;Kick 1-2, Feint",
    "d6,Style,Form / Method,Attack,Maneuver 1,Maneuver 2,AC\n"
    "1-3,Ox,Hard / Kick,2/1,Kick 1-2,Feint,8",
    "Style,Form,Method,Feint,Leap,Circle Kick,Flying Kick\nOx,Hard,Kick,x,,✓,yes",
    "Style,Form,Method,Feint,Leap,Sai,Circle Kick,Flying Kick\nOx,Hard,Kick,TRUE,FALSE,no,Y,1",
    "Style,Form,Method,Maneuver,Notes\nOx,Hard,Kick,Feint,\n,,,Circle Kick,\n,,,Flying Kick,2",
    '{| class="t"\n! Style !! Form !! Method !! Moves\n|-\n'
    "| [[Ox]] || Hard || Kick || Kick 1-2, Feint\n|}",
    "! Style\n! Form\n! Method\n! Moves\n|-\n| [[Ox]]\n| Hard\n| Kick\n| Kick 1-2, Feint",
    "^ Name ^ Form ^ Method ^ Moves ^\n| Ox | Hard | Kick | Kick 1-2, Feint |",
    "[table]\n[tr][th]Style[/th][th]Form[/th][th]Method[/th][th]Moves[/th][/tr]\n"
    "[tr][td]Ox[/td][td]Hard[/td][td]Kick[/td][td]Kick 1-2, Feint[/td][/tr]\n[/table]",
]


def read_one(text):
    found = read_styles(BOOK, text)
    (reading,) = found.readings
    assert found.stray == ()
    return reading


def is_warned(reading):
    return bool(reading.fault or reading.doubts or reading.remarks)


@pytest.mark.parametrize("text", LAYOUTS)
def test_a_layout_is_read_with_no_warning(text):
    reading = read_one(text)
    style = reading.style
    assert (style.name, style.form, style.method, style.stats) == ("Ox", "hard", "kick", None)
    assert sorted(style.maneuvers) == ["circle-kick", "feint", "flying-kick"]
    assert not is_warned(reading)


@pytest.mark.parametrize(
    "line",
    [
        "Kick 1, Feint. Students must carry water for 3 years.",
        "Maneuvers: Feint. The guild hires them to guard its caravans.",
        "Feint - the student sways like a reed.",
    ],
)
def test_a_story_after_the_facts_is_kept_with_no_warning(line):
    reading = read_one(f"{OX}Maneuvers:\n{line}")
    assert "feint" in reading.style.maneuvers
    assert reading.style.notes == line
    assert not is_warned(reading)


@pytest.mark.parametrize(
    "line",
    [
        "Kick 1, Feint. The best pupils go on to learn Tiger Claw.",
        "Kick 1-3. The last of these was lost with the abbot.",
        "Kick 1, Feint. Give them 3 more for damage in the rain.",
        "Kick 1, Feint. Tiger Claw, Ox Tail, Monkey Paw.",
        "Maneuvers:\nFeint - only for those of noble birth.",
        "Kick 1 or 2",
        "Mental I\n\n, II, IV, V",
        "Feint\n- Mental) III & IV & V & VI",
        "Master: Backward Kick",
    ],
)
def test_words_that_may_change_the_style_have_a_warning(line):
    assert is_warned(read_one(OX + line))


def test_a_story_that_tells_a_secret_is_not_in_the_open_notes():
    style = read_one(f"{OX}Kick 1, Feint. Its secret is that the abbot is a fox.").style
    assert style.notes == ""
    assert "fox" in style.secret_notes


@pytest.mark.parametrize(
    ("line", "weapons"),
    [
        ("Feint; uses dagger", ("dagger",)),
        ("Weapons: any but spear", ()),
        ("Weapons: any weapon but spear/sai", ()),
    ],
)
def test_weapons_in_a_sentence(line, weapons):
    assert read_one(OX + line).style.weapons == weapons


def test_a_vague_column_that_holds_something_else_is_doubted():
    reading = read_one("Style,Form,Method,Attack,Special\nOx,Hard,Kick,fierce,immune to fear")
    assert reading.style.stats is None
    assert [doubt.text for doubt in reading.doubts] == ["Attack: fierce", "Special: immune to fear"]


@pytest.mark.parametrize(
    "struck",
    [
        "<s>Leap; Speed; </s>",
        "<del>Leap, <b>Speed</b></del>, ",
        '<span style="text-decoration: line-through">Leap</span> ',
    ],
)
def test_what_a_page_strikes_out_is_not_taught(struck):
    reading = read_one(read_web_page(f"<p>{OX}<p>Maneuvers: Fall, {struck}Feint"))
    assert reading.style.maneuvers == ("fall", "feint")
    assert "Leap" in reading.style.notes


@pytest.mark.parametrize("write", [to_text, to_markdown])
@pytest.mark.parametrize("name", ["Ox -- a tale", "My--Ox", "Ox ''the Bold''", "[[Ox]]", "`Ox`"])
def test_an_exported_name_that_looks_like_markup_reads_back(write, name):
    style = Style(name, "hard", "kick", master=name)
    assert read_one(write(BOOK, style)).style == style


@pytest.mark.parametrize("method", [method.name for method in BOOK.principal_methods])
@pytest.mark.parametrize(
    "layout",
    [
        "Ox\nSoft {}\nWeapons: sai",
        "Ox (Soft {})\nWeapons: sai",
        "Ox ({}, Soft)\nWeapons: sai",
        "Ox\nSoft {} style\nWeapons: sai",
        "Ox - soft - {} - sai",
    ],
)
def test_each_method_is_read_beside_its_form(layout, method):
    reading = read_one(layout.format(method))
    style = reading.style
    assert (style.name, style.form, style.weapons) == ("Ox", "soft", ("sai",))
    assert BOOK.methods[style.method].name == method
    assert not is_warned(reading)


@pytest.mark.parametrize(
    "line", ["Kick, hard, weapon sai", "Hard, weapon sai, method kick", "Hard Kick\nWeapon: sai"]
)
def test_a_weapon_that_is_named_after_the_form_is_no_method(line):
    style = read_one(f"Ox\n{line}").style
    assert (style.method, style.weapons) == ("kick", ("sai",))


def test_a_bullet_does_not_finish_the_name_above_it():
    reading = read_one(f"{OX}Maneuvers: Feint, Circle\n- Kick")
    assert reading.style.maneuvers == ("feint",)
    assert is_warned(reading)


@pytest.mark.parametrize(
    "line",
    [
        "Maneuvers: all Kick maneuvers except Backward Kick",
        "Maneuvers: Circle Kick, Flying Kick, no Leap",
        "Maneuvers: Kick 1-2. It does not teach Feint or Leap.",
    ],
)
def test_a_denial_goes_on_over_the_end_of_a_line(line):
    wrapped = line.replace(" Backward", "\nBackward").replace(" Leap", "\nLeap")
    assert read_one(OX + wrapped).style.maneuvers == ("circle-kick", "flying-kick")


@pytest.mark.parametrize("numbers", ["1d8 damage", "2/1, AC 8", "1-8 damage", "2 attacks"])
def test_a_number_under_the_method_is_no_rank(numbers):
    assert read_one(f"Ox\nHard, Kick\n{numbers}\nFeint").style.maneuvers == ("feint",)
