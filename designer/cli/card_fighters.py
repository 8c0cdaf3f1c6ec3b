"""The characters and monsters that `cards` is asked to print."""

from argparse import Namespace
from pathlib import Path
from typing import TypeVar

from designer.cli.output import warn
from designer.printing.kinds import FIGHTER_KINDS
from designer.rules import Character, Foe, InputError, Rulebook, Style, with_entries
from designer.rules.characters.house_marks import carried_entries
from designer.rules.characters.secrecy import Secrets
from designer.rules.fighters.foe_secrets import hide_from_combatant
from designer.rules.names import whole_title
from designer.rules.words import join_words, shorten
from designer.storage import FileError
from designer.storage.any_file import Bundle, read_any
from designer.storage.arrivals import Fitter
from designer.storage.campaigns import Campaigns
from designer.storage.character_file import CHARACTERS
from designer.storage.file_folder import FileFolder, Format
from designer.storage.foe_file import FOES
from designer.storage.folders import data_folder, settings_folder
from designer.storage.settings import Settings
from designer.storage.style_file import STYLES

Titled = TypeVar("Titled", Style, Character)


def gather_fighters(book: Rulebook, arguments: Namespace) -> tuple[Rulebook, list[Character | Foe]]:
    """Return a book with their house entries, and them as they are to be printed."""
    fighters: list[Character | Foe] = []
    # The latest copies of their styles, which may have more secrets than their own.
    styles: list[Style] = []
    for word in arguments.styles:
        bundle = _read_bundle(book, word, arguments.kind)
        fighters += bundle.of_kind(CHARACTERS.plural)
        if arguments.kind in FIGHTER_KINDS:
            fighters += bundle.of_kind(FOES.plural)
        styles += bundle.of_kind(STYLES.plural)
    if arguments.library:
        fighters += load_from_library(CHARACTERS)
        styles += load_from_library(STYLES)
    if not fighters:
        raise InputError("Name at least one character's file, or use --library.")

    if len(fighters) == 1 and isinstance(fighters[0], Character) and not book.printed:
        book = with_entries(book, carried_entries(fighters[0]))
    fitter = Fitter(book)
    fighters = [_fit(fitter, who) for who in fighters]
    if not arguments.with_secrets:
        secrets = _make_gate(fitter, fighters, styles)
        fighters = [hide_from_combatant(secrets, who) for who in fighters]
    return fitter.book, fighters


def load_from_library(kind: Format[Titled]) -> list[Titled]:
    """Return the styles or the characters of the campaign that was last open, by name."""
    things = []
    campaign = Campaigns(data_folder(), Settings(settings_folder())).find_last_open()
    for loaded in FileFolder(campaign.folder, kind).load():
        if isinstance(loaded, FileError):
            warn(f"left out {loaded}")
        else:
            things.append(loaded)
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


def _make_gate(fitter: Fitter, fighters: list[Character | Foe], styles: list[Style]) -> Secrets:
    latest = {style.id: fitter.fit(style) for style in styles if style.id}
    characters = {}
    for number, who in enumerate(fighters):
        if isinstance(who, Character):
            characters[f"#{number}"] = who
        elif who.style:
            latest[f"#{number}"] = who.style
    return Secrets(fitter.book, latest, characters)
