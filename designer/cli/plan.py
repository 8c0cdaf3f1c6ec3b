"""Find the fastest way to a maneuver, or the strongest plan for a level."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from itertools import groupby

from designer.cli.arguments import STYLE_HELP, find_style, whole_number
from designer.cli.output import say, say_json
from designer.rules import (
    Character,
    Goal,
    InputError,
    Rulebook,
    RuleError,
    Style,
    earliest_schedule,
    players_copy,
    with_entries,
)
from designer.rules.book.classes import require_class
from designer.rules.book.spelling import list_spellings, to_id
from designer.rules.characters.character import OTHER, OTHER_SLOTS, STYLE, Lesson
from designer.rules.characters.costs import character_class, slots_at
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.lessons import (
    default_second_class,
    with_teacher,
    with_usual_hit_points,
)
from designer.rules.names import whole_title
from designer.rules.words import as_id, count_noun


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("styles", nargs="+", metavar="STYLE", help=STYLE_HELP)
    add(
        "--class",
        dest="first_class",
        type=as_id,
        required=True,
        metavar="C",
        help="such as samurai",
    )
    add("--second-class", type=as_id, default="", metavar="C", help="a ninja's other class")
    aim = parser.add_mutually_exclusive_group(required=True)
    aim.add_argument("--goal", type=as_id, metavar="MANEUVER", help="such as eagle-claw")
    aim.add_argument("--strongest", type=int, metavar="LEVEL", help="find what wins most by then")
    add(
        "--reserved",
        type=whole_number(0, OTHER_SLOTS[-1]),
        default=0,
        metavar="N",
        help="starting slots spent elsewhere",
    )
    add("--with-secrets", action="store_true", help="name the styles' secrets, and count on them")


def run(book: Rulebook, arguments: Namespace) -> int:
    if arguments.strongest is not None:
        return _run_strongest(book, arguments)
    if len(arguments.styles) > 1:
        raise InputError("--goal takes one style. Several go with --strongest.")
    style = find_style(book, arguments.styles[0])
    book = with_entries(book, style.custom)
    style = style.with_an_id()
    goal = to_id(list_spellings(book)["maneuvers"], arguments.goal)
    if not book.find_maneuver(goal):
        raise InputError(f'The rules have no maneuver called "{arguments.goal}".')
    if not arguments.with_secrets:
        style = players_copy(book, style, shown=[goal])
    character = with_teacher(book, _make_novice(book, arguments), style)
    schedule = earliest_schedule(book, character, [Goal(style.id, goal)])
    if arguments.json:
        steps = [{"level": each.level, "learn": _name_subject(each)} for each in schedule.lessons]
        say_json({"level": schedule.level, "steps": steps})
    else:
        class_name = character_class(book, character).name.lower()
        say(f"A {class_name} reaches {book.maneuver_name(goal)} at level {schedule.level}.")
        _say_lessons_by_level(Ledger(book, character, schedule.lessons))
    return 0


def _run_strongest(book: Rulebook, arguments: Namespace) -> int:
    # These bring in all of combat, which --goal does without.
    from designer.cores import share_out
    from designer.rules.advice.plans.strongest import (
        PlanQuestion,
        find_strongest_plan,
        list_in_order,
    )
    from designer.storage.arrivals import Fitter

    fitter = Fitter(book)
    offered: dict[str, Style] = {}
    for word in arguments.styles:
        style = fitter.fit(find_style(book, word)).with_an_id()
        style = (
            replace(style, secrets=())
            if arguments.with_secrets
            else players_copy(fitter.book, style)
        )
        if offered.get(style.id, style) != style:
            style = replace(style, id=f"{style.id}-{len(offered)}")
        offered[style.id] = style
    book = fitter.book
    novice = _make_novice(book, arguments)
    novice = replace(
        novice,
        second_class=novice.second_class or default_second_class(book, novice.character_class),
    )
    question = PlanQuestion(
        with_usual_hit_points(book, novice),
        arguments.strongest,
        tuple(offered.values()),
        book.options.rule_set,
    )
    *_, found = find_strongest_plan(book, question, share_out)
    character = found.character
    lessons = list_in_order(book, character)
    if arguments.json:
        steps = [_make_step(character, lesson) for lesson in lessons]
        say_json({"level": found.level, "wins": found.wins, "steps": steps})
    else:
        class_name = character_class(book, character).name.lower()
        wins = f"{found.wins:.0%} of duels against the students of Table 68"
        say(f"At level {found.level}, this {class_name} wins {wins}.")
        _say_lessons_by_level(Ledger(book, character, lessons))
    return 0


def _make_step(character: Character, lesson: Lesson) -> dict[str, object]:
    step: dict[str, object] = {"level": lesson.level}
    if not lesson.school:
        return step | {"learn": lesson.kind, "weapon": lesson.subject}
    if character.training(lesson.school).founder:
        return step | {"learn": "combine"}
    school = whole_title(character.styles[lesson.school])
    return step | {"learn": _name_subject(lesson), "style": school}


def _name_subject(lesson: Lesson) -> str:
    return STYLE if lesson.kind == STYLE else lesson.subject


def _say_lessons_by_level(ledger: Ledger) -> None:
    entries = [entry for entry in ledger.entries if entry.lesson.kind != OTHER]
    for level, entries_of_level in groupby(entries, lambda entry: entry.lesson.level):
        names = []
        for entry in entries_of_level:
            name = ledger.name(entry.lesson)
            if entry.lesson.kind == STYLE and ledger.character.is_founder_of(entry.lesson.subject):
                name = f"combine {name}"
            names.append(name if entry.slots else f"{name} (free)")
        say(f"  Level {level}: {', '.join(names)}")


def _make_novice(book: Rulebook, arguments: Namespace) -> Character:
    """Return a character of level 1, who has spent only the reserved slots."""
    first_id, _, second_id = arguments.first_class.partition("/")
    second_id = arguments.second_class or second_id
    require_class(book.classes, first_id, second_id, "--second-class")
    first_class = book.classes[first_id]
    class_name = first_class.name.lower()
    if second_id and not first_class.companions:
        raise InputError(f"A {class_name} has no second class.")
    character = Character(character_class=first_id, second_class=second_id)
    slots = slots_at(book, character, 1).value
    if arguments.reserved > slots:
        raise RuleError(
            f"A {class_name} starts with {count_noun(slots, 'slot')}, "
            f"so {arguments.reserved} can't be spent elsewhere."
        )
    if not arguments.reserved:
        return character
    return replace(character, lessons=(Lesson(OTHER, "Elsewhere", slots=arguments.reserved),))
