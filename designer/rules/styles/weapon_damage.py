"""A weapon's damage in a style that teaches it, with the option of M. Joseph Young's chart."""

from dataclasses import replace

from designer.rules.book.gear import Weapon
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Stats, Style
from designer.rules.dice import Dice

# The dice for each total. His chart ends at 18. Ruling: it goes on in the same way.
_CHART = {
    1: "1",
    2: "1d2",
    3: "1d3",
    4: "1d4",
    5: "2d3-1",
    6: "1d6",
    7: "2d4-1",
    8: "1d8",
    9: "1d4+1d6-1",
    10: "1d10",
    11: "2d6-1",
    12: "1d12",
    13: "1d6+1d8-1",
    14: "1d6+1d8",
    15: "2d8-1",
    16: "2d8",
    17: "1d8+1d10-1",
    18: "1d8+1d10",
    19: "2d10-1",
    20: "2d10",
    21: "1d10+1d12-1",
    22: "1d10+1d12",
    23: "2d12-1",
    24: "2d12",
}
_LARGEST_DIE = 12
# No table would roll the dice of a greater total, and the odds would be slow to count them.
_MOST_TOTAL = 100


def weapon_as_taught(book: Rulebook, style: Style, weapon: Weapon) -> Weapon:
    """Return the weapon with the damage that it does in the style."""
    if not book.options.style_adds_to_weapons or weapon.id not in style.weapons:
        return weapon
    number = _find_damage_number(book, style)
    # No style is in use with a missile.
    if number <= 0 or weapon.is_missile:
        return weapon
    return replace(
        weapon,
        damage=_add_to_dice(weapon.damage, number),
        damage_large=_add_to_dice(weapon.damage_large, number),
    )


def _find_damage_number(book: Rulebook, style: Style) -> int:
    """Return the style's damage total before it is rounded up to a die, or 0 if it has none."""
    stats = style.stats or Stats()
    form = book.form_of(style)
    method = book.method_of(style)
    if stats.by_weapon:
        return form.damage if form else 0
    if stats.damage is not None:
        return Dice.parse(stats.damage).most
    if form is None or method is None:
        return 0
    return form.damage + (method.damage or 0)


def _add_to_dice(dice: Dice, number: int) -> Dice:
    # Damage with no dice, such as a whip's 1 against large foes, counts as a die of that size.
    bonus = dice.constant if dice.groups else 0
    size = dice.most - bonus
    total = size + number
    if size <= 0 or total > _MOST_TOTAL:
        return dice
    added = Dice(constant=bonus)
    while total not in _CHART:
        added += Dice.die(_LARGEST_DIE)
        total -= _LARGEST_DIE
    return Dice.parse(_CHART[total]) + added
