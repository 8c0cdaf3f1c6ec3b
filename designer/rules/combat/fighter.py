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
    step_at,
)
from designer.rules.book.gear import Weapon
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import ARMOR_CLASSES, Style
from designer.rules.book.tables import SAVE_FIELDS
from designer.rules.characters.skills import Skills
from designer.rules.combat.effects import kind_of, traits_of
from designer.rules.combat.figures import BlowDice
from designer.rules.combat.requirements import NO_ARMOR
from designer.rules.combat.rolls import number_to_hit
from designer.rules.combat.traits import Traits
from designer.rules.dice import Dice
from designer.rules.errors import require_within
from designer.rules.styles.numbers import UNARMORED, Numbers, is_weapon_style, style_numbers
from designer.rules.styles.weapon_damage import weapon_as_taught
from designer.rules.terms import Term, Total

# Ruling: the fists of someone with no style.
UNTRAINED = Dice.die(2)
_WORST_ROLL = 20
_SPECIALIST_HIT = 1
_SPECIALIST_DAMAGE = 2
_NO_STYLE = Numbers(armor_class=None, attacks=None, damage=None, body_part=None)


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
        require_within("The hit bonus", self.hit_bonus, BONUSES)
        require_within("The damage bonus", self.damage_bonus, BONUSES)
        require_within("The armor bonus", self.armor_bonus, BONUSES)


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
    blow = hard_hands.dice if hard_hands and hand_style else damage
    return BlowDice(damage=damage, blow=blow, hand_style=hand_style)


class Profile:
    """A fighter's numbers under one rulebook, each with its terms."""

    def __init__(self, book: Rulebook, fighter: Fighter) -> None:
        self.book = book
        self.fighter = fighter
        self.level = fighter.level
        self.own_class: CharacterClass = book.class_of(
            fighter.character_class, fighter.second_class
        )
        self.is_barred_by_armor = fighter.armor is not None and not book.options.arts_in_armor
        self.style = None if self.is_barred_by_armor else fighter.style
        self.numbers = style_numbers(book, self.style) if self.style else _NO_STYLE
        known_ids = dict.fromkeys((*fighter.known, *self.own_class.innate_at(self.level)))
        self.known: list[Maneuver] = book.in_learning_order(known_ids)

        made_weapon = None
        if fighter.weapon:
            made_weapon = made_weapons(book, fighter.known).get(fighter.weapon)
        self.weapon = made_weapon or book.weapons.get(fighter.weapon)

        # False with a weapon that the style doesn't teach.
        self.uses_style = self.style is not None
        if self.style and self.weapon and not made_weapon:
            self.uses_style = fighter.weapon in self.style.weapons
            self.weapon = weapon_as_taught(book, self.style, self.weapon)

    @cached_property
    def usable(self) -> list[Maneuver]:
        return [maneuver for maneuver in self.known if not self.why_idle(maneuver)]

    def why_idle(self, maneuver: Maneuver) -> str:
        """Return why a known maneuver can't be used with this gear, or nothing."""
        if NO_ARMOR.of(maneuver) and self.fighter.armor is not None:
            return "It needs no armor to be worn."
        if maneuver.is_constant or maneuver.id in self.own_class.free_from:
            return ""
        return self.why_style_is_idle

    @property
    def why_style_is_idle(self) -> str:
        """Why no style is in use with this gear, or nothing."""
        if self.uses_style:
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
    def rank(self) -> str:
        """Words such as "level-3 bushi"."""
        return f"level-{self.level} {self.own_class.title.lower()}"

    @property
    def weapon_name(self) -> str:
        return self.weapon.title.lower() if self.weapon else ""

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
        """The number from the class's table, before any modifier."""
        return self._from_table(self.book.tables.to_hit, self.own_class.table)

    def to_hit(self, armor_class: int, armed: bool) -> Total:
        """Return the least that the die must show. A bonus lowers it."""
        from_table = Term(number_to_hit(self.to_hit_zero, armor_class), f"for a {self.rank}")
        bonuses = [Term(-term.amount, term.reason) for term in self.bonus_to_hit(armed).terms]
        return Total((from_table,)).plus(*bonuses)

    def bonus_to_hit(self, armed: bool) -> Total:
        strength, _ = self.book.tables.strength(self.fighter.abilities)
        bonus = self._add_up_bonuses(armed, strength, self.own_class.chosen_hit, _SPECIALIST_HIT)
        return bonus.plus(Term(self.fighter.hit_bonus, "other bonus"))

    def bonus_to_damage(self, armed: bool) -> Total:
        """Return the bonus without a monk's unarmed one, which is in `figures`."""
        own_class = self.own_class
        _, strength = self.book.tables.strength(self.fighter.abilities)
        bonus = self._add_up_bonuses(armed, strength, own_class.chosen_damage, _SPECIALIST_DAMAGE)
        if armed:
            bonus = bonus.plus(Term(self._by_level(own_class.weapon_damage), self.rank))
        return bonus.plus(
            Term(self._by_level(own_class.damage_bonus), self.rank),
            Term(self.fighter.damage_bonus, "other bonus"),
        )

    @cached_property
    def save(self) -> Total:
        """The save against paralyzation."""
        return self.save_against("paralyzation")

    def save_against(self, danger: str) -> Total:
        """Return the save against one of `SAVE_FIELDS`."""
        own_class = self.own_class
        tables = getattr(self.book.tables, SAVE_FIELDS[danger])
        number = self._from_table(tables, own_class.save_table or own_class.table)
        from_table = Term(number, f"for a {self.rank}")
        bonus = own_class.save_bonus
        if danger == "spells":
            bonus += self._by_level(own_class.spell_save_bonus)
        return Total((from_table,)).plus(Term(-bonus, f"{own_class.title.lower()} bonus"))

    @cached_property
    def figures(self) -> BlowDice:
        dice = self.numbers.damage.unarmed if self.numbers.damage else UNTRAINED
        hand_style = self.numbers.uses("Hand")
        hard_hands = self.traits.hard_hands
        extra = dice.repeated(self._by_level(self.own_class.extra_dice))
        extra += Dice(constant=self._by_level(self.own_class.extra_damage))
        return BlowDice(
            damage=dice,
            blow=hard_hands.dice if hard_hands and hand_style else dice,
            hand_style=hand_style,
            level=self.level,
            bonus=self.bonus_to_damage(armed=False).value,
            extra=extra,
        )

    def unarmed(self) -> "Profile":
        return Profile(self.book, replace(self.fighter, weapon="", specialized=False))

    @property
    def _dexterity_armor(self) -> int:
        # A kensai's natural AC is in place of the adjustment.
        if self.own_class.ignores_abilities or self.own_class.natural_armor is not None:
            return 0
        return step_at(self.book.tables.dexterity_armor, self.fighter.abilities.dexterity, 0)

    def _armor_class_with(self, dexterity: int) -> Total:
        """Return the best of the usual ACs and the class's own, with all that betters it."""
        bases = [*self._list_usual_armor_classes(dexterity), *self._list_innate_armor_classes()]
        best = min(bases, key=lambda base: base.value)
        return best.plus(
            *self.traits.armor,
            Term(-self._by_level(self.own_class.armor_bonus), self.rank),
            Term(-self.fighter.armor_bonus, "other bonus"),
        )

    def _list_usual_armor_classes(self, dexterity: int) -> list[Total]:
        """Return the style's AC and the armor's or, with neither, that of the unarmored."""
        for_dexterity = Term(dexterity, "Dexterity")
        bases = []
        if self.uses_style and self.style and self.numbers.armor_class:
            of_style = Total((Term(self.numbers.armor_class.value, self.style.title),))
            if self.book.options.dexterity_applies:
                of_style = of_style.plus(for_dexterity)
            bases.append(of_style)
        if self.fighter.armor is not None:
            bases.append(Total((Term(self.fighter.armor, "armor"),)).plus(for_dexterity))
        if not bases:
            bases.append(Total((Term(UNARMORED, "unarmored"),)).plus(for_dexterity))
        return bases

    def _list_innate_armor_classes(self) -> list[Total]:
        """Return any AC that the class itself gives, such as a monk's or a kensai's."""
        own_class = self.own_class
        bases = []
        if own_class.armor_class:
            bases.append(Total((Term(self._by_level(own_class.armor_class), self.rank),)))
        if own_class.natural_armor is not None:
            natural = Term(own_class.natural_armor - self.fighter.abilities.dexterity, "natural")
            for_level = Term(-self._by_level(own_class.natural_armor_bonus), self.rank)
            bases.append(Total((natural,)).plus(for_level))
        return bases

    def _by_level(self, steps: Steps) -> int:
        return step_at(steps, self.level, 0)

    def _from_table(self, tables: Mapping[str, Steps], table: str) -> int:
        """An unknown class fights and saves as a level-0 person."""
        return step_at(tables.get(table, {}), self.level, tables["fighter"].get(0, _WORST_ROLL))

    def _add_up_bonuses(self, armed: bool, strength: int, chosen: Steps, specialist: int) -> Total:
        """Return the sum of whichever of those three bonuses the fighter has earned."""
        terms = []
        if self.counts_strength(armed):
            terms.append(Term(strength, "Strength"))
        if self.is_kensais_choice(armed):
            terms.append(Term(self._by_level(chosen), f"{self.own_class.title.lower()}'s choice"))
        if armed and self.fighter.specialized:
            terms.append(Term(specialist, "specialist"))
        return Total().plus(*terms)

    def counts_strength(self, armed: bool) -> bool:
        if self.own_class.ignores_abilities:
            return False
        return armed or self.book.options.strength_applies or not self.style

    def is_kensais_choice(self, armed: bool) -> bool:
        """A weapon that the chosen style teaches counts as chosen too."""
        fighter = self.fighter
        if armed:
            return fighter.chosen_weapon or (fighter.chosen_style and self.uses_style)
        return fighter.chosen_style and self.style is not None
