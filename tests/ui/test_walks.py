"""Three evenings with the app, each from an empty home folder."""

import pytest

from designer.rules.characters.school import list_schools
from designer.storage import write_style
from tests.printing.reading import read_pdf
from tests.samples import IRON_CRANE
from tests.ui.driving import (
    act,
    add_style,
    choose,
    dialog_of,
    edit_page,
    keys,
    new_character,
    pick_fighter,
    press,
    printed,
    roll,
    said,
    select_step,
    settle,
    type_over,
    use_real_dice,
)


@pytest.mark.long
def test_a_dm_founds_three_schools_and_prints_their_folio(qtbot, window, user, tmp_path):
    clicks = []

    def count_press(parent, text):
        clicks.append(text)
        press(parent, text)

    screen = window.screens.styles
    user.path = tmp_path / "schools.pdf"
    count_press(window, "Found rival schools")
    count_press(dialog_of(window), "Roll")
    qtbot.waitUntil(lambda: len(screen.list.selected) == 3, timeout=60_000)
    assert not window.view.welcome.isVisible()
    count_press(screen, "Print…")
    studio = dialog_of(window)
    count_press(studio, "Save as PDF…")
    # One more is on Save, in the system's file chooser.
    assert len(clicks) + 1 <= 10
    qtbot.waitUntil(lambda: not studio.job.is_running, timeout=60_000)
    choose(studio.panel.kind, "Maneuver deck")
    studio.reject()
    settle()
    press(screen, "Print…")
    assert dialog_of(window).panel.kind.chosen == "school"

    pages = [" ".join(page.text.split()) for page in read_pdf(user.path)]
    schools = list_schools(screen.list.selected, window.workspace.characters.things.values())
    cards = "".join(pages[6:]).replace(" ", "")
    for school, handout, dms_page in zip(schools, pages[0:6:2], pages[1:6:2], strict=True):
        (secret,) = map(window.workspace.book.maneuver_name, school.style.secrets)
        assert [each.level for each in school.students] == [3, 2, 1]
        assert school.master.name in handout
        assert secret not in handout
        assert "A secret of the school" in handout
        assert secret in dms_page
        assert f"Known to {school.master.name}." in dms_page
        places = [dms_page.index(f"{npc.name} (level") for npc in school.npcs]
        assert places == sorted(places)
        assert [
            each.name
            for each in (school.style, *school.npcs)
            if each.name.replace(" ", "") not in cards
        ] == []


@pytest.mark.long
def test_a_player_is_sent_a_style_plans_to_level_9_and_prints(window, user, tmp_path):
    write_style(tmp_path / "crane.json", IRON_CRANE)
    user.path = tmp_path / "crane.json"
    press(window, "Open a file…")
    screen = new_character(window, "Goro", "Bushi", 3)
    add_style(screen, "Iron Crane")
    select_step(screen, "Flying Kick")
    press(screen, "Learn")
    select_step(screen, "Iron Crane")
    press(screen, "Aim for it")
    add_style(screen, "Karate", "Will learn")
    select_step(screen, "Iron Fist")
    press(screen, "Aim for it")
    # Seven lessons, and a bushi has its seventh slot at level 7.
    assert screen.view.planner.goals.text().endswith("Iron Fist at level 7")
    screen.view.setCurrentIndex(0)
    edit_page(screen).slider.setValue(9)
    assert edit_page(screen).figures.values["AC"] == "7"
    # Three times a d10's mean, rounded up.
    assert screen.current.hit_points == 17
    user.path = tmp_path / "goro.pdf"
    press(screen, "Print…")
    studio = dialog_of(window)
    assert "This is level 9, as Plan A will make it" in printed(studio, user.path)
    choose(studio.panel.kind, "Maneuver deck")
    assert "Iron Fist" in printed(studio, user.path)
    studio.panel.scope.choose("selected")
    studio.panel.changed.emit()
    now = printed(studio, user.path)
    assert ("1d8 × 3" in now, "Iron Fist" in now) == (True, False)


@pytest.mark.long
def test_a_dm_runs_five_rounds_with_real_dice(window):
    press(window, "See a sample character")
    assert "ready to learn" not in said(edit_page(window.screens.characters).todo)
    keys(window, "Ctrl+3")
    page = window.screens.combat.encounter
    assert list(window.screens.combat.open_fight.fight.names.values()) == ["Taira Kenji"]
    pick_fighter(page.pickers[1], "A plain monster")
    type_over((dialog := dialog_of(window)).form.hit_dice, "9")
    press(dialog, "Add")
    press(page, "Start the fight")
    page = window.screens.combat.fight
    use_real_dice(page)
    for number in range(1, 6):
        press(page, "Roll initiative")
        roll(page, 6, 1)
        if number == 3:
            act(page, "Basic", 18, 9)
            keys(window, "Ctrl+Z", "Ctrl+K")
            type_over((finder := dialog_of(window)).search, "eagle")
            assert "3d10 damage" in finder.about.toPlainText()
            keys(finder, "Esc")
            # The hit stands, and only the damage is asked for again.
            assert page.real_dice.so_far.text().endswith("and hits (rolled 18, needed 8).")
            roll(page, 2)
        else:
            keys(window, "1", "5", "Return", "2", "Return")
        act(page, "Basic", 1)
        act(page, "Basic", 1)
        act(page, "Attack", 1)
        press(page, "Next round")
    # Five hits of 2, with 1 for Strength and 2 for the samurai, on 41 hit points.
    assert (
        window.screens.combat.open_fight.fight.round,
        page.roster.rows.shown[1].who.hit_points,
    ) == (
        6,
        16,
    )
