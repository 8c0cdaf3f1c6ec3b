"""What a student of a style makes of one round, under stated assumptions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from designer.rules.advice.best_round import STOP, Aim, advise, plan_name
from designer.rules.advice.yardstick import Yardstick
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import WEAPON, Character
from designer.rules.characters.npc import mastery_level
from designer.rules.characters.students import make_student
from designer.rules.combat.action import BASIC_ATTACK
from designer.rules.combat.contender import Contender
from designer.rules.combat.situation import FACE_TO_FACE
from designer.rules.combat.state import State
from designer.rules.combat.to_hit import attack_check
from designer.rules.fighters.counts import CYCLE, attack_count
from designer.rules.fighters.enlisting import enlist, enlist_profile
from designer.rules.fighters.fighter import Fighter, Profile, made_weapons
from designer.rules.fighters.sheet import fighter_of
from designer.rules.odds.endings import RISKS
from designer.rules.odds.exact import plan_odds
from designer.rules.odds.matchup import ATTACKER, TARGET, Matchup
from designer.rules.odds.outcomes import OutcomeTable
from designer.rules.progress import Progress, ignore_progress
from designer.rules.styles.numbers import free_weapons

PLOTTED_ARMOR_CLASSES = range(10, -6, -1)
PLOTTED_LEVELS = range(1, 21)
_SECONDS = 0.5


@dataclass(frozen=True)
class RoundResult:
    """The best that a fighter makes of a round, averaged over rounds that differ."""

    value: float
    risk: float
    plan: str
    is_proven: bool


@dataclass(frozen=True)
class Strength:
    damage: RoundResult
    disabling: RoundResult
    armor_class: int
    # The share of the foe's blows that miss.
    avoids: float
    slots: int
    # The level by which it can all be known, if by 20.
    mastery: int | None


def student_of(book: Rulebook, style: Style, yardstick: Yardstick) -> Character:
    return make_student(book, style, yardstick.character_class, yardstick.level)


def student_fighter(book: Rulebook, style: Style, yardstick: Yardstick) -> Fighter:
    return unarmed_fighter(book, student_of(book, style, yardstick))


def unarmed_fighter(book: Rulebook, character: Character) -> Fighter:
    return fighter_of(book, replace(character, weapon_in_hand=""))


def yardstick_matchup(profile: Profile, yardstick: Yardstick, round_number: int = 1) -> Matchup:
    attacker = enlist_profile(profile, ATTACKER, yardstick.counted_by)
    target = enlist(profile.book, yardstick.foe, TARGET)
    return Matchup(attacker, target, FACE_TO_FACE, round_number)


class OneRoundTrial:
    """One fighter against the yardstick's foe, with each of some weapons and with none."""

    def __init__(
        self,
        book: Rulebook,
        fighter: Fighter,
        yardstick: Yardstick,
        weapons: Sequence[str],
    ):
        real_weapons = [weapon for weapon in weapons if weapon in book.weapons]
        # For each choice of weapon, the table of each round in the cycle.
        self._cycles: list[list[OutcomeTable]] = []
        for weapon in ("", *real_weapons, *made_weapons(book, fighter.known)):
            profile = Profile(book, replace(fighter, weapon=weapon))
            self._cycles.append(_make_cycle(profile, yardstick))

    def best(
        self, aim: Aim = Aim(), progress: Progress = ignore_progress, *, with_risk: bool = False
    ) -> RoundResult:
        """Return the result with the best weapon. Of equals, the first wins."""
        results = [_average_cycle(cycle, aim, progress, with_risk) for cycle in self._cycles]
        return max(results, key=lambda result: round(result.value, 9))


def _make_cycle(profile: Profile, yardstick: Yardstick) -> list[OutcomeTable]:
    """Return a table for each round of the cycle. Rounds with the same attacks share one."""
    tables_by_count = {}
    cycle = []
    for round_number in range(1, CYCLE + 1):
        count = attack_count(profile, yardstick.counted_by, round_number, against_level_0=False)
        key = (count.total, count.unarmed, count.weapon)
        if key not in tables_by_count:
            tables_by_count[key] = OutcomeTable(yardstick_matchup(profile, yardstick, round_number))
        cycle.append(tables_by_count[key])
    return cycle


def _average_cycle(
    cycle: list[OutcomeTable], aim: Aim, progress: Progress, with_risk: bool
) -> RoundResult:
    """Return the mean of the best rounds. The plan named is that of the first."""
    tables = dict.fromkeys(cycle)
    advice = {table: advise(table, aim, progress, seconds=_SECONDS) for table in tables}
    risk = 0.0
    if with_risk:
        odds = {table: plan_odds(table, advice[table].best.plan, progress) for table in tables}
        risk = fmean(float(odds[table].chance(*RISKS)) for table in cycle)
    first = cycle[0]
    return RoundResult(
        value=fmean(advice[table].best.value for table in cycle),
        risk=risk,
        plan=plan_name(first.matchup, advice[first].best.plan),
        is_proven=all(each.is_proven for each in advice.values()),
    )


def measure_strength(
    book: Rulebook,
    style: Style,
    yardstick: Yardstick = Yardstick(),
    progress: Progress = ignore_progress,
) -> Strength:
    student = student_of(book, style, yardstick)
    fighter = unarmed_fighter(book, student)
    trial = OneRoundTrial(book, fighter, yardstick, student.knows(WEAPON))
    defender = Contender(enlist(book, fighter, TARGET), State())
    foe = Contender(enlist(book, yardstick.foe, ATTACKER), State())
    blow = attack_check(foe, defender, foe.named.actions[BASIC_ATTACK], FACE_TO_FACE)
    chance_to_be_hit = blow.chance if blow else 1
    paid_weapons = len(style.weapons) - len(free_weapons(book, style))
    return Strength(
        damage=trial.best(Aim(), progress, with_risk=True),
        disabling=trial.best(Aim(STOP), progress),
        armor_class=defender.armor_class().value,
        avoids=1 - chance_to_be_hit,
        slots=1 + len(book.in_learning_order(style.maneuvers)) + paid_weapons,
        mastery=mastery_level(book, style, yardstick.character_class),
    )


def damage_per_round(
    book: Rulebook, style: Style, yardstick: Yardstick, progress: Progress = ignore_progress
) -> float:
    student = student_of(book, style, yardstick)
    trial = OneRoundTrial(book, unarmed_fighter(book, student), yardstick, student.knows(WEAPON))
    return trial.best(Aim(), progress).value


def damage_curves(
    book: Rulebook, style: Style, yardstick: Yardstick, progress: Progress = ignore_progress
) -> tuple[dict[int, float], dict[int, float]]:
    """Return the damage per round by the foe's AC, and by the attacker's level."""
    by_armor_class = {}
    for armor_class in PLOTTED_ARMOR_CLASSES:
        changed = replace(yardstick, armor_class=armor_class)
        by_armor_class[armor_class] = damage_per_round(book, style, changed, progress)
    by_level = {}
    for level in PLOTTED_LEVELS:
        by_level[level] = damage_per_round(book, style, replace(yardstick, level=level), progress)
    return by_armor_class, by_level
