"""The assumptions under which styles are weighed."""

from dataclasses import dataclass

from designer.rules.book.classes import LEVELS
from designer.rules.book.creatures import SIZES
from designer.rules.book.rule_sets import BOOK, RULE_SETS, rules_for_odds
from designer.rules.book.rulebook import Rulebook
from designer.rules.errors import require_within
from designer.rules.fighters.foe import Foe


@dataclass(frozen=True)
class Yardstick:
    """Who uses the style, and against what."""

    character_class: str = "fighter"
    level: int = 5
    armor_class: int = 5
    hit_dice: str = "3"
    size: str = "M"
    humanoid: bool = True
    rules: str = BOOK

    def __post_init__(self) -> None:
        require_within("The level", self.level, LEVELS)
        # Making the foe checks its fields.
        _ = self.foe

    @property
    def foe(self) -> Foe:
        return Foe(
            armor_class=self.armor_class,
            hit_dice=self.hit_dice,
            size=self.size,
            humanoid=self.humanoid,
        )

    @property
    def counted_by(self) -> str:
        """The rule set that the odds are worked out by."""
        return rules_for_odds(self.rules)

    @property
    def foe_words(self) -> str:
        kind = f"{SIZES[self.foe.size].lower()} {'humanoid' if self.humanoid else 'beast'}"
        return f"an unarmed, {kind} of AC {self.armor_class} and {self.hit_dice} HD"

    def assumptions(self, book: Rulebook) -> str:
        who = book.classes[self.character_class].title.lower()
        return (
            f"A level-{self.level} {who} with average scores and no armor, who has put every "
            f"slot into the style, faces {self.foe_words}, with room to run. One round, by the "
            f"{RULE_SETS[self.counted_by]} rules, with the best plan and weapon and no Speed."
        )
