"""Write a style for use elsewhere."""

from argparse import ArgumentParser, Namespace

from designer.cli.arguments import (
    STYLE_HELP,
    add_house_rules_flag,
    add_json_flag,
    find_style,
    read_rulebook,
)
from designer.cli.output import say, say_json
from designer.exchange import to_csv, to_markdown, to_text
from designer.rules import with_entries
from designer.rules.fighters.secrecy import hide_secrets


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("style", metavar="STYLE", help=STYLE_HELP)
    parser.add_argument("--to", type=str.lower, choices=["text", "markdown", "csv"], default="text")
    parser.add_argument("--with-secrets", action="store_true", help="the DM's copy")
    add_house_rules_flag(parser)
    add_json_flag(parser)


def run(arguments: Namespace) -> int:
    book = read_rulebook(arguments.house_rules)
    style = find_style(book, arguments.style)
    book = with_entries(book, style.custom)
    if not arguments.with_secrets:
        style = hide_secrets(book, style)
    if arguments.to == "csv":
        text = to_csv(book, [style]).replace("\r\n", "\n")
    elif arguments.to == "markdown":
        text = to_markdown(book, style)
    else:
        text = to_text(book, style)
    if arguments.json:
        say_json({"name": style.name, "to": arguments.to, "text": text})
    else:
        say(text.removesuffix("\n"))
    return 0
