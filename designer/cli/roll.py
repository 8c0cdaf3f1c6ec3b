"""Roll legal styles."""

from argparse import ArgumentParser, Namespace
from random import Random

from designer.cli.arguments import whole_number
from designer.cli.output import say, say_json
from designer.rules import InputError, Rulebook, Style, roll_style, standard_rulebook, style_numbers
from designer.rules.characters.house_entries import attach_entries
from designer.rules.errors import quote_input
from designer.rules.words import join_words
from designer.storage import style_to_json

_MOST_STYLES = 1_000_000


def add_arguments(parser: ArgumentParser) -> None:
    book = standard_rulebook()
    methods = join_words([method.id for method in book.principal_methods], "or")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed rolls the same styles")
    parser.add_argument("--count", type=whole_number(1, _MOST_STYLES), default=1, metavar="N")
    parser.add_argument("--form", type=str.lower, choices=list(book.listed.forms))
    parser.add_argument(
        "--method", type=str.lower, metavar="M", help=f"{methods}, or a house method"
    )


def run(book: Rulebook, arguments: Namespace) -> int:
    methods = [method.id for method in book.principal_methods]
    if arguments.method not in (None, *methods):
        choices = join_words(methods, "or")
        raise InputError(f"--method must be {choices}, not {quote_input(arguments.method)}.")
    rng = Random(arguments.seed)
    for _ in range(arguments.count):
        style = roll_style(book, rng, Style(form=arguments.form, method=arguments.method))
        if arguments.json:
            say_json(style_to_json(attach_entries(book, style)))
        else:
            _say_style(book, style)
    return 0


def _say_style(book: Rulebook, style: Style) -> None:
    lineage = book.lineage(style).replace(" ·", ",")
    weapons = [book.weapon_name(weapon) for weapon in style.weapons]
    taught = book.in_learning_order(style.maneuvers)
    maneuvers = [f"{maneuver.name} ({maneuver.rank})" for maneuver in taught]
    say(f"{style.title} ({lineage})")
    say(f"  {style_numbers(book, style).summary}")
    say(f"  Weapons: {', '.join(weapons) or 'none'}")
    say(f"  Maneuvers: {', '.join(maneuvers)}")
