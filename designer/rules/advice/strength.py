"""What a student of a style makes of one round, under stated assumptions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from designer.rules.advice.best_round import STOP, Aim, Ranked, advise, plan_name
from designer.rules.advice.yardstick import Yardstick
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import WEAPON, Character
from designer.rules.characters.npc import mastery_level
from designer.rules.characters.students import make_student
from designer.rules.combat.action import BASIC_ATTACK
from designer.rules.combat.contender import Contender
from designer.rules.combat.counts import CYCLE, attack_count
from designer.rules.combat.enlisting import enlist, enlist_profile
from designer.rules.combat.fighter import Fighter, Profile, made_weapons
from designer.rules.combat.odds.endings import RISKS
from designer.rules.combat.odds.exact import plan_odds
from designer.rules.combat.odds.matchup import ATTACKER, TARGET, Matchup
from designer.rules.combat.odds.outcomes import OutcomeTable
from designer.rules.combat.sheet import fighter_of
from designer.rules.combat.situation import FACE_TO_FACE
from designer.rules.combat.state import State
from designer.rules.combat.to_hit import attack_check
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
        arms = ("", *(w for w in weapons if w in book.weapons), *made_weapons(book, fighter.known))
        self._tables: list[list[OutcomeTable]] = []
        for weapon in arms:
            profile, by_count = Profile(book, replace(fighter, weapon=weapon)), {}
            rounds = []
            for number in range(1, CYCLE + 1):
                count = attack_count(profile, yardstick.counted_by, number, False)
                key = (count.total, count.unarmed, count.weapon)
                if key not in by_count:
                    by_count[key] = OutcomeTable(yardstick_matchup(profile, yardstick, number))
                rounds.append(by_count[key])
            self._tables.append(rounds)

    def best(
        self, aim: Aim = Aim(), progress: Progress = ignore_progress, *, with_risk: bool = False
    ) -> RoundResult:
        showings = []
        for rounds in self._tables:
            tables = {id(table): table for table in rounds}
            advice = {key: advise(t, aim, progress, seconds=_SECONDS) for key, t in tables.items()}
            best: list[Ranked] = [advice[id(table)].best for table in rounds]
            risks = {
                key: float(plan_odds(t, advice[key].best.plan, progress).chance(*RISKS))
                if with_risk
                else 0
                for key, t in tables.items()
            }
            showings.append(
                RoundResult(
                    fmean(each.value for each in best),
                    fmean(risks[id(table)] for table in rounds),
                    plan_name(rounds[0].matchup, best[0].plan),
                    all(each.is_proven for each in advice.values()),
                )
            )
        return max(showings, key=lambda showing: round(showing.value, 9))


def style_strength(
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
    weapons = len(style.weapons) - len(free_weapons(book, style))
    return Strength(
        trial.best(Aim(), progress, with_risk=True),
        trial.best(Aim(STOP), progress),
        defender.armor_class().value,
        1 - (blow.chance if blow else 1),
        1 + len(book.in_learning_order(style.maneuvers)) + weapons,
        mastery_level(book, style, yardstick.character_class),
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
    """Damage per round by the foe's AC, and by the attacker's level."""

    def damage(changed: Yardstick) -> float:
        return damage_per_round(book, style, changed, progress)

    return (
        {each: damage(replace(yardstick, armor_class=each)) for each in PLOTTED_ARMOR_CLASSES},
        {each: damage(replace(yardstick, level=each)) for each in PLOTTED_LEVELS},
    )
