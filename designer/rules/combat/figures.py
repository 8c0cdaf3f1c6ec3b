"""What is known of whoever uses a maneuver, to fill in its dice and distances."""

from dataclasses import dataclass

from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.dice import Dice
from designer.rules.styles.numbers import style_numbers


@dataclass(frozen=True)
class Figures:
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


def style_figures(book: Rulebook, style: Style) -> Figures:
    numbers = style_numbers(book, style)
    damage = numbers.damage.unarmed if numbers.damage else None
    hand_style = numbers.uses("Hand") if numbers.body_part else None
    return Figures(damage, blow_die(book, style.maneuvers, damage, bool(hand_style)), hand_style)


def blow_die(
    book: Rulebook, known: tuple[str, ...], damage: Dice | None, hand_style: bool
) -> Dice | None:
    effects = (maneuver.effect("hard-hands") for maneuver in book.in_learning_order(known))
    hardened = next((effect.dice for effect in effects if effect), None)
    return hardened if hardened and hand_style else damage
