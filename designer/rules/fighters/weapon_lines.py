"""A line of numbers for each way in which a character can attack."""

from dataclasses import dataclass, replace

from designer.rules.book.rule_sets import BOOK
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import Character
from designer.rules.dice import Dice
from designer.rules.fighters.fighter import Profile
from designer.rules.fighters.sheet import (
    arms_of,
    attack_rate,
    damage_figure,
    fighter_of,
    to_hit_figure,
)
from designer.rules.terms import SheetFigure


@dataclass(frozen=True)
class WeaponLine:
    # What `Character.weapon_in_hand` has for it. Nothing is empty hands.
    in_hand: str
    name: str
    profile: Profile
    attacks: SheetFigure
    to_hit: SheetFigure
    # Against small and man-sized foes, and against large ones.
    damage: SheetFigure
    large_damage: str
    # A missile's three bands, such as "210/420/630 ft".
    ranges: str


def list_weapon_lines(book: Rulebook, character: Character, rules: str = BOOK) -> list[WeaponLine]:
    """Return a line for empty hands and one for each weapon, all in the style in use."""
    unarmed = fighter_of(book, replace(character, weapon_in_hand=""))
    names = {"": "Empty hands", **arms_of(book, character, unarmed.known)}
    lines = []
    for in_hand, name in names.items():
        profile = Profile(book, fighter_of(book, replace(character, weapon_in_hand=in_hand)))
        # A weapon that the rules lack has no numbers.
        if profile.weapon or not in_hand:
            lines.append(make_weapon_line(profile, name, rules))
    return lines


def make_weapon_line(profile: Profile, name: str, rules: str = BOOK) -> WeaponLine:
    attacks, why_attacks = attack_rate(profile, rules)
    damage = damage_figure(profile)
    weapon = profile.weapon
    large_damage = damage.value
    if weapon and weapon.does_damage:
        bonus = Dice(constant=profile.bonus_to_damage(armed=True).value)
        large_damage = str(weapon.damage_large + bonus)
    ranges = ""
    if weapon and weapon.is_missile and weapon.feet_by_band:
        bands = [str(feet) if feet else "–" for feet in weapon.ranges]
        ranges = f"{'/'.join(bands)} ft"
    return WeaponLine(
        in_hand=profile.fighter.weapon,
        name=name,
        profile=profile,
        attacks=SheetFigure("Attacks", attacks, why_attacks),
        to_hit=to_hit_figure(profile),
        damage=damage,
        large_damage=large_damage,
        ranges=ranges,
    )
