"""A character's own copies of its styles, and bringing them up to date."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import (
    MANEUVER,
    Character,
    Goal,
    Lesson,
    rename_in_combinations,
    rewrite_history,
)
from designer.rules.names import whole_title
from designer.rules.styles.numbers import style_numbers
from designer.rules.words import join_words

_TEXT_FIELDS = ("master", "origin", "notes", "colour")


def list_differences(book: Rulebook, character: Character, newer: Style) -> list[str]:
    """Return a sentence for each thing that updating the character's copy would change."""
    old = character.styles[newer.id]
    new = update_copy(book, character, newer).styles[newer.id]
    differences = []
    if whole_title(old) != whole_title(new):
        differences.append(f"It is now called {new.title}")

    old_summary = _summarize(book, old)
    new_summary = _summarize(book, new)
    if old_summary != new_summary:
        differences.append(f"{old_summary} becomes {new_summary}")

    matches = _match_secrets(book, character, newer)
    revealed = {old_id: new_id for old_id, new_id in matches.items() if new_id in book.maneuvers}
    if revealed:
        differences.append(f"It reveals {join_words(map(book.maneuver_name, revealed.values()))}")
    if added := _list_taught_only_by(book, new, old, ignoring=revealed.values()):
        differences.append(f"It adds {join_words(added)}")
    if dropped := _list_taught_only_by(book, old, new, ignoring=revealed.keys()):
        differences.append(f"It drops {join_words(dropped)}")

    changed = [field for field in _TEXT_FIELDS if getattr(old, field) != getattr(new, field)]
    if set(old.secrets) != set(new.secrets) or old.secret_notes != new.secret_notes:
        changed.append("secrets")
    if changed:
        differences.append(f"It changes the {join_words(changed)}")
    return differences


def update_copy(book: Rulebook, character: Character, newer: Style) -> Character:
    """Return the character with the newer copy of a style.

    A slot spent on a secret goes to the maneuver that is revealed.
    """
    matches = _match_secrets(book, character, newer)
    learned = character.list_subjects(MANEUVER)
    # What the character has learned is never hidden again.
    kept = {new: old for old, new in matches.items() if old in learned and old in book.maneuvers}
    style = replace(newer, maneuvers=tuple(kept.get(each, each) for each in newer.maneuvers))
    renames = {old: new for old, new in matches.items() if new not in kept}
    after = _rename_maneuvers(character, style.id, renames)
    after = rename_in_combinations(after, renames, secrets=style.secrets)
    return after.with_training(replace(character.training(style.id), style=style))


def _summarize(book: Rulebook, style: Style) -> str:
    parts = (book.lineage(style), style_numbers(book, style).summary)
    return " · ".join(part for part in parts if part)


def _list_taught_only_by(
    book: Rulebook, style: Style, other: Style, ignoring: Collection[str]
) -> list[str]:
    """Return the names of the style's maneuvers and weapons that the other lacks."""
    names = []
    for maneuver in style.maneuvers:
        if maneuver not in other.maneuvers and maneuver not in ignoring:
            names.append(book.maneuver_name(maneuver))
    for weapon in style.weapons:
        if weapon not in other.weapons:
            names.append(book.weapon_name(weapon).lower())
    return names


def _match_secrets(book: Rulebook, character: Character, newer: Style) -> dict[str, str]:
    """Return the new id for each old one, where a secret is revealed, hidden or renumbered."""
    old = book.in_learning_order(character.styles[newer.id].maneuvers)
    new = book.in_learning_order(newer.maneuvers)
    learned = character.list_subjects(MANEUVER)
    matches: dict[str, str] = {}
    for rank in {maneuver.rank for maneuver in old}:
        old_of_rank = [maneuver for maneuver in old if maneuver.rank == rank]
        new_of_rank = [maneuver for maneuver in new if maneuver.rank == rank]
        matches |= _match_within_rank(old_of_rank, new_of_rank, learned)
    return {old_id: new_id for old_id, new_id in matches.items() if old_id != new_id}


def _match_within_rank(
    old: Sequence[Maneuver], new: Sequence[Maneuver], learned: Sequence[str]
) -> dict[str, str]:
    """Pair old ids with new ones. Those that the character has learned are paired first."""
    old_secrets = [each.id for each in old if each.is_secret]
    new_secrets = [each.id for each in new if each.is_secret]
    dropped = [each.id for each in old if not each.is_secret and each not in new]
    added = [each.id for each in new if not each.is_secret and each not in old]
    old_secrets.sort(key=lambda each: each not in learned)
    dropped.sort(key=lambda each: each not in learned)

    # Only a change in the number of secrets reveals or hides anything.
    revealed_count = max(0, len(old_secrets) - len(new_secrets))
    revealed = dict(zip(old_secrets[:revealed_count], added, strict=False))
    renumbered = [each for each in old_secrets if each not in revealed and each not in new_secrets]
    spare = [each for each in new_secrets if each not in old_secrets or each in revealed]
    hidden = dict(zip(renumbered + dropped, spare, strict=False))
    return revealed | hidden


def _rename_maneuvers(character: Character, style_id: str, renames: Mapping[str, str]) -> Character:
    def rename_lesson(lesson: Lesson) -> Lesson:
        if lesson.kind == MANEUVER and lesson.style == style_id and lesson.subject in renames:
            return replace(lesson, subject=renames[lesson.subject])
        return lesson

    def rename_goal(goal: Goal) -> Goal:
        if goal.style == style_id and goal.maneuver in renames:
            return replace(goal, maneuver=renames[goal.maneuver])
        return goal

    return rewrite_history(character, rename_lesson, rename_goal)
