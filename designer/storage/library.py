"""A library: its styles, characters, foes and fights, and the house rules in force. There is no Qt.

The first screen needs only the styles, so the other collections are opened when first asked for.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, cast

from designer.rules import Character, HouseRules, Rulebook, Style, house_ruled, standard_rulebook
from designer.rules.book.entries import Entries, Entry
from designer.rules.book.house_rules import with_guests
from designer.rules.characters.house_entries import attach_entries, carried_entries, used_entries
from designer.rules.fighters.foe import Foe
from designer.rules.fights.record import Fight
from designer.rules.frozen import cache_by_identity
from designer.storage.atomic import clear_stale_scratch_files
from designer.storage.campaign_details import CampaignDetails
from designer.storage.collection import Collection
from designer.storage.drafts import Drafts
from designer.storage.errors import FileError
from designer.storage.file_folder import FileFolder, Format, T
from designer.storage.formats.character_file import CHARACTERS, FOES
from designer.storage.formats.style_file import HOUSE_RULES, STYLES
from designer.storage.former_entries import FormerEntries
from designer.storage.history import list_history_folders, prune
from designer.storage.secret_keeping import SecretKeeper
from designer.storage.settings import Settings
from designer.storage.undo import Listeners, UndoHistory
from designer.storage.upgrades.own_weapons_1 import keep_own_weapons
from designer.storage.upgrades.rule_set_1 import add_old_rule_set
from designer.storage.upgrades.settings_1 import PARTY_FIGHT, find_old_details, forget_old_settings

_RULES_NOT_KNOWN = (
    "The campaign doesn't say which house rules were in force, so the rules as printed are. "
    "Choose yours under House rules."
)
_RULES_MISSING = (
    "The house rules that were in force are missing, so the rules as printed are. "
    "File > Trash and Earlier Versions may have them."
)
_NO_ENTRIES = Entries()
# A fight is saved at each step, with the same characters.
_attach_entries_once = cache_by_identity(attach_entries)


class Library:
    def __init__(self, folder: Path, settings: Settings) -> None:
        """The `settings` are read only for what an older app kept in them."""
        self.folder = folder
        self.history = UndoHistory()
        self.details = CampaignDetails(folder, self.history, find_old_details(settings))
        self.printed = standard_rulebook()
        # The rules in force, with the entries that only some of our things carry as guests.
        self.book = self.printed
        # `book` is another one.
        self.rules_changed: Listeners[[]] = Listeners()
        self._former_entries = FormerEntries(folder)
        self.drafts = Drafts(folder, lambda draft: keep_own_weapons(self.book, draft))
        self.drafts.arriving.listen(self._admit_needed_entries)
        self._secret_keeper = SecretKeeper(self)
        self.styles = self._open_carriers(STYLES, dict(self.printed.styles))
        self.houses = Collection(FileFolder(folder, HOUSE_RULES), self.history)
        self.houses.finish_loading()
        self._secret_keeper.watch(self.houses)
        self._house_in_book = self.house
        self.book = self.make_book_under(self.house)
        self.houses.changed.listen(lambda _ids: self._follow_house())
        self.details.file.changed.listen(lambda _ids: self._follow_house())
        self._take_over_settings(settings)
        self._warn_of_lost_rules()
        if PARTY_FIGHT in self.details.now.extra:
            from designer.storage.upgrades.party_1 import move_party_to_sheets

            move_party_to_sheets(self.details, self.fights, self.characters)

    @cached_property
    def characters(self) -> Collection[Character]:
        from designer.storage.master_keeping import MasterKeeper

        characters: Collection[Character] = self._open_carriers(CHARACTERS, {})
        self._master_keeper = MasterKeeper(self.styles, characters)
        return characters

    @cached_property
    def foes(self) -> Collection[Foe]:
        return self._open_carriers(FOES, {})

    @cached_property
    def fights(self) -> Collection[Fight]:
        from designer.storage.formats.fight_file import FIGHTS

        return self._open_carriers(FIGHTS, {})

    @property
    def collections(self) -> list[Collection[Any]]:
        return [self.houses, self.styles, self.characters, self.foes, self.fights]

    @property
    def all_files(self) -> list[Collection[Any]]:
        return [self.details.file, *self.collections]

    @property
    def house_id(self) -> str:
        return self.details.now.house_rules_in_use

    @property
    def house(self) -> HouseRules | None:
        """The house rules in force. None is the rules as printed."""
        return self.houses.things.get(self.house_id)

    @property
    def styles_and_characters(self) -> list[Style | Character]:
        return [*self.styles.things.values(), *self.characters.things.values()]

    def finish_loading(self) -> None:
        for collection in self.collections:
            collection.finish_loading()

    def list_unsaved(self) -> list[FileError]:
        return [error for each in self.all_files for error in each.unsaved.values()]

    def list_unreadable(self) -> list[FileError]:
        return [error for each in self.all_files for error in each.unreadable]

    def save_what_is_unsaved(self) -> None:
        for collection in self.all_files:
            collection.save_again(collection.unsaved)

    def close(self) -> None:
        """Tidy the folders. It is done now so that the start doesn't wait for it."""
        prune(self.folder)
        folders = [self.folder, self.drafts.folder, self._former_entries.path.parent]
        folders += list_history_folders(self.folder)
        folders += [collection.files.folder for collection in self.all_files]
        for folder in folders:
            clear_stale_scratch_files(folder)

    def put_in_force(self, house_id: str) -> None:
        if self.houses.files.has_made_up_id(house_id):
            self.houses.save_again([house_id])
        self.details.change(HOUSE_RULES.plural, house_rules_in_use=house_id)

    def make_book_under(self, house: HouseRules | None) -> Rulebook:
        """An entry that is in use stays as a guest, so that no style loses a maneuver."""
        book = house_ruled(self.printed, house) if house else self.printed
        if self.book.printed is None:
            return book
        things: list[object] = [*self.styles_and_characters, *self.fights.things.values()]
        things += self.foes.things.values()
        return _add_guests(book, _list_used_entries(self.book, things))

    def attach_entries(self, thing: T) -> T:
        """Return the thing as it is written to a file: with the house entries that it uses."""
        if isinstance(thing, Foe):
            return cast(T, self._attach_to_foe(thing))
        if not isinstance(thing, Fight):
            return attach_entries(self.book, thing)
        changed = []
        for participant in thing.participants:
            character = _attach_entries_once(self.book, participant.character)
            if character is not participant.character:
                changed.append(replace(participant, character=character))
            elif participant.foe:
                foe = self._attach_to_foe(participant.foe)
                if foe is not participant.foe:
                    changed.append(replace(participant, foe=foe))
        return cast(T, thing.with_participants(*changed))

    def _take_over_settings(self, settings: Settings) -> None:
        if houses := add_old_rule_set(settings, self.houses.things, self.house_id):
            self.houses.put({house.id: house for house in houses})
            self.put_in_force(houses[0].id)
        # Until the files are written, the settings are the only record.
        if not (self.houses.unsaved or self.details.file.unsaved):
            forget_old_settings(settings)

    def _warn_of_lost_rules(self) -> None:
        has_other_warning = self.houses.damaged or self.houses.unreadable
        if self.houses.things and not (self.details.is_known or self.details.file.unreadable):
            self.details.warnings.append(_RULES_NOT_KNOWN)
            self.details.save(self.details.now)
        elif self.house_id and not (self.house or has_other_warning):
            self.details.warnings.append(_RULES_MISSING)

    def _attach_to_foe(self, foe: Foe) -> Foe:
        entries = attach_entries(self.book, _as_style(foe)).custom
        style = _attach_entries_once(self.book, foe.style)
        if entries == foe.custom and style is foe.style:
            return foe
        return replace(foe, custom=entries, style=style)

    def _open_carriers(self, kind: Format[T], built_in: dict[str, T]) -> Collection[T]:
        """Return a collection of things whose files carry house entries."""
        carrying = replace(
            kind,
            from_json=lambda document: keep_own_weapons(self.book, kind.from_json(document)),
            to_json=lambda thing: kind.to_json(self.attach_entries(thing)),
        )
        files = FileFolder(self.folder, carrying, frozenset(built_in))
        collection = Collection(files, self.history, built_in)
        collection.arriving.listen(self._admit_needed_entries)
        self._secret_keeper.watch(collection)
        return collection

    def _admit_needed_entries(self, arrivals: Iterable[object]) -> None:
        """Make guests of the entries that the things carry, or that they had before an undo."""
        carriers = list(_find_carriers(arrivals))
        carried: list[tuple[str, Entry]] = []
        for thing in carriers:
            # Most styles carry nothing, and there may be thousands.
            if isinstance(thing, Character) or thing.custom != _NO_ENTRIES:
                carried += carried_entries(thing).items()
        book = _add_guests(self.book, self._former_entries.bring_up_to_date(carried))
        with_former = _add_guests(book, self._former_entries.list_latest())
        if with_former is not book:
            book = _add_guests(book, _list_used_entries(with_former, carriers))
        if book is not self.book:
            self.book = book
            self.rules_changed.tell()

    def _follow_house(self) -> None:
        if self.houses.things and not self.details.is_known:
            # So that the next start can tell "none in force" from "not known".
            self.details.save(self.details.now)
        house = self.house
        if house == self._house_in_book:
            return
        self.finish_loading()
        before = self.book
        self._former_entries.note(before)
        self._house_in_book = house
        self.book = self.make_book_under(house)
        for collection in (self.styles, self.characters, self.foes, self.fights):
            self._save_changed_entries(collection, before)
        self.rules_changed.tell()

    def _save_changed_entries(self, collection: Collection[Any], before: Rulebook) -> None:
        checked = set(collection.built_in)
        # A save can bring in a version from elsewhere, whose entries are out of date too.
        while unchecked := [key for key in collection.things if key not in checked]:
            checked.update(unchecked)
            outdated = [
                key for key in unchecked if self._is_outdated(collection.things[key], before)
            ]
            collection.save_again(outdated)

    def _is_outdated(self, thing: object, before: Rulebook) -> bool:
        """Return whether its entries have changed, or its file is now all that holds one."""
        used = _list_used_entries(self.book, [thing])
        if used != _list_used_entries(before, [thing]):
            return True
        newcomers = self.book.guests - before.guests
        return any((table, entry.id) in newcomers for table, entry in used)


def _list_used_entries(book: Rulebook, things: Iterable[object]) -> list[tuple[str, Entry]]:
    used: list[tuple[str, Entry]] = []
    for thing in _find_carriers(things):
        used += used_entries(book, thing).items()
    return used


def _add_guests(book: Rulebook, entries: Iterable[tuple[str, Entry]]) -> Rulebook:
    lacking = ((table, entry) for table, entry in entries if entry.id not in getattr(book, table))
    return with_guests(book, Entries.of(lacking))


def _find_carriers(things: Iterable[object]) -> Iterator[Style | Character]:
    """Yield the styles, characters and foes among the things, and those inside their fights."""
    for thing in things:
        if isinstance(thing, Style | Character):
            yield thing
        elif isinstance(thing, Foe):
            yield _as_style(thing)
            if thing.style:
                yield thing.style
        elif isinstance(thing, Fight):
            yield from _find_carriers(each.source for each in thing.participants)


def _as_style(foe: Foe) -> Style:
    """Return a style that uses and carries the house entries that the foe has outside its own."""
    taught = foe.style.maneuvers if foe.style else ()
    own = tuple(each for each in foe.known if each not in taught)
    return Style(maneuvers=own, custom=foe.custom)
