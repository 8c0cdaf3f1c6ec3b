"""Print cards to a PDF, to PNG files or to a printer."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from designer.cli.arguments import (
    STYLE_HELP,
    add_house_rules_flag,
    add_json_flag,
    find_style,
    read_rulebook,
)
from designer.cli.card_fighters import gather_fighters, load_from_library, read_schools
from designer.cli.output import say, say_json, warn
from designer.cli.qt_check import require_qt
from designer.printing.kinds import CHARACTER_KINDS, FOLIO, KINDS
from designer.printing.options import PAPERS, SIDES, SIZES
from designer.rules import (
    Character,
    Foe,
    InputError,
    Rulebook,
    Style,
    with_entries,
)
from designer.rules.characters.house_clashes import rename_clashing_entries
from designer.rules.characters.school import School
from designer.rules.words import count_noun, shorten
from designer.storage import FileError
from designer.storage.style_file import STYLES
from designer.storage.upgrades.own_weapons_1 import keep_own_weapons

CALIBRATION = "calibration"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("styles", nargs="*", metavar="FILE", help=f"{STYLE_HELP}; or a character's or a foe's file")
    add(
        "--library", action="store_true", help="add every style, school or character of the library"
    )
    add("--kind", choices=[*KINDS, FOLIO, *CHARACTER_KINDS, CALIBRATION], default="style")
    add("-o", "--output", type=Path, metavar="OUT", help="the PDF, or with --png the folder")
    add("--png", action="store_true", help="write a PNG for each card")
    add("--dpi", type=int, help="for --png (default 300)")
    add("--printer", metavar="NAME", help='print, in place of -o; "default" is the usual printer')
    add("--size", type=str.lower, choices=list(SIZES), help="default: the usual one for the kind")
    add("--paper", type=str.lower, choices=list(PAPERS), help="default: from the locale")
    add("--one-per-page", action="store_true", help="make each page the size of the card")
    add("--bleed", action="store_true", help="with --one-per-page, add 1/8 inch all round")
    add("--sides", choices=list(SIDES))
    add("--no-crop-marks", dest="crop_marks", action="store_false")
    add("--margin", type=float, metavar="MM", help="default 6")
    add("--gap", type=float, metavar="MM", help="between cards (default 0)")
    add("--copies", type=int, metavar="N", help="of each card")
    add("--with-secrets", action="store_true", help="the DM's copy, and not the player's")
    add("--ink-saver", action="store_true", help="black on white")
    add("--full-wording", action="store_true", help="a style card's rules in full, not in brief")
    add(
        "--back-offset",
        type=float,
        nargs=2,
        metavar=("RIGHT", "DOWN"),
        help="in mm (default: the studio's)",
    )
    add_house_rules_flag(parser)
    add_json_flag(parser)


def run(arguments: Namespace) -> int:
    book = read_rulebook(arguments.house_rules)
    styles: list[Style] = []
    fighters: list[Character | Foe] = []
    schools: list[School] = []
    if arguments.kind == FOLIO:
        book, schools = read_schools(book, arguments)
    elif arguments.kind in CHARACTER_KINDS:
        book, fighters = gather_fighters(book, arguments)
    else:
        book, styles = _merge_house_entries(book, _gather_styles(book, arguments))
    _require_sensible_flags(arguments)
    require_qt(window=False)
    # This loads Qt, which must be checked first and which --help does without.
    from designer.cli import card_printing

    if arguments.kind == CALIBRATION:
        count = card_printing.print_calibration(arguments)
    elif schools:
        count = card_printing.print_folio(book, schools, arguments)
    elif fighters:
        count = card_printing.print_fighters(book, fighters, arguments)
    else:
        count = card_printing.print_cards(book, styles, arguments)

    destination = str(arguments.output or arguments.printer)
    noun = "image" if arguments.png else "page"
    if arguments.json:
        say_json({"output": destination, f"{noun}s": count})
    else:
        say(f"{destination}: {count_noun(count, noun)}")
    return 0


def _gather_styles(book: Rulebook, arguments: Namespace) -> list[Style]:
    styles = [find_style(book, word) for word in arguments.styles]
    if arguments.library:
        styles += book.styles.values()
        styles += load_from_library(STYLES)
    needs_a_style = arguments.kind in KINDS and KINDS[arguments.kind].subject
    if needs_a_style and not styles:
        raise InputError("Name at least one style, or use --library.")
    return styles


def _merge_house_entries(book: Rulebook, styles: list[Style]) -> tuple[Rulebook, list[Style]]:
    """Return a book with every style's house entries, and the styles with any clashes renamed."""
    if len(styles) == 1 and not book.printed:
        book = with_entries(book, styles[0].custom)
    renamed_styles = []
    for style in styles:
        book, renamed, clashes = rename_clashing_entries(book, keep_own_weapons(book, style))
        renamed_styles.append(renamed)
        for clash in clashes:
            warn(f"{shorten(style.title)}: {clash}")
    return book, renamed_styles


def _require_sensible_flags(arguments: Namespace) -> None:
    has_output = arguments.output is not None
    has_printer = arguments.printer is not None
    if has_output == has_printer:
        raise InputError("Say where the cards go, with either -o OUT.pdf or --printer NAME.")
    if arguments.png and (arguments.printer or arguments.kind == CALIBRATION):
        raise InputError("--png goes with -o FOLDER, and not with the calibration page.")
    if arguments.bleed and not arguments.one_per_page:
        raise InputError("--bleed needs --one-per-page.")
    if has_output and any(_is_same_file(arguments.output, word) for word in arguments.styles):
        owner = "fighter" if arguments.kind in CHARACTER_KINDS else "style"
        raise FileError(arguments.output, f"The cards would replace the {owner}'s own file.")


def _is_same_file(path: Path, other: str) -> bool:
    try:
        return path.samefile(other)
    except (OSError, ValueError):
        return False
