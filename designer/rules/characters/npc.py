"""Rolling legal characters for the DM."""

from dataclasses import replace
from random import Random

from designer.rules.book.classes import ABILITIES, SCORES, Abilities, CharacterClass
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import DM, HIT_POINTS, Character, Goal
from designer.rules.characters.costs import character_class
from designer.rules.characters.lessons import level_gain, with_teacher
from designer.rules.characters.planner import LAST_PLANNED_LEVEL, earliest_schedule
from designer.rules.characters.secrecy import MASTER_OF
from designer.rules.characters.students import train
from designer.rules.errors import RuleError
from designer.rules.names import whole_title

_LOWEST_MASTER_LEVEL = 7


def roll_person(book: Rulebook, rng: Random) -> str:
    return f"{rng.choice(book.names.families)} {rng.choice(book.names.people)}"


def roll_npc(book: Rulebook, rng: Random, style: Style, class_id: str, level: int) -> Character:
    """Roll a character who has put every slot into the style, as early as the rules allow.

    It learns none of the style's secrets.
    """
    return _roll_pupil(book, rng, style, class_id, level, _list_open_lessons(book, style))


def _list_open_lessons(book: Rulebook, style: Style) -> list[Maneuver]:
    """Return the open maneuvers, but for those that need a secret to be learned first."""
    taught = book.in_learning_order(style.maneuvers)
    secrets = [each for each in taught if each.is_secret or each.id in style.secrets]
    if not secrets:
        return taught
    return [each for each in taught if each.rank <= secrets[0].rank and each not in secrets]


def _roll_pupil(
    book: Rulebook, rng: Random, style: Style, class_id: str, level: int, taught: list[Maneuver]
) -> Character:
    style = style.with_an_id()
    companions = book.classes[class_id].companions
    second_class = rng.choice(companions) if companions else ""
    character = Character(
        name=roll_person(book, rng),
        character_class=class_id,
        level=level,
        second_class=second_class,
        played_by=DM,
    )
    own_class = character_class(book, character)
    abilities = _roll_abilities(rng, own_class)
    character = replace(character, abilities=abilities)
    hit_points = sum(level_gain(book, character, each).roll(rng) for each in range(1, level + 1))
    character = replace(character, hit_points=min(hit_points, HIT_POINTS[-1]))
    maneuvers = sorted(taught, key=lambda each: (each.rank, rng.random()))
    return train(book, character, style, maneuvers)


def mastery_level(book: Rulebook, style: Style, class_id: str) -> int | None:
    """Return the first level at which one of the class can know the whole style, if by level 20."""
    style = style.with_an_id()
    second_classes = book.classes[class_id].companions or ("",)
    levels = []
    for second_class in second_classes:
        novice = Character(character_class=class_id, level=1, second_class=second_class)
        novice = with_teacher(book, novice, style)
        try:
            levels.append(earliest_schedule(book, novice, [Goal(style.id)]).level)
        except RuleError:
            return None
    return max(levels)


def master_level(book: Rulebook, style: Style, class_id: str) -> int:
    return max(mastery_level(book, style, class_id) or LAST_PLANNED_LEVEL, _LOWEST_MASTER_LEVEL)


def roll_master(
    book: Rulebook, rng: Random, style: Style, class_id: str, level: int = 0
) -> Character:
    """Roll the style's master. With no level given, it is one high enough to know it all."""
    level = level or master_level(book, style, class_id)
    master = _roll_pupil(book, rng, style, class_id, level, book.in_learning_order(style.maneuvers))
    name = style.master.strip() or f"Master {master.name}"
    master = replace(master, name=name, notes=f"{MASTER_OF}{whole_title(style)}.")
    return master.with_training(replace(master.trainings[0], master=""))


def roll_school(
    book: Rulebook, rng: Random, style: Style, class_id: str, level: int, students: int
) -> list[Character]:
    """Roll a master of that level, and students of up to half of it."""
    if not students:
        return [roll_npc(book, rng, style, class_id, level)]
    master = roll_master(book, rng, style, class_id, level)
    school = [master]
    while len(school) <= students:
        student_level = rng.randint(1, max(1, level // 2))
        student = roll_npc(book, rng, style, class_id, student_level)
        if all(student.name not in each.name for each in school):
            school.append(student.with_training(replace(student.trainings[0], master=master.name)))
    return school


def _roll_abilities(rng: Random, own_class: CharacterClass) -> Abilities:
    """Roll six scores. The best go to the class's key abilities, and the rest fall at random."""
    order = [ability for ability in own_class.key_abilities if ability in ABILITIES]
    order += rng.sample(ABILITIES, len(ABILITIES))
    rolls = sorted((_roll_score(rng) for _ in ABILITIES), reverse=True)
    scores = dict(zip(dict.fromkeys(order), rolls, strict=True))
    # This is rolled even when it isn't used, so that a seed keeps giving the same character.
    percentile = rng.randint(1, 100)
    is_exceptional = own_class.fighter_type and scores["strength"] == SCORES[-1]
    return Abilities(**scores, exceptional=percentile if is_exceptional else 0, extra={})


def _roll_score(rng: Random) -> int:
    """Roll 4d6, and drop the lowest."""
    dice = [rng.randint(1, 6) for _ in range(4)]
    return sum(dice) - min(dice)
