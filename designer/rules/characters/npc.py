"""Rolling legal characters for the DM."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from designer.rules.book.classes import ABILITIES, SCORES, Abilities, CharacterClass
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import DM, HIT_POINTS, MANEUVER, Character, Goal
from designer.rules.characters.costs import character_class
from designer.rules.characters.kits import train_with_kit
from designer.rules.characters.lessons import level_gain, with_teacher
from designer.rules.characters.people import roll_people, roll_person
from designer.rules.characters.planner import LAST_PLANNED_LEVEL, earliest_schedule
from designer.rules.errors import RuleError
from designer.rules.names import whole_title

_LOWEST_MASTER_LEVEL = 7
# In any other order, a seed would give other scores than it has.
_ROLLING_ORDER = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
# How a rolled master's notes begin.
MASTER_OF = "Master of "


def roll_npc(
    book: Rulebook, rng: Random, style: Style, class_id: str, level: int, culture: str = ""
) -> Character:
    """Roll a character with its class's gear, who has put its other slots into the style.

    It learns none of the style's secrets. `culture` is the id of one in `book.names.cultures`.
    """
    name = roll_person(book, rng, culture)
    return _roll_pupil(book, rng, style, class_id, level, name)


def roll_fighters(
    book: Rulebook,
    rng: Random,
    styles: Sequence[Style],
    class_id: str,
    level: int,
    culture: str = "",
) -> list[Character]:
    """Roll one NPC of each style."""
    names = roll_people(book, rng, len(styles), culture)
    return [
        _roll_pupil(book, rng, style, class_id, level, name)
        for style, name in zip(styles, names, strict=True)
    ]


def roll_master(
    book: Rulebook, rng: Random, style: Style, class_id: str, level: int = 0, culture: str = ""
) -> Character:
    """Roll the style's master. With no level given, it is one high enough to know it all."""
    level = level or master_level(book, style, class_id)
    return _roll_named_master(book, rng, style, class_id, level, roll_person(book, rng, culture))


def roll_school(
    book: Rulebook,
    rng: Random,
    style: Style,
    class_id: str,
    level: int,
    students: int,
    culture: str = "",
) -> list[Character]:
    """Roll a master of that level, and students of up to half of it."""
    if not students:
        return [roll_npc(book, rng, style, class_id, level, culture)]
    masters_name, *names = roll_people(book, rng, students + 1, culture, unlike=style.master)
    master = _roll_named_master(book, rng, style, class_id, level, masters_name)
    school = [master]
    for name in names:
        student_level = rng.randint(1, max(1, level // 2))
        student = _roll_pupil(book, rng, style, class_id, student_level, name)
        school.append(student.with_training(replace(student.trainings[0], master=master.name)))
    return school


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
    """Return a master's usual level: enough for the whole style and, if it can be, for weapons."""
    level = (
        armed_mastery_level(book, style, class_id)
        or armed_mastery_level(book, style, class_id, whole_style_first=True)
        or LAST_PLANNED_LEVEL
    )
    return min(max(level, _LOWEST_MASTER_LEVEL), _find_top_level(book, class_id))


def armed_mastery_level(
    book: Rulebook, style: Style, class_id: str, *, whole_style_first: bool = False
) -> int | None:
    """Return the first level at which an NPC has its class's weapons and the whole style too.

    With `whole_style_first`, it has only the weapons that its maneuvers need.
    """
    style = style.with_an_id()
    maneuvers = book.in_learning_order(style.maneuvers)
    top_level = _find_top_level(book, class_id)
    levels = [1]
    for second_class in book.classes[class_id].companions or ("",):
        novice = Character(character_class=class_id, level=top_level, second_class=second_class)
        # Whichever weapons are rolled, they cost the same.
        adept = train_with_kit(
            book, Random(0), novice, style, maneuvers, whole_style_first=whole_style_first
        )
        if not _knows_all(book, adept, maneuvers):
            return None
        levels += [lesson.level for lesson in adept.lessons if lesson.kind == MANEUVER]
    return max(levels)


def _find_top_level(book: Rulebook, class_id: str) -> int:
    return min(book.class_of(class_id).level_limit or LAST_PLANNED_LEVEL, LAST_PLANNED_LEVEL)


def _roll_pupil(
    book: Rulebook, rng: Random, style: Style, class_id: str, level: int, name: str
) -> Character:
    novice = _roll_novice(book, rng, class_id, level, name)
    maneuvers = _shuffle_within_ranks(rng, _list_open_lessons(book, style))
    return train_with_kit(book, rng, novice, style.with_an_id(), maneuvers)


def _roll_named_master(
    book: Rulebook, rng: Random, style: Style, class_id: str, level: int, name: str
) -> Character:
    """`name` is for a style that doesn't name its master."""
    style = style.with_an_id()
    novice = _roll_novice(book, rng, class_id, level, style.master.strip() or f"Master {name}")
    maneuvers = _shuffle_within_ranks(rng, book.in_learning_order(style.maneuvers))
    master = train_with_kit(book, rng, novice, style, maneuvers)
    if not _knows_all(book, master, maneuvers):
        # Ruling: a master goes without its class's weapons, if need be, to know the whole style.
        purist = train_with_kit(book, rng, novice, style, maneuvers, whole_style_first=True)
        if _knows_all(book, purist, maneuvers):
            master = purist
    master = replace(master, notes=f"{MASTER_OF}{whole_title(style)}.")
    return master.with_training(replace(master.trainings[0], master=""))


def _knows_all(book: Rulebook, character: Character, maneuvers: Sequence[Maneuver]) -> bool:
    innate = character_class(book, character).innate_at(character.level)
    known = {*character.knows(MANEUVER), *innate}
    return all(maneuver.id in known for maneuver in maneuvers)


def _list_open_lessons(book: Rulebook, style: Style) -> list[Maneuver]:
    """Return the open maneuvers, but for those that need a secret to be learned first."""
    taught = book.in_learning_order(style.maneuvers)
    secrets = [each for each in taught if each.is_secret or each.id in style.secrets]
    if not secrets:
        return taught
    return [each for each in taught if each.rank <= secrets[0].rank and each not in secrets]


def _shuffle_within_ranks(rng: Random, maneuvers: Sequence[Maneuver]) -> list[Maneuver]:
    return sorted(maneuvers, key=lambda each: (each.rank, rng.random()))


def _roll_novice(book: Rulebook, rng: Random, class_id: str, level: int, name: str) -> Character:
    """Roll a character who has learned nothing yet."""
    companions = book.classes[class_id].companions
    second_class = rng.choice(companions) if companions else ""
    character = Character(
        name=name,
        character_class=class_id,
        level=level,
        second_class=second_class,
        played_by=DM,
    )
    abilities = _roll_abilities(rng, character_class(book, character))
    character = replace(character, abilities=abilities)
    hit_points = sum(level_gain(book, character, each).roll(rng) for each in range(1, level + 1))
    return replace(character, hit_points=min(hit_points, HIT_POINTS[-1]))


def _roll_abilities(rng: Random, own_class: CharacterClass) -> Abilities:
    """Roll six scores. The best go to the class's key abilities, and the rest fall at random."""
    order = [ability for ability in own_class.key_abilities if ability in ABILITIES]
    order += rng.sample(_ROLLING_ORDER, len(ABILITIES))
    rolls = sorted((_roll_score(rng) for _ in ABILITIES), reverse=True)
    scores = dict(zip(dict.fromkeys(order), rolls, strict=True))
    # Ruling: a score that is too low for the class is raised to its least.
    scores = {each: max(score, own_class.least_score(each)) for each, score in scores.items()}
    # This is rolled even when it isn't used, so that a seed keeps giving the same character.
    percentile = rng.randint(1, 100)
    is_exceptional = own_class.fighter_type and scores["strength"] == SCORES[-1]
    return Abilities(**scores, exceptional=percentile if is_exceptional else 0, extra={})


def _roll_score(rng: Random) -> int:
    """Roll 4d6, and drop the lowest."""
    dice = [rng.randint(1, 6) for _ in range(4)]
    return sum(dice) - min(dice)
