"""The characters, monsters and schools that `cards` is asked to print."""

from argparse import Namespace
from pathlib import Path
from typing import Any, TypeVar

from designer.cli.arguments import find_style
from designer.cli.output import warn
from designer.printing.kinds import FIGHTER_KINDS
from designer.rules import Character, Foe, InputError, Rulebook, Style, with_entries
from designer.rules.characters.house_marks import carried_entries
from designer.rules.characters.school import School, gather_schools
from designer.rules.names import whole_title
from designer.rules.words import join_words, shorten
from designer.storage import FileError
from designer.storage.any_file import FORMATS, Bundle, read_any
from designer.storage.arrivals import Fitter
from designer.storage.campaigns import Campaigns
from designer.storage.character_file import CHARACTERS
from designer.storage.file_folder import FileFolder, Format
from designer.storage.foe_file import FOES
from designer.storage.folders import data_folder, settings_folder
from designer.storage.house_file import HOUSE_RULES
from designer.storage.settings import Settings
from designer.storage.style_file import STYLES
from designer.storage.upgrades.masters_1 import link_masters
from designer.storage.upgrades.secrets_1 import mark_secrets

Fitting = TypeVar("Fitting", bound=Style | Character | Foe)
Titled = TypeVar("Titled", Style, Character)
_KINDS = {kind.plural: kind for kind in FORMATS.values()}


def gather_fighters(book: Rulebook, arguments: Namespace) -> tuple[Rulebook, list[Character | Foe]]:
    """Return a book with their house entries, and them with the marks of their secrets."""
    fighters: list[Character | Foe] = []
    for word in arguments.styles:
        bundle = _read_bundle(book, word, arguments.kind)
        fighters += bundle.of_kind(CHARACTERS.plural)
        if arguments.kind in FIGHTER_KINDS:
            fighters += bundle.of_kind(FOES.plural)
    if arguments.library:
        fighters += load_from_library(CHARACTERS)
    if not fighters:
        raise InputError("Name at least one character's file, or use --library.")

    if len(fighters) == 1 and isinstance(fighters[0], Character) and not book.printed:
        book = with_entries(book, carried_entries(fighters[0]))
    fitter = Fitter(book)
    fighters = [_fit(fitter, who) for who in fighters]
    return fitter.book, fighters


def read_schools(book: Rulebook, arguments: Namespace) -> tuple[Rulebook, list[School]]:
    """Return a book with their house entries, and the schools.

    Each style that is named is one. So is each that has a master or students among the characters.
    """
    styles: list[Style] = []
    characters: list[Character] = []
    named_ids: set[str] = set()
    if arguments.library:
        styles += load_from_library(STYLES)
        characters += load_from_library(CHARACTERS)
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
    fitter = Fitter(book)
    styles = [_fit(fitter, style) for style in marked[STYLES.plural]]
    people = [_fit(fitter, person) for person in marked[CHARACTERS.plural]]
    schools = gather_schools(link_masters(styles, people), people)
    schools = [each for each in schools if each.is_founded or each.style.id in named_ids]
    if not schools:
        raise InputError(
            "There is no school to print. Name a style, its people's files or a campaign's file, "
            "or found a school in the app and use --library."
        )
    return fitter.book, schools


def _read_school_file(book: Rulebook, word: str) -> Bundle:
    if not Path(word).is_file():
        return Bundle({STYLES.plural: [find_style(book, word)]})
    bundle = read_any(Path(word))
    if not (bundle.of_kind(STYLES.plural) or bundle.of_kind(CHARACTERS.plural)):
        held = join_words(bundle.count_in_words()) or "nothing"
        raise FileError(word, f"It holds {held}, and --kind school needs styles or characters.")
    return bundle


def load_from_library(kind: Format[Titled]) -> list[Titled]:
    """Return the styles or the characters of the campaign that was last open, by name."""
    campaign = Campaigns(data_folder(), Settings(settings_folder())).find_last_open()
    found: dict[str, list[Any]] = {}
    for each_kind in dict.fromkeys((HOUSE_RULES.plural, STYLES.plural, kind.plural)):
        found[each_kind] = []
        for loaded in FileFolder(campaign.folder, _KINDS[each_kind]).load():
            if not isinstance(loaded, FileError):
                found[each_kind].append(loaded)
            elif each_kind == kind.plural:
                warn(f"left out {loaded}")
    # The window may not have opened it since an older app or a sync tool wrote there.
    things = mark_secrets(found)[kind.plural]
    return sorted(things, key=lambda thing: whole_title(thing).casefold())


def _read_bundle(book: Rulebook, word: str, kind: str) -> Bundle:
    """Raises `FileError` if the file holds no one who has that kind of print."""
    needed = "a character's or a foe's" if kind in FIGHTER_KINDS else "a character's"
    if word.lower() in book.styles and not Path(word).is_file():
        raise FileError(word, f"It is a style, and --kind {kind} needs {needed} file.")
    bundle = read_any(Path(word))
    has_foes = kind in FIGHTER_KINDS and bundle.of_kind(FOES.plural)
    if not bundle.of_kind(CHARACTERS.plural) and not has_foes:
        held = join_words(bundle.count_in_words()) or "nothing"
        raise FileError(word, f"It holds {held}, and --kind {kind} needs {needed} file.")
    return bundle


def _fit(fitter: Fitter, who: Fitting) -> Fitting:
    fitter.clashes.clear()
    fitted: Fitting = fitter.fit(who)
    for clash in fitter.clashes:
        warn(f"{shorten(who.title)}: {clash}")
    return fitted
