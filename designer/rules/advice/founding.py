"""Founding a school, or a town of rivals that differ from each other and from the DM's own."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from designer.rules.advice.to_order import likeness
from designer.rules.book.house_rules import as_printed
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import Character
from designer.rules.characters.npc import (
    find_top_level,
    master_level,
    mastery_level,
    roll_master,
    roll_people,
    roll_person,
    roll_student,
)
from designer.rules.characters.school import School
from designer.rules.frozen import frozen
from designer.rules.names import cut_name
from designer.rules.progress import Progress, ignore_progress
from designer.rules.styles.fitness import list_rollable_methods
from designer.rules.styles.generator import roll_name, roll_style
from designer.rules.styles.secrets import find_given_away, list_hidden
from designer.rules.words import count_noun, join_words, unused_name

SCHOOLS = range(1, 13)
STUDENTS = range(21)
# The larger this is, the more of the students are near the lowest level.
_STEEPNESS = 1.5
_CANDIDATES = 16
# The least alike is nearly always the smallest, so each school is first dealt a least size.
_FEWEST_MANEUVERS = (5, 6, 7)
# Below this, a school has nothing that is worth keeping secret.
_LOWEST_TOP_RANK = 3
_NAME_TRIES = 50


@frozen
class Founding:
    """What the DM asks for, in each of the schools."""

    # Those that are to get people. Each may have some already.
    schools: tuple[School, ...] = ()
    # How many more there are to be, each with a new style.
    new_styles: int = 0
    # With none, no master is rolled.
    master_class: str = "monk"
    # 0 is enough to know the whole style.
    master_level: int = 0
    # With none, it is the name that the style has, or a rolled one.
    master_name: str = ""
    student_class: str = "monk"
    student_levels: tuple[int, ...] = ()
    keeps_a_secret: bool = False
    culture: str = ""


def spread_levels(count: int, lowest: int, highest: int) -> tuple[int, ...]:
    """Return so many students' levels, from the highest down. Most are beginners."""
    if count == 1:
        return (highest,)
    shares = ((step / (count - 1)) ** _STEEPNESS for step in reversed(range(count)))
    return tuple(lowest + round((highest - lowest) * share) for share in shares)


def why_not_founded(book: Rulebook, founding: Founding) -> str:
    """Return what is wrong with it, or an empty string."""
    if not (founding.new_styles or founding.master_class or founding.student_levels):
        return "There is nobody to roll."
    top_student = max(founding.student_levels, default=0)
    wanted = [(founding.student_class, top_student)]
    if founding.master_class:
        wanted.append((founding.master_class, founding.master_level))
    for class_id, level in wanted:
        own_class = book.class_of(class_id)
        if own_class.level_limit and level > own_class.level_limit:
            return f"A {own_class.title.lower()} can't be above level {own_class.level_limit}."
    return ""


def found_schools(
    book: Rulebook,
    rng: Random,
    founding: Founding,
    library: Sequence[Style],
    taken_names: Collection[str],
    make_id: Callable[[], str],
    progress: Progress = ignore_progress,
) -> list[School]:
    """Return each school with its style as it is now, and with only its new people."""
    rivals = roll_rival_schools(book, rng, founding.new_styles, library)
    schools = [*founding.schools, *(School(replace(each, id=make_id())) for each in rivals)]
    names = _deal_names(book, rng, founding, schools, taken_names)
    style_names = {style.name for style in library}
    founded = []
    for index, school in enumerate(schools):
        progress(index / len(schools))
        style = school.style
        gets_a_master = founding.master_class and not school.master
        if gets_a_master:
            name = founding.master_name.strip() or style.master.strip() or next(names)
            style = replace(style, master=name, master_id=make_id())
        if founding.keeps_a_secret:
            style = _keep_a_secret(book, style)
        if style != school.style and style.id in as_printed(book).styles:
            # The game's own styles can't be changed, so the school has a copy.
            name = unused_name(_name_branch(style), style_names)
            style = replace(style, id=make_id(), name=name, origin="")
        master = _roll_its_master(book, rng, style, founding) if gets_a_master else None
        students = []
        for level in founding.student_levels:
            student = roll_student(book, rng, style, founding.student_class, level, next(names))
            students.append(replace(student, id=make_id()))
        founded.append(School(style, master, tuple(students)))
    return founded


def choose_master_level(book: Rulebook, style: Style, founding: Founding) -> int:
    """Return the level asked for, or one that knows the whole style and outranks the students."""
    if founding.master_level:
        return founding.master_level
    class_id = founding.master_class
    above_students = min(
        max(founding.student_levels, default=0) + 1, find_top_level(book, class_id)
    )
    return max(master_level(book, style, class_id), above_students)


def _roll_its_master(book: Rulebook, rng: Random, style: Style, founding: Founding) -> Character:
    level = choose_master_level(book, style, founding)
    return replace(roll_master(book, rng, style, founding.master_class, level), id=style.master_id)


def _name_branch(style: Style) -> str:
    """Return "Amano Karate" for the Karate of Amano Akira."""
    family = style.master.split()[:1] or ["Secret"]
    return cut_name(f"{family[0]} {style.name}")


def _keep_a_secret(book: Rulebook, style: Style) -> Style:
    # With one maneuver, the students would have nothing to learn.
    if list_hidden(book, style) or len(book.in_learning_order(style.maneuvers)) < 2:
        return style
    return replace(style, secrets=(_find_pride(book, style).id,))


def _find_pride(book: Rulebook, style: Style) -> Maneuver:
    """Return the maneuver to keep secret. Ruling: it is the highest, and if it can be an attack."""
    # A class's own maneuver is no secret, and nor is one that the story tells of.
    innate = {
        each for own_class in book.listed.classes.values() for each in own_class.innate_levels
    }
    told = find_given_away(book, replace(style, secrets=style.maneuvers))
    return max(
        book.in_learning_order(style.maneuvers),
        key=lambda each: (
            each.name not in told,
            each.id not in innate,
            each.rank,
            each.roll != "none",
            each.method == style.method,
        ),
    )


def _deal_names(
    book: Rulebook,
    rng: Random,
    founding: Founding,
    schools: Sequence[School],
    taken_names: Collection[str],
) -> Iterator[str]:
    """Yield names that nobody in the campaign has, and that differ as much as they can."""
    masters = [founding.master_name, *(school.style.master for school in schools)]
    taken = {*taken_names, *masters}
    count = len(schools) * (len(founding.student_levels) + 1)
    roll = partial(roll_person, book, rng, founding.culture)
    for dealt in roll_people(book, rng, count, founding.culture, unlike=" ".join(masters)):
        name = _roll_unused(roll, taken, unused_name(dealt, taken)) if dealt in taken else dealt
        taken.add(name)
        yield name


def roll_rival_schools(
    book: Rulebook, rng: Random, count: int, library: Sequence[Style]
) -> list[Style]:
    """Roll that many styles. Methods and forms are dealt out in turn, the rarest method first."""
    uses = Counter(style.method for style in library)
    methods = list_rollable_methods(book)
    methods.sort(key=lambda method: (uses[method.id], rng.random()))
    forms = rng.sample(list(book.listed.forms), len(book.listed.forms))
    schools: list[Style] = []
    for index in range(count):
        lineage = Style(form=forms[index % len(forms)], method=methods[index % len(methods)].id)
        others = [*library, *schools]
        school = _roll_least_alike(book, rng, lineage, library, schools)
        taken = {other.name for other in others}
        fallback = f"School {len(others) + 1}"
        name = _roll_unused(partial(roll_name, book, rng, school), taken, fallback)
        schools.append(replace(school, name=name))
    return schools


def _roll_least_alike(
    book: Rulebook, rng: Random, keep: Style, library: Sequence[Style], rivals: Sequence[Style]
) -> Style:
    """Roll several styles, and return the one that is least like the others and not too small."""
    taught_in_town = {maneuver for rival in rivals for maneuver in rival.maneuvers}
    prides = {_find_pride(book, rival).id for rival in rivals if rival.maneuvers}

    fewest = rng.choice(_FEWEST_MANEUVERS)

    def drawbacks(style: Style) -> tuple[bool, bool, float]:
        if not style.maneuvers:
            return True, True, 1
        pride = _find_pride(book, style)
        is_too_small = len(style.maneuvers) < fewest or pride.rank < _LOWEST_TOP_RANK
        # What is taught across the street would make a poor secret.
        shares_a_pride = pride.id in taught_in_town or not prides.isdisjoint(style.maneuvers)
        closest = max((likeness(style, other) for other in (*library, *rivals)), default=0)
        return is_too_small, shares_a_pride, closest

    candidates = [roll_style(book, rng, keep) for _ in range(_CANDIDATES)]
    return min(candidates, key=drawbacks)


def _roll_unused(roll: Callable[[], str], taken: Collection[str], fallback: str) -> str:
    for _ in range(_NAME_TRIES):
        name = roll()
        if name not in taken:
            return name
    return fallback


def describe_founding(book: Rulebook, founding: Founding) -> list[str]:
    """Return sentences on whom each school will get."""
    style = founding.schools[0].style if len(founding.schools) == 1 else None
    sentences = []
    people = []
    if founding.master_class and style:
        level = choose_master_level(book, style, founding)
        people.append(f"a master of level {level}")
        needed = mastery_level(book, style, founding.master_class)
        if needed is None or needed > level:
            when = f"before level {needed}" if needed else "at any level"
            sentences.append(f"A master of that class can't know the whole style {when}.")
    elif founding.master_class:
        people.append("a master")
    if levels := founding.student_levels:
        which = f"level {levels[0]}" if len(set(levels)) == 1 else f"levels {join_words(levels)}"
        people.append(f"{count_noun(len(levels), 'student')} of {which}")
    if people:
        who = "Each school" if len(founding.schools) + founding.new_styles > 1 else "The school"
        sentences.insert(0, f"{who} gets {', and '.join(people)}.")
    if not founding.schools:
        sentences.append("No new style will be like another, or like one of yours.")
    return sentences
