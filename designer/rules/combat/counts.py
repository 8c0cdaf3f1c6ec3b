"""How many attacks a fighter gets in a round, under the Book and MyWorld rules."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

from designer.rules.book.classes import step_at
from designer.rules.book.entries import Method
from designer.rules.book.maneuver import Maneuver
from designer.rules.combat.combatant import Count
from designer.rules.combat.fighter import Profile
from designer.rules.combat.rule_sets import BOOK, MYWORLD

# No rate of attacks takes more rounds to repeat than the monk's 1/4.
CYCLE = 4
ROUNDS = range(1, 10_000)


def attack_count(
    profile: Profile, rules: str = BOOK, round_number: int = 1, against_level_0: bool = False
) -> Count:
    """Without Speed, which is the same round twice."""
    counter = _Counter(profile, round_number, against_level_0 and rules == MYWORLD)
    if not profile.uses_style:
        return counter.without_style()
    count = counter.myworld() if rules == MYWORLD else counter.book()
    # A monk's attacks are the style's, so a weapon has them only if it has the style's.
    shared = rules != MYWORLD or profile.is_weapon_style or profile.numbers.uses("Hand")
    return counter.with_extras(count, shared and bool(count.weapon))


def hampered_count(profile: Profile, rules: str, round_number: int, against_level_0: bool) -> Count:
    """Return the attacks of one with no limb for the style: one, or a weapon's own."""
    why = "the style's body part is not free"
    if not profile.weapon:
        return Count(1, 1, 0, f"1, as the untrained have: {why}")
    counter = _Counter(profile, round_number, against_level_0 and rules == MYWORLD)
    attacks = counter.without_style().total
    unarmed = 1 if profile.uses_style else 0
    return Count(attacks, unarmed, attacks, f"{attacks} for the {profile.weapon_name} alone: {why}")


def parts_used_by(method: Method) -> tuple[str, ...]:
    """Ruling: a maneuver uses its method's body part. Where there are several, any will do."""
    return method.maneuver_parts or tuple(method.body_part.replace("&", " ").split())


def uses_body_part(profile: Profile, maneuver: Maneuver) -> bool:
    """Ruling: a maneuver of the style's own method always uses the style's body part."""
    method = profile.book.methods.get(maneuver.method)
    if method is None or profile.style is None:
        return False
    parts = parts_used_by(method)
    return method.id == profile.style.method or any(map(profile.numbers.uses, parts))


@dataclass(frozen=True)
class _Counter:
    profile: Profile
    round_number: int
    against_level_0: bool

    def book(self) -> Count:
        attacks, why = self._style()
        return Count(attacks, attacks, attacks if self.profile.weapon else 0, why)

    def myworld(self) -> Count:
        profile, (attacks, why) = self.profile, self._style()
        own, whose = self._by_class(False) if profile.own_class.fighter_type else (1, "")
        unarmed = attacks * own
        if whose and (own > 1 or profile.own_class.attack_rate(profile.level) > 1):
            why = f"{why} × {own} {whose} = {unarmed}"
        if not profile.weapon:
            return Count(unarmed, unarmed, 0, why)
        armed, wielder = self._by_class(profile.fighter.specialized)
        if profile.is_weapon_style:
            total = attacks * armed
            return Count(total, total, total, f"{self._style()[1]} × {armed} {wielder} = {total}")
        total = max(armed, unarmed)
        why = f"The greater of {why} and {armed} with the {profile.weapon_name} {wielder}"
        weapon = total if profile.numbers.uses("Hand") else armed
        return Count(total, unarmed, weapon, f"{why} = {total}")

    def without_style(self) -> Count:
        profile, weapon = self.profile, self.profile.weapon
        attacks, whose = self._by_class(bool(weapon) and profile.fighter.specialized)
        if not weapon:
            return Count(attacks, attacks, 0, f"{attacks} {whose}, with no style")
        untaught = f", which {profile.style.title} doesn't teach" if profile.style else ""
        why = f"{attacks} {whose}, with the {profile.weapon_name}{untaught}"
        return Count(attacks, 0, attacks, why)

    def with_extras(self, count: Count, for_weapon: bool) -> Count:
        profile = self.profile
        rate = step_at(profile.own_class.extra_attacks, profile.level, Fraction(0))
        if not (extra := self._this_round(rate)):
            return count
        total = count.total + extra
        return replace(
            count,
            total=total,
            unarmed=count.unarmed + extra,
            weapon=count.weapon + extra if for_weapon else count.weapon,
            why=f"{count.why} + {extra} {self._whose(rate)} = {total}",
        )

    def _style(self) -> tuple[int, str]:
        numbers, style = self.profile.numbers, self.profile.style
        attacks = numbers.attacks.value if numbers.attacks else 1
        return attacks, f"{attacks} for {style.title if style else 'no style'}"

    def _by_class(self, specialized: bool) -> tuple[int, str]:
        own, level = self.profile.own_class, self.profile.level
        rate = own.attack_rate(level) + Fraction(specialized, 2)
        attacks = self._this_round(rate)
        if self.against_level_0 and own.fighter_type and level > attacks:
            return level, f"{self._whose(Fraction(1))} against a level-0 foe"
        return attacks, self._whose(rate, " specialist" if specialized else "")

    def _whose(self, rate: Fraction, kind: str = "") -> str:
        whose = f"for a level-{self.profile.level} {self.profile.own_class.name.lower()}{kind}"
        if rate.denominator == 2:
            return f"{whose} on an {'odd' if self.round_number % 2 else 'even'} round"
        return f"{whose} in round {self.round_number}" if rate.denominator > 1 else whose

    def _this_round(self, rate: Fraction) -> int:
        rounded = math.ceil if self.profile.book.options.extra_attack_on_odd else math.floor
        return int(rounded(rate * self.round_number) - rounded(rate * (self.round_number - 1)))
