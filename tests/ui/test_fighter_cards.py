"""Printing characters and monsters from the window."""

from dataclasses import replace
from random import Random

import pytest

from designer.rules import roll_style
from designer.rules.characters.character import PLAYER
from designer.rules.characters.npc import roll_npc
from tests.rules.fights.table import TIGER, artist
from tests.samples import adept
from tests.ui.driving import choose, dialog_of, from_menu, keys, press, printed, settle
from tests.ui.window_table import WindowTable


def open_studio(window, characters):
    screen = window.screens.characters
    window.screens.show_screen(screen)
    ids = [f"{each.character_class}-{number}" for number, each in enumerate(characters)]
    screen.add("Add", [replace(each, id=key) for each, key in zip(characters, ids, strict=True)])
    settle()
    press(screen, "Print…")
    return dialog_of(window)


@pytest.mark.long
def test_eight_npcs_start_as_eight_cards_and_a_hero_as_a_sheet(window, book, qtbot):
    rng = Random(8)
    styles = [roll_style(book, rng) for _ in range(8)]
    studio = open_studio(window, [roll_npc(book, rng, style, "bushi", 7) for style in styles])
    assert studio.panel.kind.chosen == "fighter"
    qtbot.waitUntil(lambda: not studio.preview.runner.is_running, timeout=60_000)
    assert studio.preview.count.text() == "4 pages on 2 sheets, 8 cards"
    choose(studio.panel.kind, "Stat blocks")
    studio.reject()
    settle()

    studio = open_studio(window, [adept("monk", 3, "karate", played_by=PLAYER)])
    assert studio.panel.kind.chosen == "sheet"


def test_a_fights_combatants_print_under_their_names_there(window, user, tmp_path):
    table = WindowTable(window, [artist("Wu", "hurl")], [TIGER, TIGER])
    names = [each.name for each in table.fight.participants]
    assert len(set(names)) == 3
    user.path = tmp_path / "cards.pdf"
    keys(window, "Ctrl+P")
    studio = dialog_of(window)
    text = printed(studio, user.path)
    assert text.count("HIT POINTS") == 3
    assert all(name in text for name in names)
    studio.reject()
    settle()

    from_menu(table.page.chooser.menu, "Print their cards")
    studio = dialog_of(window)
    choose(studio.panel.scope, "Side B")
    choose(studio.panel.kind, "Stat blocks")
    text = printed(studio, user.path)
    assert text.count("THAC0") == 2
    assert "Wu" not in text


def test_a_card_from_a_fight_has_the_tactics_for_that_fights_foe(window):
    """The usual foe has a sword to break, and a tiger has none."""
    table = WindowTable(window, [artist("Wu", "stunning-touch", "weapon-breaker")], [TIGER])
    table.start()
    open_fight = window.screens.combat.open_fight
    played = open_fight.lists.find(open_fight.live, table.id("Wu")).actions
    keys(window, "Ctrl+P")
    on_cards = dialog_of(window)._source.fight.participant(table.id("Wu")).tactics
    assert on_cards == played
    assert "weapon-breaker" not in on_cards
