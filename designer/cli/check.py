"""Show each style's numbers and problems."""

from argparse import ArgumentParser, Namespace

from designer.cli.arguments import STYLE_HELP, add_json_flag, find_style
from designer.cli.output import BAD_INPUT, BROKEN_RULE, complain, say, say_json
from designer.rules import check_style, standard_rulebook, style_numbers, with_entries
from designer.storage import FileError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("styles", nargs="+", metavar="STYLE", help=STYLE_HELP)
    add_json_flag(parser)


def run(arguments: Namespace) -> int:
    book, status = standard_rulebook(), 0
    for word in arguments.styles:
        try:
            style = find_style(book, word)
        except FileError as error:
            complain(error)
            status = BAD_INPUT
            continue
        book = with_entries(standard_rulebook(), style.custom)
        numbers, problems = style_numbers(book, style), check_style(book, style, with_fixes=False)
        if any(problem.is_error for problem in problems):
            status = max(status, BROKEN_RULE)
        if arguments.json:
            say_json(
                {
                    "name": style.name,
                    "armor_class": numbers.armor_class and numbers.armor_class.value,
                    "attacks": numbers.attacks and numbers.attacks.value,
                    "damage": numbers.damage and str(numbers.damage),
                    "body_part": numbers.body_part,
                    "problems": [
                        {"code": p.code, "severity": p.severity, "message": p.message}
                        for p in problems
                    ],
                }
            )
        else:
            found = " ".join(f"{p.severity.title()} ({p.code}): {p.message}" for p in problems)
            say(f"{style.title}: {numbers.summary or 'no numbers'}. {found or 'No problems.'}")
    return status
