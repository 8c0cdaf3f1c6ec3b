"""What goes out of a library: for another campaign, another DM, or the players."""

from dataclasses import replace
from typing import Any

from designer.rules import Character, HouseRules, Style
from designer.rules.characters.character import PLAYER
from designer.storage.any_file import Bundle
from designer.storage.character_file import CHARACTERS
from designer.storage.house_file import HOUSE_RULES
from designer.storage.library import Library
from designer.storage.style_file import STYLES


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


def pack(library: Library, bundle: Bundle, *, for_players: bool = False) -> Bundle:
    """Return the bundle with the house entries that each thing needs, and perhaps no secrets."""
    secrets = library.secrets

    style_ids = {style.id for style in bundle.of_kind(STYLES.plural)}
    left_behind = library.styles.things.keys() - style_ids

    def pack_one(thing: Any) -> Any:
        if for_players:
            thing = secrets.hide_from(thing)
        elif isinstance(thing, Character):
            thing = secrets.mark_copies(thing, left_behind)
        return library.attach_entries(thing)

    things = {plural: list(map(pack_one, some)) for plural, some in bundle.things.items()}
    # House rules don't say which of their maneuvers are secret, so the bundle must.
    secret_maneuvers: tuple[str, ...] = ()
    if bundle.of_kind(HOUSE_RULES.plural) and not for_players:
        secret_maneuvers = tuple(sorted(secrets.house_maneuvers))
    return replace(bundle, things=things, secret_maneuvers=secret_maneuvers)


def would_lose_secrets(library: Library, ours: Any, theirs: Any) -> bool:
    """Return whether theirs lacks any secret that ours has, as a player's copy does."""
    if isinstance(ours, HouseRules):
        open_ones = library.secrets.hide_from(ours).entries.maneuvers
        secret = {each.id for each in ours.entries.maneuvers if each not in open_ones}
        return not secret <= {each.id for each in theirs.entries.maneuvers}
    if isinstance(ours, Character):
        pairs = ((style, theirs.styles.get(key)) for key, style in ours.styles.items())
        return any(other and _lacks_secrets(other, style) for style, other in pairs)
    return isinstance(ours, Style) and _lacks_secrets(theirs, ours)


def _lacks_secrets(copy: Style, original: Style) -> bool:
    if original.secret_notes and not copy.secret_notes:
        return True
    return not set(original.secrets) <= set(copy.secrets)
