"""Show each style's numbers and problems."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from designer.cli.arguments import STYLE_HELP, find_style
from designer.cli.output import BAD_INPUT, BROKEN_RULE, complain, say, say_json
from designer.rules import Problem, Rulebook, Style, check_style, style_numbers, with_entries
from designer.rules.styles.numbers import Numbers
from designer.storage import FileError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("styles", nargs="+", metavar="STYLE", help=STYLE_HELP)


def run(rules: Rulebook, arguments: Namespace) -> int:
    status = 0
    for word in arguments.styles:
        try:
            style = find_style(rules, word)
        except FileError as error:
            complain(error)
            status = BAD_INPUT
            continue
        book = with_entries(rules, style.custom)
        numbers = style_numbers(book, style)
        problems = check_style(book, style, with_fixes=False)
        if any(problem.is_error for problem in problems):
            status = max(status, BROKEN_RULE)
        if arguments.json:
            say_json(_make_keys(style, numbers, problems))
        else:
            say(_write_line(style, numbers, problems))
    return status


def _make_keys(style: Style, numbers: Numbers, problems: Sequence[Problem]) -> dict[str, object]:
    return {
        "name": style.name,
        "armor_class": numbers.armor_class.value if numbers.armor_class else None,
        "attacks": numbers.attacks.value if numbers.attacks else None,
        "damage": str(numbers.damage) if numbers.damage else None,
        "body_part": numbers.body_part,
        "problems": [
            {"code": problem.code, "severity": problem.severity, "message": problem.message}
            for problem in problems
        ],
    }


def _write_line(style: Style, numbers: Numbers, problems: Sequence[Problem]) -> str:
    sentences = [
        f"{problem.severity.title()} ({problem.code}): {problem.message}" for problem in problems
    ]
    verdict = " ".join(sentences) or "No problems."
    return f"{style.title}: {numbers.summary or 'no numbers'}. {verdict}"
