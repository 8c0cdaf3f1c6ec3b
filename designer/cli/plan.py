"""Find the fastest way to a maneuver."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from itertools import groupby

from designer.cli.arguments import STYLE_HELP, add_json_flag, find_style, whole_number
from designer.cli.output import say, say_json
from designer.rules import (
    Character,
    Goal,
    InputError,
    Lesson,
    Rulebook,
    RuleError,
    earliest_schedule,
    standard_rulebook,
    with_entries,
)
from designer.rules.book.classes import require_class
from designer.rules.book.spelling import list_spellings, to_id
from designer.rules.characters.character import OTHER, OTHER_SLOTS, STYLE
from designer.rules.characters.costs import character_class, slots_at
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.lessons import with_teacher
from designer.rules.words import as_id, count_noun


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("style", metavar="STYLE", help=STYLE_HELP)
    add("--class", dest="first", type=as_id, required=True, metavar="C", help="such as samurai")
    add("--second-class", type=as_id, default="", metavar="C", help="a ninja's other class")
    add("--goal", type=as_id, required=True, metavar="MANEUVER", help="such as eagle-claw")
    add(
        "--reserved",
        type=whole_number(0, OTHER_SLOTS[-1]),
        default=0,
        metavar="N",
        help="starting slots spent elsewhere",
    )
    add_json_flag(parser)


def run(arguments: Namespace) -> int:
    book = standard_rulebook()
    style = find_style(book, arguments.style)
    book = with_entries(book, style.custom)
    style = style.with_an_id()
    goal = to_id(list_spellings(book)["maneuvers"], arguments.goal)
    if not book.find_maneuver(goal):
        raise InputError(f'The rules have no maneuver called "{arguments.goal}".')
    character = with_teacher(book, _novice(book, arguments), style)
    schedule = earliest_schedule(book, character, [Goal(style.id, goal)])
    if arguments.json:
        steps = [
            {"level": each.level, "learn": STYLE if each.kind == STYLE else each.subject}
            for each in schedule.lessons
        ]
        say_json({"level": schedule.level, "steps": steps})
        return 0
    who = character_class(book, character).name.lower()
    say(f"A {who} reaches {book.maneuver_name(goal)} at level {schedule.level}.")
    ledger = Ledger(book, character, schedule.lessons)
    entries = (entry for entry in ledger.entries if entry.lesson.kind != OTHER)
    for level, together in groupby(entries, lambda entry: entry.lesson.level):
        names = (ledger.name(entry.lesson) + " (free)" * (not entry.slots) for entry in together)
        say(f"  Level {level}: {', '.join(names)}")
    return 0


def _novice(book: Rulebook, arguments: Namespace) -> Character:
    first, _, second = arguments.first.partition("/")
    second = arguments.second_class or second
    require_class(book.classes, first, second, "--second-class")
    own = book.classes[first]
    if second and not own.companions:
        raise InputError(f"A {own.name.lower()} has no second class.")
    character = Character(character_class=first, second_class=second)
    if arguments.reserved > (slots := slots_at(book, character, 1).value):
        raise RuleError(
            f"A {own.name.lower()} starts with {count_noun(slots, 'slot')}, "
            f"so {arguments.reserved} can't be spent elsewhere."
        )
    elsewhere = [Lesson(OTHER, "Elsewhere", slots=arguments.reserved)] if arguments.reserved else []
    return replace(character, lessons=tuple(elsewhere))
