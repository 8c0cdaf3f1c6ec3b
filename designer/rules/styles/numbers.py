"""A style's armor class, attacks, damage and body part (Table 69)."""

import re
from dataclasses import dataclass

from designer.rules.book.entries import Form, Method
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import BY_WEAPON, Stats, Style
from designer.rules.dice import Dice
from designer.rules.terms import Term, Total
from designer.rules.words import count_noun

UNARMORED = 10
_DIE_SIZES = (4, 6, 8, 10, 12, 20)
# Ruling: what a Weapon-method style does with empty hands.
_EMPTY_HANDED = Dice.die(4)


@dataclass(frozen=True)
class Damage:
    unarmed: Dice
    working: str
    by_weapon: bool = False

    def __str__(self) -> str:
        return BY_WEAPON if self.by_weapon else str(self.unarmed)


_BY_WEAPON = Damage(_EMPTY_HANDED, f"or {_EMPTY_HANDED} unarmed", by_weapon=True)


@dataclass(frozen=True)
class Numbers:
    """None is a number that a part-made style doesn't have yet."""

    armor_class: Total | None
    attacks: Total | None
    damage: Damage | None
    body_part: str | None

    def uses(self, part: str) -> bool:
        """Whether the body part includes `part`, such as "Hand"."""
        words = re.findall(r"\w+", (self.body_part or "").lower().replace("feet", "foot"))
        return part.lower().removesuffix("s") in (word.removesuffix("s") for word in words)

    @property
    def summary(self) -> str:
        """ "AC 6, 1 attack, 1d4, Body"."""
        parts = (
            self.armor_class and f"AC {self.armor_class.value}",
            self.attacks and count_noun(self.attacks.value, "attack"),
            self.damage,
            self.body_part and " ".join(self.body_part.split()),
        )
        return ", ".join(str(part) for part in parts if part)

    def explained(self) -> list[str]:
        """A line for each number: "AC 6 = 10 - 3 soft - 1 lock"."""
        lines = []
        for label, total in (("AC", self.armor_class), ("Attacks", self.attacks)):
            if total:
                stated = len(total.terms) == 1
                lines.append(f"{label} {total.value}, as stated" if stated else f"{label} {total}")
        if self.damage:
            lines.append(f"Damage {self.damage}, {self.damage.working}")
        return lines


def style_numbers(book: Rulebook, style: Style) -> Numbers:
    form, method = book.form_of(style), book.method_of(style)
    armor_class = attacks = damage = None
    if form and method:
        parts = (form, method)
        armor_class = Total((Term(UNARMORED), *(Term(-p.armor, p.name.lower()) for p in parts)))
        attacks = Total(tuple(Term(part.attacks, part.name.lower()) for part in parts))
        damage = _derived_damage(book, form, method)

    stats = style.stats or Stats()
    if stats.armor_class is not None:
        armor_class = Total((Term(stats.armor_class, "stated"),))
    if stats.attacks is not None:
        attacks = Total((Term(stats.attacks, "stated"),))
    if stats.by_weapon:
        damage = _BY_WEAPON
    elif stats.damage is not None:
        damage = Damage(Dice.parse(stats.damage), "as stated")
    body_part = stats.body_part or (method.body_part if method else None)
    return Numbers(armor_class, attacks, damage, body_part)


def is_weapon_style(book: Rulebook, style: Style) -> bool:
    """Ruling: stated damage "by weapon" makes one, as the Weapon method does."""
    method = book.method_of(style)
    return bool((method and method.damage is None) or (style.stats and style.stats.by_weapon))


def free_weapons(book: Rulebook, style: Style) -> tuple[str, ...]:
    """What the style's own slot teaches as well."""
    return style.weapons[:1] if is_weapon_style(book, style) else ()


def as_stated(numbers: Numbers) -> Stats:
    """The same numbers written out, with those of an untrained fighter for any that are missing."""
    return Stats(
        numbers.armor_class.value if numbers.armor_class else UNARMORED,
        numbers.attacks.value if numbers.attacks else 1,
        str(numbers.damage or _EMPTY_HANDED),
        numbers.body_part or "Hand",
    )


def _derived_damage(book: Rulebook, form: Form, method: Method) -> Damage:
    if method.damage is None:
        return _BY_WEAPON
    total = Total((Term(form.damage, form.name.lower()), Term(method.damage, method.name.lower())))
    top = total.value
    if book.options.exact_damage:
        dice = Dice(((2, (top + 1) // 2),), -1) if top % 2 and top > 3 else Dice.die(top)
        return Damage(dice, f"from {total}")
    sides = next((size for size in _DIE_SIZES if size >= top), top)
    return Damage(Dice.die(sides), f"from {total}" + (", rounded up" if sides > top else ""))
