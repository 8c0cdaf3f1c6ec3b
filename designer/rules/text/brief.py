"""A maneuver in as few words as a DM can play it from, for small cards."""

import re
from functools import lru_cache
from typing import NamedTuple

from designer.rules.book.maneuver import Choice, Effect, Maneuver, Requirement
from designer.rules.book.rulebook import Phrase, Rulebook
from designer.rules.combat.action import BlowDice
from designer.rules.names import write_name
from designer.rules.text.describe import (
    FOR_THE_DM,
    ManeuverWriter,
    join_terms,
    lower_first,
    tag_reaction,
)
from designer.rules.words import join_sentences

_ON_SUCCESS = {"hit": "If you hit", "landing": "If you hit AC 10"}
_SHORTER = {
    rf"{FOR_THE_DM}(\.| part:)": "DM:",
    r"Your mastery is the number of (\w+) maneuvers that you know": r"Mastery: \1 maneuvers known",
    r"(for each|per) level of mastery": "per mastery",
    r" of the time": "",
}


class BriefText(NamedTuple):
    """Each field is empty where the maneuver has nothing to say."""

    cost: str
    # Such as "When hit in melee. Needs a humanoid foe. Roll at −2."
    needs: str
    # What to call its roll, such as "If you hit". It is empty if there is none.
    on_success: str
    does: str
    # What a failed roll brings, and what to call that: "Miss" or "Failure".
    risks: str
    on_failure: str

    @property
    def shortened(self) -> "BriefText":
        """The same, with what the DM plays in fewer words."""
        does = self.does
        for pattern, shorter in _SHORTER.items():
            does = re.sub(pattern, shorter, does)
        return self._replace(does=does)

    @property
    def rules(self) -> str:
        """All but the cost, as one paragraph."""
        roll = f"{self.on_success}:" if self.on_success else ""
        risks = f"{self.on_failure}: {self.risks}" if self.risks else ""
        return join_sentences(self.needs, roll, self.does, risks)


@lru_cache(maxsize=2048)
def describe_briefly(book: Rulebook, maneuver: Maneuver, figures: BlowDice) -> BriefText:
    """Return the maneuver in brief, with a style's or a fighter's own dice.

    It says only "saves", so a card also gives the vocabulary's `brief_saves`.
    """
    writer = _BriefWriter(book, maneuver, figures)
    vocabulary = book.vocabulary
    cost = vocabulary.brief_costs.get(maneuver.cost, maneuver.cost)
    when = writer.write_moment()
    if when:
        cost = tag_reaction(cost)
    hand_cost = writer.write_hand_cost()
    return BriefText(
        cost=hand_cost or cost,
        needs=join_terms(when, writer.write_needs(), writer.write_rolls()),
        on_success="" if hand_cost else _ON_SUCCESS.get(maneuver.roll, ""),
        does=f"{writer.write_success()} {writer.write_notes()}".strip(),
        risks=writer.write_failure(),
        on_failure="Miss" if maneuver.roll == "hit" else "Failure",
    )


class _BriefWriter(ManeuverWriter):
    def _write_outcome(self, effects: tuple[Effect, ...], save: int | None) -> str:
        text = self.write_effects(effects)
        if save is None or not text:
            return text
        if len(effects) == 1 and ". " not in text:
            return f"{text.removesuffix('.')}, unless it saves{self._write_save_terms(save)}."
        # So that nobody takes the save to stop only the first of them.
        return f"{text} A save{self._write_save_terms(save)} stops it all."

    def _write_choice(self, choice: Choice) -> str:
        if choice.save is None:
            effects = lower_first(self.write_effects(choice.success))
            return f"Or {write_name(choice.name).lower()}: {effects}"
        return f"Or {lower_first(self._write_outcome(choice.success, choice.save))}"

    def _write_requirement(self, need: Requirement) -> str:
        text = self.book.vocabulary.brief_requirements.get(need.kind, need.kind)
        if need.weapon:
            text += f" (or {self.book.weapon_name(need.weapon).lower()} vs {need.against})"
        return text.replace("{amount}", str(need.amount))

    def _write_own_note(self) -> str:
        return self.book.vocabulary.brief_notes.get(self.maneuver.note, super()._write_own_note())

    def _pick_words(self, phrase: Phrase, is_hand_style: bool | None = None) -> str:
        by_style = {True: phrase.brief_hand_style, False: phrase.brief_other_style, None: ""}
        return by_style[is_hand_style] or phrase.brief
