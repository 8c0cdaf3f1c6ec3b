"""The tables that every rule looks things up in. Ids are open: a lookup may miss."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from designer.rules.book.classes import CharacterClass, class_of
from designer.rules.book.entries import TABLES, Form, Method
from designer.rules.book.gear import THROWN, Armor, Weapon, without_throwing
from designer.rules.book.maneuver import Maneuver, secret_maneuver
from designer.rules.book.style import Style
from designer.rules.book.tables import Tables
from designer.rules.errors import require_among, require_within
from designer.rules.frozen import Extra, ReadOnlyDict, extra_keys, frozen
from designer.rules.names import write_name

BOOK = "book"
MYWORLD = "myworld"
MULTIVERSER = "multiverser"
RULE_SETS = {BOOK: "Book", MYWORLD: "MyWorld", MULTIVERSER: "Multiverser"}


def require_rule_set(rules: str) -> None:
    require_among("The rules must be", rules, RULE_SETS)


def rules_for_odds(rules: str) -> str:
    """Ruling: Multiverser has no numbers for hitting, so where they are needed it is the Book."""
    return BOOK if rules == MULTIVERSER else rules


@frozen
class Phrase:
    """How a kind of effect is put into words, as `str.format` templates."""

    text: str
    hand_style: str = ""
    other_style: str = ""
    # In a Hand style the maneuver is no action of its own, and this stands for its cost.
    hand_cost: str = ""
    # In place of all the others, where the maneuver does more and so stays an action.
    with_more: str = ""
    save: str = ""
    # None shows the effect's duration, if it has one.
    lasts: str | None = None
    # For a small card, in place of `text`, `hand_style` and `other_style`.
    brief: str = ""
    brief_hand_style: str = ""
    brief_other_style: str = ""


@frozen
class Vocabulary:
    costs: Mapping[str, str]
    rolls: Mapping[str, str]
    requirements: Mapping[str, str]
    effects: Mapping[str, Phrase]
    natural_20: str
    learning: str
    # Summaries for the rules reference, each under its label.
    creation: Mapping[str, str]
    stunning: Mapping[str, str]
    holds: Mapping[str, str]
    situations: Mapping[str, str]
    # For the end of a card, by the kind of effect that raises the question.
    reminders: Mapping[str, str]
    brief_costs: Mapping[str, str] = field(default_factory=ReadOnlyDict)
    brief_requirements: Mapping[str, str] = field(default_factory=ReadOnlyDict)
    # By the full note, so that a note that a DM has rewritten is given as it stands.
    brief_notes: Mapping[str, str] = field(default_factory=ReadOnlyDict)
    brief_natural_20: str = ""
    # Brief wordings say only "saves", so a card that has them says this once.
    brief_saves: str = ""
    # A monster's attack that has one of these words in its name is not blunt.
    edged_attacks: tuple[str, ...] = ()
    # For the maneuver editor. A moment is a reaction's trigger, or "" for one's own turn.
    moments: Mapping[str, str] = field(default_factory=ReadOnlyDict)
    # Under each heading of its menus, the plain name of each kind.
    effect_groups: Mapping[str, Mapping[str, str]] = field(default_factory=ReadOnlyDict)
    requirement_groups: Mapping[str, Mapping[str, str]] = field(default_factory=ReadOnlyDict)
    # What the `amount` of each kind means.
    amount_labels: Mapping[str, str] = field(default_factory=ReadOnlyDict)


@frozen
class Culture:
    """Family and given names that go together. With none listed, they are those of `Names`."""

    id: str
    name: str
    families: tuple[str, ...] = ()
    people: tuple[str, ...] = ()


@frozen
class Names:
    """Words for the names of rolled styles and people."""

    forms: Mapping[str, tuple[str, ...]]
    methods: Mapping[str, tuple[str, ...]]
    patterns: tuple[str, ...]
    # Of the usual culture.
    families: tuple[str, ...]
    people: tuple[str, ...]
    # Other names that people use, each with the id that it means.
    spellings: Mapping[str, str]
    cultures: Mapping[str, Culture] = field(default_factory=ReadOnlyDict)


@frozen
class Options:
    """Rulings that a DM can switch."""

    exact_damage: bool = False
    any_weapon_catches: bool = False
    # The most slots spent on one style in a level. None is no cap.
    slots_per_level: int | None = 2
    extra_attack_on_odd: bool = False
    strength_applies: bool = True
    dexterity_applies: bool = True
    arts_in_armor: bool = True
    multiply_bonuses: bool = False
    natural_20_on_any_hit: bool = False
    # Multiverser's multipliers for skill ability levels 1, 2, 3 and on. The default is the level.
    skill_factors: tuple[int, ...] = ()
    extra: Extra = extra_keys()

    # M. Joseph Young's chart, in place of a taught weapon's own dice.
    style_adds_to_weapons: bool = False
    # How attacks are counted, wherever a scenario, a duel or a fight doesn't say.
    rule_set: str = BOOK

    def __post_init__(self) -> None:
        require_rule_set(self.rule_set)
        require_within("The slots a level", self.slots_per_level, range(1, 21))
        for factor in self.skill_factors:
            require_within("A skill's multiplier", factor, range(1, 101))


# Compared by identity, so that it is a cheap cache key.
@dataclass(frozen=True, eq=False)
class Rulebook:
    forms: Mapping[str, Form]
    methods: Mapping[str, Method]
    weapons: Mapping[str, Weapon]
    maneuvers: Mapping[str, Maneuver]
    styles: Mapping[str, Style]
    vocabulary: Vocabulary
    names: Names
    classes: Mapping[str, CharacterClass]
    tables: Tables
    options: Options = Options()
    # The rules as printed, if these are house rules.
    printed: "Rulebook | None" = None
    armor: Mapping[str, Armor] = field(default_factory=ReadOnlyDict)
    # The table and the id of each entry that works for what uses it, but is offered to no other.
    guests: frozenset[tuple[str, str]] = frozenset()

    @property
    def listed(self) -> "Rulebook":
        """The book without its guests. Whatever is offered to the user comes from this."""
        return self._without_guests if self.guests else self

    @cached_property
    def _without_guests(self) -> "Rulebook":
        tables: dict[str, Any] = {}
        for table in TABLES:
            entries = getattr(self, table).items()
            kept = {key: entry for key, entry in entries if (table, key) not in self.guests}
            tables[table] = ReadOnlyDict(kept)
        return replace(self, **tables, guests=frozenset())

    def class_of(self, first: str, second: str = "") -> CharacterClass:
        """Return the class that gives a character of those classes its features."""
        return class_of(self.classes, first, second)

    @property
    def principal_methods(self) -> list[Method]:
        return [method for method in self.listed.methods.values() if method.principal]

    @property
    def class_names(self) -> dict[str, str]:
        """The name of each class by its id, in alphabetical order."""
        classes = sorted(self.listed.classes.values(), key=lambda each: each.name)
        return {each.id: each.title for each in classes}

    @property
    def top_rank(self) -> int:
        return max((maneuver.rank for maneuver in self.listed.maneuvers.values()), default=0)

    def form_of(self, style: Style) -> Form | None:
        return self.forms.get(style.form or "")

    def method_of(self, style: Style) -> Method | None:
        method = self.methods.get(style.method or "")
        return method if method and method.principal else None

    def leading_method(self, style: Style) -> Method | None:
        """Return the style's method or, if it has none, the one that gives it most maneuvers."""
        if own := self.method_of(style):
            return own
        taught = [maneuver.method for maneuver in self.in_learning_order(style.maneuvers)]
        used = [method for method in self.principal_methods if method.id in taught]
        return max(used, key=lambda method: taught.count(method.id), default=None)

    def lineage(self, style: Style) -> str:
        """Return "Hard/Soft · Lock", or as much of that as the style has."""
        parts = (self.form_of(style), self.method_of(style))
        return " · ".join(part.title for part in parts if part)

    @property
    def learnable_weapons(self) -> list[Weapon]:
        """Every weapon but the arrowheads."""
        return [weapon for weapon in self.listed.weapons.values() if weapon.can_be_learned]

    @property
    def style_weapons(self) -> list[Weapon]:
        """The weapons that styles are known to teach: the book's two lists, and a DM's own."""
        printed = (self.printed or self).weapons
        return [
            weapon
            for weapon in self.learnable_weapons
            if weapon.exclusive or weapon.suits_styles or weapon != printed.get(weapon.id)
        ]

    def spare_weapons(self, style: Style) -> list[str]:
        """Return the ids on the martial-arts-only list that the style doesn't teach."""
        exclusive = (weapon.id for weapon in self.learnable_weapons if weapon.exclusive)
        return [weapon for weapon in exclusive if weapon not in style.weapons]

    def find_maneuver(self, maneuver: str) -> Maneuver | None:
        """Return one of the book's maneuvers, or the stand-in for a secret one."""
        return self.maneuvers.get(maneuver) or secret_maneuver(maneuver)

    def in_learning_order(self, maneuvers: Iterable[str]) -> list[Maneuver]:
        """Return the maneuvers that the book has for these ids, by rank and then by name."""
        known = filter(None, map(self.find_maneuver, maneuvers))
        return sorted(known, key=lambda maneuver: (maneuver.rank, maneuver.name))

    def maneuver_name(self, maneuver: str) -> str:
        found = self.find_maneuver(maneuver)
        return found.title if found else write_name(maneuver)

    def weapon_in_hand(self, in_hand: str, arrows: str = "") -> Weapon | None:
        """Return the weapon as it is used: thrown if its id says so, and a bow with its arrows."""
        weapon = self.weapons.get(in_hand)
        if weapon is None:
            weapon = self.weapons.get(without_throwing(in_hand))
            return replace(weapon, kind=THROWN) if weapon and weapon.can_be_thrown else None
        head = self.weapons.get(arrows)
        if head and weapon.shoots_arrows and not head.can_be_learned:
            return replace(weapon, damage=head.damage, damage_large=head.damage_large)
        return weapon if weapon.can_be_learned else None

    def weapon_name(self, weapon: str) -> str:
        return self.weapons[weapon].title if weapon in self.weapons else write_name(weapon)
