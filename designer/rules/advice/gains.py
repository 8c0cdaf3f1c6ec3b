"""What learning each maneuver would add to a character's best round."""

from dataclasses import dataclass, replace

from designer.rules.advice.best_round import STOP, Aim
from designer.rules.advice.remarks import is_measured
from designer.rules.advice.strength import OneRoundTrial
from designer.rules.advice.yardstick import Yardstick
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import WEAPON, Character, Goal
from designer.rules.combat.fighter import Fighter, Profile
from designer.rules.combat.sheet import fighter_in
from designer.rules.progress import Progress, ignore_progress
from designer.rules.words import join_words

_NOTICEABLE = 0.005


@dataclass(frozen=True)
class Gain:
    damage: float
    disabling: float
    armor: int
    is_measured: bool

    @property
    def parts(self) -> list[str]:
        found = [f"{self.damage:+.1f} damage"] * (self.damage >= 10 * _NOTICEABLE)
        found += [f"{self.disabling:+.0%} to disable"] * (self.disabling >= _NOTICEABLE)
        return found + [f"AC {self.armor} better"] * (self.armor > 0)

    def __str__(self) -> str:
        if self.parts:
            return f"Learning it gives {join_words(self.parts)} in the best round."
        if self.is_measured:
            return "It adds nothing to the best round yet."
        return "Its worth doesn't show in one round."


def learning_gains(
    book: Rulebook, character: Character, yardstick: Yardstick, progress: Progress = ignore_progress
) -> dict[Goal, Gain]:
    """For each maneuver not yet known: it alone, added to what the character has now."""
    found = {}
    for style in character.styles.values():
        weapons = [weapon for weapon in style.weapons if weapon in character.knows(WEAPON)]

        def figures(fighter: Fighter, weapons: list[str] = weapons) -> tuple[float, float, int]:
            trial = OneRoundTrial(book, fighter, yardstick, weapons)
            best = (trial.best(aim, progress).value for aim in (Aim(), Aim(STOP)))
            return next(best), next(best), -Profile(book, fighter).armor_class.value

        now = fighter_in(book, character, style)
        damage, disabling, armor = figures(now)
        for maneuver in book.in_learning_order(m for m in style.maneuvers if m not in now.known):
            after = figures(replace(now, known=(*now.known, maneuver.id)))
            gains = (after[0] - damage, after[1] - disabling, after[2] - armor)
            found[Goal(style.id, maneuver.id)] = Gain(*gains, is_measured(maneuver, yardstick))
    return found
