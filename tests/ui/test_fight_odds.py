"""One key from a fight to its odds. The numbers are in `rules/combat/fight/table.py`."""

from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication

from tests.rules.fights.table import LIZARD, TIGER, artist
from tests.ui.driving import enter, keys, play_by, press, settle
from tests.ui.window_table import WindowTable


def hit(key):
    settle()
    keys(QApplication.focusWidget(), key)
    settle()


@pytest.fixture
def table(window):
    wu = artist("Wu", "feint", "circle-kick", attacks=3, level=7)
    table = WindowTable(window, [wu], [TIGER, replace(LIZARD, size="L", hit_points=12)])
    table.start()
    table.page.focus_next_step()
    return table


@pytest.mark.parametrize(("there", "back"), [("F7", "Esc"), ("Ctrl+G", "F7")])
def test_one_key_there_and_one_back(qtbot, window, table, there, back):
    combat = window.screens.combat
    table.do("Feint", 15, at="Lizard")
    # At level 7 it hits AC 5 on 9. The Feint gives 2, and so does being behind.
    assert table.needs("Basic attack", behind=True) == 5
    table._select(table.options(behind=True)["Basic attack"])
    before = table.fight
    hit(there)
    page = combat.fight_odds
    assert (page.isVisible(), page.title.text()) == (True, "Wu against Lizard")
    assert [page.slots.rows.shown[at].describe_need() for at in range(2)] == ["Needs 5", "Needs 7"]
    # Both must hit, and both dice show 6: 0.8 × 0.7 / 36.
    assert page.results.figures.values["Down to 0 hp"] == "1.6%"
    assert "I am behind it" in page.facts.toPlainText()
    press(page, "Best round")
    qtbot.waitUntil(page.advice.use.isEnabled, timeout=60_000)
    press(page, "Use this plan")
    assert [tile.title for tile in page.slots.rows.shown] == ["Circle Kick"] * 2
    hit(back)
    assert (table.page.isVisible(), table.fight) == (True, before)
    assert table.page.bar.isAncestorOf(QApplication.focusWidget())
    assert table.needs("Basic attack", behind=True) == 5


def test_the_odds_page_keeps_its_own_attacker(window, table):
    combat = window.screens.combat
    combat.show_page("One round")
    enter(combat.odds.attacker.level, 9)
    combat.show_page("Encounter")
    hit("F7")
    press(combat.fight_odds, "Your own attacker and target")
    assert (combat.odds.isVisible(), combat.odds.attacker.level.value()) == (True, 9)


def test_the_fight_and_its_odds_keep_the_rule_set_that_it_began_with(window, table):
    combat = window.screens.combat
    play_by(window, "MyWorld")
    table.start()
    assert (table.heading(), combat.rule_set.text()) == ("Wu: attack 1 of 3", "")
    table.page.focus_next_step()
    hit("F7")
    assert len(combat.fight_odds.slots.rows.shown) == 3
    combat.show_page("One round")
    assert combat.rule_set.text() == "MyWorld rules"
