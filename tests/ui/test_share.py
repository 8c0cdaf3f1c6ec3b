"""One Share: what goes out, and for whom."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

from designer.rules import Foe, HouseRules, Style
from designer.rules.book.entries import Entries
from designer.rules.text.players_log import hide_from_log
from designer.storage.formats.fight_file import fight_from_json
from tests.samples import adept
from tests.ui.driving import (
    choose,
    click,
    dialog_of,
    from_menu,
    keys,
    open_encounter,
    open_share,
    press,
    shown,
)
from tests.ui.window_table import WindowTable

HERON = Style(
    "Heron",
    "soft",
    "vital-area",
    maneuvers=("pain-touch", "stunning-touch", "paralyzing-touch"),
    secrets=("paralyzing-touch",),
    secret_notes="Wu is a fox.",
    id="heron",
)
ABBOT = replace(adept("monk", 9, HERON, played_by="dm", id="abbot"), name="Abbot")
KIM = replace(adept("monk", 9, "karate", played_by="player"), name="Kim")


def pasted():
    return QApplication.clipboard().text()


def read_preview(dialog):
    return shown(dialog.picture) if dialog.picture.isVisible() else dialog.text.toPlainText()


@pytest.mark.parametrize(("screen", "thing"), [("styles", HERON), ("characters", ABBOT)])
def test_every_way_starts_as_the_players_and_can_be_the_dms(window, screen, thing):
    screen = getattr(window.screens, screen)
    window.screens.show_screen(screen)
    screen.add("Add", [thing])
    press(screen, "Share…")
    dialog = dialog_of(window)
    for has_secrets in (False, True):
        for way in dialog.ways.values():
            click(way)
            assert ("paralyzing" in read_preview(dialog).lower()) == has_secrets
            assert has_secrets or "fox" not in read_preview(dialog)
        choose(dialog.audience, "The DM's copy")
    press(dialog, "A post")
    press(dialog, "Copy the post")
    assert "Rank 3 · Paralyzing Touch" in pasted()
    assert "Paralyzing" not in read_preview(open_share(window))


def test_a_post_of_two_players_characters_has_no_secret_that_only_one_has_learned(window):
    screen = window.screens.characters
    window.screens.show_screen(screen)
    screen.add("Add", [replace(ABBOT, played_by="player"), replace(KIM, id="kim")])
    dialog = open_share(window, "A post")
    assert "Paralyzing" not in read_preview(dialog)
    dialog.reject()
    screen.reveal(["abbot"])
    assert "Paralyzing" in read_preview(open_share(window, "A post"))


def test_house_rules_go_out_without_a_secret_maneuver_unless_for_the_dm(window):
    feint = window.workspace.book.maneuvers["feint"]
    told = replace(feint, id="wink", name="Wink")
    secret = replace(feint, id="glare", name="Glare", secret=True)
    house = HouseRules(entries=Entries(maneuvers=(told, secret)), id="ours")
    window.screens.house.open_rules.enact("Open", house)
    window.screens.show_screen(window.screens.house)
    dialog = open_share(window)
    for has_secrets in (False, True):
        for way in ("A file", "A picture", "A post"):
            press(dialog, way)
            assert "Wink" in read_preview(dialog)
            assert ("Glare" in read_preview(dialog)) == has_secrets
        choose(dialog.audience, "The DM's copy")


def test_ctrl_c_on_a_card_copies_the_players_picture(window):
    screen = window.screens.styles
    screen.add("Add", [HERON])
    pictures = []
    for audience in ("The player's copy", "The DM's copy"):
        dialog = open_share(window, "A picture")
        choose(dialog.audience, audience)
        press(dialog, "Copy the picture")
        pictures.append(QApplication.clipboard().image())
    screen.details.card.setFocus()
    keys(window, "Ctrl+C")
    assert QApplication.clipboard().image() == pictures[0] != pictures[1]


def test_several_pictures_go_to_a_folder_or_say_why_not(qtbot, window, user, tmp_path):
    window.screens.styles.reveal(["karate", "kung-fu"])
    dialog = open_share(window, "A picture")
    user.path = tmp_path / "a file"
    user.path.write_text("")
    press(dialog, "Save to a folder…")
    assert user.errors[0].startswith("No picture was saved.")
    user.path = tmp_path
    with qtbot.waitSignal(dialog.accepted):
        press(dialog, "Save to a folder…")
    names = " ".join(sorted(path.name for path in (tmp_path / "2-styles").glob("*.png")))
    assert names.startswith("karate.png kung-fu")


def test_a_share_that_cannot_be_written_says_why_and_leaves_nothing(window, user, tmp_path):
    dialog = open_share(window)
    for way, suffix in (("picture", "png"), ("post", "txt"), ("table", "csv"), ("file", "json")):
        click(dialog.ways[way])
        user.path = tmp_path / "nowhere" / f"a.{suffix}"
        click(dialog.ok if way == "file" else dialog.save)
        assert "no such file or folder" in user.errors.pop()
    assert [path.name for path in tmp_path.iterdir()] == ["home"]


def test_a_table_opens_again(window, user, tmp_path):
    window.screens.styles.reveal(["karate", "jujutsu"])
    user.path = tmp_path / "both.csv"
    press(open_share(window, "A table"), "Save as a file…")
    window.open_files([user.path])
    assert [style.name for style in dialog_of(window).found.styles] == ["Jujutsu", "Karate"]


def test_a_long_post_is_copied_part_by_part_and_pasted_back(window):
    style = replace(HERON, secrets=(), secret_notes="", notes="A long tale. " * 200 + "The end.")
    window.screens.styles.add("Add", [style])
    dialog = open_share(window, "A post")
    choose(dialog.markup, "BBCode")
    click(dialog.splits)
    parts = []
    for number in range(1, dialog.part.count() + 1):
        press(dialog, f"Copy part {number}")
        parts.append(pasted())
    assert max(map(len, parts)) <= 2000
    QApplication.clipboard().setText("\n".join(parts))
    keys(window, "Ctrl+V")
    assert dialog_of(window).found.styles == [replace(style, id="")]


def test_a_foe_is_shared_from_the_odds_and_opens_elsewhere(start, user, tmp_path):
    window = start()
    oni = Foe(name="Oni", style=HERON, known=HERON.maneuvers, notes="Fears beans.", id="oni")
    window.workspace.foes.save("Add", [oni])
    window.screens.show_screen(window.screens.combat)
    window.screens.combat.show_page("One round")
    target = window.screens.combat.odds.target
    target.choose_foe("oni")
    from_menu(target.menu, "Share this foe")
    dialog = dialog_of(window)
    for way in dialog.ways.values():
        click(way)
        assert "Oni" in read_preview(dialog)
        assert "paralyzing" not in read_preview(dialog).lower()
    choose(dialog.audience, "The DM's copy")
    user.path = tmp_path / "oni.json"
    press(dialog, "Save the file…")
    window = start(tmp_path / "other")
    window.open_files([user.path])
    assert list(window.workspace.foes.things.values()) == [oni]


def test_no_way_out_of_a_fights_log_tells_a_secret_or_the_dms_hit_points(window):
    table = WindowTable(window, [ABBOT], [KIM])
    table.start(5, 2)
    table.do("Paralyzing Touch", 19, 20, at="Kim")
    fight = window.screens.combat.open_fight.fight
    log = (*fight.log, "  Abbot takes 4 damage, and has 27 hp left.")
    window.screens.combat.open_fight.change("Go on", replace(fight, log=log))
    table.page.log.selectAll()
    table.page.log.copy()
    selected = pasted()
    press(open_share(window), "Copy the post")
    for text in (selected, pasted()):
        assert "Abbot tries a special maneuver on Kim" in text
        assert "Paralyzing" not in text
        assert text.strip().endswith("Abbot takes 4 damage.")


def test_a_watched_bout_is_shared_as_the_players(qtbot, window):
    page = open_encounter(window)
    page.add(1, [(KIM, 1)])
    page.add(0, [(replace(ABBOT, hit_points=200), 1)])
    page.panel.tactics.edited.emit(("paralyzing-touch", "attack"))
    qtbot.waitUntil(page.watch.isEnabled, timeout=60_000)
    press(page, "Watch one bout")
    watch = dialog_of(page)
    assert "Paralyzing Touch" in watch.log.toPlainText()
    press(watch, "Share…")
    text = read_preview(dialog_of(watch))
    assert "Abbot tries a special maneuver" in text
    assert "Paralyzing" not in text


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("  Kim takes 6 damage (3 × 2), and has 24 hp left.", None),
        ("  Abbot takes 6 damage (3 × 2), and is at −2 hp.", "  Abbot takes 6 damage (3 × 2)."),
        (
            "Abbot takes 6 damage, 2 of which the extra hit points soak up, and has 9 hp left.",
            "Abbot takes 6 damage.",
        ),
        ("Abbot regains 3 hp, and has 12.", "Abbot regains some hit points."),
        ("The DM sets Abbot at 12 hp.", "The DM changes Abbot's hit points."),
        ("Abbot tries Pain Touch on Kim and hits (rolled 12, needed 8).", None),
        ("  Kim saves against Paralyzing Touch.", "  Kim saves against a special maneuver."),
        # Ghost has left the fight.
        ("Ghost takes 1 damage, and has 5 hp left.", "Ghost takes 1 damage."),
        ("Ghost tries Soul Rip: arm on Kim.", "Ghost tries a special maneuver on Kim."),
        ("Ghost tries Soul Rip (arm) on Kim.", "Ghost tries a special maneuver on Kim."),
        ("Kim saves against Leap (needed 8).", "Kim saves against a special maneuver (needed 8)."),
        ("Ghost's Speed ends.", "Ghost's special maneuver ends."),
        # As the first release wrote them.
        ("Paralyzing Touch: 15 against 11, hit", "A special maneuver: 15 against 11, hit"),
        ("  Abbot: -2 hp, Prone, Down", "  Abbot: hurt, Prone, Down"),
        ("DM: Abbot has 12 hp.", "The DM changes Abbot's hit points."),
    ],
)
def test_the_players_copy_of_a_line(book, line, told):
    assert hide_from_log(book, [line], {"Abbot": ABBOT, "Kim": KIM}) == [told or line]


def test_what_is_one_schools_secret_a_player_may_know_openly(book):
    pupil = adept("monk", 9, replace(HERON, secrets=(), id="open"), played_by="player")
    log = [f"{who} tries Paralyzing Touch on Kim." for who in ("Mei", "Abbot")]
    told = hide_from_log(book, log, {"Mei": pupil, "Abbot": ABBOT})
    assert told == [log[0], "Abbot tries a special maneuver on Kim."]


def test_a_fight_of_the_first_release_tells_no_foes_hit_points(book):
    file = Path(__file__).parents[1] / "formats/v1/fight-speed.json"
    fight = fight_from_json(json.loads(file.read_text(encoding="utf-8")))
    cast = {who.title: who.source for who in fight.participants}
    assert "34 hp" in " ".join(fight.log)
    assert " hp" not in " ".join(hide_from_log(book, fight.log, cast))


def test_a_maneuver_that_is_used_openly_keeps_its_name_in_all_that_follows(book):
    known = ("feint", "speed", "immovability", "paralyzing-touch")
    wada = adept("monk", 9, Style("Open", maneuvers=known, id="open"))
    sano = adept("monk", 9, Style("Shut", maneuvers=known, secrets=known, id="shut"))
    lines = [
        "{} declares Speed for round 1.",
        "With Speed, {} goes again.",
        "{} tries Paralyzing Touch on Kim and hits (rolled 12, needed 8).",
        "  Kim answers with Parry and misses (rolled 2, needed 8).",
        "  Kim saves against Paralyzing Touch (rolled 12, needed 8).",
        "  {} saves with Immovability (rolled 12, needed 8).",
        "{}'s Speed ends.",
    ]
    log = [line.format(who) for who in ("Wada", "Sano", "Wada") for line in lines]
    cast = {"Wada": wada, "Sano": sano, "Kim": KIM}
    told = hide_from_log(book, log, cast)
    assert told[:7] == told[14:] == log[:7]
    assert sum("special maneuver" in line for line in told[7:14]) == 6
    lasting = "Paralyzing Touch goes on hurting Kim."
    assert hide_from_log(book, [*log[:7], lasting], cast)[-1] == lasting
    assert hide_from_log(book, [*log, lasting], cast)[-1].startswith("A special maneuver")
