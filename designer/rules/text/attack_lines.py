"""Every way in which a character or a monster can attack, with its numbers worked out."""

from collections import Counter
from dataclasses import dataclass, replace

from designer.rules.book.rule_sets import BOOK
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import Character
from designer.rules.combat.rolls import number_to_hit
from designer.rules.dice import Dice
from designer.rules.fighters.enlisting import enlist
from designer.rules.fighters.foe import Foe
from designer.rules.fighters.sheet import SHOWN_ARMOR_CLASSES, fighter_of, to_hit_row, usable_styles
from designer.rules.fighters.weapon_lines import WeaponLine, list_weapon_lines
from designer.rules.names import write_name
from designer.rules.words import sentence_case

UNNAMED_ATTACK = "Attack"
WORST_ARMOR_CLASS = 10


@dataclass(frozen=True)
class AttackLine:
    name: str
    # The fighter's own, while it attacks in this way.
    armor_class: int
    attacks: str
    # The least that the die must show, for each of `SHOWN_ARMOR_CLASSES`.
    rolls: tuple[int, ...]
    # Against small and man-sized foes, and against large ones.
    damage: str
    large_damage: str
    # A missile's three bands, such as "210/420/630 ft".
    ranges: str = ""
    # The title of the style that it is made in, if it is made in one.
    style: str = ""

    @property
    def thac0(self) -> int:
        return count_thac0(self.rolls[SHOWN_ARMOR_CLASSES.index(WORST_ARMOR_CLASS)])


def count_thac0(roll_for_worst_armor: int) -> int:
    """Return the number that a DM subtracts an AC from.

    The roll for AC 0 won't do: the tables' repeated 20 would hide a 21.
    """
    return roll_for_worst_armor + WORST_ARMOR_CLASS


def list_attack_lines(book: Rulebook, who: Character | Foe, rules: str = BOOK) -> list[AttackLine]:
    """Return each style's attacks, and then those in no style. What is in hand comes first."""
    if isinstance(who, Foe):
        return _list_foes_attacks(book, who)
    in_use = fighter_of(book, who)
    first = []
    others = []
    for style_id in usable_styles(who) or [""]:
        for weapon in list_weapon_lines(book, replace(who, style_in_use=style_id), rules):
            if weapon.profile.fighter == in_use:
                first.append(_make_line(weapon))
            else:
                others.append(_make_line(weapon))
    others.sort(key=lambda line: not line.style)
    # A weapon that no style teaches is found once for each style.
    return list(dict.fromkeys([*first, *others]))


def _make_line(weapon: WeaponLine) -> AttackLine:
    profile = weapon.profile
    return AttackLine(
        name=weapon.name,
        armor_class=profile.armor_class.value,
        attacks=weapon.attacks.value,
        rolls=tuple(needed.value for needed in to_hit_row(profile).values()),
        damage=weapon.damage.value,
        large_damage=weapon.large_damage,
        ranges=weapon.ranges,
        style=profile.style.title if profile.style and profile.uses_style else "",
    )


def _list_foes_attacks(book: Rulebook, foe: Foe) -> list[AttackLine]:
    """Return a line for each attack of its routine. Those that are alike share one."""
    if foe.is_object:
        return []
    monster = enlist(book, foe, "")
    rolls = tuple(
        number_to_hit(monster.to_hit_zero, armor_class) - monster.to_hit.value
        for armor_class in SHOWN_ARMOR_CLASSES
    )
    unnamed = UNNAMED_ATTACK
    if foe.shoots:
        unnamed = "Missile"
    elif monster.weapon:
        unnamed = sentence_case(monster.weapon.name)
    counts = Counter(
        (sentence_case(write_name(attack.name)) or unnamed, str(Dice.parse(attack.damage)))
        for attack in foe.every_attack
    )
    return [
        AttackLine(
            name=name,
            armor_class=monster.armor_class.value,
            attacks=str(count),
            rolls=rolls,
            damage=damage,
            large_damage=damage,
        )
        for (name, damage), count in counts.items()
    ]
