"""What the fight's buttons and menus do about the party, and about the fights that follow."""

from PySide6.QtWidgets import QWidget

from designer.rules.characters.character import HIT_POINTS
from designer.rules.fighters.condition import rest
from designer.rules.fights import party, sequels
from designer.rules.words import shorten
from designer.ui.combat.fight.open_fight import OpenFight
from designer.ui.widgets.small_dialog import ask_number


class Party:
    def __init__(self, open_fight: OpenFight) -> None:
        self._open_fight = open_fight
        self._workspace = open_fight.workspace

    @property
    def exists(self) -> bool:
        return bool(party.list_party(self._open_fight.sheets))

    @property
    def is_here(self) -> bool:
        return bool(party.list_members(self._open_fight.fight, self._open_fight.sheets))

    @property
    def is_owed(self) -> bool:
        return party.owes_sheets(self._open_fight.fight, self._open_fight.sheets)

    @property
    def can_rest(self) -> bool:
        return party.can_rest(self._open_fight.fight, self._open_fight.sheets)

    def start_new_fight(self) -> None:
        last = self._open_fight.fight
        is_left_unfinished = self.is_owed and not last.is_what_if
        self._open_fight.open()
        if is_left_unfinished:
            news = f"{shorten(last.title)} is not over, so its wounds are not on the sheets."
            self._workspace.announced.emit(news)

    def keep_wounds(self) -> None:
        fight, changed = party.give_back(self._open_fight.fight, self._open_fight.sheets)
        self._open_fight.save("Put the wounds on the sheets", fight, changed)

    def fight_again(self) -> None:
        """Open a new fight that is the open one at its start. The old one is left as it is."""
        last = self._open_fight.fight
        text = f"Start {shorten(last.title)} again"
        with self._workspace.history.step(text):
            self._open_fight.open(with_party=False)
            self._workspace.fights.save(text, [sequels.fight_again(last, self._open_fight.fight)])

    def delete_fight(self) -> None:
        fight = self._open_fight.fight
        self._workspace.fights.delete(f"Delete {shorten(fight.title)}", [fight])

    def ask_for_rest(self, parent: QWidget) -> None:
        title = "The party rests, and has its daily uses again"
        ask_number(parent, title, "Hit points that each regains", HIT_POINTS, 1, self._rest)

    def _rest(self, hit_points: int) -> None:
        sheets = self._open_fight.sheets
        # What was done to them while the fight was set up is rested off too.
        fight, changed = party.give_back(self._open_fight.fight, sheets)
        hurt = {each.id: each for each in changed}
        members = [hurt.get(sheet.id, sheet) for _, sheet in party.list_members(fight, sheets)]
        self._open_fight.save("Rest", fight, [rest(each, hit_points) for each in members])
