"""Someone ready to fight in one style, and the numbers that follow from that alone."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from designer.rules.book.classes import (
    BONUSES,
    LEVELS,
    Abilities,
    CharacterClass,
    Steps,
    class_of,
    step_at,
)
from designer.rules.book.entries import Weapon
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import ARMOR_CLASSES, Style
from designer.rules.characters.skills import Skills
from designer.rules.combat.effects import kind_of, traits_of
from designer.rules.combat.figures import BlowDice
from designer.rules.combat.requirements import NO_ARMOR
from designer.rules.combat.rolls import number_to_hit
from designer.rules.combat.traits import Traits
from designer.rules.dice import Dice
from designer.rules.errors import require_within
from designer.rules.styles.numbers import UNARMORED, Numbers, is_weapon_style, style_numbers
from designer.rules.terms import Term, Total

# Ruling: the fists of someone with no style.
UNTRAINED = Dice.die(2)
_SPECIALIST_HIT = 1
_SPECIALIST_DAMAGE = 2


@dataclass(frozen=True)
class Fighter:
    character_class: str
    level: int = 1
    style: Style | None = None
    # Taken as given: the maneuvers of this style, and constant ones from any.
    known: tuple[str, ...] = ()
    # A weapon's id, or that of a maneuver that makes one.
    weapon: str = ""
    specialized: bool = False
    hit_bonus: int = 0
    damage_bonus: int = 0
    armor_bonus: int = 0
    second_class: str = ""
    abilities: Abilities = field(default_factory=Abilities)
    armor: int | None = None
    # Whether the style, or the weapon, is a kensai's chosen one.
    chosen_style: bool = False
    chosen_weapon: bool = False
    skills: Skills = field(default_factory=Skills)

    def __post_init__(self) -> None:
        require_within("The level", self.level, LEVELS)
        require_within("The armor's AC", self.armor, ARMOR_CLASSES)
        for bonus in ("hit", "damage", "armor"):
            require_within(f"The {bonus} bonus", getattr(self, f"{bonus}_bonus"), BONUSES)


def made_weapons(book: Rulebook, known: Iterable[str]) -> dict[str, Weapon]:
    """Return what Steel Cloth and its like put in the hand, by the maneuver's id."""
    found = {}
    for maneuver in book.in_learning_order(known):
        for effect in maneuver.success:
            if weapon := book.weapons.get(kind_of(effect).weapon_made(effect)):
                found[maneuver.id] = replace(weapon, name=maneuver.name)
    return found


def style_figures(book: Rulebook, style: Style) -> BlowDice:
    """Return the figures of anyone who knows the whole style."""
    numbers = style_numbers(book, style)
    damage = numbers.damage.unarmed if numbers.damage else None
    hand_style = numbers.uses("Hand") if numbers.body_part else None
    hard_hands = traits_of(book.in_learning_order(style.maneuvers)).hard_hands
    return BlowDice(damage, hard_hands[0] if hard_hands and hand_style else damage, hand_style)


class Profile:
    """A fighter's numbers under one rulebook, each with its terms."""

    def __init__(self, book: Rulebook, fighter: Fighter) -> None:
        self.book = book
        self.fighter = fighter
        self.level = fighter.level
        self.own_class: CharacterClass = class_of(
            book.classes, fighter.character_class, fighter.second_class
        )
        self.is_barred_by_armor = fighter.armor is not None and not book.options.arts_in_armor
        self.style = None if self.is_barred_by_armor else fighter.style
        self.numbers = (
            style_numbers(book, self.style) if self.style else Numbers(None, None, None, None)
        )
        self.known: list[Maneuver] = book.in_learning_order(
            dict.fromkeys((*fighter.known, *self.own_class.innate))
        )
        made = made_weapons(book, fighter.known).get(fighter.weapon) if fighter.weapon else None
        self.weapon = made or book.weapons.get(fighter.weapon)
        # False with a weapon that the style doesn't teach.
        self.uses_style = bool(
            self.style and (made or not self.weapon or fighter.weapon in self.style.weapons)
        )

    @cached_property
    def usable(self) -> list[Maneuver]:
        return [m for m in self.known if not self.why_idle(m)]

    def why_idle(self, maneuver: Maneuver) -> str:
        """Why a known maneuver can't be used with this gear, or nothing."""
        if NO_ARMOR.of(maneuver) and self.fighter.armor is not None:
            return "It needs no armor to be worn."
        if maneuver.is_constant or self.uses_style:
            return ""
        if self.is_barred_by_armor:
            return "There are no martial arts in armor."
        if self.style:
            return f"{self.style.title} doesn't teach the {self.weapon_name}."
        return "It needs a style to be in use."

    @cached_property
    def traits(self) -> Traits:
        return traits_of(self.usable)

    @property
    def weapon_name(self) -> str:
        return self.weapon.name.lower() if self.weapon else ""

    @property
    def is_weapon_style(self) -> bool:
        return bool(self.style and is_weapon_style(self.book, self.style))

    @cached_property
    def armor_class(self) -> Total:
        return self._armor_class_with(self._dexterity_armor)

    @property
    def off_guard_armor_class(self) -> Total:
        """One who is prone, stunned or attacked from behind loses a bonus for Dexterity."""
        if self._dexterity_armor >= 0:
            return self.armor_class
        return self._armor_class_with(0)

    @cached_property
    def to_hit_zero(self) -> int:
        """From the class's table, before any modifier."""
        return self._from_table(self.book.tables.to_hit, self.own_class.table)

    def to_hit(self, armor_class: int, armed: bool) -> Total:
        """The least that the die must show."""
        table = Term(number_to_hit(self.to_hit_zero, armor_class), f"for a {self._rank}")
        return Total((table,)).plus(*(Term(-t.amount, t.reason) for t in self.hit(armed).terms))

    def hit(self, armed: bool) -> Total:
        strength, _ = self.book.tables.strength(self.fighter.abilities)
        return self._bonuses(armed, strength, self.own_class.chosen_hit, _SPECIALIST_HIT).plus(
            Term(self.fighter.hit_bonus, "other bonus")
        )

    def damage(self, armed: bool) -> Total:
        """The bonus to damage, without a monk's."""
        _, strength = self.book.tables.strength(self.fighter.abilities)
        return self._bonuses(
            armed, strength, self.own_class.chosen_damage, _SPECIALIST_DAMAGE
        ).plus(
            Term(self._by_level(self.own_class.damage_bonus), self._rank),
            Term(self.fighter.damage_bonus, "other bonus"),
        )

    @cached_property
    def save(self) -> Total:
        """Against paralyzation."""
        own = self.own_class
        number = self._from_table(self.book.tables.saves, own.save_table or own.table)
        return Total((Term(number, f"for a {self._rank}"),)).plus(
            Term(-own.save_bonus, f"{own.name.lower()} bonus")
        )

    @cached_property
    def figures(self) -> BlowDice:
        dice = self.numbers.damage.unarmed if self.numbers.damage else UNTRAINED
        hand_style = self.numbers.uses("Hand")
        hard_hands = self.traits.hard_hands
        extra = dice.repeated(self._by_level(self.own_class.extra_dice))
        extra += Dice(constant=self._by_level(self.own_class.extra_damage))
        return BlowDice(
            damage=dice,
            blow=hard_hands[0] if hard_hands and hand_style else dice,
            hand_style=hand_style,
            level=self.level,
            bonus=self.damage(False).value,
            extra=extra,
        )

    def unarmed(self) -> "Profile":
        return Profile(self.book, replace(self.fighter, weapon="", specialized=False))

    @property
    def _rank(self) -> str:
        return f"level-{self.level} {self.own_class.name.lower()}"

    @property
    def _dexterity_armor(self) -> int:
        if self.own_class.ignores_abilities:
            return 0
        return step_at(self.book.tables.dexterity_armor, self.fighter.abilities.dexterity, 0)

    def _armor_class_with(self, adjustment: int) -> Total:
        """Return the best of the style's AC, the armor's and the class's own."""
        fighter = self.fighter
        own = self.own_class
        dexterity = Term(adjustment, "Dexterity")
        bases = []
        if self.uses_style and self.style and self.numbers.armor_class:
            styled = Total((Term(self.numbers.armor_class.value, self.style.title),))
            bases.append(styled.plus(dexterity) if self.book.options.dexterity_applies else styled)
        if fighter.armor is not None:
            bases.append(Total((Term(fighter.armor, "armor"),)).plus(dexterity))
        if not bases:
            bases.append(Total((Term(UNARMORED, "unarmored"),)).plus(dexterity))
        if own.armor_class:
            bases.append(Total((Term(self._by_level(own.armor_class), self._rank),)))
        if own.natural_armor is not None:
            natural = Term(own.natural_armor - fighter.abilities.dexterity, "natural")
            better = Term(-self._by_level(own.natural_armor_bonus), self._rank)
            bases.append(Total((natural,)).plus(better))
        return min(bases, key=lambda base: base.value).plus(
            *self.traits.armor,
            Term(-self._by_level(own.armor_bonus), self._rank),
            Term(-fighter.armor_bonus, "other bonus"),
        )

    def _by_level(self, steps: Steps) -> int:
        return step_at(steps, self.level, 0)

    def _from_table(self, tables: Mapping[str, Steps], table: str) -> int:
        """An unknown class fights and saves as a level-0 person."""
        return step_at(tables.get(table, {}), self.level, tables["fighter"][0])

    def _bonuses(self, armed: bool, strength: int, chosen: Steps, specialist: int) -> Total:
        fighter = self.fighter
        terms = []
        has_strength = armed or self.book.options.strength_applies or not self.style
        if has_strength and not self.own_class.ignores_abilities:
            terms.append(Term(strength, "Strength"))
        is_chosen = fighter.chosen_weapon if armed else fighter.chosen_style and self.style
        if is_chosen or (fighter.chosen_style and self.uses_style):
            terms.append(Term(self._by_level(chosen), f"{self.own_class.name.lower()}'s choice"))
        if armed and fighter.specialized:
            terms.append(Term(specialist, "specialist"))
        return Total().plus(*terms)
