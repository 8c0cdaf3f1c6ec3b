"""A character's own copies of its styles: bringing them up to date, and hiding their secrets."""

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType

from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import MANEUVER, Character, Goal, Lesson
from designer.rules.characters.costs import character_class
from designer.rules.characters.lessons import rewrite_history
from designer.rules.styles.numbers import style_numbers
from designer.rules.styles.secrets import players_copy, stand_ins
from designer.rules.words import join_words

_TEXTS = ("master", "origin", "notes", "colour")


def list_differences(book: Rulebook, character: Character, newer: Style) -> list[str]:
    """What updating the character's copy of a style would change."""
    old = character.styles[newer.id]
    new = update_copy(book, character, newer).styles[newer.id]
    found = [f"It is now called {new.title}"] * (old.title != new.title)
    before, after = (
        " · ".join(filter(None, (book.lineage(each), style_numbers(book, each).summary)))
        for each in (old, new)
    )
    if before != after:
        found.append(f"{before} becomes {after}")
    revealed = {a: b for a, b in _matches(book, character, newer).items() if b in book.maneuvers}
    if revealed:
        found.append(f"It reveals {join_words(map(book.maneuver_name, revealed.values()))}")
    for verb, one, other, skipped in (
        ("adds", new, old, list(revealed.values())),
        ("drops", old, new, list(revealed)),
    ):
        changed = [m for m in one.maneuvers if m not in other.maneuvers and m not in skipped]
        names = [*map(book.maneuver_name, changed)]
        names += [book.weapon_name(w).lower() for w in one.weapons if w not in other.weapons]
        if names:
            found.append(f"It {verb} {join_words(names)}")
    texts = [text for text in _TEXTS if getattr(old, text) != getattr(new, text)]
    if (set(old.secrets), old.secret_notes) != (set(new.secrets), new.secret_notes):
        texts.append("secrets")
    return found + [f"It changes the {join_words(texts)}"] * bool(texts)


def update_copy(book: Rulebook, character: Character, newer: Style) -> Character:
    """With the newer copy. A slot spent on a secret goes to the maneuver that is revealed."""
    matches, learned = _matches(book, character, newer), _learned(character)
    # What the character has learned is never hidden again.
    kept = {new: old for old, new in matches.items() if old in learned and old in book.maneuvers}
    style = replace(newer, maneuvers=tuple(kept.get(m, m) for m in newer.maneuvers))
    renames = {old: new for old, new in matches.items() if new not in kept}
    after = _renamed(character, style.id, renames)
    return after.with_training(replace(character.training(style.id), style=style))


def players_character(
    book: Rulebook, character: Character, library: Mapping[str, Style] = MappingProxyType({})
) -> Character:
    """With every secret hidden that it hasn't learned, those marked since in the library too."""
    for training in character.trainings:
        if newer := library.get(training.style.id):
            since = (m for m in newer.secrets if m not in training.style.secrets)
            style = replace(training.style, secrets=(*training.style.secrets, *since))
            character = character.with_training(replace(training, style=style))
    learned = (*character_class(book, character).innate, *character.knows(MANEUVER))
    for training in (t for t in character.trainings if t.style.secrets or t.style.secret_notes):
        style, skills = training.style, character.skills
        hidden = stand_ins(book, style, learned)
        levels, repeats = (
            {k: n for k, n in each.items() if k not in hidden}
            for each in (skills.levels, skills.repeats)
        )
        character = replace(
            _renamed(character, style.id, hidden),
            skills=replace(skills, levels=levels, repeats=repeats),
        )
        copy = players_copy(book, style, learned)
        character = character.with_training(replace(training, style=copy))
    return character


def _learned(character: Character) -> list[str]:
    return [lesson.subject for lesson in character.lessons if lesson.kind == MANEUVER]


def _matches(book: Rulebook, character: Character, newer: Style) -> dict[str, str]:
    """Old ids to new, where a secret is revealed, hidden or renumbered. Ranks pair them."""
    old, new = (book.in_learning_order(s.maneuvers) for s in (character.styles[newer.id], newer))
    learned, found = _learned(character), dict[str, str]()
    for rank in {maneuver.rank for maneuver in old}:
        was, now = ([m.id for m in each if m.rank == rank and m.is_secret] for each in (old, new))
        gone, come = (
            [m.id for m in one if m.rank == rank and not m.is_secret and m not in other]
            for one, other in ((old, new), (new, old))
        )
        # Only a change in the number of secrets reveals or hides anything.
        was.sort(key=lambda each: each not in learned)
        revealed = dict(zip(was[: max(0, len(was) - len(now))], come, strict=False))
        left, spare = (
            [m for m in was if m not in revealed and m not in now],
            [m for m in now if m not in was or m in revealed],
        )
        gone.sort(key=lambda each: each not in learned)
        found |= revealed | dict(zip((*left, *gone), spare, strict=False))
    return {before: after for before, after in found.items() if before != after}


def _renamed(character: Character, style_id: str, renames: Mapping[str, str]) -> Character:
    def lesson(old: Lesson) -> Lesson:
        is_ours = old.kind == MANEUVER and old.style == style_id
        return replace(old, subject=renames.get(old.subject, old.subject)) if is_ours else old

    def goal(old: Goal) -> Goal:
        is_ours = old.style == style_id
        return replace(old, maneuver=renames.get(old.maneuver, old.maneuver)) if is_ours else old

    return rewrite_history(character, lesson, goal)
