"""Making a new style out of two or more that are learned in full."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Stats, Style
from designer.rules.characters.character import (
    MANEUVER,
    STYLE,
    WEAPON,
    Character,
    Goal,
    Lesson,
    Training,
)
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.lessons import learn
from designer.rules.characters.planner import change_goals, place_lesson, plan_ledger
from designer.rules.errors import RuleError
from designer.rules.names import whole_title
from designer.rules.styles.numbers import as_stated, style_numbers
from designer.rules.words import count_noun, join_words

# The fields of `Stats`, each of which comes from one of the styles.
PARTS = {"armor_class": "AC", "attacks": "Attacks", "damage": "Damage", "body_part": "Body part"}
_MOST_NAMED = 3


def list_mastered(book: Rulebook, character: Character) -> list[Style]:
    ledger = Ledger(book, character)
    return [style for style in character.styles.values() if not _list_lacking(ledger, style)]


def _list_lacking(ledger: Ledger, style: Style) -> list[str]:
    """Return the names of what stands between the character and knowing the style in full."""
    names = {(STYLE, style.id): "the style itself"}
    for maneuver in ledger.book.in_learning_order(style.maneuvers):
        names[MANEUVER, maneuver.id] = maneuver.title
    return [names[topic] for topic in names if not ledger.knows(*topic, ledger.character.level)]


def list_combinable(character: Character) -> list[Style]:
    """Return the styles that could go into a combined one, now or once they are learned."""
    return [each for each in character.styles.values() if not character.is_yet_to_combine(each.id)]


def find_combining_level(ledger: Ledger) -> int | None:
    """Return the level from which the ledger has two styles in full, if it ever has."""
    levels = sorted(filter(None, map(ledger.mastered_at, list_combinable(ledger.character))))
    return levels[1] if len(levels) > 1 else None


def tell_when_combined(book: Rulebook, character: Character) -> str:
    """Return when the plan allows combining, or what it lacks. It is empty if that can be now."""
    missing = why_not_combined(book, character)
    level = find_combining_level(plan_ledger(book, character))
    if missing and level:
        return f"By {character.plan.title}, styles can be combined from level {level}."
    return missing


def suggest_sources(book: Rulebook, character: Character) -> list[Style]:
    """Return the styles that are known in full, or else will be, or else the first two."""
    styles = list_combinable(character)
    ledger = plan_ledger(book, character)
    planned = [style for style in styles if ledger.mastered_at(style)]
    for choice in (list_mastered(book, character), planned):
        if len(choice) > 1:
            return choice
    return styles[:2]


def plan_mastery(book: Rulebook, character: Character, styles: Sequence[Style]) -> Character:
    """Return the character with a plan that has these styles in full. Raises `RuleError`."""
    if all(map(plan_ledger(book, character).mastered_at, styles)):
        return character
    goals = character.plan.goals
    mastered = list_mastered(book, character)
    wanted = [Goal(style.id) for style in styles if style not in mastered]
    added = [goal for goal in wanted if goal not in goals]
    return change_goals(book, character, [*goals, *added])


def foresee_mastery(book: Rulebook, character: Character, styles: Sequence[Style]) -> Character:
    """Return the character as it will be when its plan has given it these styles in full."""
    ledger = plan_ledger(book, character)
    level = max([character.level, *filter(None, map(ledger.mastered_at, styles))])
    return replace(learn(book, character, character.list_due(level)), level=level)


def why_not_combined(book: Rulebook, character: Character) -> str:
    """Return what is missing before the character can combine styles, or an empty string."""
    if len(list_mastered(book, character)) > 1:
        return ""
    ledger = Ledger(book, character)
    missing = []
    styles = list_combinable(character)
    for style in styles:
        left = _list_lacking(ledger, style)
        if len(left) > _MOST_NAMED:
            missing.append(f"{count_noun(len(left), 'more lesson')} of {style.title}")
        elif left:
            missing.append(f"{join_words(left)} of {style.title}")
    if len(styles) < 2:
        missing.append("a second style" if styles else "both styles")
    return f"Combining takes two styles learned in full. Missing: {'; '.join(missing)}."


def parts_of(book: Rulebook, style: Style) -> dict[str, Any]:
    stated = as_stated(style_numbers(book, style))
    return {part: getattr(stated, part) for part in PARTS}


def pick_best_parts(book: Rulebook, styles: Sequence[Style]) -> dict[str, str]:
    """Return, for each part, the id of the style that has the best of it."""
    numbers = {style.id: style_numbers(book, style) for style in styles}
    stated = {style_id: as_stated(each) for style_id, each in numbers.items()}

    def mean_damage(style_id: str) -> float:
        damage = numbers[style_id].damage
        return damage.unarmed.mean if damage else 0

    return {
        "armor_class": min(numbers, key=lambda style_id: stated[style_id].armor_class or 0),
        "attacks": max(numbers, key=lambda style_id: stated[style_id].attacks or 0),
        "damage": max(numbers, key=mean_damage),
        "body_part": max(numbers, key=lambda style_id: numbers[style_id].uses("Hand")),
    }


def combine_styles(
    book: Rulebook,
    character: Character,
    name: str,
    style_ids: Sequence[str],
    parts: Mapping[str, str],
) -> Style:
    """Return the style made of those with these ids. Raises `RuleError`.

    `parts` names the style that each of `PARTS` comes from.
    """
    styles = {style.id: style for style in list_mastered(book, character) if style.id in style_ids}
    if len(styles) < 2 or set(styles) != set(style_ids):
        raise RuleError(why_not_combined(book, character) or "Pick two styles learned in full.")
    if any(parts.get(part) not in styles for part in PARTS):
        raise RuleError("Each number must come from one of the styles that are combined.")

    stats = {part: parts_of(book, styles[parts[part]])[part] for part in PARTS}
    maneuvers = {each for style in styles.values() for each in style.maneuvers}
    weapons = [each for style in styles.values() for each in style.weapons]
    secrets = [each for style in styles.values() for each in style.secrets]
    titles = tuple(whole_title(style) for style in styles.values())
    return Style(
        name=name.strip(),
        weapons=tuple(each for each in weapons if each in character.knows(WEAPON)),
        maneuvers=tuple(maneuver.id for maneuver in book.in_learning_order(maneuvers)),
        stats=Stats(**stats),
        master=whole_title(character),
        master_id=character.id,
        origin=f"Combined from {join_words(titles)}",
        secrets=tuple(dict.fromkeys(secrets)),
        combined_from=titles,
    )


def plan_combination(character: Character, style: Style, level: int) -> Character:
    """Return the character with the combined style in the plan in use, at that level."""
    after = character.with_training(Training(style, founder=True))
    return place_lesson(after, Lesson(STYLE, style.id, level), level)


def list_newly_combined(before: Character, after: Character) -> list[Style]:
    """Return the combined styles that an edit has made the character learn."""
    learned = set(after.list_subjects(STYLE)) - set(before.list_subjects(STYLE))
    return [each.style for each in after.trainings if each.founder and each.style.id in learned]


def create_style(character: Character, style: Style) -> Character:
    """Return the character with the combined style known, and in use."""
    after = character.with_training(Training(style, founder=True))
    lesson = Lesson(STYLE, style.id, character.level)
    return replace(after, lessons=(*after.lessons, lesson), style_in_use=style.id)
