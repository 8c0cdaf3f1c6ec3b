"""Three evenings with the app, each from an empty home folder."""

from designer.storage import write_style
from tests.samples import IRON_CRANE
from tests.ui.driving import (
    act,
    add_style,
    choose,
    dialog_of,
    edit_page,
    from_menu,
    keys,
    new_character,
    press,
    printed,
    roll,
    said,
    select_step,
    type_over,
    use_real_dice,
)


def test_a_dm_makes_three_rival_schools_and_prints_their_cards(qtbot, window, user, tmp_path):
    press(window, "Roll rival schools")
    press(dialog_of(window), "Roll")
    qtbot.waitUntil(lambda: len(window.screens.styles.list.selected) == 3, timeout=60_000)
    assert not window.view.welcome.isVisible()
    assert len(window.screens.styles.details.card.papers) == 3
    user.path = tmp_path / "schools.pdf"
    press(window.screens.styles, "Print…")
    text = printed(dialog_of(window), user.path)
    masters = {each.name: each for each in window.workspace.characters.things.values()}
    for school in window.screens.styles.list.selected:
        assert school.name in text
        assert school.master in text
        assert set(masters[school.master].knows("maneuver")) >= set(school.maneuvers) - {
            "missile-deflection"
        }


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


def test_a_dm_runs_five_rounds_with_real_dice(window):
    press(window, "See a sample character")
    assert "ready to learn" not in said(edit_page(window.screens.characters).todo)
    keys(window, "Ctrl+3")
    window.screens.combat.tabs.setCurrentIndex(2)
    page = window.screens.combat.fight
    assert list(window.screens.combat.open_fight.fight.names.values()) == ["Taira Kenji"]
    from_menu(page.recruit[1].menu(), "A plain monster")
    type_over((dialog := dialog_of(window)).form.hit_dice, "9")
    press(dialog, "Add")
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
