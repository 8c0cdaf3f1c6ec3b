"""What the screens share: the rules, the library and the settings."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from designer.rules import Character, HouseRules, Rulebook, Style, house_ruled, standard_rulebook
from designer.rules.book.entries import Entries
from designer.rules.book.house_rules import with_guests
from designer.rules.characters.house_marks import attach_entries, carried_entries, used_entries
from designer.rules.combat.rule_sets import BOOK, RULE_SETS
from designer.rules.identity_cache import cache_by_identity
from designer.storage.drafts import Drafts
from designer.storage.file_folder import FileFolder, Format, T
from designer.storage.history import prune
from designer.storage.house_file import HOUSE_RULES
from designer.storage.settings import Settings
from designer.storage.style_file import STYLES
from designer.ui.jobs import Worker
from designer.ui.store import Store

if TYPE_CHECKING:
    from designer.rules import Foe
    from designer.rules.advice.yardstick import Yardstick
    from designer.rules.combat.fight.record import Fight


_NONE = Entries()
# A fight is saved at each step, with the same characters.
_carrying_once = cache_by_identity(attach_entries)


@dataclass(frozen=True)
class Notice:
    """A line for the banner, which stays until it is dealt with."""

    text: str
    remedies: tuple[tuple[str, Callable[[], object]], ...] = ()


class Workspace(QObject):
    # A line for the status bar.
    announced = Signal(str)
    noticed = Signal(object)
    # The rulebook or the rule set is another one.
    rules_changed = Signal()
    # The calculator is to open on a character's id, or on a style's.
    odds_wanted = Signal(str, str)
    # With a style's id.
    master_wanted = Signal(str)

    def __init__(self, library: Path, settings: Settings, rng: Random | None = None) -> None:
        super().__init__()
        self.library = library
        self.settings = settings
        self.rng = rng or Random()
        self.book = self.printed = standard_rulebook()
        self.houses = Store(FileFolder(library, HOUSE_RULES))
        self.styles = Store(
            FileFolder(library, self._carrying(STYLES), frozenset(self.book.styles)),
            self.book.styles,
        )
        self.drafts = Drafts(library)
        self.worker = Worker()
        # Duels take seconds, and a round's odds must not wait behind them.
        self.duel_worker = Worker()
        self.houses.finish_loading()
        self._in_force: HouseRules | None = None
        self.follow_house()
        self.houses.changed.connect(self.follow_house)
        self.styles.arriving.connect(self._welcome)

    # The first screen needs none of these three, so they are imported after it is up.
    @cached_property
    def characters(self) -> "Store[Character]":
        from designer.storage.character_file import CHARACTERS

        return self._carrying_store(CHARACTERS)

    @cached_property
    def foes(self) -> "Store[Foe]":
        from designer.storage.foe_file import FOES

        return Store(FileFolder(self.library, FOES))

    @cached_property
    def fights(self) -> "Store[Fight]":
        from designer.storage.fight_file import FIGHTS

        return self._carrying_store(FIGHTS)

    @property
    def stores(self) -> list[Store[Any]]:
        return [self.houses, self.styles, self.characters, self.foes, self.fights]

    @property
    def house(self) -> HouseRules | None:
        """None is the rules as printed."""
        return self.houses.things.get(self.settings.get("house-rules", ""))

    @property
    def rule_set(self) -> str:
        """How attacks are counted, on the sheet and in combat."""
        chosen = self.settings.get("rule-set", BOOK)
        return chosen if chosen in RULE_SETS else BOOK

    @property
    def yardstick(self) -> "Yardstick":
        """What styles are weighed by."""
        from designer.rules.advice.yardstick import Yardstick

        stored = self.settings.get("yardstick", Yardstick())
        is_known = stored.character_class in self.book.classes
        return replace(stored if is_known else Yardstick(), rules=self.rule_set)

    @property
    def carriers(self) -> list[Style | Character]:
        return [*self.styles.things.values(), *self.characters.things.values()]

    def close(self) -> None:
        self.worker.stop()
        self.duel_worker.stop()
        prune(self.library)

    def choose_rule_set(self, rules: str) -> None:
        self.settings.set("rule-set", rules)
        self.rules_changed.emit()

    def weigh_styles_for(self, class_id: str) -> None:
        self.settings.set("yardstick", replace(self.yardstick, character_class=class_id))

    def book_under(self, house: HouseRules | None) -> Rulebook:
        """An entry that is in use stays as a guest, so that no style loses a maneuver."""
        book = house_ruled(self.printed, house) if house else self.printed
        things = (
            _carriers((*self.carriers, *self.fights.things.values())) if self.book.printed else ()
        )
        used = Entries.of(item for each in things for item in used_entries(self.book, each).items())
        return _with_new_guests(book, used)

    def follow_house(self) -> None:
        if (house := self.house) == self._in_force:
            return
        before, self._in_force, self.book = self.book, house, self.book_under(house)
        # Their files carry the entries that they use.
        for store in (self.styles, self.characters):
            own = (each for key, each in store.things.items() if key not in store.built_in)
            store.save([e.id for e in own if used_entries(before, e) != used_entries(self.book, e)])
        self.rules_changed.emit()

    def carried(self, thing: Any) -> Any:
        """As it is written to a file: with the house-ruled entries that it uses."""
        if not hasattr(thing, "participants"):
            return attach_entries(self.book, thing)
        changed = []
        for each in thing.participants:
            character = _carrying_once(self.book, each.character)
            if character is not each.character:
                changed.append(replace(each, character=character))
        return thing.with_participants(*changed)

    def _carrying(self, kind: Format[T]) -> Format[T]:
        return replace(kind, to_json=lambda thing: kind.to_json(self.carried(thing)))

    def _carrying_store(self, kind: Format[T]) -> Store[T]:
        store = Store(FileFolder(self.library, self._carrying(kind)))
        store.arriving.connect(self._welcome)
        return store

    def _welcome(self, arrivals: list[object]) -> None:
        things = (e for e in _carriers(arrivals) if isinstance(e, Character) or e.custom != _NONE)
        carried = Entries.of(item for each in things for item in carried_entries(each).items())
        if (book := _with_new_guests(self.book, carried)) is not self.book:
            self.book = book
            self.rules_changed.emit()


def _with_new_guests(book: Rulebook, entries: Entries) -> Rulebook:
    return with_guests(
        book, Entries.of((t, e) for t, e in entries.items() if e.id not in getattr(book, t))
    )


def _carriers(things: Iterable[object]) -> Iterator[Style | Character]:
    for thing in things:
        yield from (each.character for each in getattr(thing, "participants", ()) if each.character)
        if isinstance(thing, Style | Character):
            yield thing
