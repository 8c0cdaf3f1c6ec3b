"""The search box and drop-downs above the list of characters."""

from collections import Counter
from collections.abc import Collection, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from designer.rules import Character
from designer.rules.book.spelling import fold_text
from designer.rules.characters.character import DM, PLAYER
from designer.rules.fighters.sheet import style_titles, usable_styles
from designer.ui.widgets.basics import make_tooltip
from designer.ui.widgets.fields import DropDown, LineField
from designer.ui.widgets.layouts import column, put_in_frame, row

_WHOSE = {PLAYER: "Players'", DM: "The DM's"}
_CHOICES = {PLAYER: "A player", DM: "The DM"}
_HINT = "Only the players' characters go into a campaign that is shared with the players."


class CharacterFilters(QWidget):
    """A drop-down is shown only while it could shorten the list."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.search = LineField("Search", "Search by name, class or style")
        self.whose = DropDown("Whose characters")
        self.school = DropDown("School")
        self._drop_downs = put_in_frame(row(self.whose, self.school, gap=0.35))
        self.setLayout(column(self.search, self._drop_downs, gap=0.35))
        self.search.textChanged.connect(self.changed)
        self.whose.activated.connect(self.changed)
        self.school.activated.connect(self.changed)

    def offer_choices(self, characters: Collection[Character]) -> None:
        """Offer what tells these characters apart, and drop a choice that no longer does."""
        chosen_before = (self.whose.chosen, self.school.chosen)
        is_mixed = len({_find_owner(character) for character in characters}) > 1
        schools = _list_schools(characters)
        self.whose.set_choices({None: "Everyone", **(_WHOSE if is_mixed else {})})
        self.school.set_choices({None: "Any school", **schools})
        self.whose.setVisible(is_mixed)
        self.school.setVisible(bool(schools))
        self._drop_downs.setVisible(is_mixed or bool(schools))
        if (self.whose.chosen, self.school.chosen) != chosen_before:
            self.changed.emit()

    def admits(self, character: Character) -> bool:
        """Return whether the character passes both drop-downs."""
        if self.whose.chosen not in (None, _find_owner(character)):
            return False
        return self.school.chosen is None or self.school.chosen in usable_styles(character)

    def clear(self) -> None:
        self.whose.choose(None)
        self.school.choose(None)
        self.search.clear()
        self.changed.emit()


def _find_owner(character: Character) -> str:
    """Return `PLAYER` or `DM`. A character is the DM's until someone says otherwise."""
    return character.played_by or DM


def _list_schools(characters: Collection[Character]) -> dict[str, str]:
    """Return the titles of their styles by id, or nothing if all of them know the same ones."""
    titles: dict[str, str] = {}
    students: Counter[str] = Counter()
    for character in characters:
        known = style_titles(character)
        titles |= known
        students.update(known.keys())
    if all(count == len(characters) for count in students.values()):
        return {}
    return dict(sorted(titles.items(), key=lambda school: fold_text(school[1])))


class PlayedByField(DropDown):
    """`chosen` is empty while it is not said, or is not the same for all."""

    def __init__(self) -> None:
        super().__init__("Played by", _CHOICES)
        self.setToolTip(make_tooltip(_HINT))

    def show_characters(self, characters: Sequence[Character]) -> None:
        answers = {character.played_by for character in characters}
        if len(answers) > 1:
            self.show_choices({"": "It varies", **_CHOICES}, "")
        elif answers <= {""}:
            self.show_choices({"": "Not set yet", **_CHOICES}, "")
        else:
            self.show_choices(_CHOICES, answers.pop())
