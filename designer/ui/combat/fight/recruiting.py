"""The button that adds combatants to one side."""

from collections.abc import Sequence
from functools import partial

from designer.rules import Character, Foe
from designer.rules.fights import dm, party
from designer.rules.fights.live import LiveFight
from designer.rules.words import shorten
from designer.ui.characters.npc_dialog import NpcDialog
from designer.ui.combat.fight.open_fight import OpenFight
from designer.ui.combat.foe_dialog import FoeDialog, keep_foe
from designer.ui.combat.menu_buttons import AddToSideButton, make_stock_menu
from designer.ui.widgets.basics import check_box
from designer.ui.widgets.fields import NumberField, form
from designer.ui.widgets.plain_text import escape_ampersands

_MONSTERS_AT_ONCE = range(1, 51)


class RecruitButton(AddToSideButton):
    def __init__(self, open_fight: OpenFight, side: int) -> None:
        super().__init__(side)
        self._open_fight = open_fight
        self.stock = make_stock_menu(self, open_fight.workspace, self._ask_for_monster)

    def fill_menu(self) -> None:
        foes = self._open_fight.workspace.foes
        characters = self._open_fight.workspace.characters
        menu = self.menu()
        menu.clear()
        if absent := party.list_absent(self._open_fight.fight, self._open_fight.sheets):
            is_whole = absent == party.list_party(self._open_fight.sheets)
            text = "The party" if is_whole else "The rest of the party"
            menu.addAction(text, partial(self._add_characters, absent))
        menu.addAction("A plain monster…", partial(self._ask_for_monster, Foe()))
        menu.addMenu(self.stock)
        menu.addAction("Rolled NPCs…", self._ask_for_npcs)
        menu.addSeparator()
        for foe_id, title in foes.titles().items():
            ask = partial(self._ask_for_monster, foes.things[foe_id])
            menu.addAction(f"{escape_ampersands(title)}…", ask)
        menu.addSeparator()
        members = party.list_members(self._open_fight.fight, self._open_fight.sheets)
        present = {sheet.id for _, sheet in members}
        for character_id, title in characters.titles().items():
            add = partial(self._add_characters, [characters.things[character_id]])
            menu.addAction(escape_ampersands(title), add).setEnabled(character_id not in present)

    def _ask_for_monster(self, foe: Foe) -> None:
        open_fight = self._open_fight
        number = NumberField("How many", _MONSTERS_AT_ONCE)
        keep = check_box("Save it with my foes")

        def add(monster: Foe) -> None:
            # Each of a group gets its own hit points, unless the form gives them.
            rng = open_fight.workspace.rng if number.value() > 1 else None
            join = partial(
                dm.join, newcomer=monster, side=self.side, number=number.value(), rng=rng
            )
            text = f"Add {shorten(monster.title)}"
            with open_fight.make_step(text):
                if keep.isChecked():
                    keep_foe(open_fight.workspace, monster)
                open_fight.take(text, join)

        how_many = form(("How many", number))
        FoeDialog(self, open_fight.workspace, "Add a monster", foe, add, how_many, keep).open()

    def _ask_for_npcs(self) -> None:
        dialog = NpcDialog(self, self._open_fight.workspace)
        dialog.rolled.connect(self._add_characters)
        dialog.open()

    def _add_characters(self, characters: Sequence[Character]) -> None:
        def join(live: LiveFight) -> None:
            for character in characters:
                dm.join(live, character, self.side)

        self._open_fight.take(f"Add {shorten(characters[0].title)}", join)
