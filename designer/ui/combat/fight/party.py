"""The party, which goes from one fight to the next. It is kept in the last that it joined."""

from functools import partial

from PySide6.QtWidgets import QWidget

from designer.rules.characters.character import HIT_POINTS
from designer.rules.fights import outside_effects, sequels
from designer.rules.fights.record import Fight
from designer.rules.words import join_words, shorten
from designer.ui.combat.fight.open_fight import OpenFight
from designer.ui.widgets.small_dialog import ask_number


class Party:
    def __init__(self, open_fight: OpenFight) -> None:
        self._open_fight = open_fight
        self._workspace = open_fight.workspace

    @property
    def last_fight(self) -> Fight | None:
        """The fight that has the party as it now is, if a party is kept."""
        fight_id = self._workspace.library.details.now.party_fight
        fight = self._workspace.fights.things.get(fight_id)
        return fight if fight and sequels.list_party(fight) else None

    @property
    def is_here(self) -> bool:
        return self.last_fight is self._open_fight.fight

    def keep(self) -> None:
        """Make the characters of Side A in the open fight the party."""
        fight = sequels.keep_party(self._open_fight.fight)
        with self._open_fight.make_step("Keep the party"):
            self._move_to(fight.id)
            self._open_fight.change("Keep the party", fight)
        names = join_words(member.title for member in sequels.list_party(fight))
        self._workspace.announced.emit(f"The party is {names}. It will join each new fight.")

    def disband(self) -> None:
        with self._workspace.history.step("Stop keeping the party"):
            self._move_to("")
        self._workspace.announced.emit("New fights will start empty.")

    def start_new_fight(self) -> None:
        """Open a new fight, with the party in it if one is kept."""
        last = self.last_fight
        if last and _has_only_party(last):
            self._open_fight.open(last.id)
            return
        with self._workspace.history.step("Start a fight with the party"):
            self._open_fight.open()
            if last:
                self._workspace.characters.finish_loading()
                sheets = self._workspace.characters.things
                fight = sequels.bring_party(last, self._open_fight.fight, sheets)
                self._begin(fight, has_party=True)

    def go_on_with_side_a(self) -> None:
        with self._workspace.history.step("Go on to a new fight"):
            self.keep()
            self.start_new_fight()

    def fight_again(self) -> None:
        """Open a new fight that is the open one at its start. The old one is left as it is."""
        last = self._open_fight.fight
        had_party = self.is_here
        with self._workspace.history.step(f"Start {shorten(last.title)} again"):
            self._open_fight.open()
            self._begin(sequels.fight_again(last, self._open_fight.fight), has_party=had_party)

    def delete_fight(self) -> None:
        """The party goes on to a new fight, so that its wounds aren't deleted with this one."""
        fight = self._open_fight.fight
        text = f"Delete {shorten(fight.title)}"
        with self._workspace.history.step(text):
            if self.is_here and not _has_only_party(fight):
                self.start_new_fight()
            self._workspace.fights.delete(text, [fight])

    def ask_for_rest(self, parent: QWidget) -> None:
        def rest(hit_points: int) -> None:
            ids = [member.id for member in sequels.list_party(self._open_fight.fight)]
            step = partial(outside_effects.rest, ids=ids, hit_points=hit_points)
            self._open_fight.take("Rest", step)

        title = "The party rests, and has its daily uses again"
        ask_number(parent, title, "Hit points that each regains", HIT_POINTS, 1, rest)

    def _begin(self, fight: Fight, *, has_party: bool) -> None:
        if has_party:
            self._move_to(fight.id)
        self._workspace.fights.collection.put({fight.id: fight})

    def _move_to(self, fight_id: str) -> None:
        self._workspace.library.details.change("fights", party_fight=fight_id)


def _has_only_party(fight: Fight) -> bool:
    return fight.is_unbegun and all(each.in_party for each in fight.participants)
