"""Modifiers put into words."""

from designer.rules.book.modifiers import Modifiers
from designer.rules.words import count_noun, join_words, write_signed


def describe_modifiers(modifiers: Modifiers) -> str:
    """Return words such as "+1 to hit and damage, AC 1 better"."""
    parts = []
    if modifiers.great_strength:
        parts.append("Strength 18/00")
    if modifiers.levels:
        way = "higher" if modifiers.levels > 0 else "lower"
        parts.append(
            f"the attacks and saves of one {count_noun(abs(modifiers.levels), 'level')} {way}"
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
