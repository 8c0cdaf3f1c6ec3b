"""Write a style for use elsewhere."""

from argparse import ArgumentParser, Namespace

from designer.cli.arguments import STYLE_HELP, find_style
from designer.cli.output import say, say_json
from designer.exchange import to_csv
from designer.exchange.markup import MARKUPS, TEXT
from designer.exchange.writing import write_style
from designer.rules import InputError, Rulebook, with_entries
from designer.rules.fighters.secrecy import hide_secrets
from designer.rules.styles.secrets import make_players_book


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("style", metavar="STYLE", help=STYLE_HELP)
    parser.add_argument("--to", type=str.lower, choices=[*MARKUPS, "csv"], default=TEXT)
    parser.add_argument(
        "--with-rules", action="store_true", help="add each maneuver's rank and brief rules"
    )
    parser.add_argument("--with-secrets", action="store_true", help="the DM's copy")


def run(book: Rulebook, arguments: Namespace) -> int:
    if arguments.with_rules and arguments.to == "csv":
        raise InputError("--with-rules goes with text, markdown or bbcode. A table has no room.")
    style = find_style(book, arguments.style)
    book = with_entries(book, style.custom)
    if not arguments.with_secrets:
        style = hide_secrets(book, style)
        book = make_players_book(book)
    if arguments.to == "csv":
        text = to_csv(book, [style]).replace("\r\n", "\n")
    else:
        text = write_style(book, style, arguments.to, with_rules=arguments.with_rules)
    if arguments.json:
        say_json({"name": style.name, "to": arguments.to, "text": text})
    else:
        say(text.removesuffix("\n"))
    return 0
