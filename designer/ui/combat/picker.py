"""The one way to add anyone to a fight, or to name anyone in the calculator."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from designer.exchange.creatures import is_about_creatures
from designer.rules import Character, Foe, Style
from designer.rules.book.spelling import fold_text
from designer.rules.characters.school import list_schools
from designer.rules.characters.students import make_student
from designer.rules.fighters.foe import correct_stock_foes
from designer.rules.fighters.sheet import rank_of
from designer.rules.fights import party
from designer.rules.names import shorten
from designer.rules.words import count_noun
from designer.ui.combat.fight.open_fight import OpenFight
from designer.ui.combat.foe_form import FoeDialog, keep_foe
from designer.ui.exchange.foes_dialog import FoesDialog
from designer.ui.widgets.basics import check_box
from designer.ui.widgets.search_line import SearchLine
from designer.ui.workspace import Workspace

# Each with how many of it there are.
Newcomers = Sequence[tuple[Character | Foe, int]]

_MOST_LISTED = 60
_LONGEST_NAME = 44
# "4 bandits" or "4 x bandit".
_COUNTED = re.compile(r"\s*([1-9][0-9]?)\s*(?:[x×]\s|\s)\s*(.*)", re.IGNORECASE)
_PLURAL = re.compile("(?<=...)(ves|ies|es|s|men)$")


class Offer(NamedTuple):
    title: str
    about: str
    # It is given the number that was typed.
    take: Callable[[int], object]
    is_counted: bool = True


class FighterPicker(SearchLine):
    # With `Newcomers`.
    picked = Signal(object)

    no_match = "No one has that name."
    least_ems = 30

    def __init__(
        self,
        workspace: Workspace,
        name: str,
        hint: str,
        *,
        has_foes: bool,
        open_fight: OpenFight | None = None,
    ) -> None:
        """For a fight it also offers groups, and leaves out the characters who are there."""
        super().__init__(name, hint)
        self._workspace = workspace
        self._has_foes = has_foes
        self._open_fight = open_fight
        # Each with the words that find it. They are listed anew for each search.
        self._offers: list[tuple[str, Offer]] = []
        self._matches: list[Offer] = []
        self._count = 1
        self._chosen_title = ""

    def show_chosen(self, title: str) -> None:
        """Have the line name that one, except while another is being sought."""
        self._chosen_title = title
        self.show_text(title)

    def find_matches(self) -> list[tuple[str, str]]:
        text = "" if self.text() == self._chosen_title else self.text()
        if self.popup.isHidden():
            self._offers = [
                (fold_text(f"{offer.title} {offer.about}"), offer) for offer in self._list_offers()
            ]
        self._count = 1
        if self._has_foes and is_about_creatures(text):
            self._matches = [Offer("Read this stat line…", "", lambda _: self.read_foes(text))]
        elif self._open_fight and (counted := _COUNTED.fullmatch(text)):
            self._count = int(counted[1])
            self._matches = [each for each in self._search(counted[2]) if each.is_counted]
        else:
            self._matches = self._search(text)
        number = f"{self._count} × " if self._count > 1 else ""
        return [(number + shorten(each.title, _LONGEST_NAME), each.about) for each in self._matches]

    def take_match(self, at: int) -> None:
        self.show_text(self._chosen_title)
        self._matches[at].take(self._count)

    def read_foes(self, text: str) -> None:
        FoesDialog(self, self._workspace, text, self.picked.emit).open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A line can't hold a block's line ends."""
        is_paste = self._has_foes and event.matches(QKeySequence.StandardKey.Paste)
        if is_paste and is_about_creatures(text := QApplication.clipboard().text()):
            self.popup.hide()
            self.read_foes(text)
        else:
            super().keyPressEvent(event)

    def show_matches(self) -> None:
        if self.text() == self._chosen_title:
            self.selectAll()
        super().show_matches()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self._chosen_title and self.popup.isHidden():
            self.show_text(self._chosen_title)

    def _search(self, text: str) -> list[Offer]:
        """Those whose names begin so come first. A plural finds its singular."""
        words = [_PLURAL.sub("", each) for each in fold_text(text).split()]
        found = [pair for pair in self._offers if all(word in pair[0] for word in words)]
        if words:
            found.sort(key=partial(_rank, words[0]))
        return [offer for _, offer in found[:_MOST_LISTED]]

    def _list_offers(self) -> Iterator[Offer]:
        workspace = self._workspace
        for store in (workspace.styles, workspace.characters, workspace.foes):
            store.finish_loading()
        present: set[str] = set()
        if self._open_fight:
            participants = self._open_fight.fight.participants
            present = {each.source.id for each in participants if each.character}
            yield from self._list_groups(present)
        if self._has_foes:
            yield Offer("A plain monster…", "Type its numbers", self._ask_for_monster)
        for key in workspace.characters.titles():
            if key not in present:
                who = workspace.characters.things[key]
                yield Offer(who.title, rank_of(workspace.book, who), partial(self._pick, [who]))
        if self._has_foes:
            yield from self._list_foes()
        for key, title in workspace.styles.titles().items():
            pick = partial(self._pick_student, workspace.styles.things[key])
            yield Offer(f"A student of {title}", "", pick)

    def _list_groups(self, present: set[str]) -> Iterator[Offer]:
        sheets = self._workspace.characters.things
        members = party.list_party(sheets)
        if absent := [each for each in members if each.id not in present]:
            title = "The party" if absent == members else "The rest of the party"
            about = count_noun(len(absent), "character")
            yield Offer(title, about, partial(self._pick, absent), is_counted=False)
        for school in list_schools(self._workspace.styles.things.values(), sheets.values()):
            if npcs := [each for each in school.npcs if each.id not in present]:
                about = f"The school's {count_noun(len(npcs), 'NPC')}"
                yield Offer(school.style.title, about, partial(self._pick, npcs), is_counted=False)

    def _list_foes(self) -> Iterator[Offer]:
        """A saved foe takes the place of a stock one of its name."""
        saved = [self._workspace.foes.things[key] for key in self._workspace.foes.titles()]
        stock = [foe for foe in correct_stock_foes(saved) if not foe.id]
        for foe in (*saved, *stock):
            whose = "Your foe" if foe.id else "Stock foe"
            about = f"{whose}, AC {foe.armor_class}, {foe.full_hit_points} hp"
            yield Offer(foe.title, about, partial(self._pick, [foe]))

    def _pick(self, everyone: Sequence[Character | Foe], count: int) -> None:
        self.picked.emit([(who, count) for who in everyone])

    def _pick_student(self, style: Style, count: int) -> None:
        usual = self._workspace.yardstick
        book = self._workspace.book
        student = make_student(
            book, style, usual.character_class, usual.level, is_told_secrets=False
        )
        self._pick([student], count)

    def _ask_for_monster(self, count: int) -> None:
        keep = check_box("Save it with my foes")

        def add(foe: Foe) -> None:
            with self._workspace.history.step(f"Add {shorten(foe.title)}"):
                self._pick([keep_foe(self._workspace, foe) if keep.isChecked() else foe], count)

        FoeDialog(self, self._workspace, "Add a monster", Foe(), add, keep).open()


def _rank(word: str, pair: tuple[str, Offer]) -> tuple[bool, bool]:
    words, offer = pair
    return not words.startswith(word), word not in fold_text(offer.title)
