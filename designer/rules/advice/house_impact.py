"""What a change of rules would do to the styles and characters that there are."""

from collections.abc import Iterable, Iterator

from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import Character
from designer.rules.characters.house_marks import used_entries
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.plans import plan_ledger
from designer.rules.combat.fighter import Profile
from designer.rules.combat.sheet import fighter_of, sheet_figures
from designer.rules.styles.check import check_style
from designer.rules.styles.numbers import style_numbers
from designer.rules.words import join_words


def describe_impact(
    before: Rulebook, after: Rulebook, things: Iterable[Style | Character], rules: str
) -> Iterator[tuple[Style | Character, str]]:
    """Each one that is affected, and how."""
    is_general = (before.options, before.tables) != (after.options, after.tables)
    for thing in things:
        old, new = (
            {(t, e.id): e for t, e in used_entries(b, thing).items()} for b in (before, after)
        )
        changed = [e.name for key, e in (old | new).items() if old.get(key) != new.get(key)]
        if changed or is_general:
            was, now = (_facts(book, thing, rules) for book in (before, after))
            parts = [f"{key} {was[key]} becomes {now[key]}" for key in was if was[key] != now[key]]
            if parts := [f"uses {join_words(changed)}"] * bool(changed) + parts:
                yield thing, "; ".join(parts)


def _facts(book: Rulebook, thing: Style | Character, rules: str) -> dict[str, object]:
    if isinstance(thing, Style):
        problems = [p for p in check_style(book, thing, with_fixes=False) if p.severity != "note"]
        return {"its": style_numbers(book, thing).summary, "its count of problems,": len(problems)}
    figures = sheet_figures(Profile(book, fighter_of(book, thing)), rules)
    return {figure.label: figure.value for figure in figures} | {
        "slots saved": Ledger(book, thing).saved(thing.level),
        "rules broken, with its plan,": len(plan_ledger(book, thing).faults),
    }
