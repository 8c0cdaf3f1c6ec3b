"""The drop-down that says who plays one character, or all of a selection."""

from collections.abc import Sequence

from designer.rules import Character
from designer.rules.characters.character import DM, PLAYER
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.plain_text import make_tooltip

_CHOICES = {PLAYER: "A player", DM: "The DM"}
_HINT = "Only the players' characters go into a campaign that is shared with the players."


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
