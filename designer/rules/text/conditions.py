"""Conditions, holds and their modifiers put into words, for the roster, the log and the cards."""

from collections.abc import Mapping

from designer.rules.book.maneuver import Modifiers
from designer.rules.book.rulebook import Rulebook
from designer.rules.combat.conditions import BEHIND, OWES_NEXT_ROUND, OWES_THIS_ROUND, WEAPON_LOSSES
from designer.rules.combat.state import ROUNDS_IN, Condition, Hold
from designer.rules.fighters.foe import weapon_word
from designer.rules.words import count_noun, join_words, sentence_case, write_signed


def describe_modifiers(modifiers: Modifiers) -> str:
    """Return words such as "+1 to hit and damage, AC 1 better"."""
    parts = []
    if modifiers.great_strength:
        parts.append("Strength 18/00")
    if modifiers.levels:
        way = "higher" if modifiers.levels > 0 else "lower"
        parts.append(
            f"the AC, attacks and saves of one {count_noun(abs(modifiers.levels), 'level')} {way}"
        )
    if modifiers.pace != 1:
        parts.append("twice the attacks" if modifiers.pace > 1 else "half the attacks")
    if modifiers.attacks:
        noun = "more attack" if modifiers.attacks > 0 else "fewer attack"
        parts.append(f"{count_noun(abs(modifiers.attacks), noun)} a round")
    parts += _describe_rolls(modifiers)
    if modifiers.armor:
        parts.append(f"AC {abs(modifiers.armor)} {'better' if modifiers.armor > 0 else 'worse'}")
    if modifiers.dodges_missiles:
        parts.append("a save against breath to dodge a missile")
    return ", ".join(parts)


def _describe_rolls(modifiers: Modifiers) -> list[str]:
    """Rolls that have the same modifier are named together."""
    amounts = {
        "hit": modifiers.to_hit,
        "damage": modifiers.damage,
        "saves": modifiers.saves,
        "initiative": modifiers.initiative,
    }
    by_amount: dict[int, list[str]] = {}
    for roll, amount in amounts.items():
        if amount:
            by_amount.setdefault(amount, []).append(roll)
    return [f"{write_signed(amount)} to {join_words(rolls)}" for amount, rolls in by_amount.items()]


def length_of(rounds: int) -> str:
    """Return a time such as "3 rounds", "2 turns" or "24 hours"."""
    for unit in ("hour", "turn"):
        if rounds and rounds % ROUNDS_IN[unit] == 0:
            return count_noun(rounds // ROUNDS_IN[unit], unit)
    return count_noun(rounds, "round")


def time_left(rounds: int) -> str:
    """Return how long it lasts after the round that is being fought."""
    hours, minutes = divmod(rounds, ROUNDS_IN["hour"])
    if hours and minutes:
        return f"{hours} h {minutes} min"
    if hours:
        return f"{hours} h"
    if rounds:
        return count_noun(rounds, "more round")
    return "this round"


class ConditionWords:
    def __init__(self, book: Rulebook, names: Mapping[str, str]) -> None:
        """`names` has the name for each combatant's id."""
        self._book = book
        self._names = names

    def name(self, who: str) -> str:
        return self._names.get(who, "someone")

    def label(self, lasting: Condition | Hold, *, with_time: bool = True) -> str:
        """Return a few words, such as "Choked by Kenji (1 more round)"."""
        if isinstance(lasting, Hold):
            holder = self.name(lasting.holder)
            label = sentence_case(lasting.kind.label.format(holder=holder, part=lasting.part))
        else:
            label = self.fill(lasting.kind.label, "", lasting)
        names_its_round = lasting.kind in (OWES_THIS_ROUND, OWES_NEXT_ROUND)
        if with_time and lasting.rounds is not None and not names_its_round:
            return f"{label} ({time_left(lasting.rounds)})"
        return label

    def fill(self, template: str, who: str, condition: Condition, time: str = "") -> str:
        return template.format(
            who=self.name(who),
            time=time,
            subject=self._subject(condition),
            amount=condition.amount,
            attacks=count_noun(condition.amount, "attack"),
            signed=write_signed(condition.amount),
            harm=_write_harm(condition),
            modifiers=describe_modifiers(condition.modifiers) if condition.modifiers else "",
        )

    def _subject(self, condition: Condition) -> str:
        if condition.kind is BEHIND:
            return self.name(condition.subject)
        if condition.kind in WEAPON_LOSSES:
            return weapon_word(self._book, condition.subject)
        return condition.subject


def _write_harm(condition: Condition) -> str:
    if not condition.kind.hurts_each_round or condition.then is None or condition.then.dice is None:
        return ""
    return str(condition.then.dice.repeated(condition.amount))
