"""The characters and monsters that `cards` is asked to print."""

from argparse import Namespace
from pathlib import Path
from typing import Any, TypeVar

from designer.cli.output import warn
from designer.printing.kinds import FIGHTER_KINDS
from designer.rules import Character, Foe, InputError, Rulebook, Style, with_entries
from designer.rules.characters.house_marks import carried_entries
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
from designer.storage.upgrades.secrets_1 import mark_secrets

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


def _fit(fitter: Fitter, who: Character | Foe) -> Character | Foe:
    fitter.clashes.clear()
    fitted: Character | Foe = fitter.fit(who)
    for clash in fitter.clashes:
        warn(f"{shorten(who.title)}: {clash}")
    return fitted
