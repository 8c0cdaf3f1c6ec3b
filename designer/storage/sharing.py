"""What goes out of a library: for another campaign, another DM, or the players."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from designer.rules import Character, HouseRules, Rulebook, Style
from designer.rules.characters.character import PLAYER
from designer.rules.fighters.secrecy import hide_secrets, list_known_to_player
from designer.rules.fights.record import Fight
from designer.rules.styles.secret_labels import move_secret_text
from designer.storage.formats.any_file import FORMATS, Bundle, bundle_to_json
from designer.storage.formats.character_file import CHARACTERS
from designer.storage.formats.documents import Document
from designer.storage.formats.style_file import HOUSE_RULES, STYLES
from designer.storage.library import Library


def list_everything(library: Library) -> Bundle:
    """Return all that the library has, saved or not."""
    library.finish_loading()
    things = {each.files.kind.plural: each.list_own() for each in library.collections}
    house_id = library.house.id if library.house else ""
    return Bundle(things, house_id, is_campaign=True)


def list_for_players(library: Library) -> Bundle:
    """Return what players may be given, still with its secrets. Foes and fights are the DM's."""
    everything = list_everything(library)
    characters = everything.of_kind(CHARACTERS.plural)
    things = {
        HOUSE_RULES.plural: [library.house] if library.house else [],
        STYLES.plural: everything.of_kind(STYLES.plural),
        CHARACTERS.plural: [each for each in characters if each.played_by == PLAYER],
    }
    return replace(everything, things=things)


def pack(
    library: Library,
    bundle: Bundle,
    *,
    for_players: bool = False,
    readers: Sequence[Character] | None = None,
) -> Bundle:
    """Return the bundle with the house entries that each thing needs, and perhaps no secrets.

    It keeps a learned secret only if all the `readers` have learned it. By default they are the
    players' characters in it.
    """
    library.finish_loading()
    book = library.book
    if readers is None:
        readers = [each for each in bundle.of_kind(CHARACTERS.plural) if each.played_by == PLAYER]
    known = [list_known_to_player(book, each) for each in readers]
    known_to_all = set.intersection(*known) if known else set()

    def pack_one(thing: Any) -> Any:
        whole = library.attach_entries(thing)
        return hide_secrets(book, whole, known_to_all) if for_players else whole

    things = {plural: list(map(pack_one, some)) for plural, some in bundle.things.items()}
    return replace(bundle, things=things)


def make_document(
    library: Library, plural: str, things: Sequence[Any], *, for_players: bool
) -> Document:
    """Return the file for things of one kind. The library's own format would put secrets back."""
    bundle = pack(library, Bundle({plural: things}), for_players=for_players)
    if len(things) > 1:
        return bundle_to_json(bundle)
    (kind,) = (each for each in FORMATS.values() if each.plural == plural)
    return kind.to_json(bundle.of_kind(plural)[0])


def list_lost_secrets(book: Rulebook, ours: Any, theirs: Any) -> list[str]:
    """Return words for each secret of ours that theirs lacks, as a player's copy does."""
    lost = _list_secrets(book, ours).keys() - _list_secrets(book, theirs).keys()
    return sorted({words for key, words in _list_secrets(book, ours).items() if key in lost})


def _list_secrets(book: Rulebook, thing: Any) -> dict[str, str]:
    """Return words for each secret maneuver, by its id, and for each line of secret notes."""
    secrets: dict[str, str] = {}
    for part in _list_parts(thing):
        notes = getattr(move_secret_text(part), "secret_notes", "")
        secrets |= dict.fromkeys(
            filter(None, notes.split("\n")), f"the secret notes of {part.title}"
        )
        if isinstance(part, Style):
            marked = [each for each in part.maneuvers if each in part.secrets]
            secrets |= {each: book.maneuver_name(each) for each in marked}
        elif getattr(part, "secret", False):
            secrets[part.id] = part.title
    return secrets


def _list_parts(thing: Any) -> list[Any]:
    if isinstance(thing, Fight):
        return [part for each in thing.participants for part in _list_parts(each.source)]
    if isinstance(thing, HouseRules):
        return [thing, *(entry for _, entry in thing.entries.items())]
    if isinstance(thing, Character):
        return [thing, *thing.styles.values()]
    return [thing, thing.style] if getattr(thing, "style", None) else [thing]
