"""Making a new style out of two or more that are learned in full."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Stats, Style
from designer.rules.characters.character import STYLE, WEAPON, Character, Lesson, Training
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.steps import still_to_learn
from designer.rules.errors import RuleError
from designer.rules.styles.numbers import as_stated, style_numbers
from designer.rules.words import count_noun, join_words

# The fields of `Stats`, each of which comes from one of the styles.
PARTS = {"armor_class": "AC", "attacks": "Attacks", "damage": "Damage", "body_part": "Body part"}
_MOST_NAMED = 3


def list_mastered(book: Rulebook, character: Character) -> list[Style]:
    ledger = Ledger(book, character)
    return [style for style in character.styles.values() if not still_to_learn(ledger, style.id)]


def why_not_combined(book: Rulebook, character: Character) -> str:
    """What is missing before the character can combine styles, or nothing."""
    if len(list_mastered(book, character)) > 1:
        return ""
    ledger, missing = Ledger(book, character), []
    for style in character.styles.values():
        if left := still_to_learn(ledger, style.id):
            what = (
                join_words(left)
                if len(left) <= _MOST_NAMED
                else count_noun(len(left), "more lesson")
            )
            missing.append(f"{what} of {style.title}")
    if len(character.styles) < 2:
        missing.append("a second style" if character.styles else "both styles")
    return f"Combining takes two styles learned in full. Missing: {'; '.join(missing)}."


def parts_of(book: Rulebook, style: Style) -> dict[str, object]:
    stated = as_stated(style_numbers(book, style))
    return {part: getattr(stated, part) for part in PARTS}


def best_parts(book: Rulebook, styles: Sequence[Style]) -> dict[str, str]:
    """For each part, the id of the style that has the best of it."""
    numbers = {style.id: style_numbers(book, style) for style in styles}
    stated = {each: as_stated(found) for each, found in numbers.items()}
    means = {each: n.damage.unarmed.mean if n.damage else 0 for each, n in numbers.items()}
    return {
        "armor_class": min(stated, key=lambda each: stated[each].armor_class or 0),
        "attacks": max(stated, key=lambda each: stated[each].attacks or 0),
        "damage": max(means, key=means.__getitem__),
        "body_part": max(numbers, key=lambda each: numbers[each].uses("Hand")),
    }


def combined_style(
    book: Rulebook,
    character: Character,
    name: str,
    style_ids: Sequence[str],
    parts: Mapping[str, str],
) -> Style:
    """`parts` names the style that each of `PARTS` comes from. Raises `RuleError`."""
    styles = {s.id: s for s in list_mastered(book, character) if s.id in style_ids}
    if len(styles) < 2 or set(styles) != set(style_ids):
        raise RuleError(why_not_combined(book, character) or "Pick two styles learned in full.")
    if any(parts.get(part) not in styles for part in PARTS):
        raise RuleError("Each number must come from one of the styles that are combined.")
    stats: dict[str, Any] = {part: parts_of(book, styles[parts[part]])[part] for part in PARTS}
    taught = book.in_learning_order({m for s in styles.values() for m in s.maneuvers})
    weapons = (w for s in styles.values() for w in s.weapons if w in character.knows(WEAPON))
    return Style(
        name.strip(),
        weapons=tuple(weapons),
        maneuvers=tuple(maneuver.id for maneuver in taught),
        stats=Stats(**stats),
        master=character.title,
        origin=f"Combined from {join_words(style.title for style in styles.values())}",
        secrets=tuple(dict.fromkeys(m for style in styles.values() for m in style.secrets)),
        combined_from=tuple(style.title for style in styles.values()),
    )


def create_combined_style(character: Character, style: Style) -> Character:
    """With the combined style known, and in use."""
    after = character.with_training(Training(style, founder=True))
    lesson = Lesson(STYLE, style.id, character.level)
    return replace(after, lessons=(*after.lessons, lesson), style_in_use=style.id)
