"""The saves, figures and timers of maneuvers that act outside a round of blows."""

from dataclasses import dataclass

from designer.rules.book.maneuver import Maneuver
from designer.rules.combat.effects import kind_of
from designer.rules.combat.rolls import Check
from designer.rules.fighters.fighter import Profile
from designer.rules.terms import Term, Total
from designer.rules.text.describe import describe_maneuver
from designer.rules.words import write_percent


@dataclass(frozen=True)
class StandingAbility:
    name: str
    text: str


def list_standing_abilities(profile: Profile) -> list[StandingAbility]:
    found = []
    for maneuver in profile.usable:
        if text := _describe_ability(profile, maneuver):
            found.append(StandingAbility(maneuver.title, text))
    return found


def _describe_ability(profile: Profile, maneuver: Maneuver) -> str:
    for effect in maneuver.success:
        kind = kind_of(effect)
        chance = ""
        if save := kind.special_save(effect, maneuver):
            modifiers = Total((Term(save.modifier),))
            check = Check(save.name, profile.save.value, modifiers, is_save=True)
            chance = f"on {check.needed} or more ({write_percent(check.chance)})"
        if text := kind.describe_standing_ability(effect, chance):
            return text
        if kind.is_standing_ability:
            return _describe_in_full(profile, maneuver)
    return ""


def _describe_in_full(profile: Profile, maneuver: Maneuver) -> str:
    text = describe_maneuver(profile.book, maneuver, profile.figures)
    failure = f"{text.on_failure}: {text.failure}" if text.failure else ""
    parts = (text.terms, text.success, failure, text.note)
    return " ".join(part for part in parts if part)
