"""A style's armor class, attacks, damage and body part (Table 69), and its weapons' damage."""

import re
from dataclasses import replace

from designer.rules.book.entries import Form, Method
from designer.rules.book.gear import Weapon
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import BY_WEAPON, Stats, Style
from designer.rules.dice import Dice
from designer.rules.frozen import frozen
from designer.rules.terms import Term, Total
from designer.rules.words import count_noun, one_line

UNARMORED = 10
_DIE_SIZES = (4, 6, 8, 10, 12, 20)
# Ruling: what a Weapon-method style does with empty hands.
_EMPTY_HANDED = Dice.die(4)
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


@frozen
class Damage:
    unarmed: Dice
    working: str
    by_weapon: bool = False

    def __str__(self) -> str:
        return BY_WEAPON if self.by_weapon else str(self.unarmed)


_BY_WEAPON = Damage(_EMPTY_HANDED, f"or {_EMPTY_HANDED} unarmed", by_weapon=True)


@frozen
class Numbers:
    """None is a number that a part-made style doesn't have yet."""

    armor_class: Total | None
    attacks: Total | None
    damage: Damage | None
    body_part: str | None

    def uses(self, part: str) -> bool:
        """Return whether the body part includes `part`, such as "Hand"."""
        body_part = (self.body_part or "").lower().replace("feet", "foot")
        singulars = [word.removesuffix("s") for word in re.findall(r"\w+", body_part)]
        return part.lower().removesuffix("s") in singulars

    @property
    def summary(self) -> str:
        """The numbers on one line: "AC 6, 1 attack, 1d4, Body"."""
        parts = []
        if self.armor_class:
            parts.append(f"AC {self.armor_class.value}")
        if self.attacks:
            parts.append(count_noun(self.attacks.value, "attack"))
        if self.damage:
            parts.append(str(self.damage))
        if body_part := one_line(self.body_part or ""):
            parts.append(body_part)
        return ", ".join(parts)

    def explained(self) -> list[str]:
        """Return a line for each number, such as "AC 6 = 10 - 3 soft - 1 lock"."""
        lines = []
        if self.armor_class:
            lines.append(f"AC {_explain_total(self.armor_class)}")
        if self.attacks:
            lines.append(f"Attacks {_explain_total(self.attacks)}")
        if self.damage:
            lines.append(f"Damage {self.damage}, {self.damage.working}")
        return lines


def style_numbers(book: Rulebook, style: Style) -> Numbers:
    """Return the numbers that the form and the method give, but for those that are stated."""
    numbers = derive_numbers(book, book.form_of(style), book.method_of(style))
    stats = style.stats or Stats()
    if stats.armor_class is not None:
        numbers = replace(numbers, armor_class=Total.of(stats.armor_class, "stated"))
    if stats.attacks is not None:
        numbers = replace(numbers, attacks=Total.of(stats.attacks, "stated"))
    if stats.by_weapon:
        numbers = replace(numbers, damage=_BY_WEAPON)
    elif stats.damage is not None:
        numbers = replace(numbers, damage=Damage(Dice.parse(stats.damage), "as stated"))
    if stats.body_part:
        numbers = replace(numbers, body_part=stats.body_part)
    return numbers


def derive_numbers(book: Rulebook, form: Form | None, method: Method | None) -> Numbers:
    if form is None or method is None:
        return Numbers(None, None, None, body_part=method.body_part if method else None)

    def label(of_form: int, of_method: int) -> tuple[Term, Term]:
        return Term(of_form, form.title.lower()), Term(of_method, method.title.lower())

    armor_class = Total((Term(UNARMORED), *label(-form.armor, -method.armor)))
    attacks = Total(label(form.attacks, method.attacks))
    damage = _BY_WEAPON
    if method.damage is not None:
        damage = _choose_dice(book, Total(label(form.damage, method.damage)))
    return Numbers(armor_class, attacks, damage, method.body_part)


def is_weapon_style(book: Rulebook, style: Style) -> bool:
    # Ruling: stated damage "by weapon" makes one, as the Weapon method does.
    if style.stats and style.stats.by_weapon:
        return True
    method = book.method_of(style)
    return method is not None and method.damage is None


def free_weapons(book: Rulebook, style: Style) -> tuple[str, ...]:
    """Return the weapons that the style's own slot teaches as well."""
    return style.weapons[:1] if is_weapon_style(book, style) else ()


def as_stated(numbers: Numbers) -> Stats:
    """Return the numbers written out, with an untrained fighter's for any that are missing."""
    return Stats(
        armor_class=numbers.armor_class.value if numbers.armor_class else UNARMORED,
        attacks=numbers.attacks.value if numbers.attacks else 1,
        damage=str(numbers.damage or _EMPTY_HANDED),
        body_part=numbers.body_part or "Hand",
    )


def _explain_total(total: Total) -> str:
    is_stated = len(total.terms) == 1
    return f"{total.value}, as stated" if is_stated else str(total)


def _choose_dice(book: Rulebook, total: Total) -> Damage:
    most = total.value
    if book.options.exact_damage:
        return Damage(_exact_dice(most), f"from {total}")
    sides = next((size for size in _DIE_SIZES if size >= most), most)
    working = f"from {total}"
    if sides > most:
        working += ", rounded up"
    return Damage(Dice.die(sides), working)


def _exact_dice(most: int) -> Dice:
    """Return dice that roll from 1 to `most`. As there is no d5 or d7, 5 is 2d3-1."""
    if most % 2 == 0 or most <= 3:
        return Dice.die(most)
    sides = (most + 1) // 2
    return Dice(groups=((2, sides),), constant=-1)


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
