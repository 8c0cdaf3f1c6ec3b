"""The party is on the sheets. A fight starts from them, and gives its wounds back once."""

from dataclasses import replace
from functools import partial

import pytest

from designer.rules import Foe
from designer.rules.characters.character import Injury
from designer.rules.fighters.secrecy import hide_secrets
from designer.rules.fights import dm
from designer.rules.fights.table_dice import HitPointChange
from designer.storage.formats.any_file import any_from_json, bundle_to_json
from designer.storage.sharing import list_everything, pack
from tests.rules.fights.table import artist
from tests.ui.driving import click, dialog_of, from_menu, keys, pick_fighter, press
from tests.ui.window_table import WindowTable

OGRE = Foe(name="Ogre", hit_dice="4", hit_points=20)
WU = replace(artist("Wu", "speed"), id="wu", hit_points=30, wounds=2, played_by="player")


class PartyTable(WindowTable):
    def __init__(self, window, *sheets):
        self.window = window
        if sheets:
            window.workspace.characters.save("Add", sheets)
        super().__init__(window, [], [])

    @property
    def wu(self):
        return self.window.workspace.characters.things["wu"]

    def edit_sheet(self, **fields):
        self.window.workspace.characters.save("Edit", [replace(self.wu, **fields)])

    def step(self, step, name=None, **arguments):
        if name:
            arguments["who"] = next(
                each.id for each in self.fight.participants if each.name == name
            )
        self._open_fight.take("Step", partial(step, **arguments))

    def hurt(self, name, damage):
        change = HitPointChange(amount=-damage, is_relative=True)
        self.step(dm.change_hit_points, name, change=change)

    def begin(self):
        self.step(dm.join, newcomer=OGRE, side=1)
        self.start()


@pytest.fixture
def table(window):
    """Wu came with 2 wounds, and has taken 7 more."""
    table = PartyTable(window, WU)
    table.begin()
    table.hurt("Wu", 7)
    return table


def test_a_new_fight_has_those_who_are_ticked_as_their_sheets_are(window):
    lame = (Injury("useless-leg", "left"),)
    henchman = replace(artist("Bo"), id="bo", in_party=True, wounds=99, conditions=lame)
    retired = replace(WU, name="Old Wu", id="old", in_party=False)
    table = PartyTable(window, replace(WU, used_today=("speed",)), henchman, retired)
    assert [each.name for each in table.fight.participants] == ["Bo", "Wu"]
    assert (table.hit_points("Wu"), table.why_no_speed("Wu")) == (28, "It has 1 use a day.")
    assert table.troubles("Bo") == ["Down", "Useless left leg"]


def test_the_last_blow_gives_the_wounds_back_once_and_undo_takes_both(window, table):
    assert table.wu.wounds == 2
    table.hurt("Ogre", 20)
    assert table.wu.wounds == 9
    keys(window, "Ctrl+Z")
    assert (table.wu.wounds, table.hit_points("Ogre")) == (2, 20)
    table.hurt("Ogre", 20)
    table.hurt("Ogre", 1)
    assert table.wu.wounds == 9


def test_what_was_done_on_the_sheet_meanwhile_stays(table):
    table.end_round()
    table.speed("Wu")
    table.impose("Wu", "Useless right arm")
    table.edit_sheet(wounds=5, used_today=("ki-kiai",), race="spirit folk")
    table.hurt("Ogre", 20)
    assert (table.wu.wounds, table.wu.used_today) == (12, ("ki-kiai", "speed"))
    assert (table.wu.race, table.wu.conditions[0].kind) == ("spirit folk", "useless-arm")


def test_the_party_goes_on_wounded_after_a_restart_until_it_rests(start, table):
    table.hurt("Ogre", 20)
    table.end_round()
    press(table.page, "Next encounter, with this party")
    again = PartyTable(start())
    assert [(each.name, each.hit_points) for each in again.fight.participants] == [("Wu", 21)]
    again.hurt("Wu", 3)
    click(again.page.styles.rest)
    press(dialog_of(again.page.window()), "OK")
    assert (again.hit_points("Wu"), again.wu.wounds) == (19, 11)


def test_a_fight_follows_the_sheet_until_it_begins(window):
    table = PartyTable(window, WU)
    table.hurt("Wu", 3)
    table.edit_sheet(wounds=0, level=6, hit_points=36)
    assert (table.hit_points("Wu"), table.fight.participants[0].character.level) == (33, 6)
    table.begin()
    table.edit_sheet(wounds=10)
    assert table.hit_points("Wu") == 33


def test_a_fight_that_is_left_or_deleted_hurts_no_one(table):
    from_menu(table.page.chooser.menu, "Delete it")
    assert (table.wu.wounds, table.fight.participants[0].hit_points) == (2, 28)


def test_one_who_is_taken_off_the_list_keeps_its_wounds(table):
    table.step(dm.leave, "Wu")
    assert table.wu.wounds == 9


def test_a_fight_that_the_app_plays_out_waits_for_the_word(table):
    from_menu(table.page.dm_menu, "Play the rest of the fight")
    assert (table.fight.is_over, table.wu) == (True, WU)
    press(table.page, "Put the wounds on the sheets")
    assert table.wu.hit_points_left == table.hit_points("Wu") <= 21


def test_a_fight_had_again_takes_the_place_of_the_first_only_if_asked(table):
    table.hurt("Ogre", 20)
    from_menu(table.page.chooser.menu, "Fight this one again")
    press(table.window, "Start the fight")
    assert table.hit_points("Wu") == 28
    table.start()
    table.hurt("Wu", 4)
    table.hurt("Ogre", 20)
    assert table.wu.wounds == 9
    from_menu(table.page.chooser.menu, "Put the wounds on the sheets")
    assert table.wu.wounds == 6


def test_a_backup_has_the_party_as_wounded(window, table):
    table.hurt("Ogre", 20)
    library = window.workspace.library
    backup = any_from_json(bundle_to_json(pack(library, list_everything(library))))
    assert [(each.wounds, each.is_in_party) for each in backup.of_kind("characters")] == [(9, True)]


def test_only_the_dms_own_lose_their_wounds_in_a_players_copy(book):
    copies = [hide_secrets(book, replace(WU, played_by=who)) for who in ("player", "dm")]
    assert [each.wounds for each in copies] == [2, 0]


def test_the_party_is_offered_only_while_it_is_not_in_the_fight(table):
    table.step(dm.leave, "Wu")
    picker = table.page.pickers[0]
    pick_fighter(picker, "the party")
    assert table.hit_points("Wu") == 21
    assert {"Wu", "The party"}.isdisjoint(name for name, _ in picker.find_matches())
