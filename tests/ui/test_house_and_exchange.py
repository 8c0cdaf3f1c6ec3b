import errno
from dataclasses import replace
from pathlib import Path
from shutil import copytree
from unittest.mock import Mock

from PySide6.QtWidgets import QApplication, QLabel

from designer.rules import Foe, Style
from designer.storage import read_style, write_style
from designer.ui.crashes import CrashReporter
from tests.exchange.test_reading import CASES
from tests.samples import IRON_CRANE, PUNCH_RULES, PUNCH_STYLE, adept
from tests.ui.driving import (
    choose,
    dialog_of,
    edit_page,
    enter,
    from_menu,
    from_submenu,
    keys,
    pick,
    press,
    said,
    settle,
    shown,
    type_over,
)
from tests.ui.test_combat import offers

CRANE = replace(IRON_CRANE, id="crane")


def names(window):
    return sorted(
        s.name
        for s in window.workspace.styles.things.values()
        if s.id not in window.screens.styles.store.built_in
    )


def test_a_house_maneuver_is_built_and_seen_in_the_wizard_the_card_and_the_odds(window):
    window.screens.show_screen(window.screens.house)
    window.screens.house.tabs.setCurrentIndex(1)
    from_menu(window.screens.house.pages["Maneuvers"].new.menu(), "From nothing")
    dialog = dialog_of(window)
    type_over(dialog.inputs["name"].widget, "Five Finger Death Punch")
    choose(dialog.inputs["method"].widget, "Vital Area")
    enter(dialog.inputs["rank"].widget, 5)
    choose(dialog.inputs["cost"].widget, "Whole round")
    from_submenu(dialog.parts["success"].menu, "Damage", "Normal damage")
    enter(dialog.parts["success"].rows[0].inputs[0].widget, 5)
    assert "5 times normal damage" in shown(dialog.card)
    press(dialog, "Apply")

    window.screens.show_screen(window.screens.styles)
    window.screens.styles.open_wizard(PUNCH_STYLE.dropping("five-finger-death-punch"), "maneuvers")
    pick(wizard := dialog_of(window), "five-finger-death-punch")
    press(wizard, "Finish")
    assert "House rules Five Finger Death Punch" in " ".join(
        shown(window.screens.styles.details.card).split()
    )
    press(window.screens.styles, "Odds")
    offers(window.screens.combat.odds, 0)["Five Finger Death Punch (whole round)"].trigger()
    assert window.screens.combat.odds.results.figures.values["Average damage"] == "8.8"


def test_the_dm_sees_what_an_option_affects_and_can_refuse_switch_and_undo(window, user):
    window.screens.styles.add("Add", [replace(CRANE, form="hard-soft")])
    window.screens.show_screen(screen := window.screens.house)
    for user.agrees in (False, True):
        choose(screen.pages["Options"].inputs["exact_damage"].widget, "Exact")
        settle()
        assert "Iron Crane: its AC 7, 2 attacks, 1d8, Foot becomes" in user.asked[-1]
        assert window.workspace.book.options.exact_damage == user.agrees
    choose(screen.sets, "The rules as printed")
    assert not window.workspace.book.options.exact_damage
    keys(window, "Ctrl+Z")
    assert window.workspace.book.options.exact_damage
    press(screen, "Reset")
    assert not window.workspace.book.options.exact_damage


def test_a_table_and_a_class_are_corrected(window):
    window.screens.characters.add("Add", [adept("bushi", 1, "karate", id="k")])
    window.screens.show_screen(screen := window.screens.house)
    screen.tabs.setCurrentWidget(screen.pages["Tables"])
    for text in ("nonsense", "0: 16, 1: 12"):
        enter(screen.pages["Tables"].inputs["saves/fighter"].widget, text)
        settle()
        assert screen.pages["Tables"].objection.isVisible() == (text == "nonsense")
    screen.open_rules.edit_entry("classes", window.workspace.book.classes["bushi"])
    type_over((dialog := dialog_of(window)).inputs["armor_bonus"].widget, "1: 3")
    press(dialog, "Apply")
    window.screens.show_screen(window.screens.characters)
    sheet = edit_page(window.screens.characters)
    assert (sheet.figures.values["Save"], sheet.figures.values["AC"]) == ("12", "5")
    assert "House rules: Bushi, combat tables" in said(sheet.todo)


def test_a_style_keeps_its_maneuver_when_the_house_rules_are_off(start):
    window = start()
    window.screens.house.open_rules.enact("Open", PUNCH_RULES)
    window.screens.styles.add("Add", [PUNCH_STYLE])
    window.screens.house.open_rules.enact("Switch", None)
    for book in (window.workspace.book, start().workspace.book):
        assert book.maneuver_name("five-finger-death-punch") == "Five Finger Death Punch"
        assert list(book.listed.maneuvers) == list(window.workspace.printed.maneuvers)


def test_the_cases_are_pasted_and_a_name_that_is_taken_asks(window):
    QApplication.clipboard().setText(CASES)
    keys(window, "Ctrl+V")
    press(dialog_of(window), "Import 6 styles")
    assert names(window) == ["Grey Heron"] * 6
    keys(window, "Ctrl+Z")
    window.screens.styles.add("Add", [CRANE])
    for answer, count, method in (("Replace", 1, "lock"), ("Keep both", 2, "lock")):
        window.view.importer.import_text("Iron Crane (soft, lock): Lock 1, Feint")
        choose((dialog := dialog_of(window)).clash, "Skip")
        assert not dialog.ok.isEnabled()
        choose(dialog.clash, answer)
        press(dialog, "Import 1 style")
        assert (len(names(window)), window.workspace.styles.things["crane"].method) == (
            count,
            method,
        )


def test_a_near_miss_is_mended_and_an_unknown_maneuver_becomes_a_house_one(window):
    window.view.importer.import_text("Tiger (hard, strike): Iron Fsit, Feint, Tiger Leap")
    dialog = dialog_of(window)
    press(dialog, "It is Iron Fist")
    press(dialog, "Make it a house maneuver…")
    press(dialog_of(dialog), "Apply")
    press(dialog, "Import 1 style")
    assert window.screens.styles.current.maneuvers == ("iron-fist", "feint", "tiger-leap")
    assert window.screens.styles.current.notes == ""


def test_the_preview_shows_a_rule_problem_before_the_style_is_taken(window):
    window.view.importer.import_text("Tiger (hard, strike): Eagle Claw, Feint")
    shown = [each.text() for each in dialog_of(window).notes.findChildren(QLabel)]
    assert "Eagle Claw is rank 3, but nothing has rank 2." in shown


def test_a_campaign_is_carried_to_an_empty_home(start, user, tmp_path):
    window = start()
    window.screens.house.open_rules.enact("Open", PUNCH_RULES)
    window.screens.styles.add(
        "Add", [PUNCH_STYLE, *(replace(CRANE, name=n, id=n) for n in ("CON", "a/b", "..", "con"))]
    )
    window.screens.characters.add("Add", [adept("monk", 9, PUNCH_STYLE, id="k")])
    window.workspace.foes.save("Add", [Foe(name="Oni", id="oni")])
    before = [dict(store.things) for store in window.workspace.stores]
    user.path = tmp_path / "campaign.json"
    window.actions_by_name["share-campaign"].trigger()
    choose((dialog := dialog_of(window)).audience, "Another DM")
    press(dialog, "Save as a file…")
    window = start(tmp_path / "new")
    window.open_files([user.path])
    press(dialog_of(window), "Open")
    assert len(window.campaigns.list_all()) == 1
    workspace = start(tmp_path / "new").workspace
    assert [store.things for store in workspace.stores] == before
    assert workspace.house == PUNCH_RULES


def test_a_draft_is_offered_again_after_a_crash(qtbot, start, home, tmp_path):
    window = start()
    window.screens.styles.open_wizard(Style(form="hard", method="kick", id="draft"), "maneuvers")
    pick(dialog_of(window), "circle-kick")
    qtbot.waitUntil(lambda: bool(window.workspace.drafts.read_all()))
    # The folder as a kill would leave it.
    copytree(home, tmp_path / "killed")
    window = start(tmp_path / "killed")
    press(window.view.banner, "Go on with it")
    assert dialog_of(window).draft.style.maneuvers == ("circle-kick",)
    assert not start().view.banner.isVisible()


def test_a_full_disk_keeps_the_work_and_offers_another_place(window, user, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", Mock(side_effect=OSError(errno.ENOSPC, "")))
        window.screens.styles.add("Add", [CRANE])
    assert "the disk is full" in window.view.banner.text.text()
    user.path = tmp_path / "stick.json"
    press(window.view.banner, "Save it all elsewhere…")
    assert "Iron Crane" in user.path.read_text()
    press(window.view.banner, "Try again")
    assert not window.view.banner.isVisible()


def test_a_file_changed_by_a_sync_tool_is_kept_beside_ours(window, home):
    window.screens.styles.add("Add", [CRANE])
    write_style(home / "styles/iron-crane.json", replace(CRANE, master="Theirs"))
    window.screens.styles.add("Edit", [replace(CRANE, master="Ours")])
    settle()
    assert read_style(home / "styles/iron-crane.json").master == "Theirs"
    assert "changed by another program" in window.view.banner.text.text()
    assert names(window) == ["Iron Crane", "Iron Crane (changed elsewhere)"]


def test_a_damaged_file_is_set_aside_and_a_newer_one_is_left(start, home):
    start().screens.styles.add("Add", [CRANE])
    (home / "styles/iron-crane.json").write_text("{torn")
    (home / "styles/new.json").write_text(
        newer := '{"format": "style-designer/style", "version": 9}'
    )
    window = start()
    assert (home / "damaged/styles/iron-crane.json").read_text() == "{torn"
    press(window.view.banner, "Restore its last good version")
    assert window.workspace.styles.things["crane"] == CRANE
    assert "newer Style Designer" in window.view.banner.text.text()
    assert (home / "styles/new.json").read_text() == newer


def test_the_trash_and_earlier_versions_are_restored(start):
    window = start()
    window.screens.styles.add("Add", [CRANE])
    window.screens.styles.add("Edit", [replace(CRANE, master="Wu")])
    window.screens.styles.delete()
    window = start()
    for where, master in (("The trash", "Wu"), ("Earlier versions", "")):
        window.view.importer.show_history()
        choose((dialog := dialog_of(window)).where, where)
        press(dialog, "Restore")
        assert window.workspace.styles.things["crane"].master == master


def test_an_unexpected_error_is_shown_and_logged(window, home):
    reporter = CrashReporter(home)
    reporter(ValueError, ValueError("<b>boom</b>"), None)
    press(reporter.box, "Copy the details")
    assert "ValueError: <b>boom</b>" in QApplication.clipboard().text()
    assert "boom" in (home / "errors.log").read_text()
