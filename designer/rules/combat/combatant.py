"""Anyone who fights. A character and a monster both come down to this, worked out once."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from designer.rules.book.classes import KiPower
from designer.rules.book.creatures import HitDice
from designer.rules.book.maneuver import PARALYZATION, Maneuver, Modifiers
from designer.rules.book.rulebook import Rulebook
from designer.rules.combat.action import Action, Blow, BlowDice
from designer.rules.dice import Dice
from designer.rules.frozen import frozen
from designer.rules.terms import Term, Total


class SpecialSave(NamedTuple):
    """A save against paralyzation that a maneuver gives, for the DM to call for."""

    name: str
    modifier: int = 0
    needs_to_act: bool = False


class Dodge(NamedTuple):
    """A save that avoids a missile."""

    name: str
    against: str = PARALYZATION


class HandDice(NamedTuple):
    """What a Hand style's basic attacks do, with a maneuver such as Iron Fist."""

    dice: Dice
    maneuver_name: str


@dataclass
class Traits:
    """Each kind of effect fills in its own part, once."""

    armor: list[Term] = field(default_factory=list)
    saves: list[SpecialSave] = field(default_factory=list)
    dodges: list[Dodge] = field(default_factory=list)
    mental_save: int = 0
    initiative: int = 0
    fights_prone: bool = False
    softens_falls: bool = False
    resists_slow: bool = False
    resists_haste: bool = False
    senses_behind: bool = False
    leaps: bool = False
    # What takes the place of the penalty against an unseen foe.
    unseen: Term | None = None
    # The maneuvers that keep it on its feet, stand it up at once, and double its speed.
    stands_firm: Maneuver | None = None
    stands_up: Maneuver | None = None
    speed: Maneuver | None = None
    hard_hands: HandDice | None = None

    def resists(self, pace: Fraction) -> bool:
        """Return whether an effect that multiplies attacks by so much leaves them as they are."""
        return (pace < 1 and self.resists_slow) or (pace > 1 and self.resists_haste)


@frozen
class Count:
    """The attacks of one round."""

    total: int
    # The most of each kind.
    unarmed: int
    weapon: int
    why: str
    # What to say when there are none.
    why_none: str = "The limb that it attacks with is held."

    def doubled(self) -> "Count":
        return Count(
            total=2 * self.total,
            unarmed=2 * self.unarmed,
            weapon=2 * self.weapon,
            why=f"{self.why}, twice over with Speed = {2 * self.total}",
            why_none=self.why_none,
        )


class WeaponInHand(NamedTuple):
    # What the combatant knows it by: a weapon's id, a maneuver's, or a plain foe's word for it.
    id: str
    name: str
    # Against man-sized foes and large ones, with the wielder's bonuses.
    blow: Blow
    large_blow: Blow
    # Against crushing blow.
    save: int
    hands: int = 1
    # The id of the rulebook's weapon that it is, or counts as.
    entry: str = ""
    is_martial: bool = False
    is_missile: bool = False


class Limbs(NamedTuple):
    """What a style attacks with. With both, either will do, and with neither it needs none."""

    hand: bool = False
    legs: bool = False


class Arms(NamedTuple):
    """The ids of a style and of what is in hand. Either may be blank."""

    style: str = ""
    weapon: str = ""


@dataclass(frozen=True, eq=False)
class Combatant:
    book: Rulebook
    id: str
    level: int
    hit_dice: HitDice
    size: str
    humanoid: bool
    is_object: bool

    armor_class: Total
    # Without its shield and Dexterity: when it is prone or stunned, and from behind.
    off_guard_armor_class: Total
    rear_armor_class: Total
    # By what they are against, as in `SAVE_FIELDS`.
    saves: Mapping[str, int]
    # The ids of its maneuvers, and of those that work as it is armed.
    known: frozenset[str]
    usable: frozenset[str]
    traits: Traits

    to_hit_zero: int
    # Its own modifiers to an unarmed roll to hit.
    to_hit: Total
    # Every action that it knows, whether or not it can be used now.
    actions: Mapping[str, Action]
    # Given the round's number, and whether the target is of level 0.
    count_attacks: Callable[[int, bool], Count]
    weapon: WeaponInHand | None

    # These give the same one with empty hands, and with no limb for its style.
    make_disarmed: Callable[[], "Combatant"]
    make_hampered: Callable[[], "Combatant"]
    is_hampered: bool = False
    # Its basic attack while it holds a Locking Block.
    kick: Action | None = None
    # What its basic attacks are in turn, where they differ.
    routine: tuple[Action, ...] = ()
    figures: BlowDice = BlowDice()
    style_name: str = ""
    style_limbs: Limbs = Limbs()
    # It is fighting in a style, so its natural 20s can stun.
    is_martial: bool = False
    # Each of its attacks is made with a limb of its own, as a beast's are.
    attacks_by_limb: bool = False
    # The hit points that it regains as each round ends.
    regeneration: int = 0
    shield_hands: int = 0
    # Added to its side's die, for itself alone.
    initiative_bonus: int = 0
    # The maneuvers with which it can answer an attack, by id.
    reactions: Mapping[str, Action] = field(default_factory=dict)
    ki: Mapping[str, KiPower] = field(default_factory=dict)
    # It gives the same one with another level or Strength. A plain foe has neither.
    make_stronger: Callable[[Modifiers], "Combatant"] | None = None
    # In how many rounds its numbers of attacks repeat. Anyone's may be halved.
    cycle: int = 2
    arms: Arms = field(default_factory=Arms)
    # It gives the same one with each other style and weapon that it has.
    list_other_arms: Callable[[], list["Combatant"]] = field(default_factory=lambda: list)

    def regenerate(self, hit_points: int, full_hit_points: int) -> int:
        """Return its hit points as a round ends. Ruling: one who is down regains none."""
        if not 0 < hit_points < full_hit_points:
            return hit_points
        return min(full_hit_points, hit_points + self.regeneration)

    @cached_property
    def has_whole_round_action(self) -> bool:
        return any(action.takes_both_halves for action in self.actions.values())

    @cached_property
    def disarmed(self) -> "Combatant":
        return self.make_disarmed()

    @cached_property
    def hampered(self) -> "Combatant":
        return self.make_hampered()
