"""The button that adds combatants to one side."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu

from designer.rules import Character, Foe
from designer.rules.combat.fight import dm
from designer.rules.combat.fight.battle import SIDES
from designer.rules.combat.fight.live import LiveFight
from designer.rules.words import shorten
from designer.ui.characters.npc_dialog import NpcDialog
from designer.ui.combat.foe_dialog import FoeDialog, keep_foe
from designer.ui.combat.open_fight import OpenFight
from designer.ui.widgets.basics import Button, check_box
from designer.ui.widgets.fields import NumberField, form
from designer.ui.widgets.layouts import with_role
from designer.ui.widgets.plain_text import escape_ampersands

_AT_ONCE = range(1, 51)


class RecruitButton(Button):
    def __init__(self, open_fight: OpenFight, side: int) -> None:
        super().__init__(f"Add to {SIDES[side]}")
        self._open_fight, self._side = open_fight, side
        with_role(self, "menu").setMenu(QMenu(self))
        self.menu().setStyleSheet("QMenu { menu-scrollable: 1; }")
        self.menu().aboutToShow.connect(self._offer)

    def _offer(self) -> None:
        workspace, menu = self._open_fight.workspace, self.menu()
        menu.clear()
        menu.addAction("A plain monster…", partial(self._monster, Foe()))
        menu.addAction("Rolled NPCs…", self._roll)
        menu.addSeparator()
        for key, title in workspace.foes.titles().items():
            menu.addAction(
                f"{escape_ampersands(title)}…", partial(self._monster, workspace.foes.things[key])
            )
        menu.addSeparator()
        for key, title in workspace.characters.titles().items():
            menu.addAction(
                escape_ampersands(title), partial(self._join, [workspace.characters.things[key]])
            )

    def _monster(self, foe: Foe) -> None:
        open_fight, number, keep = (
            self._open_fight,
            NumberField("How many", _AT_ONCE),
            check_box("Save it with my foes"),
        )

        def add(made: Foe) -> None:
            if keep.isChecked():
                keep_foe(open_fight.workspace, open_fight.stack, made)
            join = partial(dm.join, newcomer=made, side=self._side, number=number.value())
            open_fight.take(f"Add {shorten(made.title)}", join)

        FoeDialog(
            self, open_fight.workspace, "Add a monster", foe, add, form(("How many", number)), keep
        ).open()

    def _roll(self) -> None:
        dialog = NpcDialog(self, self._open_fight.workspace)
        dialog.rolled.connect(self._join)
        dialog.open()

    def _join(self, characters: Sequence[Character]) -> None:
        def join(live: LiveFight) -> None:
            for character in characters:
                dm.join(live, character, self._side)

        self._open_fight.take(f"Add {shorten(characters[0].title)}", join)
