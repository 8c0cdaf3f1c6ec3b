"""Multiverser's attacks in a minute. Its source has no numbers for hitting, so neither has this."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction

from designer.rules.combat.action import BASIC_ATTACK, WEAPON_ATTACK, Action
from designer.rules.combat.combatant import Count
from designer.rules.combat.counts import uses_body_part
from designer.rules.combat.fighter import Profile
from designer.rules.combat.fighter_actions import FighterActions
from designer.rules.errors import RuleError
from designer.rules.words import count_noun

NO_ODDS = (
    "Multiverser's rules for martial arts give no numbers for hitting or for damage categories, "
    "so there are no odds to show."
)
_SIT_MODS = "The style's sit-mods"
_BASIC = f"{_SIT_MODS} and damage mods. Category bonuses for the style's SAL and strike value."
_STRIKING = (
    f"{_SIT_MODS} and damage mods, where they make sense. Category bonuses for use in a style, "
    "strike value and its own SAL, but not for the style's SAL."
)
_HARMLESS = f"{_SIT_MODS}, where they make sense. It does no damage to modify."
_ARMED = (
    "Category bonuses for its own SAL and strike value. The style's mods are the referee's call."
)


@dataclass(frozen=True)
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
    """The basic attack's first."""
    skills, numbers = profile.fighter.skills, profile.numbers
    multiplier = numbers.attacks.value if numbers.attacks and profile.uses_style else 1
    name = profile.style.title if profile.style and profile.uses_style else "no style"

    def product(key: str, *factors: tuple[int, str]) -> tuple[int, str]:
        level, typed = skills.levels.get(key, 1), profile.book.options.skill_factors
        sal = typed[min(level, len(typed)) - 1] if typed else level
        every = (*factors, (skills.strike_value, "strike value"), (sal, f"for SAL {level}"))
        uses = math.prod(amount for amount, _ in every)
        return uses, " × ".join(f"{amount} {why}" for amount, why in every) + f" = {uses}"

    of_style = (multiplier, f"for {name}")
    basic, why_basic = product(_skill_key(profile, None), of_style)
    found = []
    for action in FighterActions(profile).make_all().values():
        key = _skill_key(profile, action)
        repeat = (skills.repeats.get(key, 1), "repeat factor")
        if action.is_basic:
            if profile.uses_style or not profile.weapon:
                found.append(Cap(BASIC_ATTACK, key, "Basic attack", basic, why_basic, _BASIC))
        elif action.maneuver is None:
            is_own = profile.uses_style and profile.is_weapon_style
            uses, why = product(key, repeat, of_style) if is_own else product(key, repeat)
            by_hand = profile.uses_style and (numbers.uses("Hand") or numbers.uses("Arm"))
            if by_hand and not is_own and basic > uses:
                uses, why = basic, f"The style's {basic}, which is more than its own {why}"
            found.append(Cap(WEAPON_ATTACK, key, action.name, uses, why, _ARMED))
        elif action.id == action.maneuver.id and not profile.why_idle(action.maneuver):
            is_own = uses_body_part(profile, action.maneuver)
            uses, why = product(key, repeat, of_style) if is_own else product(key, repeat)
            if action.only_opens or action.why_once:
                uses, why = 1, "Its own rules allow it once"
            modifiers = _STRIKING if action.does_damage else _HARMLESS
            found.append(Cap(action.id, key, action.name, uses, why, modifiers))
    return found


def _skill_key(profile: Profile, action: Action | None) -> str:
    """What a skill's level and repeat factor are kept under in `Skills`."""
    if action is None or action.is_basic:
        return "style"
    return action.maneuver.id if action.maneuver else profile.fighter.weapon


def minute_count(
    profile: Profile, used: Collection[str] = (), haste: Fraction = Fraction(1)
) -> Count:
    """The greatest cap among the style, the weapon in hand and the maneuvers `used`."""
    every = {cap.action: cap for cap in list_caps(profile)}
    top = max(
        (c for a, c in every.items() if a in (BASIC_ATTACK, WEAPON_ATTACK, *used)),
        key=lambda c: c.uses,
    )
    why = top.why if top.action == BASIC_ATTACK else f"{top.name}: {top.why}"
    total, unarmed, weapon = (
        cap.uses_in(haste) if cap else 0
        for cap in (top, every.get(BASIC_ATTACK), every.get(WEAPON_ATTACK))
    )
    if haste != 1:
        why += f", in each of {haste} minutes = {total}, for initiative too"
    return Count(total, unarmed, weapon, why)


def check_minute(profile: Profile, plan: Sequence[str], haste: Fraction) -> None:
    """Raises `RuleError` if the plan uses a skill, or the minute, past its cap."""
    used = [action.partition(":")[0] for action in plan]
    allowed = {cap.action: cap.uses_in(haste) for cap in list_caps(profile)}
    total, seen = minute_count(profile, used, haste).total, Counter[str]()
    for number, action in enumerate(used, 1):
        seen[action] += 1
        limit, name = allowed.get(action, 0), profile.book.maneuver_name(action)
        if seen[action] > limit:
            raise RuleError(f"Action {number}, {name}: It has {count_noun(limit, 'use')} a minute.")
        if number > total:
            raise RuleError(
                f"Action {number}, {name}: The minute has {count_noun(total, 'attack')}."
            )
