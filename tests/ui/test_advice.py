from dataclasses import replace

import pytest

from designer.rules import Character
from tests.samples import adept, student
from tests.ui.driving import (
    choose,
    click_item,
    dialog_of,
    enter,
    from_menu,
    keys,
    press,
    said,
    select_step,
    settle,
)
from tests.ui.test_combat import offers

LONG = 60_000


def wait(qtbot, *jobs):
    qtbot.waitUntil(lambda: not any(job.is_running for job in jobs), timeout=LONG)


def wait_for_advice(qtbot, page):
    qtbot.waitUntil(lambda: not page.advice.job.is_working, timeout=LONG)


@pytest.mark.long
def test_a_grappler_is_ordered_compared_and_tried_in_the_calculator(qtbot, window):
    keys(window, "Ctrl+M")
    order = dialog_of(window)
    choose(order.leaning, "Grappler")
    choose(order.model, "Jujutsu")
    assert not order.open_button.isEnabled()
    wait(qtbot, order.job)
    assert len(order.styles) == 5
    name = order.styles[0].name
    first = order.offers.topLevelItem(0)
    qtbot.waitUntil(lambda: "Wins" in first.text(1), timeout=LONG)
    word, percent = first.text(1).split("\nWins ")
    press(order, "Open in the wizard")
    wizard = dialog_of(window)
    qtbot.waitUntil(lambda: "of duels" in wizard.strength.about.text(), timeout=LONG)
    assert wizard.strength.word.text() == f"{word}: it wins {percent}"
    press(wizard, "Finish")
    assert window.screens.styles.current.name == name

    press(window.screens.styles, "Odds")
    page = window.screens.combat.odds
    press(page, "Best round")
    wait_for_advice(qtbot, page)
    press(page, "Use this plan")
    best = page.results.figures.values["Average damage"]
    assert page.advice.reasons.text().startswith(f"It does {best} damage on average.")
    assert not page.advice.plans.isVisible()
    press(page, "Other plans")
    click_item(page.advice.plans, page.advice.plans.model().index(0, 0))
    tried = float(page.advice.plans.topLevelItem(0).text(1))
    assert float(page.results.figures.values["Average damage"]) == pytest.approx(tried, abs=0.06)
    enter(page.target.form.armor_class, 0)
    assert (page.advice.plans.topLevelItemCount(), page.advice.use.isEnabled()) == (0, False)
    wait_for_advice(qtbot, page)
    assert page.advice.use.isEnabled()


@pytest.mark.long
def test_a_limit_on_falling_changes_the_advice(qtbot, window):
    window.screens.styles.reveal(["tae-kwon-do"])
    press(window.screens.styles, "Odds")
    page = window.screens.combat.odds
    # Three times 1d8 at even odds, against a basic attack's once.
    assert offers(page, 0)["Flying Kick"].text().endswith("+4.50 damage")
    press(page, "Best round")
    wait_for_advice(qtbot, page)
    assert "you fall in" in page.advice.reasons.text()
    press(page, "Other plans")
    enter(page.advice.most_prone, 10)
    wait_for_advice(qtbot, page)
    assert page.advice.verdict.text() == "Tae Kwon Do, unarmed: Circle Kick."
    assert "your limit of 10%" in page.advice.reasons.text()


def test_styles_are_compared_by_a_line_each(window):
    window.screens.styles.reveal(["karate", "tae-kwon-do"])
    window.screens.styles.details.setCurrentIndex(2)
    panel = window.screens.styles.details.strength
    settle()
    choose(panel.classes, "Bushi")
    assert [line.name for line in panel.plot.lines] == ["Karate", "Tae Kwon Do"]
    assert "A bushi can master it by level 7." in panel.verdict.toPlainText().splitlines()[0]


def test_only_the_class_is_taken_from_older_settings(window):
    older = {"class": "monk", "level": 9, "armor_class": 2, "size": "L"}
    window.workspace.settings.set("yardstick", older)
    yardstick = window.workspace.yardstick
    assert (yardstick.character_class, yardstick.level) == ("monk", 5)


def test_wishes_that_clash_offer_one_to_drop(qtbot, window):
    keys(window, "Ctrl+M")
    order = dialog_of(window)
    for field in ("maneuvers", "without_maneuvers"):
        order.ticks[field].ticks["hurl"].trigger()
    wait(qtbot, order.job)
    assert "Hurl is both wanted and to be avoided" in said(order.notes)
    order.notes.remedy_buttons()[0].click()
    wait(qtbot, order.job)
    assert ["hurl" in style.maneuvers for style in order.styles] == [True] * 5


@pytest.mark.long
def test_the_planner_shows_what_learning_adds(qtbot, window):
    window.screens.show_screen(window.screens.characters)
    window.screens.characters.add("Add", [student("fighter", 5, "tae-kwon-do", id="k")])
    select_step(window.screens.characters, "Circle Kick")
    planner = window.screens.characters.view.planner
    qtbot.waitUntil(lambda: bool(planner.gain_finder.gains), timeout=LONG)
    assert "It raises your chance to win a duel from" in planner.step.rules.toPlainText()


@pytest.mark.long
@pytest.mark.parametrize("when", ["late", "early", "before leaving", "before Find"])
def test_aiming_puts_what_helps_most_first_whenever_it_is_pressed(qtbot, window, when):
    screen = window.screens.characters
    window.screens.show_screen(screen)
    style = replace(window.workspace.book.styles["karate"], maneuvers=("feint", "iron-fist"))
    pupil = student("fighter", 1, style, learned=[(1, "karate")], id="k", hit_points=6)
    screen.add("Add", [student("monk", 1, "jujutsu", id="other"), pupil])
    screen.reveal(["k"])
    select_step(screen, "Karate")
    finder = screen.view.planner.gain_finder
    if when == "late":
        qtbot.waitUntil(lambda: bool(finder.gains), timeout=LONG)
    press(screen.view.planner, "Aim for it")
    if when == "before Find":
        press(screen.view.planner.strongest, "Find")
    if when == "before leaving":
        screen.reveal(["other"])
        screen.view.setCurrentIndex(0)
    qtbot.waitUntil(lambda: not finder.job.is_working, timeout=LONG)

    assert screen.view.planner.strongest.job.is_running == (when == "before Find")
    # The style took one of level 1's two slots. Iron Fist makes each 1d6 a 1d10.
    levels = {each.subject: each.level for each in screen.store.things["k"].plan.lessons}
    assert levels["iron-fist"] == 1 < levels["feint"]
    window.workspace.history.undo()
    assert screen.store.things["k"].plan == pupil.plan


@pytest.mark.long
def test_the_strongest_plan_is_found_and_taken_up_with_one_click(qtbot, window):
    screen = window.screens.characters
    window.screens.show_screen(screen)
    screen.add("Add", [student("fighter", 1, "karate", learned=[(1, "karate")], id="k")])
    screen.view.setCurrentIndex(1)
    bar = screen.view.planner.strongest
    bar.offered.show_ticks({"karate": "Karate"}, ["karate"])
    choose(bar.level, "level 2")
    press(bar, "Find")
    press(bar, "Cancel")
    assert not bar.job.is_running
    press(bar, "Find")
    with qtbot.waitSignal(bar.job.advanced, timeout=LONG):
        pass
    press(bar, "Cancel")
    assert bar.answer.text().startswith("The best so far")
    assert bar.use.isVisible()
    press(bar, "Find")
    wait(qtbot, bar.job)
    assert "Iron Fist at 1" in bar.answer.text()
    assert "where your plan wins" in bar.answer.text()
    press(bar, "Use this plan")
    assert "iron-fist" in [lesson.subject for lesson in screen.current.plan.lessons]


@pytest.mark.long
def test_add_a_style_shows_what_each_would_add(qtbot, window):
    screen = window.screens.characters
    window.screens.show_screen(screen)
    screen.add("Add", [Character("Goro", "fighter", id="g")])
    screen.view.setCurrentIndex(1)
    press(screen.view.planner, "Add a style…")
    dialog = dialog_of(window)
    karate = window.workspace.book.styles["karate"]
    tags = []
    dialog.job.advanced.connect(lambda _: tags.append(dialog.summarize(karate).tag))
    wait(qtbot, dialog.job)
    assert {"Seems to add a lot…", "May add a little…"} & set(tags)
    assert len({tag for tag in tags if "%" in tag}) == 1
    assert dialog.summarize(karate).tag.startswith("wins +")


@pytest.mark.long
def test_two_plans_are_compared_by_what_they_lead_to(qtbot, window):
    window.screens.show_screen(window.screens.characters)
    window.screens.characters.add(
        "Add", [student("fighter", 1, "karate", learned=[(1, "karate")], id="k")]
    )
    select_step(window.screens.characters, "Iron Fist")
    planner = window.screens.characters.view.planner
    from_menu(planner.menu, "New plan")
    press(planner, "Aim for it")
    choose(planner.beside, "Compare with Plan A")
    qtbot.waitUntil(lambda: not planner.chances.job.is_working, timeout=LONG)
    with_fist, without = planner.chances.plot.lines
    # Its blows do 1d10 in place of 1d6.
    assert (with_fist.name, without.name) == ("Plan B", "Plan A")
    assert with_fist.points[4] > without.points[4] + 0.1


def test_strength_begins_with_duels_and_forgets_them_for_another_class(qtbot, window):
    window.screens.styles.reveal(["karate"])
    window.screens.styles.details.setCurrentIndex(2)
    panel = window.screens.styles.details.strength
    qtbot.waitUntil(lambda: "So far it wins" in panel.verdict.toPlainText(), timeout=LONG)
    (mirror,) = (line for line in panel.plot.lines if line.name == "Karate")
    assert 0.4 < mirror.points[1] < 0.55
    choose(panel.classes, "Monk")
    assert not any(line.points for line in panel.plot.lines)
    assert "So far" not in panel.verdict.toPlainText()


@pytest.mark.long
def test_one_click_takes_up_the_style_and_the_plan_of_the_best_round(qtbot, window):
    both = adept("fighter", 5, "tae-kwon-do", "karate", id="k", style_in_use="tae-kwon-do")
    window.screens.show_screen(window.screens.characters)
    window.screens.characters.add("Add", [both])
    press(window.screens.characters, "Odds")
    page = window.screens.combat.odds
    press(page, "Best round")
    wait_for_advice(qtbot, page)
    verdict = page.advice.verdict.text()
    assert verdict.startswith("Karate, unarmed: ")
    assert page.attacker.styles.chosen == "tae-kwon-do"
    press(page, "Use this plan")
    assert page.attacker.styles.chosen == "karate"
    assert page.slots.rows.shown[-1].title == "Circle Kick"
    assert (page.advice.verdict.text(), page.advice.job.is_working) == (verdict, False)
