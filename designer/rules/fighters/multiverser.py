"""Multiverser's attacks in a minute. Its source has no numbers for hitting, so neither has this."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from fractions import Fraction

from designer.rules.book.maneuver import Maneuver
from designer.rules.combat.action import BASIC_ATTACK, WEAPON_ATTACK, Action, without_choice
from designer.rules.combat.combatant import Count
from designer.rules.errors import RuleError
from designer.rules.fighters.counts import attacks_of_style, uses_body_part
from designer.rules.fighters.fighter import Profile
from designer.rules.fighters.fighter_actions import FighterActions
from designer.rules.frozen import frozen
from designer.rules.terms import Term
from designer.rules.words import count_noun

NO_ODDS = (
    "Multiverser's rules for martial arts give no numbers for hitting or for damage categories, "
    "so there are no odds to show."
)
# The key in `Skills` of the style itself.
_STYLE_SKILL = "style"
_SIT_MODS = "The style's sit-mods"
_BASIC_MODIFIERS = (
    f"{_SIT_MODS} and damage mods. Category bonuses for the style's SAL and strike value."
)
_STRIKING_MODIFIERS = (
    f"{_SIT_MODS} and damage mods, where they make sense. Category bonuses for use in a style, "
    "strike value and its own SAL, but not for the style's SAL."
)
_HARMLESS_MODIFIERS = f"{_SIT_MODS}, where they make sense. It does no damage to modify."
_ARMED_MODIFIERS = (
    "Category bonuses for its own SAL and strike value. The style's mods are the referee's call."
)


@frozen
class Cap:
    """How often one skill can be used in a minute."""

    action: str
    # Its key in `Skills`.
    skill: str
    name: str
    uses: int
    why: str
    modifiers: str

    def uses_in(self, minutes: Fraction) -> int:
        """A part of a use is lost."""
        return int(self.uses * minutes)


def list_caps(profile: Profile) -> list[Cap]:
    """Return a cap for each skill that the fighter can use. The basic attack's is first."""
    caps = []
    for action in FighterActions(profile).make_all().values():
        maneuver = action.maneuver
        if action.is_basic:
            if profile.uses_style or not profile.weapon:
                uses, why = _count_basic_attacks(profile)
                caps.append(Cap(action.id, _STYLE_SKILL, action.name, uses, why, _BASIC_MODIFIERS))
        elif maneuver is None:
            caps.append(_cap_weapon(profile, action))
        # A maneuver's choices come under the cap of the maneuver itself.
        elif action.id == maneuver.id and not profile.why_idle(maneuver):
            caps.append(_cap_maneuver(profile, action, maneuver))
    return caps


def minute_count(
    profile: Profile, used: Collection[str] = (), haste: Fraction = Fraction(1)
) -> Count:
    """Return the greatest cap among the style, the weapon in hand and the maneuvers `used`."""
    caps = list_caps(profile)
    in_play = [cap for cap in caps if cap.action in (BASIC_ATTACK, WEAPON_ATTACK, *used)]
    greatest = max(in_play, key=lambda cap: cap.uses)
    total = greatest.uses_in(haste)
    why = greatest.why
    if greatest.action != BASIC_ATTACK:
        why = f"{greatest.name}: {why}"
    if haste != 1:
        why += f", in each of {haste} minutes = {total}, for initiative too"
    allowed = {cap.action: cap.uses_in(haste) for cap in caps}
    return Count(
        total=total,
        unarmed=allowed.get(BASIC_ATTACK, 0),
        weapon=allowed.get(WEAPON_ATTACK, 0),
        why=why,
    )


def find_haste(hasted_minutes: int, plain_minutes: int) -> Fraction:
    """Haste never slows anyone down."""
    return max(Fraction(1), Fraction(hasted_minutes, plain_minutes))


def check_minute(profile: Profile, plan: Sequence[str], haste: Fraction) -> None:
    """Raise `RuleError` if the plan uses a skill, or the minute, past its cap."""
    used = [without_choice(action_id) for action_id in plan]
    allowed = {cap.action: cap.uses_in(haste) for cap in list_caps(profile)}
    total = minute_count(profile, used, haste).total
    times_used: Counter[str] = Counter()
    for number, action_id in enumerate(used, 1):
        times_used[action_id] += 1
        limit = allowed.get(action_id, 0)
        culprit = f"Action {number}, {profile.book.maneuver_name(action_id)}"
        if times_used[action_id] > limit:
            raise RuleError(f"{culprit}: It has {count_noun(limit, 'use')} a minute.")
        if number > total:
            raise RuleError(f"{culprit}: The minute has {count_noun(total, 'attack')}.")


def _cap_weapon(profile: Profile, action: Action) -> Cap:
    """In a style of the hand or arm, a weapon has at least the style's basic attacks."""
    skill = profile.fighter.weapon
    is_of_style = profile.uses_style and profile.is_weapon_style
    uses, why = _count_uses(profile, skill, is_of_style=is_of_style)
    is_by_hand = profile.numbers.uses("Hand") or profile.numbers.uses("Arm")
    if profile.uses_style and is_by_hand and not is_of_style:
        basic, _ = _count_basic_attacks(profile)
        if basic > uses:
            uses = basic
            why = f"The style's {basic}, which is more than its own {why}"
    return Cap(WEAPON_ATTACK, skill, action.name, uses, why, _ARMED_MODIFIERS)


def _cap_maneuver(profile: Profile, action: Action, maneuver: Maneuver) -> Cap:
    if action.only_opens or action.why_once:
        uses = 1
        why = "Its own rules allow it once"
    else:
        uses, why = _count_uses(profile, maneuver.id, is_of_style=uses_body_part(profile, maneuver))
    modifiers = _STRIKING_MODIFIERS if action.does_damage else _HARMLESS_MODIFIERS
    return Cap(action.id, maneuver.id, action.name, uses, why, modifiers)


def _count_basic_attacks(profile: Profile) -> tuple[int, str]:
    return _multiply([attacks_of_style(profile), *_skill_factors(profile, _STYLE_SKILL)])


def _count_uses(profile: Profile, skill: str, *, is_of_style: bool) -> tuple[int, str]:
    """Return the uses of a weapon or a maneuver. One of the style has its multiplier too."""
    factors = [Term(profile.fighter.skills.repeats.get(skill, 1), "repeat factor")]
    if is_of_style:
        factors.append(attacks_of_style(profile))
    return _multiply([*factors, *_skill_factors(profile, skill)])


def _skill_factors(profile: Profile, skill: str) -> list[Term]:
    """Return the strike value, and the factor for the skill's level, or SAL."""
    skills = profile.fighter.skills
    level = skills.levels.get(skill, 1)
    factor = level
    if by_level := profile.book.options.skill_factors:
        factor = by_level[min(level, len(by_level)) - 1]
    return [Term(skills.strike_value, "strike value"), Term(factor, f"for SAL {level}")]


def _multiply(factors: Sequence[Term]) -> tuple[int, str]:
    """Return the product, and its working."""
    product = math.prod(factor.amount for factor in factors)
    working = " × ".join(f"{factor.amount} {factor.reason}" for factor in factors)
    return product, f"{working} = {product}"
