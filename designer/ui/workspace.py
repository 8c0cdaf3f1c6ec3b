"""What the screens share: the rules, the library and the settings."""

from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

from PySide6.QtCore import QObject, Signal

from designer.rules import standard_rulebook
from designer.rules.advice.yardstick import Yardstick
from designer.rules.combat.counts import BOOK, RULE_SETS
from designer.storage.character_file import CHARACTERS
from designer.storage.fight_file import FIGHTS, FOES
from designer.storage.settings import Settings
from designer.storage.shelf import Shelf
from designer.storage.style_file import STYLES
from designer.ui.jobs import Worker
from designer.ui.store import Store


class Workspace(QObject):
    # A line for the status bar.
    announced = Signal(str)
    # The rulebook or the rule set is another one.
    rules_changed = Signal()
    # The calculator is to open on a character's id, or on a style's.
    odds_wanted = Signal(str, str)

    def __init__(self, library: Path, settings: Path, rng: Random | None = None) -> None:
        super().__init__()
        self.library = library
        self.settings = Settings(settings)
        self.rng = rng or Random()
        self.book = standard_rulebook()
        self.styles = Store(Shelf(library, STYLES, frozenset(self.book.styles)), self.book.styles)
        self.characters = Store(Shelf(library, CHARACTERS))
        self.foes = Store(Shelf(library, FOES))
        self.fights = Store(Shelf(library, FIGHTS))
        self.worker = Worker()

    @property
    def rule_set(self) -> str:
        """How attacks are counted, on the sheet and in combat."""
        chosen = self.settings.get("rule-set", BOOK)
        return chosen if chosen in RULE_SETS else BOOK

    @property
    def yardstick(self) -> Yardstick:
        """What styles are weighed by."""
        stored = self.settings.get("yardstick", Yardstick())
        is_known = stored.character_class in self.book.classes
        return replace(stored if is_known else Yardstick(), rules=self.rule_set)

    def choose_rule_set(self, rules: str) -> None:
        self.settings.set("rule-set", rules)
        self.rules_changed.emit()

    @property
    def stores(self) -> list[Store[Any]]:
        return [self.styles, self.characters, self.foes, self.fights]
