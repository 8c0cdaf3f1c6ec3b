"""Each screen and dialog in turn, with something in it, to be drawn or measured."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from designer.rules import Foe
from designer.rules.characters.npc import roll_npc
from designer.rules.combat.to_hit import Situation
from designer.rules.fights import dm, steps
from designer.ui.characters.plan.style_dialogs import CombineDialog
from designer.ui.combat.fight.menus import DeedDialog, EffectDialog, HarmDialog
from tests.samples import IRON_CRANE
from tests.ui.driving import (
    act,
    buttons,
    choose,
    dialog_of,
    from_menu,
    hover,
    open_encounter,
    pick,
    pick_fighter,
    press,
    select_step,
    settle,
    start_fight,
    take_with,
    use_real_dice,
)

NOTES = "Grey Heron (Hard/Soft, Lock): Lock 1-3, Faint, Mental 2"
MONKS_MANEUVERS = ("circle-kick", "feint", "prone-fighting", "immovability", "leap", "speed")
STAT_LINE = "Bandits (4): AC 7; MV 12; HD 1; hp 5; #AT 1; Dmg 1-6; AL CE"


def wait_while(is_busy):
    settle()
    while is_busy():
        QTest.qWait(20)


def walk_scenes(window, finish=wait_while):
    """Yield each scene's name and its window. `finish` is given what says that a sum is running."""
    yield "first-start", window
    yield from walk_wizard(window, finish)
    yield from walk_styles(window, finish)
    yield from walk_characters(window, finish)
    yield from walk_odds(window, finish)
    yield from walk_encounter(window, finish)
    yield from walk_fight(window, finish)
    yield from walk_house_rules(window)
    yield from walk_campaigns(window)


def visit_dialog(window, name):
    yield name, (dialog := dialog_of(window))
    dialog.done(0)


def visit_commands(window, *names):
    for name in names:
        window.actions_by_name[name].trigger()
        yield from visit_dialog(window, name)


def walk_wizard(window, finish):
    draft = replace(IRON_CRANE, weapons=("sai",), master="Old Mother Wu")
    window.screens.styles.open_wizard(
        draft.dropping("backward-kick").adding("blind-fighting"), "maneuvers"
    )
    wizard = dialog_of(window)
    hover(wizard.page.grid, wizard.page.model.index_of("backward-kick"))
    finish(lambda: wizard.strength.job.is_working)
    yield "wizard", wizard
    for step in ("form", "method", "weapons", "review"):
        wizard.draft.go_to(step)
        yield step, wizard
    wizard.draft.go_to("maneuvers")
    wizard.draft.change("Fill it", draft.adding("choke-hold").adding("feint").adding("fall"))
    pick(wizard, min(wizard.page.model.swappable))
    yield "swaps", wizard.page.swaps
    wizard.page.swaps.hide()
    wizard.done(0)


def walk_styles(window, finish):
    styles = window.screens.styles
    styles.share()
    dialog = dialog_of(window)
    for name, way in dialog.ways.items():
        way.click()
        yield f"share-{name}", dialog
    dialog.reject()
    styles.print()
    yield from visit_dialog(window, "studio")
    styles.order_style()
    dialog = dialog_of(window)
    finish(lambda: dialog.job.is_running or dialog.weighing.job.is_working)
    yield from visit_dialog(window, "order")
    window.view.importer.import_text(NOTES)
    yield from visit_dialog(window, "import")
    window.view.importer.import_text(STAT_LINE)
    yield from visit_dialog(window, "check-foes")
    styles.found_schools()
    yield from visit_dialog(window, "founding")
    styles.reveal(["jujutsu"])
    styles.details.turn_to_school()
    yield "school-empty", window
    workspace = window.workspace
    pupils = [roll_npc(workspace.book, Random(n), styles.current, "monk", n) for n in (9, 3, 2)]
    workspace.characters.save("Add", [replace(each, id=f"npc-{each.level}") for each in pupils])
    yield "school", window
    workspace.history.undo()
    styles.details.setCurrentIndex(2)
    finish(lambda: styles.details.strength.weighing.job.is_working)
    yield "strength", window


def walk_characters(window, finish):
    characters = window.screens.characters
    window.screens.show_screen(characters)
    yield "no-characters", window
    book = window.workspace.book
    monk = roll_npc(book, Random(3), replace(IRON_CRANE, maneuvers=MONKS_MANEUVERS), "monk", 17)
    characters.add("Add", [replace(monk, id="monk")])
    yield "monk", window
    characters.fold.click()
    yield "list", window
    characters.fold.click()
    window.workspace.history.undo()
    window.actions_by_name["sample"].trigger()
    characters.view.setCurrentIndex(2)
    yield "edit", window
    characters.view.setCurrentIndex(0)
    for typed in ("15", "+", "7", "13"):
        characters.view.play.turn.answer(typed)
    yield "sheet", window
    characters.view.play.open_bout.cancel_pending()
    select_step(characters, "Eagle Claw")
    planner = characters.view.planner
    finish(lambda: planner.chances.job.is_working)
    press(planner.strongest, "Find")
    finish(lambda: planner.strongest.job.is_running)
    yield "planner", window
    from_menu(planner.menu, "New plan")
    choose(planner.beside, "Compare with")
    finish(lambda: planner.chances.job.is_working)
    yield "two-plans", window
    press(planner, "Add a style…")
    yield from visit_dialog(window, "add-style")
    CombineDialog(planner, characters.open_character).open()
    yield from visit_dialog(window, "combine")
    yield from visit_commands(window, "level-up", "roll", "print")


def walk_odds(window, finish):
    combat = window.screens.combat
    window.screens.reveal(window.screens.styles, "jujutsu")
    window.screens.styles.show_odds()
    yield "odds-at-first", window
    press(combat, "Best round")
    finish(lambda: combat.odds.advice.job.is_working)
    press(combat, "Use this plan")
    yield "odds", window
    press(combat, "More")
    press(combat, "Other plans")
    yield "odds-unfolded", window
    combat.odds.counts["multiverser"].click()
    yield "minute", window


def walk_encounter(window, finish):
    page = open_encounter(window)
    yield "encounter-empty", window
    book = window.workspace.book
    monk = roll_npc(book, Random(3), book.styles["kung-fu"], "monk", 6)
    page.add(0, [(replace(monk, name="Li Wei", id="li", played_by="player"), 1)])
    ronin = roll_npc(book, Random(2), book.styles["jujutsu"], "bushi", 7)
    page.add(1, [(replace(ronin, id="ronin"), 1)])
    pick_fighter(page.pickers[1], "4 bandits")
    press(page, "Hard")
    finish(lambda: page.outlook.adjusting.is_running or page.outlook.job.is_running)
    yield "encounter", window
    page.pickers[1].show_matches()
    yield "picker", page.pickers[1].popup
    page.pickers[1].popup.hide()
    pick_fighter(page.pickers[1], "A plain monster")
    yield from visit_dialog(window, "monster")
    if buttons(page)["Watch one bout"].isEnabled():
        press(page, "Watch one bout")
        yield from visit_dialog(window, "watch")
    press(page, "Tournament…")
    dialog = dialog_of(window)
    for at in range(dialog.list.count()):
        dialog.list.item(at).setCheckState(Qt.CheckState.Checked)
    finish(lambda: dialog.job.is_running)
    yield from visit_dialog(window, "tournament")


def walk_fight(window, finish):
    combat = window.screens.combat
    take = combat.open_fight.take
    ronin = Foe(5, "5", name="Ronin", hit_points=30, damage="1d10")
    combat.open_fight.open(with_party=False)
    start_fight(window)
    take("Add", partial(dm.join, newcomer=window.screens.characters.current, side=0))
    take("Add", partial(dm.join, newcomer=ronin, side=1, number=4))
    yield "initiative", window
    take_with(combat.open_fight, steps.roll_initiative, 5, 2)
    for option_id, rolls in (("circle-kick", (20, 3, 2, 4)), ("feint", (12,))):
        step = partial(steps.act, option_id=option_id, target="c2", situation=Situation())
        take_with(combat.open_fight, step, *rolls)
    finish(lambda: combat.fight.outlook.job.is_working)
    yield "fight", window
    for name, kind in (("deed", DeedDialog), ("harm", HarmDialog), ("effect", EffectDialog)):
        kind(combat.fight, combat.open_fight, "c2").open()
        yield from visit_dialog(window, name)
    window.actions_by_name["odds"].trigger()
    press(combat, "Best round")
    finish(lambda: combat.fight_odds.advice.job.is_working)
    yield "fight-odds", window
    combat.show_page("Encounter")
    use_real_dice(combat.fight)
    act(combat.fight, "Basic", 19)
    yield "real-dice", window
    combat.open_fight.cancel_pending()
    from_menu(combat.fight.dm_menu, "Play the rest")
    yield "fight-over", window


def walk_house_rules(window):
    house = window.screens.house
    window.screens.show_screen(house)
    press(house, "New set")
    for tab in reversed(range(house.tab_bar().count())):
        house.show_tab(tab)
        yield f"house-{tab}", window
    press(house, "Choose maneuvers…")
    yield from visit_dialog(window, "beyond")
    book = window.workspace.book
    for table, key in (("maneuvers", "great-throw"), ("weapons", "sai"), ("methods", "kick")):
        house.open_rules.edit_entry(table, getattr(book, table)[key])
        yield from visit_dialog(window, f"house-{table}")


def walk_campaigns(window):
    window.campaigns.create("Friday night")
    window.workspace.campaigns_changed.emit()
    yield "two-campaigns", window
    yield from visit_commands(window, "share-campaign", "move-to", "new-campaign", "history")
    window.open_files([Path(__file__).parents[1] / "formats" / "v1" / "campaign.json"])
    yield from visit_dialog(window, "open-campaign")
    yield from visit_commands(window, "find-anything", "about", "manual")
