"""What the screens share: one campaign's library as stores, the settings, and the workers."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from designer.rules import Character, HouseRules, Rulebook
from designer.storage.campaigns import Campaign, Campaigns
from designer.storage.library import Library
from designer.storage.settings import Settings
from designer.ui.jobs import Worker
from designer.ui.store import Store

if TYPE_CHECKING:
    from designer.rules import Foe
    from designer.rules.advice.win_chances import Yardstick
    from designer.rules.fights.record import Fight


class Notice(NamedTuple):
    """A line for the banner, which stays until it is dealt with."""

    text: str
    # The text of each button, and what it does.
    remedies: tuple[tuple[str, Callable[[], object]], ...] = ()


class Workspace(QObject):
    # With a line for the status bar.
    announced = Signal(str)
    # With a `Notice`.
    noticed = Signal(object)
    # The rulebook is another one.
    rules_changed = Signal()
    # The calculator is to open on a character's id, or on a style's.
    odds_wanted = Signal(str, str)
    # With the characters who are to join it.
    encounter_wanted = Signal(object)
    # With the id of the character whose sheet is to be shown.
    sheet_wanted = Signal(str)
    # With the campaign that the window is to switch to.
    campaign_wanted = Signal(object)
    # One was made or renamed.
    campaigns_changed = Signal()
    # There is another step to undo, or to redo.
    history_changed = Signal()
    # A screen's own button asks for the last step to be undone.
    undo_wanted = Signal()

    def __init__(
        self,
        campaigns: Campaigns,
        campaign: Campaign,
        settings: Settings,
        rng: Random | None = None,
    ) -> None:
        """`settings` are the app's. The campaign has its own as well."""
        super().__init__()
        self.campaigns = campaigns
        self.campaign = campaign
        library = Library(campaign.folder, campaign.settings)
        self.library = library
        self.settings = settings
        self.rng = rng or Random()
        self.history = library.history
        self.printed = library.printed
        self.drafts = library.drafts
        self.details = Store(library.details.file)
        self.houses = Store(library.houses)
        self.styles = Store(library.styles)
        self.worker = Worker()
        # Duels take seconds, and a round's odds must not wait behind them.
        self.duel_worker = Worker()
        library.rules_changed.listen(self.rules_changed.emit)
        library.history.changed.listen(self.history_changed.emit)
        self.details.changed.connect(self.campaigns_changed)

    # The library opens these three only when they are asked for, to keep the start quick.
    @cached_property
    def characters(self) -> Store[Character]:
        return Store(self.library.characters)

    @cached_property
    def foes(self) -> "Store[Foe]":
        return Store(self.library.foes)

    @cached_property
    def fights(self) -> "Store[Fight]":
        return Store(self.library.fights)

    @property
    def stores(self) -> list[Store[Any]]:
        return [self.houses, self.styles, self.characters, self.foes, self.fights]

    @property
    def all_stores(self) -> list[Store[Any]]:
        """The campaign's own details, and its things."""
        return [self.details, *self.stores]

    @property
    def book(self) -> Rulebook:
        return self.library.book

    @property
    def house(self) -> HouseRules | None:
        return self.library.house

    @property
    def rule_set(self) -> str:
        """How attacks are counted, on the sheet and in combat."""
        return self.book.options.rule_set

    @property
    def yardstick(self) -> "Yardstick":
        """What styles are weighed by."""
        # It brings in the combat rules, which the first screen doesn't need.
        from designer.rules.advice.win_chances import Yardstick

        class_id = self.settings.get("yardstick", Yardstick()).character_class
        if class_id not in self.book.classes:
            return Yardstick(rules=self.rule_set)
        return Yardstick(class_id, rules=self.rule_set)

    @property
    def culture(self) -> str:
        """The id of the culture whose names were last chosen, or nothing for the usual one."""
        culture = self.settings.get("npc-culture", "")
        return culture if culture in self.book.names.cultures else ""

    def rename_campaign(self, name: str) -> None:
        with self.history.step("Rename the campaign"):
            self.library.details.change("campaigns", name=name)

    def close(self) -> None:
        self.worker.stop()
        self.duel_worker.stop()
        self.library.close()

    def weigh_styles_for(self, class_id: str) -> None:
        self.settings.set("yardstick", replace(self.yardstick, character_class=class_id))
