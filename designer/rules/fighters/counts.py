"""How many attacks a fighter gets in a round, under the Book and MyWorld rules."""

import math
from fractions import Fraction

from designer.rules.book.classes import step_at
from designer.rules.book.entries import Method
from designer.rules.book.gear import Weapon
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import BOOK, MYWORLD
from designer.rules.combat.combatant import Count
from designer.rules.fighters.fighter import Profile
from designer.rules.frozen import frozen
from designer.rules.terms import Term

# No rate of attacks in melee takes more rounds to repeat than the monk's 1/4.
CYCLE = 4
# A rate of fire may be in thirds as well.
MISSILE_CYCLE = 12
_SPECIALISTS_EXTRA = Fraction(1, 2)


def attack_count(
    profile: Profile, rules: str = BOOK, round_number: int = 1, against_level_0: bool = False
) -> Count:
    """Return the attacks of a round without Speed, which is the same round twice."""
    counter = _AttackCounter(profile, rules, round_number, against_level_0)
    if not profile.uses_style:
        return counter.count_without_style()
    count = counter.count_for_myworld() if rules == MYWORLD else counter.count_by_the_book()
    return counter.add_monks_attacks(count)


def hampered_count(profile: Profile, rules: str, round_number: int, against_level_0: bool) -> Count:
    """Return the attacks of one with no limb for the style: one, or a weapon's own."""
    cause = "the style's body part is not free"
    if not profile.weapon:
        return Count(total=1, unarmed=1, weapon=0, why=f"1, as the untrained have: {cause}")
    counter = _AttackCounter(profile, rules, round_number, against_level_0)
    attacks = counter.count_without_style().total
    return Count(
        total=attacks,
        unarmed=1 if profile.uses_style else 0,
        weapon=attacks,
        why=f"{attacks} for the {profile.weapon_name} alone: {cause}",
    )


def find_cycle(profile: Profile) -> int:
    """Return a number of rounds in which its attacks repeat, with any limbs and melee weapon."""
    if profile.weapon and profile.weapon.is_missile:
        return MISSILE_CYCLE
    return CYCLE if profile.own_class.extra_attacks else 2


def attacks_of_style(profile: Profile) -> Term:
    if not (profile.style and profile.uses_style):
        return Term(1, "for no style")
    attacks = profile.numbers.attacks
    return Term(attacks.value if attacks else 1, f"for {profile.style.title}")


def parts_used_by(method: Method) -> tuple[str, ...]:
    """Ruling: a maneuver uses its method's body part. Where there are several, any will do."""
    return method.maneuver_parts or tuple(method.body_part.replace("&", " ").split())


def uses_body_part(profile: Profile, maneuver: Maneuver) -> bool:
    """Ruling: a maneuver of the style's own method always uses the style's body part."""
    method = profile.book.methods.get(maneuver.method)
    if method is None or profile.style is None:
        return False
    if method.id == profile.style.method:
        return True
    return any(profile.numbers.uses(part) for part in parts_used_by(method))


@frozen
class _AttackCounter:
    profile: Profile
    rules: str
    round_number: int
    against_level_0: bool

    def count_by_the_book(self) -> Count:
        style = attacks_of_style(self.profile)
        weapon = style.amount if self.profile.weapon else 0
        return Count(style.amount, unarmed=style.amount, weapon=weapon, why=_write_term(style))

    def count_for_myworld(self) -> Count:
        profile = self.profile
        if not profile.weapon:
            return self._count_unarmed_for_myworld()

        armed = self._attacks_with_weapon()
        if profile.is_weapon_style:
            style = attacks_of_style(self.profile)
            total = style.amount * armed.amount
            why = f"{_write_term(style)} × {_write_term(armed)} = {total}"
            return Count(total=total, unarmed=total, weapon=total, why=why)

        unarmed = self._count_unarmed_for_myworld()
        total = max(armed.amount, unarmed.total)
        why_armed = f"{armed.amount} with the {profile.weapon_name} {armed.reason}"
        return Count(
            total=total,
            unarmed=unarmed.total,
            weapon=total if profile.numbers.uses("Hand") else armed.amount,
            why=f"The greater of {unarmed.why} and {why_armed} = {total}",
        )

    def count_without_style(self) -> Count:
        profile = self.profile
        if not profile.weapon:
            attacks = self._attacks_of_class()
            why = f"{_write_term(attacks)}, with no style"
            return Count(total=attacks.amount, unarmed=attacks.amount, weapon=0, why=why)
        if profile.weapon.is_missile:
            return self._count_shots(profile.weapon.rate_of_fire)
        attacks = self._attacks_with_weapon()
        why = f"{_write_term(attacks)}, with the {profile.weapon_name}"
        if profile.style:
            why += f", which {profile.style.title} doesn't teach"
        return Count(total=attacks.amount, unarmed=0, weapon=attacks.amount, why=why)

    def add_monks_attacks(self, count: Count) -> Count:
        """They are the style's attacks, so a weapon has them only if it has the style's."""
        profile = self.profile
        rate = step_at(profile.own_class.extra_attacks, profile.level, Fraction(0))
        extra = self._attacks_this_round(rate)
        if not extra:
            return count
        total = count.total + extra
        weapon = count.weapon
        if weapon and (
            self.rules != MYWORLD or profile.is_weapon_style or profile.numbers.uses("Hand")
        ):
            weapon += extra
        return Count(
            total=total,
            unarmed=count.unarmed + extra,
            weapon=weapon,
            why=f"{count.why} + {extra} for a {profile.rank}{self._name_round(rate)} = {total}",
        )

    def _count_unarmed_for_myworld(self) -> Count:
        """A fighter of any kind multiplies the style's attacks by its own."""
        own_class = self.profile.own_class
        style = attacks_of_style(self.profile)
        total = style.amount
        why = _write_term(style)
        if own_class.fighter_type:
            own = self._attacks_of_class()
            total *= own.amount
            if own.amount > 1 or own_class.attack_rate(self.profile.level) > 1:
                why += f" × {_write_term(own)} = {total}"
        return Count(total=total, unarmed=total, weapon=0, why=why)

    def _count_shots(self, rate: Fraction) -> Count:
        """Ruling: a weapon that takes rounds to load starts loaded."""
        if rate < 1:
            shots = math.ceil(rate * self.round_number) - math.ceil(rate * (self.round_number - 1))
        else:
            shots = self._attacks_this_round(rate)
        name = self.profile.weapon_name
        return Count(
            total=shots,
            unarmed=0,
            weapon=shots,
            why=f"{shots} at the {name}'s rate of fire{self._name_round(rate)}",
            why_none=f"The {name} takes this round to make ready.",
        )

    def _attacks_with_weapon(self) -> Term:
        return self._attacks_of_class(self.profile.weapon, self.profile.fighter.specialized)

    def _attacks_of_class(self, weapon: Weapon | None = None, specialized: bool = False) -> Term:
        own_class = self.profile.own_class
        level = self.profile.level
        rate = own_class.attack_rate(level, weapon)
        who = self.profile.rank
        if specialized:
            rate += _SPECIALISTS_EXTRA
            who += " specialist"
        attacks = self._attacks_this_round(rate)
        has_one_a_level = self.rules == MYWORLD and self.against_level_0 and own_class.fighter_type
        if has_one_a_level and level > attacks:
            return Term(level, f"for a {self.profile.rank} against a level-0 foe")
        return Term(attacks, f"for a {who}{self._name_round(rate)}")

    def _attacks_this_round(self, rate: Fraction) -> int:
        """Return this round's share of a rate such as 3/2."""
        round_off = math.ceil if self.profile.book.options.extra_attack_on_odd else math.floor
        by_its_end = round_off(rate * self.round_number)
        before_it = round_off(rate * (self.round_number - 1))
        return int(by_its_end - before_it)

    def _name_round(self, rate: Fraction) -> str:
        """Return words such as " on an odd round", or nothing if every round is alike."""
        if rate.denominator == 1:
            return ""
        if rate.denominator == 2:
            return " on an odd round" if self.round_number % 2 else " on an even round"
        return f" in round {self.round_number}"


def _write_term(term: Term) -> str:
    return f"{term.amount} {term.reason}"
