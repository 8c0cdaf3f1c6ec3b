"""What there is to say about a style's figures."""

from dataclasses import replace
from functools import cache

from designer.rules.advice.best_round import at_armor_class
from designer.rules.advice.strength import student_fighter, yardstick_matchup
from designer.rules.advice.yardstick import Yardstick
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.combat.action import Action
from designer.rules.combat.effects import kind_of
from designer.rules.combat.effects.kind import EffectKind
from designer.rules.combat.requirements import FOE_BEHIND, HUMANOID
from designer.rules.combat.state import ConditionKind
from designer.rules.fighters.fighter import Profile
from designer.rules.odds.endings import RISKS, shows_in_odds
from designer.rules.odds.exact import plan_odds
from designer.rules.odds.outcomes import OutcomeTable
from designer.rules.progress import Progress, ignore_progress

# The share by which two styles' damage may differ.
ABOUT_AS_STRONG = 0.15
_HARMS = (
    "helpless",
    "held",
    "disarmed",
    "target_prone",
    "in_pain",
    "maimed",
    "bleeding",
    "hindered",
)
_COMPARED_ARMOR_CLASSES = range(10, -1, -1)


def is_measured(maneuver: Maneuver, yardstick: Yardstick) -> bool:
    """Return whether one round against the yardstick's foe shows the maneuver's worth."""
    if FOE_BEHIND.of(maneuver) or (HUMANOID.of(maneuver) and not yardstick.humanoid):
        return False
    effects = (*maneuver.success, *maneuver.if_all_hit)
    return any(kind_of(effect).is_measured for effect in effects)


def list_unmeasured(book: Rulebook, style: Style, yardstick: Yardstick) -> list[str]:
    """Return the names of the student's maneuvers whose worth one round doesn't show."""
    known = book.in_learning_order(student_fighter(book, style, yardstick).known)
    return [maneuver.title for maneuver in known if not is_measured(maneuver, yardstick)]


def find_outclassed(
    book: Rulebook, style: Style, yardstick: Yardstick, progress: Progress = ignore_progress
) -> dict[str, str]:
    """Return, by name, each maneuver that another beats at every AC from 10 to 0, and that other.

    The other must need no more, do as much of every kind of harm, and risk no more.
    """
    matchup = yardstick_matchup(Profile(book, student_fighter(book, style, yardstick)), yardstick)
    # A second attack shows what an opening is worth to the next.
    matchup = replace(matchup, halves=2 if matchup.count.total == 1 else 1)
    allowed = [each for each, reason in matchup.ruled_out.items() if not reason]
    actions = [each for each in allowed if each.maneuver and not each.is_ki]
    tables = {each: OutcomeTable(at_armor_class(matchup, each)) for each in _COMPARED_ARMOR_CLASSES}

    @cache
    def list_merits(action: Action, armor_class: int) -> list[float]:
        """Return the action's figures, signed so that more is always better."""
        odds = plan_odds(tables[armor_class], [action.id], progress)
        merits = [odds.mean_damage, odds.stops()]
        merits += [odds.chance(harm) for harm in _HARMS]
        merits += [-odds.chance(risk) for risk in RISKS]
        return [float(merit) for merit in merits]

    def beats(one: Action, other: Action) -> bool:
        assert one.maneuver
        assert other.maneuver
        needs_more = not set(one.maneuver.requires) <= set(other.maneuver.requires)
        if needs_more or one.maneuver is other.maneuver:
            return False
        return all(
            _dominates(list_merits(one, armor_class), list_merits(other, armor_class))
            for armor_class in _COMPARED_ARMOR_CLASSES
        )

    outclassed = {}
    for action in actions:
        if not _can_be_outclassed(action):
            continue
        for other in actions:
            if beats(other, action):
                outclassed[action.name] = other.name
                break
    return outclassed


def _can_be_outclassed(action: Action) -> bool:
    """Return False for an action with a use that one round's odds don't show."""
    if any(_has_unseen_worth(kind_of(result.effect)) for result in action.results_of_a_hit):
        return False
    maneuver = action.maneuver
    return maneuver is not None and not maneuver.reach and not maneuver.choices


def _has_unseen_worth(kind: EffectKind) -> bool:
    """Return whether it outlasts the round, or leaves a condition that the odds don't count."""
    if kind.outlasts_round:
        return True
    conditions = [each for each in kind.leaves if isinstance(each, ConditionKind)]
    return not kind.is_measured and not all(shows_in_odds(each) for each in conditions)


def _dominates(merits: list[float], others: list[float]) -> bool:
    """Return whether the merits are better in something, and worse in nothing."""
    pairs = zip(merits, others, strict=True)
    return merits != others and all(merit >= other for merit, other in pairs)
