"""The saves, figures and timers of maneuvers that act outside a round of blows."""

from dataclasses import dataclass

from designer.rules.book.maneuver import Maneuver
from designer.rules.combat.effects import kind_of
from designer.rules.combat.fighter import Profile
from designer.rules.combat.rolls import Check
from designer.rules.terms import Term, Total
from designer.rules.text.describe import describe
from designer.rules.words import write_percent


@dataclass(frozen=True)
class StandingAbility:
    name: str
    text: str


def list_standing_abilities(profile: Profile) -> list[StandingAbility]:
    found = []
    for maneuver in profile.usable:
        if text := _describe_feat(profile, maneuver):
            found.append(StandingAbility(maneuver.name, text))
    return found


def _describe_feat(profile: Profile, maneuver: Maneuver) -> str:
    for effect in maneuver.success:
        kind = kind_of(effect)
        chance = ""
        if save := kind.special_save(effect, maneuver):
            check = Check(
                save.name, profile.save.value, Total((Term(save.modifier),)), is_save=True
            )
            chance = f"on {check.needed} or more ({write_percent(check.chance)})"
        if text := kind.describe_feat(effect, chance):
            return text
        if kind.is_feat:
            return _whole_rules(profile, maneuver)
    return ""


def _whole_rules(profile: Profile, maneuver: Maneuver) -> str:
    text = describe(profile.book, maneuver, profile.figures)
    failure = text.failure and f"{text.on_failure}: {text.failure}"
    parts = (text.needs and f"Needs {text.needs}", text.success, failure, text.note)
    return " ".join(filter(None, parts))
