"""Styles and characters that several test modules use."""

from dataclasses import replace
from itertools import count

from designer.rules import Character, HouseRules, Style, Training, standard_rulebook
from designer.rules.advice.founding import Founding, found_schools
from designer.rules.book.entries import Entries
from designer.rules.book.maneuver import Effect, Maneuver
from designer.rules.book.style import Rolls
from designer.rules.characters.character import Lesson
from designer.rules.characters.school import School

IRON_CRANE = Style(
    "Iron Crane",
    "hard",
    "kick",
    maneuvers=("circle-kick", "flying-kick", "all-around-sight", "backward-kick"),
)
AWKWARD_NAME = "Ryūkyū <b>Crane</b> & Löwe"
ELEVEN = Style(
    "The Most Honourable and Ancient School of the Nine Wandering Herons of the Marsh",
    "hard-soft",
    "movement",
    weapons=("sai", "three-piece-rod"),
    maneuvers=(
        *("feint", "prone-fighting", "immovability", "missile-deflection", "leap", "speed"),
        *("slow-resistance", "levitation", "choke-hold", "distance-death", "crushing-blow"),
    ),
    rolls=Rolls(4, 8, 3),
    master="Old Mother Wu",
    origin="The salt marshes",
)

SECRET_SCHOOL = Style(
    "Veiled Heron",
    "soft",
    "vital-area",
    maneuvers=("pain-touch", "feint", "stunning-touch", "paralyzing-touch"),
    rolls=Rolls(1, 3, 1),
    id="heron",
    notes="Taught at the ferry.",
    secrets=("stunning-touch", "paralyzing-touch"),
    secret_notes="The abbot is a fox spirit.",
)


def student(character_class, level, *styles, learned=(), **more):
    """`learned` has (level, style id, maneuver) for a maneuver, and (level, id) for a style."""
    built_in = standard_rulebook().styles
    lessons = [
        Lesson("maneuver", each[2], each[0], each[1])
        if each[2:]
        else Lesson("style", each[1], each[0])
        for each in learned
    ]
    trainings = tuple(Training(built_in[s] if isinstance(s, str) else s) for s in styles)
    lessons += more.pop("lessons", ())
    return Character(
        "Kenji", character_class, level, trainings=trainings, lessons=tuple(lessons), **more
    )


def adept(character_class, level, *styles, **more):
    """One who has been granted the whole of each style."""
    character = student(character_class, level, *styles, **more)
    lessons = {}
    for style in character.styles.values():
        lessons[style.id] = Lesson("style", style.id, granted=True)
        lessons |= {m: Lesson("maneuver", m, 1, style.id, granted=True) for m in style.maneuvers}
    return replace(character, lessons=(*lessons.values(), *character.lessons))


def with_options(book, **options):
    return replace(book, options=replace(book.options, **options))


DEATH_PUNCH = Maneuver(
    "five-finger-death-punch",
    "Five Finger Death Punch",
    "vital-area",
    5,
    "soft",
    "round",
    roll="hit",
    success=(Effect("damage", 5),),
)
PUNCH_RULES = HouseRules("Friday table", entries=Entries((DEATH_PUNCH,)), id="friday")
PUNCH_STYLE = Style(
    "Five Fingers",
    "soft",
    "vital-area",
    maneuvers=(
        "pain-touch",
        "stunning-touch",
        "paralyzing-touch",
        "blind-fighting",
        DEATH_PUNCH.id,
    ),
    id="fingers",
)


def found_school(book, rng, style, **wishes):
    """Return the style's school with a master and students. The ids are "npc-1" and so on."""
    ids = (f"npc-{number}" for number in count(1))
    founding = Founding((School(style),), **{"student_levels": (3, 2, 1)} | wishes)
    (school,) = found_schools(book, rng, founding, [style], (), lambda: next(ids))
    return school
