"""Rolling legal characters for the DM."""

from dataclasses import replace
from random import Random

from designer.rules.book.classes import ABILITIES, SCORES, Abilities
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import Character, Goal
from designer.rules.characters.costs import character_class
from designer.rules.characters.lessons import with_teacher
from designer.rules.characters.planner import LAST_PLANNED_LEVEL, earliest_schedule
from designer.rules.characters.students import train
from designer.rules.dice import Dice
from designer.rules.errors import RuleError

_LEAST_MASTER = 7


def roll_person(book: Rulebook, rng: Random) -> str:
    return f"{rng.choice(book.names.families)} {rng.choice(book.names.people)}"


def roll_npc(book: Rulebook, rng: Random, style: Style, class_id: str, level: int) -> Character:
    """One who has put every slot into the style, as early as the rules allow."""
    style, companions = style.with_an_id(), book.classes[class_id].companions
    second = rng.choice(companions) if companions else ""
    character = Character(roll_person(book, rng), class_id, level, second)
    own = character_class(book, character)
    order = [a for a in (*own.key_abilities, *rng.sample(ABILITIES, 6)) if a in ABILITIES]
    rolls = sorted((_roll_score(rng) for _ in ABILITIES), reverse=True)
    scores = dict(zip(dict.fromkeys(order), rolls, strict=True))
    is_exceptional = own.fighter_type and scores["strength"] == SCORES[-1]
    character = replace(
        character,
        abilities=Abilities(**scores, exceptional=rng.randint(1, 100) * is_exceptional, extra={}),
        hit_points=Dice(((level, own.hit_die),)).roll(rng),
    )
    taught = book.in_learning_order(style.maneuvers)
    maneuvers = sorted(taught, key=lambda each: (each.rank, rng.random()))
    return train(book, character, style, maneuvers)


def mastery_level(book: Rulebook, style: Style, class_id: str) -> int | None:
    """The first level at which one of the class can know the whole style, if by level 20."""
    style, companions = style.with_an_id(), book.classes[class_id].companions
    levels = []
    for second in companions or ("",):
        novice = with_teacher(book, Character("", class_id, 1, second), style)
        try:
            levels.append(earliest_schedule(book, novice, [Goal(style.id)]).level)
        except RuleError:
            return None
    return max(levels)


def master_level(book: Rulebook, style: Style, class_id: str) -> int:
    return max(mastery_level(book, style, class_id) or LAST_PLANNED_LEVEL, _LEAST_MASTER)


def roll_master(
    book: Rulebook, rng: Random, style: Style, class_id: str, level: int = 0
) -> Character:
    """With no level given, one high enough to know the whole style."""
    master = roll_npc(book, rng, style, class_id, level or master_level(book, style, class_id))
    name = style.master.strip() or f"Master {master.name}"
    master = replace(master, name=name, notes=f"Master of {style.title}.")
    return master.with_training(replace(master.trainings[0], master=""))


def roll_school(
    book: Rulebook, rng: Random, style: Style, class_id: str, level: int, students: int
) -> list[Character]:
    """A master of that level, and students of up to half of it."""
    master = (roll_master if students else roll_npc)(book, rng, style, class_id, level)
    school = [master]
    while len(school) <= students:
        student = roll_npc(book, rng, style, class_id, rng.randint(1, max(1, level // 2)))
        if all(student.name not in each.name for each in school):
            school.append(student.with_training(replace(student.trainings[0], master=master.name)))
    return school


def _roll_score(rng: Random) -> int:
    return sum(sorted(rng.randint(1, 6) for _ in range(4))[1:])
