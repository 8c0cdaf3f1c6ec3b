"""What learning each maneuver would add to a character's best round."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from designer.rules.advice.best_round import STOP, Aim
from designer.rules.advice.remarks import is_measured
from designer.rules.advice.strength import OneRoundTrial
from designer.rules.advice.yardstick import Yardstick
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import WEAPON, Character, Goal
from designer.rules.fighters.fighter import Fighter, Profile
from designer.rules.fighters.sheet import fighter_in
from designer.rules.progress import Progress, ignore_progress
from designer.rules.words import join_words

# Smaller gains would be written as 0.
_NOTICEABLE_DAMAGE = 0.05
_NOTICEABLE_CHANCE = 0.005


@dataclass(frozen=True)
class Gain:
    damage: float
    disabling: float
    armor: int
    is_measured: bool

    @property
    def parts(self) -> list[str]:
        """Each gain in a word or two, for a list."""
        parts = []
        if self.damage >= _NOTICEABLE_DAMAGE:
            parts.append(f"{self.damage:+.1f} damage")
        if self.disabling >= _NOTICEABLE_CHANCE:
            parts.append(f"{self.disabling:+.0%} to disable")
        if self.armor > 0:
            parts.append(f"AC {self.armor} better")
        return parts

    def __str__(self) -> str:
        effects = []
        if self.damage >= _NOTICEABLE_DAMAGE:
            effects.append(f"adds {self.damage:.1f} damage to your best round")
        if self.disabling >= _NOTICEABLE_CHANCE:
            effects.append(f"adds {self.disabling:.0%} to your chance to stun or hold a foe")
        if self.armor > 0:
            effects.append(f"improves your AC by {self.armor}")
        if effects:
            return f"Learning it {join_words(effects)}."
        if self.is_measured:
            return "It would add nothing to your best round yet."
        return "Its worth doesn't show in one round."


class _Measurement(NamedTuple):
    damage: float
    disabling: float
    armor_class: int


def find_learning_gains(
    book: Rulebook, character: Character, yardstick: Yardstick, progress: Progress = ignore_progress
) -> dict[Goal, Gain]:
    """Return what each maneuver not yet known would add, alone, to what the character has now."""

    def measure(fighter: Fighter, weapons: list[str]) -> _Measurement:
        trial = OneRoundTrial(book, fighter, yardstick, weapons)
        return _Measurement(
            damage=trial.best(Aim(), progress).value,
            disabling=trial.best(Aim(STOP), progress).value,
            armor_class=Profile(book, fighter).armor_class.value,
        )

    gains = {}
    for style in character.styles.values():
        weapons = [weapon for weapon in style.weapons if weapon in character.knows(WEAPON)]
        fighter = fighter_in(book, character, style)
        before = measure(fighter, weapons)
        unknown = [maneuver for maneuver in style.maneuvers if maneuver not in fighter.known]
        for maneuver in book.in_learning_order(unknown):
            after = measure(replace(fighter, known=(*fighter.known, maneuver.id)), weapons)
            gains[Goal(style.id, maneuver.id)] = Gain(
                damage=after.damage - before.damage,
                disabling=after.disabling - before.disabling,
                armor=before.armor_class - after.armor_class,
                is_measured=is_measured(maneuver, yardstick),
            )
    return gains
