"""Roll legal styles."""

from argparse import ArgumentParser, Namespace
from random import Random

from designer.cli.arguments import add_json_flag, whole_number
from designer.cli.output import say, say_json
from designer.rules import Style, roll_style, standard_rulebook, style_numbers
from designer.storage import style_to_json


def add_arguments(parser: ArgumentParser) -> None:
    book = standard_rulebook()
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed rolls the same styles")
    parser.add_argument("--count", type=whole_number(1, 1_000_000), default=1, metavar="N")
    parser.add_argument("--form", type=str.lower, choices=list(book.forms))
    parser.add_argument("--method", type=str.lower, choices=[m.id for m in book.principal_methods])
    add_json_flag(parser)


def run(arguments: Namespace) -> int:
    book, rng = standard_rulebook(), Random(arguments.seed)
    for _ in range(arguments.count):
        style = roll_style(book, rng, Style(form=arguments.form, method=arguments.method))
        if arguments.json:
            say_json(style_to_json(style))
            continue
        taught = (f"{m.name} ({m.rank})" for m in book.in_learning_order(style.maneuvers))
        say(f"{style.title} ({book.lineage(style).replace(' ·', ',')})")
        say(f"  {style_numbers(book, style).summary}")
        say(f"  Weapons: {', '.join(map(book.weapon_name, style.weapons)) or 'none'}")
        say(f"  Maneuvers: {', '.join(taught)}")
    return 0
