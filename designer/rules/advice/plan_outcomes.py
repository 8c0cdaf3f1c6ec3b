"""What a character would be with one more maneuver, or after following a plan."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from designer.rules.advice.duels.odds import STEADY_SEED, duel_odds
from designer.rules.advice.duels.telling import NOTICEABLE_POINTS, tell_arms, whole_percent
from designer.rules.advice.strength import OneRoundTrial
from designer.rules.advice.table_68 import OWN_PLACE, mean_chance, meet_students, play_without
from designer.rules.advice.yardstick import Yardstick
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import MANEUVER, STYLE, Character, Goal, Lesson
from designer.rules.characters.students import at_another_level
from designer.rules.fighters.arming import arms_in_use
from designer.rules.fighters.attack_lines import attack_rate
from designer.rules.fighters.fighter import Profile
from designer.rules.fighters.sheet import fighter_of
from designer.rules.progress import Progress, Sharing, ignore_progress, work_alone

# A gain is a difference between two sampled chances, which is less sure than either.
_RUNS_FOR_A_GAIN = 5_000


@dataclass(frozen=True)
class WinGain:
    """The chance to beat the students of Table 68, without a maneuver and with it."""

    before: float
    after: float

    @property
    def is_noticeable(self) -> bool:
        return 100 * (self.after - self.before) >= NOTICEABLE_POINTS

    def __str__(self) -> str:
        if not self.is_noticeable:
            return "It adds nothing that shows in the chance to win a duel."
        before = whole_percent(self.before)
        return f"It raises the chance to win a duel from {before} to {whole_percent(self.after)}."


@dataclass(frozen=True)
class PlanOutcome:
    """The character at a level, with the style and weapon that it would most often choose."""

    arms: str
    armor_class: int
    attacks: str
    damage: float
    chance_to_win: float


def find_win_gain(
    book: Rulebook,
    character: Character,
    goal: Goal,
    rules: str,
    share: Sharing = work_alone,
    progress: Progress = ignore_progress,
) -> WinGain:
    """Weigh the maneuver alone, as if it and its style were granted today."""
    level = character.level
    gifts = [Lesson(MANEUVER, goal.maneuver, level, style=goal.style, granted=True)]
    if goal.style not in character.knows(STYLE):
        gifts.append(Lesson(STYLE, goal.style, level, granted=True))
    gifted = replace(character, lessons=(*character.lessons, *gifts))
    duels = []
    for odds in meet_students(book, gifted, rules, share, progress):
        duels.append(duel_odds(book, odds.duel, _RUNS_FOR_A_GAIN, STEADY_SEED, progress))
    return WinGain(play_without(book, duels, goal.maneuver, progress), mean_chance(duels))


def find_plan_outcomes(
    book: Rulebook,
    character: Character,
    plans: list[int],
    yardstick: Yardstick,
    share: Sharing = work_alone,
    progress: Progress = ignore_progress,
) -> Iterator[list[PlanOutcome]]:
    """Yield the outcomes so far of the plans with those numbers, at the yardstick's level."""
    outcomes: list[PlanOutcome] = []
    for plan in plans:
        later = at_another_level(book, replace(character, plan_in_use=plan), yardstick.level)
        outcomes = [*outcomes, _weigh(book, later, yardstick, share, progress)]
        yield outcomes


def _weigh(
    book: Rulebook, character: Character, yardstick: Yardstick, share: Sharing, progress: Progress
) -> PlanOutcome:
    duels = meet_students(book, character, yardstick.counted_by, share, progress)
    own_duelists = [odds.duel.at(OWN_PLACE) for odds in duels]
    choices = Counter(arms_in_use(duelist.who) for duelist in own_duelists)
    arms, _ = choices.most_common(1)[0]
    fighter = fighter_of(book, replace(character, weapon_in_hand=arms.weapon), arms.style)
    profile = Profile(book, fighter)
    attacks, _ = attack_rate(profile, yardstick.counted_by)
    trial = OneRoundTrial(book, fighter, yardstick, [fighter.weapon])
    return PlanOutcome(
        arms=tell_arms(book, fighter),
        armor_class=profile.armor_class.value,
        attacks=attacks,
        damage=trial.best(progress=progress).value,
        chance_to_win=mean_chance(duels),
    )
