"""What is known of whoever uses a maneuver, to fill in its dice and distances."""

from dataclasses import dataclass

from designer.rules.dice import Dice


@dataclass(frozen=True)
class BlowDice:
    """What is known of whoever uses a maneuver. What isn't known is put in general terms."""

    damage: Dice | None = None
    # The die of a basic attack, which Iron Fist may raise above `damage`.
    blow: Dice | None = None
    hand_style: bool | None = None
    level: int | None = None
    # Added to all damage.
    bonus: int = 0
    # A monk's, added to every blow but those of fixed damage.
    extra: Dice = Dice()

    @property
    def added(self) -> Dice:
        """All that is added to a blow after any doubling."""
        return Dice(self.extra.groups, self.extra.constant + self.bonus)
