"""A class's ki powers and other features, as lines for a sheet."""

from typing import NamedTuple

from designer.rules.book.classes import CharacterClass
from designer.rules.book.ki import KiPower
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import Character
from designer.rules.characters.costs import character_class
from designer.rules.combat.figures import BlowDice
from designer.rules.names import write_name
from designer.rules.text.describe import describe_maneuver
from designer.rules.words import write_signed

_TIMES = {1: "once", 2: "twice"}


class ClassLine(NamedTuple):
    name: str
    text: str
    # A ki power's uses a day. Another feature has none.
    uses: int = 0

    @property
    def how_often(self) -> str:
        """Words such as "3 times a day", or nothing."""
        if not self.uses:
            return ""
        times = _TIMES.get(self.uses, f"{self.uses} times")
        return f"{times} a day"


def list_class_lines(book: Rulebook, character: Character) -> list[ClassLine]:
    """Return the ki powers that the character has at its level, and then its other features."""
    own_class = character_class(book, character)
    level = character.level
    lines = []
    for power in own_class.ki_at(level):
        text = describe_ki(book, own_class, power)
        lines.append(ClassLine(power.title, text, power.uses_at(level)))
    if bonus := own_class.initiative_at(level):
        text = f"You add {write_signed(bonus)} to your side's die, for yourself alone."
        lines.append(ClassLine("Initiative", text))
    for feature in own_class.features:
        if feature.applies_at(level):
            lines.append(ClassLine(write_name(feature.name), feature.text_at(level)))
    return lines


def describe_effects(book: Rulebook, power: KiPower) -> str:
    text = describe_maneuver(book, power.as_maneuver(), BlowDice())
    return f"{text.success} {text.note}".strip()


def describe_ki(book: Rulebook, own_class: CharacterClass, power: KiPower) -> str:
    sentences = [describe_effects(book, power)]
    source = next((each for each in own_class.ki if each.id == power.draws_on), None)
    if power.spends_all:
        sentences.append("It takes the whole day's ki.")
    elif source:
        sentences.append(f"It takes one use of {source.title} too.")
    return " ".join(sentences)
