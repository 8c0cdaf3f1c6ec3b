"""The saves, figures and timers of maneuvers that act outside a round of blows."""

from dataclasses import dataclass

from designer.rules.book.maneuver import Effect, Maneuver
from designer.rules.combat.blow import falling
from designer.rules.combat.fighter import Profile
from designer.rules.combat.luck import Check
from designer.rules.terms import Term, Total
from designer.rules.text.describe import describe
from designer.rules.words import percent

_NIGHT = 8
_HEIGHTS = (10, 30, 60)
# Kinds of effect whose own sentence has the figure.
_TOLD = ("break-wood", "crush-objects", "levitate", "slow-immunity", "leap", "speed", "wield")


@dataclass(frozen=True)
class Feat:
    name: str
    text: str
    # A save that can be rolled.
    check: Check | None = None


def feats(profile: Profile) -> list[Feat]:
    found = (
        next(filter(None, (_feat(profile, maneuver, e) for e in maneuver.success)), None)
        for maneuver in profile.usable
    )
    return list(filter(None, found))


def _feat(profile: Profile, maneuver: Maneuver, effect: Effect) -> Feat | None:
    def save(against: str, modifier: int = 0) -> Feat:
        bonus = Total().plus(Term(modifier, maneuver.name))
        check = Check(maneuver.name, profile.save.value, bonus, is_save=True)
        return Feat(
            maneuver.name, f"{against} on {check.needed} or more ({percent(check.chance)}).", check
        )

    match effect.kind:
        case "dodge-missiles":
            return save("Dodges each missile that is seen coming")
        case "stand-firm":
            return save("Stays in place, when pushed, lifted or thrown,")
        case "mental-save":
            lead = f"{effect.amount:+} on saves against mental attacks. Resists one that paralyzes"
            return save(lead, effect.amount)
        case "soft-fall":
            falls = (
                f"{feet} ft, half of {blow.dice}" for feet in _HEIGHTS if (blow := falling(feet))
            )
            return Feat(maneuver.name, f"Damage from a fall: {'; '.join(falls)}.")
        case "meditate" if effect.amount:
            hours = f"{_NIGHT / effect.amount:g}"
            return Feat(
                maneuver.name,
                f"{hours} unbroken hours rest like {_NIGHT} of sleep, with no penalty to surprise.",
            )
    if effect.kind not in _TOLD:
        return None
    text = describe(profile.book, maneuver, profile.figures)
    failure = text.failure and f"{text.on_failure}: {text.failure}"
    parts = (text.needs and f"Needs {text.needs}", text.success, failure, text.note)
    return Feat(maneuver.name, " ".join(filter(None, parts)))
