"""Print cards to a PDF, to PNG files or to a printer."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

from designer.cli.arguments import STYLE_HELP, find_style
from designer.cli.output import say, say_json, warn
from designer.cli.qt_check import require_qt
from designer.printing.options import (
    CALIBRATION,
    CHARACTER_KINDS,
    EVERY_KIND,
    FIGHTER_KINDS,
    FOLIO,
    KINDS,
    PAPERS,
    SIDES,
    SIZES,
)
from designer.rules import Character, Foe, InputError, Rulebook, Style, with_entries
from designer.rules.characters.house_entries import carried_entries
from designer.rules.characters.school import School, gather_schools
from designer.rules.names import whole_title
from designer.rules.words import count_noun, join_words
from designer.storage import FileError
from designer.storage.arrivals import Fitter
from designer.storage.campaigns import Campaigns
from designer.storage.file_folder import FileFolder, Format
from designer.storage.formats.any_file import Bundle, read_any
from designer.storage.formats.character_file import CHARACTERS, FOES
from designer.storage.formats.style_file import HOUSE_RULES, STYLES
from designer.storage.settings import Settings, data_folder, settings_folder
from designer.storage.upgrades.masters_1 import link_masters
from designer.storage.upgrades.secrets_1 import mark_secrets

Fitting = TypeVar("Fitting", bound=Style | Character | Foe)
Titled = TypeVar("Titled", Style, Character)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("styles", nargs="*", metavar="FILE", help=f"{STYLE_HELP}; or a character's or a foe's file")
    add(
        "--library", action="store_true", help="add every style, school or character of the library"
    )
    add("--kind", choices=[*EVERY_KIND, CALIBRATION], default="style")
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


def run(book: Rulebook, arguments: Namespace) -> int:
    subjects: Sequence[object]
    if arguments.kind == FOLIO:
        book, subjects = _gather_schools(book, arguments)
    elif arguments.kind in CHARACTER_KINDS:
        book, subjects = _gather_fighters(book, arguments)
    else:
        book, subjects = _gather_styles(book, arguments)
    _require_sensible_flags(arguments)
    require_qt(window=False)
    # This loads Qt, which must be checked first and which --help does without.
    from designer.cli.card_printing import print_cards

    count = print_cards(book, subjects, arguments)
    destination = str(arguments.output or arguments.printer)
    noun = "image" if arguments.png else "page"
    if arguments.json:
        say_json({"output": destination, f"{noun}s": count})
    else:
        say(f"{destination}: {count_noun(count, noun)}")
    return 0


def _gather_styles(book: Rulebook, arguments: Namespace) -> tuple[Rulebook, list[Style]]:
    styles = [find_style(book, word) for word in arguments.styles]
    if arguments.library:
        styles += book.styles.values()
        styles += _load_from_library(STYLES)
    needs_a_style = arguments.kind in KINDS and KINDS[arguments.kind].subject
    if needs_a_style and not styles:
        raise InputError("Name at least one style, or use --library.")
    if len(styles) == 1 and not book.printed:
        book = with_entries(book, styles[0].custom)
    return _fit(book, styles)


def _gather_fighters(
    book: Rulebook, arguments: Namespace
) -> tuple[Rulebook, list[Character | Foe]]:
    """Return a book with their house entries, and the characters and foes that are named."""
    fighters: list[Character | Foe] = []
    for word in arguments.styles:
        fighters += _read_fighters(book, word, arguments.kind)
    if arguments.library:
        fighters += _load_from_library(CHARACTERS)
    if not fighters:
        raise InputError("Name at least one character's file, or use --library.")

    if len(fighters) == 1 and isinstance(fighters[0], Character) and not book.printed:
        book = with_entries(book, carried_entries(fighters[0]))
    return _fit(book, fighters)


def _read_fighters(book: Rulebook, word: str, kind: str) -> list[Character | Foe]:
    """Return those in the file who have that kind of print. Raises `FileError` for none."""
    needed = "a character's or a foe's" if kind in FIGHTER_KINDS else "a character's"
    if word.lower() in book.styles and not Path(word).is_file():
        raise FileError(word, f"It is a style, and --kind {kind} needs {needed} file.")
    bundle = read_any(Path(word))
    fighters = list(bundle.of_kind(CHARACTERS.plural))
    if kind in FIGHTER_KINDS:
        fighters += bundle.of_kind(FOES.plural)
    if not fighters:
        held = join_words(bundle.count_in_words()) or "nothing"
        raise FileError(word, f"It holds {held}, and --kind {kind} needs {needed} file.")
    return fighters


def _gather_schools(book: Rulebook, arguments: Namespace) -> tuple[Rulebook, list[School]]:
    """Return a book with their house entries, and the schools.

    Each style that is named is one. So is each that has a master or students among the characters.
    """
    styles: list[Style] = []
    characters: list[Character] = []
    named_ids: set[str] = set()
    if arguments.library:
        styles += _load_from_library(STYLES)
        characters += _load_from_library(CHARACTERS)
    for word in arguments.styles:
        bundle = _read_school_file(book, word)
        own_styles = [style.with_an_id() for style in bundle.of_kind(STYLES.plural)]
        styles += own_styles
        characters += bundle.of_kind(CHARACTERS.plural)
        if not bundle.is_campaign:
            named_ids.update(style.id for style in own_styles)
    # With no style at hand, a character's own copy serves.
    copies = [] if styles else [copy for each in characters for copy in each.styles.values()]
    others = [] if named_ids and not arguments.library else list(book.styles.values())
    by_id = {style.id: style for style in (*others, *copies, *styles)}
    people = list({each.id or index: each for index, each in enumerate(characters)}.values())
    marked = mark_secrets({STYLES.plural: list(by_id.values()), CHARACTERS.plural: people})
    book, styles = _fit(book, marked[STYLES.plural])
    book, people = _fit(book, marked[CHARACTERS.plural])
    schools = gather_schools(link_masters(styles, people), people)
    schools = [each for each in schools if each.is_founded or each.style.id in named_ids]
    if not schools:
        raise InputError(
            "There is no school to print. Name a style, its people's files or a campaign's file, "
            "or found a school in the app and use --library."
        )
    return book, schools


def _read_school_file(book: Rulebook, word: str) -> Bundle:
    if not Path(word).is_file():
        return Bundle({STYLES.plural: [find_style(book, word)]})
    bundle = read_any(Path(word))
    if not (bundle.of_kind(STYLES.plural) or bundle.of_kind(CHARACTERS.plural)):
        held = join_words(bundle.count_in_words()) or "nothing"
        raise FileError(word, f"It holds {held}, and --kind school needs styles or characters.")
    return bundle


def _load_from_library(kind: Format[Titled]) -> list[Titled]:
    """Return the styles or the characters of the campaign that was last open, by name."""
    campaign = Campaigns(data_folder(), Settings(settings_folder())).find_last_open()
    found: dict[str, list[Any]] = {}
    formats: list[Format[Any]] = [HOUSE_RULES, STYLES, kind]
    for each_kind in dict.fromkeys(formats):
        found[each_kind.plural] = []
        for loaded in FileFolder(campaign.folder, each_kind).load():
            if not isinstance(loaded, FileError):
                found[each_kind.plural].append(loaded)
            elif each_kind is kind:
                warn(f"left out {loaded}")
    # The window may not have opened it since an older app or a sync tool wrote there.
    things = mark_secrets(found)[kind.plural]
    return sorted(things, key=lambda thing: whole_title(thing).casefold())


def _fit(book: Rulebook, things: Sequence[Fitting]) -> tuple[Rulebook, list[Fitting]]:
    """Return a book with their house entries, and them with any that clash renamed."""
    fitter = Fitter(book)
    fitted = fitter.fit_all(things)
    for clash in fitted.clashes:
        warn(clash)
    return fitter.book, fitted.things


def _require_sensible_flags(arguments: Namespace) -> None:
    has_output = arguments.output is not None
    if has_output == bool(arguments.printer):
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
