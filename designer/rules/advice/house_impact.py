"""What a change of rules would do to the styles and characters that there are."""

from collections.abc import Iterable, Iterator

from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import Character
from designer.rules.characters.house_entries import used_entries
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.planner import plan_ledger
from designer.rules.fighters.attack_lines import sheet_figures
from designer.rules.fighters.fighter import Profile
from designer.rules.fighters.sheet import fighter_of
from designer.rules.styles.check import check_style
from designer.rules.styles.numbers import style_numbers, weapon_as_taught
from designer.rules.words import join_words


def describe_impact(
    before: Rulebook, after: Rulebook, things: Iterable[Style | Character]
) -> Iterator[tuple[Style | Character, str]]:
    """Yield each style or character that is affected, and how."""
    may_affect_all = before.options != after.options or before.tables != after.tables
    for thing in things:
        changed_entries = _list_changed_entries(before, after, thing)
        if not changed_entries and not may_affect_all:
            continue
        parts = []
        if changed_entries:
            parts.append(f"uses {join_words(changed_entries)}")
        old_facts = _gather_facts(before, thing)
        new_facts = _gather_facts(after, thing)
        for label, old_value in old_facts.items():
            if old_value != new_facts[label]:
                parts.append(f"{label} {old_value} becomes {new_facts[label]}")
        if parts:
            yield thing, "; ".join(parts)


def _list_changed_entries(before: Rulebook, after: Rulebook, thing: Style | Character) -> list[str]:
    """Return the names of the house-ruled entries that it uses, and that differ."""
    old = {(table, entry.id): entry for table, entry in used_entries(before, thing).items()}
    new = {(table, entry.id): entry for table, entry in used_entries(after, thing).items()}
    return [entry.title for key, entry in (old | new).items() if old.get(key) != new.get(key)]


def _gather_facts(book: Rulebook, thing: Style | Character) -> dict[str, object]:
    """Return the values to compare, each by the words that lead up to it in a sentence."""
    if isinstance(thing, Style):
        problems = check_style(book, thing, with_fixes=False)
        serious = [problem for problem in problems if problem.severity != "note"]
        return {
            "its": style_numbers(book, thing).summary,
            "its weapon damage": _write_weapon_damage(book, thing),
            "its count of problems,": len(serious),
        }
    figures = sheet_figures(Profile(book, fighter_of(book, thing)), book.options.rule_set)
    facts: dict[str, object] = {figure.label: figure.value for figure in figures}
    facts["slots saved"] = Ledger(book, thing).saved(thing.level)
    facts["rules broken, with its plan,"] = len(plan_ledger(book, thing).faults)
    return facts


def _write_weapon_damage(book: Rulebook, style: Style) -> str:
    weapons = [book.weapons[each] for each in style.weapons if each in book.weapons]
    return join_words(weapon_as_taught(book, style, weapon).damage_text for weapon in weapons)
