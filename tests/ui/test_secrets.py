"""Marked secrets of each kind are planted, and looked for in all that is made for a player."""

import json
import shutil
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

from designer.cli import main
from designer.exchange import read_styles
from designer.printing.options import (
    CHARACTER_KINDS,
    FIGHTER_KINDS,
    KINDS,
    SCHOOL_KINDS,
    PrintOptions,
)
from designer.rules import Character, Foe, Goal, HouseRules, Style, house_ruled
from designer.rules.book.entries import Entries
from designer.rules.characters.character import DM, PLAYER, Lesson, Skills
from designer.rules.characters.npc import roll_master, roll_npc
from designer.rules.characters.planner import aim_at
from designer.rules.fighters.enlisting import with_style
from designer.rules.fights.record import Fight, Participant
from designer.storage import write_character, write_style
from designer.storage.formats.character_file import FOES
from designer.ui.campaigns.campaign_dialogs import ShareDialog
from designer.ui.house.entry_dialog import ManeuverDialog
from designer.ui.house.entry_forms import fields_of
from designer.ui.studio.sources import CharacterSource, FightSource, StyleSource
from tests.printing.reading import print_pdf, read_pdf
from tests.samples import DEATH_PUNCH, PUNCH_RULES, SECRET_SCHOOL, adept, student
from tests.ui.driving import choose, click, dialog_of, press, printed, shown

# In every planted secret, and nowhere else.
MARK = "xyzzy"
# A printed maneuver that is a secret of the planted school. Only a list of them all may name it.
PRINTED_SECRET = "paralyzing"
PUNCH_SCHOOL = replace(
    SECRET_SCHOOL.adding(DEATH_PUNCH.id), secrets=(DEATH_PUNCH.id,), secret_notes=""
)


class Planted(NamedTuple):
    house: HouseRules
    style: Style
    characters: list[Character]


def plant_secrets(printed_book, rng):
    """Return a school with a secret of each kind, and people who could give them away."""
    touch = replace(
        DEATH_PUNCH,
        id=f"{MARK}-touch",
        name=f"{MARK.title()} Touch",
        rank=rng.randint(1, 4),
        note=f"The {MARK} rule.",
    )
    # Anyone may learn this one, but its notes have a secret.
    punch = replace(DEATH_PUNCH, note=f"It stings. DM only: {MARK}", secret_notes=MARK)
    house = HouseRules("Friday", entries=Entries((touch, punch)), id="friday")
    book = house_ruled(printed_book, house)
    label = rng.choice(["Secret notes:", "Secret:", "DM notes:", "DM only:", "GM notes"])
    typed = f"Heron\nSoft, Vital Area\nNotes: At the ferry.\n{label}\nOne {MARK}.\nTwo {MARK}."
    (read,) = read_styles(book, typed).styles
    style = replace(
        SECRET_SCHOOL.adding(touch.id, punch.id),
        notes=f"{read.notes}\n{label}\nAn old import's {MARK}",
        secrets=("paralyzing-touch", touch.id),
        secret_notes=f"{read.secret_notes}\nThe abbot is a {MARK}.",
        extra={"plot": MARK},
    )
    older = replace(
        style, notes=f"The abbot is a {MARK}.", master=f"Old {MARK}", secrets=(), secret_notes=""
    )
    skills = Skills(levels={touch.id: 2}, repeats={"paralyzing-touch": 2})
    novices = [student("monk", 1, copy, skills=skills) for copy in (style, older)]
    planners = [aim_at(book, novice, [Goal(style.id)]) for novice in novices]
    class_id = rng.choice(["monk", "bushi"])
    level = rng.randint(12, 20)
    stray_gift = Lesson("maneuver", touch.id, granted=True)
    characters = [
        *(replace(planner, played_by=rng.choice([PLAYER, ""])) for planner in planners),
        replace(roll_master(book, rng, style, class_id, level), secret_notes=MARK),
        roll_npc(book, rng, style, class_id, level // 2),
        replace(roll_master(book, rng, style, "monk"), played_by=""),
        adept("monk", 9, older, played_by=DM, notes=f"{label}\n{MARK}"),
        student("monk", 3, "karate", lessons=(stray_gift,), played_by=DM),
    ]
    numbered = [replace(each, id=f"person-{number}") for number, each in enumerate(characters)]
    return Planted(house, style, numbered)


def make_secret_kappa(book, planted):
    kappa = Foe(name="Kappa", hit_dice="4", notes=f"It bows.\nDM only: it is a {MARK}.")
    style = replace(planted.style, custom=planted.house.entries)
    return with_style(house_ruled(book, planted.house), kappa, style)


def stock(window, house, styles, characters=()):
    window.screens.house.open_rules.enact("Start", house)
    window.screens.styles.add("Add", styles)
    if characters:
        window.screens.characters.add("Add", characters)


def read_pdf_text(path):
    return " ".join(page.text for page in read_pdf(path))


def read_prints(source, path):
    """Yield the name and text of each print that is not asked for with its secrets."""
    for kind, print_kind in source.kinds.items():
        for scope, label in source.list_scopes(kind).items():
            pieces = source.make_pieces(kind, scope)
            if pieces and not label.startswith("DM's copy"):
                print_pdf(path, pieces, PrintOptions(print_kind.usual_size))
                names = " ".join(piece.name for piece in pieces)
                yield kind, f"{read_pdf_text(path)} {names} {source.make_title(kind, scope)}"


def read_what_players_get(window, user, planted, tmp_path, *, with_kappa=True):
    workspace = window.workspace
    book = workspace.book
    style = workspace.styles.things[planted.style.id]
    characters = [workspace.characters.things[each.id] for each in planted.characters]
    pdf = tmp_path / "print.pdf"
    yield from read_prints(StyleSource(book, [style], [style], characters), pdf)
    for character in characters:
        source = CharacterSource(workspace.book, [character], "book", 20)
        yield from read_prints(source, pdf)
    kappa = Participant("a", "Kappa", 0, 18, foe=make_secret_kappa(workspace.book, planted))
    master = Participant("b", "Master", 1, 30, character=characters[-3])
    fight = Fight(participants=(kappa, master) if with_kappa else (master,))
    yield from read_prints(FightSource(book, fight, "book"), pdf)

    user.path = tmp_path / "copy.json"
    yield from read_shares(window.screens.house)
    ShareDialog(window, workspace).accept()
    yield "campaign", user.path.read_text()
    for screen in (window.screens.styles, window.screens.characters):
        screen.list.selectAll()
        yield from read_shares(screen)
    for screen, things in (
        (window.screens.styles, [planted.style]),
        (window.screens.characters, planted.characters),
    ):
        for thing in things:
            screen.reveal([thing.id])
            yield from read_shares(screen)
            (address,) = screen.list.drag_data().urls()
            yield "drag", Path(address.toLocalFile()).read_text()


def read_shares(screen):
    screen.share()
    dialog = dialog_of(screen)
    for name, way in dialog.ways.items():
        way.click()
        yield name, shown(dialog.picture) if name == "picture" else dialog.text.toPlainText()
    dialog.reject()


def assert_no_secret(name, text):
    letters = "".join(text.lower().split())
    assert letters, name
    assert MARK not in letters, name
    if name not in ("all-maneuvers", "reference", "design-tables"):
        assert PRINTED_SECRET not in letters, name


@pytest.mark.long
@pytest.mark.parametrize("seed", range(3))
def test_nothing_for_a_player_holds_a_planted_secret(book, window, user, tmp_path, seed):
    planted = plant_secrets(book, Random(seed))
    stock(window, planted.house, [planted.style], planted.characters)
    looked_in = set()
    for name, text in read_what_players_get(window, user, planted, tmp_path):
        assert_no_secret(name, text)
        looked_in.add(name)
    files = {"campaign", "picture", "post", "table", "file", "drag"}
    assert looked_in == {*KINDS, *SCHOOL_KINDS, *CHARACTER_KINDS, *files}


@pytest.mark.long
@pytest.mark.usefixtures("qapp")
def test_the_command_line_keeps_secrets_unless_they_are_asked_for(book, tmp_path, capsys):
    planted = plant_secrets(book, Random(0))
    file = tmp_path / "heron.json"
    write_style(file, replace(planted.style, custom=planted.house.entries))
    pdf = tmp_path / "cards.pdf"
    for kind in KINDS:
        command = ["cards", str(file), "--kind", kind, "-o", str(pdf)]
        assert main(command) == 0
        assert_no_secret(kind, read_pdf_text(pdf))
        assert main([*command, "--with-secrets"]) == 0
        assert (MARK in read_pdf_text(pdf).lower()) == (kind != "handout")
    capsys.readouterr()
    for layout in ("csv", "text --with-rules", "markdown --with-rules", "bbcode --with-rules"):
        assert main(["export", str(file), "--to", *layout.split()]) == 0
        assert_no_secret(layout, capsys.readouterr().out)


@pytest.mark.long
@pytest.mark.usefixtures("qapp")
def test_the_command_line_keeps_a_fighters_secrets_unless_they_are_asked_for(book, tmp_path):
    planted = plant_secrets(book, Random(0))
    style = replace(planted.style, custom=planted.house.entries)
    master = tmp_path / "master.json"
    write_character(master, adept("monk", 9, style, played_by=DM))
    kappa = tmp_path / "kappa.json"
    kappa.write_text(json.dumps(FOES.to_json(make_secret_kappa(book, planted))))
    pdf = tmp_path / "cards.pdf"
    for file, kinds in ((master, CHARACTER_KINDS), (kappa, FIGHTER_KINDS)):
        for kind in kinds:
            command = ["cards", str(file), "--kind", kind, "-o", str(pdf)]
            assert main(command) == 0
            assert_no_secret(kind, read_pdf_text(pdf))
            assert main([*command, "--with-secrets"]) == 0
            assert f"{MARK} touch" in " ".join(read_pdf_text(pdf).lower().split())


@pytest.mark.long
@pytest.mark.parametrize("source", ["library", "files"])
def test_a_folio_from_the_command_line_keeps_secrets_unless_they_are_asked_for(
    book, window, home, tmp_path, source
):
    planted = plant_secrets(book, Random(0))
    stock(window, planted.house, [planted.style], planted.characters)
    files = [*home.glob("styles/*.json"), *home.glob("characters/*.json")]
    pdf = tmp_path / "folio.pdf"
    sources = ["--library"] if source == "library" else map(str, files)
    command = ["cards", *sources, "--kind", "school", "-o", str(pdf)]
    assert main(command) == 0
    assert_no_secret("school", read_pdf_text(pdf))
    assert "THAC0" in read_pdf_text(pdf)
    assert main([*command, "--with-secrets"]) == 0
    pages = [" ".join(page.text.lower().split()) for page in read_pdf(pdf)]
    handouts = [page for page in pages if "what the school teaches" in page]
    assert any(f"the abbot is a {MARK}" in page for page in pages)
    assert handouts
    for handout in handouts:
        assert_no_secret("handout", handout)


@pytest.mark.long
def test_the_studio_offers_the_full_deck_with_secrets_but_starts_without(window, user, tmp_path):
    stock(window, PUNCH_RULES, [PUNCH_SCHOOL])
    window.screens.styles.reveal(["karate"])
    user.path = tmp_path / "deck.pdf"
    press(window.screens.styles, "Print…")
    studio = dialog_of(window)
    choose(studio.panel.kind, "Deck of all maneuvers")
    assert "Five Finger" not in printed(studio, user.path)
    assert studio.panel.scope.isEnabled()
    choose(studio.panel.scope, "DM's copy")
    assert "Five Finger" in printed(studio, user.path)


def test_the_form_of_an_added_maneuver_can_allow_it_to_be_rolled(window):
    stock(window, PUNCH_RULES, [SECRET_SCHOOL])
    kept = []
    book = window.workspace.book
    dialog = ManeuverDialog(
        window, book, "maneuvers", DEATH_PUNCH, lambda each: not kept.append(each)
    )
    dialog.open()
    click(dialog_of(window).inputs["may_be_rolled"].widget)
    press(dialog, "Apply")
    assert kept == [replace(DEATH_PUNCH, may_be_rolled=True)]
    assert "may_be_rolled" not in [field.name for field in fields_of(book, book.maneuvers["feint"])]


@pytest.mark.parametrize(("played_by", "is_the_dms"), [(DM, True), (PLAYER, False), ("", False)])
def test_a_print_starts_as_the_copy_of_whoever_it_is_for(
    window, user, tmp_path, played_by, is_the_dms
):
    pupil = student("monk", 9, SECRET_SCHOOL, played_by=played_by, id="pupil")
    stock(window, PUNCH_RULES, [SECRET_SCHOOL], [pupil])
    user.path = tmp_path / "plan.pdf"
    window.screens.show_screen(window.screens.characters)
    press(window.screens.characters, "Print…")
    studio = dialog_of(window)
    assert studio.panel.scope.currentText().startswith("DM's copy") == is_the_dms
    assert ("DM's copy" in printed(studio, user.path)) == is_the_dms


@pytest.mark.parametrize(("answer", "played_by"), [(0, PLAYER), (1, DM)])
def test_a_new_character_is_asked_whose_it_is(window, user, answer, played_by):
    user.answer = answer
    window.screens.show_screen(window.screens.characters)
    window.screens.characters.new()
    assert user.asked[-1] == "Whose character is it?"
    assert window.screens.characters.current.played_by == played_by


@pytest.mark.long
def test_no_output_of_an_upgraded_library_has_its_secrets(start, home, user, tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "released" / "library-2", home, dirs_exist_ok=True)
    settings = json.loads((home / "settings.json").read_text())
    (home / "settings.json").write_text(json.dumps(settings | {"campaign": ""}))
    window = start()
    library = window.workspace.library
    library.finish_loading()
    (style,) = (each for each in library.styles.list_own() if each.secrets)
    characters = library.characters.list_own()
    (master,) = (each for each in characters if each.played_by == DM)
    planted = Planted(library.house, style, [master, master, master])
    outputs = list(read_what_players_get(window, user, planted, tmp_path, with_kappa=False))
    for name, text in outputs:
        letters = "".join(text.lower().split()).replace("-", "")
        assert [each for each in ("ferryman", "abbot", "deathpunch") if each in letters] == [], name
    assert len(outputs) > 20
