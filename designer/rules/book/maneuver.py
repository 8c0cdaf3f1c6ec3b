"""A maneuver, declared in the vocabulary of `resources/rules/vocabulary.json`."""

import re
from fractions import Fraction

from designer.rules.book.gear import BLUNT, EDGED
from designer.rules.dice import Dice
from designer.rules.errors import InputError, require_among, require_within
from designer.rules.frozen import Extra, extra_keys, frozen
from designer.rules.names import HasTitle

PARALYZATION = "paralyzation"
BREATH = "breath"
# The key of a bonus that adds to each of them.
ALL_SAVES = "all"
# What each saving throw is against, with the field of `Tables` that holds its tables.
SAVE_FIELDS = {
    PARALYZATION: "saves",
    "petrification": "petrification_saves",
    "rods": "rod_saves",
    BREATH: "breath_saves",
    "spells": "spell_saves",
}
MODIFIER_AMOUNTS = range(-20, 21)
PACES = (Fraction(1, 2), Fraction(1), Fraction(2))
SECRET = "secret"
# The costs of what is done with a round's attacks.
ACTION_COSTS = ("attack", "two-attacks", "round", "movement")
# The attacks that a cost comes to, where it is not the whole round. A reaction has one of these.
ATTACKS_BY_COST = {"attack": 1, "two-attacks": 2, "free": 0}
# A maneuver with one of these requirements is a reaction.
WHEN_ATTACKED = "when-attacked"
WHEN_MISSED = "when-missed"
WHEN_HIT = "when-hit"
TRIGGERS = (WHEN_ATTACKED, WHEN_MISSED, WHEN_HIT)
# A maneuver with one of these requirements is made with the weapon in hand.
EDGES_NEEDED = {"edged-weapon": EDGED, "blunt-weapon": BLUNT}
WEAPON_NEEDS = ("weapon", "martial-weapon", *EDGES_NEEDED)
ROLLS = range(1, 5)
TARGETS = range(1, 5)
RANKS = range(1, 21)
AMOUNTS = range(-99, 100)


@frozen
class Modifiers:
    """In each of the whole numbers, more is better. That goes for `armor` too."""

    to_hit: int = 0
    damage: int = 0
    armor: int = 0
    saves: int = 0
    attacks: int = 0
    initiative: int = 0
    # It multiplies the attacks, as haste and slow do.
    pace: Fraction = Fraction(1)
    # It fights and saves as if so many levels higher.
    levels: int = 0
    # Its Strength is 18/00.
    great_strength: bool = False
    # A save against breath avoids a missile.
    dodges_missiles: bool = False
    extra: Extra = extra_keys()

    def __post_init__(self) -> None:
        require_within("A modifier to hit", self.to_hit, MODIFIER_AMOUNTS)
        require_within("A modifier to damage", self.damage, MODIFIER_AMOUNTS)
        require_within("A modifier to AC", self.armor, MODIFIER_AMOUNTS)
        require_within("A modifier to saves", self.saves, MODIFIER_AMOUNTS)
        require_within("A modifier to attacks", self.attacks, MODIFIER_AMOUNTS)
        require_within("A modifier to initiative", self.initiative, MODIFIER_AMOUNTS)
        require_within("A modifier to the level", self.levels, MODIFIER_AMOUNTS)
        if self.pace not in PACES:
            raise InputError(f"The pace must be 1/2, 1 or 2, not {self.pace}.")

    @property
    def changes_attacks(self) -> bool:
        """Whether it changes how many attacks there are, or what they do."""
        amounts = (self.to_hit, self.damage, self.attacks, self.levels)
        return any(amounts) or self.great_strength or self.pace != 1

    @property
    def is_a_hindrance(self) -> bool:
        amounts = (self.to_hit, self.damage, self.armor, self.saves, self.attacks, self.initiative)
        return min(*amounts, self.levels) < 0 or self.pace < 1


@frozen
class Measure:
    """A distance or a time: some dice, plus so much for each level."""

    unit: str
    dice: Dice | None = None
    per_level: Fraction = Fraction(0)
    extra: Extra = extra_keys()

    def __post_init__(self) -> None:
        if not 0 <= self.per_level <= AMOUNTS[-1] or not (self.dice or self.per_level):
            raise InputError("A time or distance needs dice, or from 0 to 99 for each level.")


@frozen
class Requirement:
    kind: str
    amount: int = 0
    # A further weapon that meets a `martial-weapon` requirement, and only against what.
    weapon: str = ""
    against: str = ""
    extra: Extra = extra_keys()


@frozen
class Effect:
    """One thing that happens. Its kind decides which of the other fields matter."""

    kind: str
    amount: int = 0
    dice: Dice | None = None
    duration: Measure | None = None
    distance: Measure | None = None
    weapon: str = ""
    extra: Extra = extra_keys()
    modifiers: Modifiers | None = None

    def __post_init__(self) -> None:
        require_within("An effect's amount", self.amount, AMOUNTS)


@frozen
class Choice:
    """An outcome that may be chosen in place of the maneuver's usual one."""

    id: str
    name: str
    success: tuple[Effect, ...]
    save: int | None = None
    extra: Extra = extra_keys()


@frozen
class Maneuver(HasTitle):
    id: str
    name: str
    method: str
    rank: int
    form: str
    cost: str
    summary: str = ""
    roll: str = "none"
    requires: tuple[Requirement, ...] = ()
    reach: Measure | None = None
    # The modifier to a save against paralyzation that negates `success`; None gives no save.
    save: int | None = None
    success: tuple[Effect, ...] = ()
    failure: tuple[Effect, ...] = ()
    choices: tuple[Choice, ...] = ()
    note: str = ""
    extra: Extra = extra_keys()
    # Whether the dice may give an added house maneuver to a style. A printed one needs no leave.
    may_be_rolled: bool = False
    # Which of the five saves its `save`, and that of any choice, is.
    save_against: str = PARALYZATION
    hit_bonus: int = 0
    # With one target, each roll is a blow of its own. With more, there is one roll for all of them
    # or one for each. Its `failure` follows only if every roll misses.
    rolls: int = 1
    targets: int = 1
    # What follows as well if every roll on its one target hits, and the save against that. With one
    # roll, this is how a blow always hurts, but stuns only on a failed save.
    if_all_hit: tuple[Effect, ...] = ()
    save_if_all_hit: int | None = None
    # Who made it up, for its card.
    credit: str = ""
    # What its `note` leaves to the DM could never change who wins a duel.
    outside_duels: bool = False
    # A house maneuver that is left out of whatever players are given, until they learn it.
    secret: bool = False
    # What a player's copy leaves out.
    secret_notes: str = ""

    def __post_init__(self) -> None:
        require_among("A save is against", self.save_against, SAVE_FIELDS)
        require_within("The modifier to hit", self.hit_bonus, AMOUNTS)
        require_within("The number of rolls", self.rolls, ROLLS)
        require_within("The number of targets", self.targets, TARGETS)
        if self.targets > 1 and self.rolls not in (1, self.targets):
            raise InputError("Against several targets there is one roll, or one for each.")
        require_within("The save's modifier", self.save_if_all_hit, AMOUNTS)
        require_within("A maneuver's rank", self.rank, RANKS)
        require_within("The save's modifier", self.save, AMOUNTS)
        effects = self.success + self.failure + self.if_all_hit
        require_within("The number of effects", len(effects), range(13))

    def __hash__(self) -> int:
        # It is a cache key on every click, and its effects are slow to hash.
        return hash(self.id)

    @property
    def is_constant(self) -> bool:
        return self.cost == "constant"

    @property
    def is_secret(self) -> bool:
        return self.method == SECRET

    @property
    def trigger(self) -> str:
        """The moment that it answers, if it is a reaction."""
        return next((need.kind for need in self.requires if need.kind in TRIGGERS), "")

    @property
    def is_text_only(self) -> bool:
        """Whether it has no effect for the app to play."""
        return not (self.success or self.if_all_hit or self.choices)

    @property
    def every_success(self) -> tuple[Effect, ...]:
        """All that can come of its succeeding, with any of its choices."""
        chosen = [effect for choice in self.choices for effect in choice.success]
        return (*self.success, *self.if_all_hit, *chosen)

    def requirement(self, kind: str) -> Requirement | None:
        return next((need for need in self.requires if need.kind == kind), None)

    def effect(self, kind: str) -> Effect | None:
        return next((effect for effect in self.success if effect.kind == kind), None)


def secret_id(rank: int, number: int, style_id: str) -> str:
    """Return what a player's copy holds in place of a style's `number`th secret of that rank."""
    return f"{SECRET}-{rank}-{number}-{style_id}"


def secret_maneuver(maneuver: str) -> Maneuver | None:
    """Return the stand-in that a `secret_id` names. It has a rank, and nothing else."""
    match = re.match(rf"{SECRET}-([1-9]|1[0-9]|20)-[0-9]+-", maneuver)
    if match is None:
        return None
    return Maneuver(
        id=maneuver,
        name="A secret of the school",
        method=SECRET,
        rank=int(match[1]),
        form="",
        cost=SECRET,
        success=(Effect(SECRET),),
    )
