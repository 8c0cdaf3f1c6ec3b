"""Someone ready to fight in one style, and the numbers that follow from that alone."""

from collections.abc import Iterable, Mapping
from dataclasses import field, replace
from functools import cached_property

from designer.rules.book.classes import (
    BONUSES,
    LEVELS,
    PERCENTILES,
    SCORES,
    Abilities,
    KiPower,
    Steps,
    step_at,
)
from designer.rules.book.gear import LAUNCHER, Weapon
from designer.rules.book.maneuver import ALL_SAVES, SAVE_FIELDS, Maneuver, Modifiers
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import ARMOR_CLASSES, Style
from designer.rules.characters.character import Skills, require_save_bonuses
from designer.rules.characters.gear import Outfit, make_outfit
from designer.rules.combat.action import BlowDice
from designer.rules.combat.combatant import Traits
from designer.rules.combat.effects import kind_of, traits_of
from designer.rules.combat.requirements import NO_ARMOR, NO_CLASS_INITIATIVE, STRENGTH
from designer.rules.combat.rolls import number_to_hit
from designer.rules.dice import Dice
from designer.rules.errors import require_within
from designer.rules.frozen import frozen
from designer.rules.styles.numbers import Numbers, is_weapon_style, style_numbers, weapon_as_taught
from designer.rules.terms import Term, Total

# Ruling: the fists of someone with no style.
UNTRAINED = Dice.die(2)
_WORST_ROLL = 20
_SPECIALIST_HIT = 1
_SPECIALIST_DAMAGE = 2
_NO_STYLE = Numbers(armor_class=None, attacks=None, damage=None, body_part=None)


@frozen
class Defences:
    outfit: Outfit
    # False with a weapon that takes the shield's hand.
    has_shield_up: bool
    # Dexterity's adjustment.
    dexterity: int
    # The AC of the style in use, and whether Dexterity changes it.
    style: Term | None
    style_takes_dexterity: bool
    # Any that the class itself gives, such as a monk's or a kensai's.
    innate: tuple[Total, ...]
    # These better whichever AC counts.
    bonuses: tuple[Term, ...]

    def armor_class(self, *, off_guard: bool = False, from_behind: bool = False) -> Total:
        """One who is off guard, or attacked from behind, loses the shield and Dexterity's bonus."""
        is_ready = not off_guard and not from_behind
        dexterity = Term(self.dexterity if is_ready else max(0, self.dexterity), "Dexterity")
        bases = []
        if self.style:
            of_style = Total((self.style,))
            bases.append(of_style.plus(dexterity) if self.style_takes_dexterity else of_style)

        of_armor = self.outfit.armor_class(from_behind=from_behind)
        shield = self.outfit.shield if is_ready and self.has_shield_up else None
        if shield:
            of_armor = of_armor.plus(Term(-shield.bonus, shield.title.lower()))
        if self.outfit.is_armored or shield or not self.style:
            bases.append(of_armor.plus(dexterity))

        best = min((*bases, *self.innate), key=lambda base: base.value)
        return best.plus(*self.bonuses)


@frozen
class Fighter:
    character_class: str
    level: int = 1
    style: Style | None = None
    # Taken as given: the maneuvers of this style, and constant ones from any.
    known: tuple[str, ...] = ()
    # A weapon's id, that id with ":thrown", or the id of a maneuver that makes a weapon.
    weapon: str = ""
    specialized: bool = False
    hit_bonus: int = 0
    damage_bonus: int = 0
    armor_bonus: int = 0
    second_class: str = ""
    abilities: Abilities = field(default_factory=Abilities)
    armor: int | None = None
    # Whether the style, or the weapon, is the chosen one of a kensai, a sohei or a wu jen.
    chosen_style: bool = False
    chosen_weapon: bool = False
    skills: Skills = field(default_factory=Skills)
    # The plus of a magic weapon.
    weapon_bonus: int = 0
    # The ids of a suit or pieces, and of a shield.
    worn: tuple[str, ...] = ()
    # The id of the arrowhead that a bow shoots.
    arrows: str = ""
    # As a character's.
    save_bonuses: Mapping[str, int] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        require_save_bonuses(self.save_bonuses)
        require_within("The weapon's plus", self.weapon_bonus, BONUSES)
        require_within("The level", self.level, LEVELS)
        require_within("The armor's AC", self.armor, ARMOR_CLASSES)
        require_within("The hit bonus", self.hit_bonus, BONUSES)
        require_within("The damage bonus", self.damage_bonus, BONUSES)
        require_within("The armor bonus", self.armor_bonus, BONUSES)

    def holding(self, weapon: str) -> "Fighter":
        """Return the fighter with a plain weapon of that id in hand, or with none."""
        return replace(self, weapon=weapon, specialized=False, chosen_weapon=False, weapon_bonus=0)


def made_weapons(book: Rulebook, known: Iterable[str]) -> dict[str, Weapon]:
    """Return what Steel Cloth and its like put in the hand, by the maneuver's id."""
    found = {}
    for maneuver in book.in_learning_order(known):
        for effect in maneuver.success:
            if weapon := book.weapons.get(kind_of(effect).weapon_made(effect)):
                found[maneuver.id] = replace(weapon, name=maneuver.name)
    return found


def find_style_dice(book: Rulebook, style: Style) -> BlowDice:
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
        self.own_class = book.class_of(fighter.character_class, fighter.second_class)
        self.outfit = make_outfit(book, fighter.worn, fighter.armor)
        self.is_barred_by_armor = self.outfit.is_armored and not book.options.arts_in_armor
        self.style = None if self.is_barred_by_armor else fighter.style
        self.numbers = style_numbers(book, self.style) if self.style else _NO_STYLE
        known_ids = dict.fromkeys((*fighter.known, *self.own_class.innate_at(self.level)))
        self.known: list[Maneuver] = book.in_learning_order(known_ids)

        made_weapon = None
        if fighter.weapon:
            made_weapon = made_weapons(book, fighter.known).get(fighter.weapon)
        self.weapon = made_weapon or book.weapon_in_hand(fighter.weapon, fighter.arrows)
        self.has_missile = self.weapon is not None and self.weapon.is_missile

        # False with a weapon that the style doesn't teach. Ruling: and with any missile.
        self.uses_style = self.style is not None
        if self.style and self.weapon and not made_weapon:
            self.uses_style = fighter.weapon in self.style.weapons and not self.has_missile
            if self.uses_style:
                self.weapon = weapon_as_taught(book, self.style, self.weapon)

    @cached_property
    def usable(self) -> list[Maneuver]:
        return [maneuver for maneuver in self.known if not self.why_idle(maneuver)]

    def why_idle(self, maneuver: Maneuver) -> str:
        """Return why a known maneuver can't be used with this gear, or nothing."""
        if NO_ARMOR.of(maneuver) and self.outfit.is_armored:
            return "It needs no armor to be worn."
        least = STRENGTH.of(maneuver)
        # Ruling: a monster, which has no class and no scores, is strong enough.
        is_monster = not self.fighter.character_class
        if least and not is_monster and self.fighter.abilities.strength < least.amount:
            return f"It needs Strength {least.amount}."
        if NO_CLASS_INITIATIVE.of(maneuver) and self.own_class.initiative_at(self.level):
            return f"A {self.own_class.title.lower()} has a bonus to initiative already."
        if maneuver.is_constant or maneuver.id in self.own_class.free_from:
            return ""
        # Speed doubles the attacks of any melee weapon, taught or not.
        if self.style and not self.has_missile and traits_of([maneuver]).speed:
            return ""
        needs_two_hands = any(kind_of(effect).holding_hands > 1 for effect in maneuver.success)
        if self.uses_style and self.shield_hands and needs_two_hands:
            return "It needs both hands, and one has the shield."
        return self.why_style_is_idle

    @property
    def why_style_is_idle(self) -> str:
        """Why no style is in use with this gear, or nothing."""
        if self.uses_style:
            return ""
        if self.is_barred_by_armor:
            return "There are no martial arts in armor."
        if self.style and self.has_missile:
            return f"{self.style.title} can't be used with a missile weapon in hand."
        if self.style:
            return f"{self.style.title} doesn't teach the {self.weapon_name}."
        return "It needs a style to be in use."

    @cached_property
    def traits(self) -> Traits:
        traits = traits_of(self.usable)
        steady_from = self.own_class.keeps_pace_from
        if steady_from and self.level >= steady_from:
            return replace(traits, resists_slow=True, resists_haste=True)
        return traits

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
        return self.defences.armor_class()

    @cached_property
    def defences(self) -> Defences:
        of_style = None
        if self.uses_style and self.style and self.numbers.armor_class:
            of_style = Term(self.numbers.armor_class.value, self.style.title)
        bonuses = (
            *self.traits.armor,
            Term(-self._by_level(self.own_class.armor_bonus), self.rank),
            Term(-self.fighter.armor_bonus, "other bonus"),
        )
        return Defences(
            outfit=self.outfit,
            has_shield_up=self.has_shield_up,
            dexterity=self._for_dexterity(self.book.tables.dexterity_armor),
            style=of_style,
            style_takes_dexterity=self.book.options.dexterity_applies,
            innate=self._list_innate_armor_classes(),
            bonuses=bonuses,
        )

    @property
    def has_shield_up(self) -> bool:
        """Ruling: a weapon that takes two hands leaves none for a shield."""
        shield = self.outfit.shield
        if shield and shield.takes_a_hand and self.weapon:
            return self.weapon.hands_needed == 1
        return shield is not None

    @property
    def shield_hands(self) -> int:
        shield = self.outfit.shield
        return 1 if shield and shield.takes_a_hand and self.has_shield_up else 0

    @cached_property
    def ki(self) -> list[KiPower]:
        """The powers that can be used with what is in hand."""
        has_choice = self.is_kensais_choice(armed=self.weapon is not None)
        powers = self.own_class.ki_at(self.level)
        return [power for power in powers if has_choice or not power.needs_choice]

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
        own_class = self.own_class
        bonus = Total()
        if armed and self.has_missile:
            dexterity = self._for_dexterity(self.book.tables.dexterity_missiles)
            bonus = bonus.plus(Term(dexterity, "Dexterity"))
        elif self.counts_strength(armed):
            strength, _ = self.book.tables.strength(self.fighter.abilities)
            bonus = bonus.plus(Term(strength, "Strength"))
        return bonus.plus(
            *self._list_skills(armed, own_class.chosen_hit, own_class.favored_hit, _SPECIALIST_HIT),
            Term(self.fighter.hit_bonus, "other bonus"),
        )

    def bonus_to_damage(self, armed: bool) -> Total:
        """Return the bonus without a monk's unarmed one, which is in `figures`."""
        own_class = self.own_class
        bonus = Total()
        is_launched = armed and self.weapon is not None and self.weapon.kind == LAUNCHER
        if self.counts_strength(armed) and not is_launched:
            _, strength = self.book.tables.strength(self.fighter.abilities)
            bonus = bonus.plus(Term(strength, "Strength"))
        chosen = own_class.chosen_damage
        bonus = bonus.plus(
            *self._list_skills(armed, chosen, own_class.favored_damage, _SPECIALIST_DAMAGE)
        )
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
        own_bonuses = self.fighter.save_bonuses
        return Total((from_table,)).plus(
            Term(-bonus, f"{own_class.title.lower()} bonus"),
            Term(-own_bonuses.get(ALL_SAVES, 0), "bonus to all saves"),
            Term(-own_bonuses.get(danger, 0), f"bonus against {danger}"),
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
            blow=hard_hands.dice if hard_hands and hand_style else dice,
            hand_style=hand_style,
            level=self.level,
            bonus=self.bonus_to_damage(armed=False).value,
            extra=extra,
        )

    def unarmed(self) -> "Profile":
        return Profile(self.book, self.fighter.holding(""))

    def stronger(self, modifiers: Modifiers) -> "Profile":
        """Return the profile at the level and with the Strength that the modifiers give."""
        abilities = self.fighter.abilities
        if modifiers.great_strength:
            abilities = replace(abilities, strength=SCORES[-1], exceptional=PERCENTILES[-1])
        level = min(max(LEVELS[0], self.level + modifiers.levels), LEVELS[-1])
        return Profile(self.book, replace(self.fighter, level=level, abilities=abilities))

    def _for_dexterity(self, table: Steps) -> int:
        # A kensai's natural AC is in place of the adjustments.
        if self.own_class.ignores_abilities or self.own_class.natural_armor is not None:
            return 0
        return step_at(table, self.fighter.abilities.dexterity, 0)

    def _list_innate_armor_classes(self) -> tuple[Total, ...]:
        own_class = self.own_class
        bases = []
        if own_class.armor_class:
            bases.append(Total((Term(self._by_level(own_class.armor_class), self.rank),)))
        if own_class.natural_armor is not None:
            natural = Term(own_class.natural_armor - self.fighter.abilities.dexterity, "natural")
            for_level = Term(-self._by_level(own_class.natural_armor_bonus), self.rank)
            bases.append(Total((natural,)).plus(for_level))
        return tuple(bases)

    def _by_level(self, steps: Steps) -> int:
        return step_at(steps, self.level, 0)

    def _from_table(self, tables: Mapping[str, Steps], table: str) -> int:
        """An unknown class fights and saves as a level-0 person."""
        return step_at(tables.get(table, {}), self.level, tables["fighter"].get(0, _WORST_ROLL))

    def _list_skills(self, armed: bool, chosen: Steps, favored: int, specialist: int) -> list[Term]:
        """Return whichever of those three bonuses the fighter has earned, and a weapon's plus."""
        fighter = self.fighter
        terms = []
        if self.is_kensais_choice(armed):
            terms.append(Term(self._by_level(chosen), f"{self.own_class.title.lower()}'s choice"))
        if not armed:
            return terms
        if fighter.chosen_weapon:
            terms.append(Term(favored, "chosen weapon"))
        if fighter.specialized:
            terms.append(Term(specialist, "specialist"))
        terms.append(Term(fighter.weapon_bonus, "magic weapon"))
        return terms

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
