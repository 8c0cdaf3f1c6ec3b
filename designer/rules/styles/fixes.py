"""One-click fixes. Each removes the problem that it is offered for."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Rolls, Style
from designer.rules.styles.fitness import is_out_of_form, lacks_weapon
from designer.rules.styles.ladder import rank_gaps
from designer.rules.styles.pools import style_picks, weapon_counts, weapons_taught
from designer.rules.styles.problems import Fix
from designer.rules.styles.repairs import fill_gaps, fill_pools, trim_style
from designer.rules.words import join_words

_MOST_NAMED = 2


def only_in(book: Rulebook, one: Style, other: Style) -> list[str]:
    """The names of the weapons and maneuvers that `one` has and `other` lacks."""
    weapons = [book.weapon_name(w) for w in one.weapons if w not in other.weapons]
    return weapons + [book.maneuver_name(m) for m in one.maneuvers if m not in other.maneuvers]


def describe_change(book: Rulebook, before: Style, after: Style) -> str:
    """ "Add Feint", "Remove Leap" or "Swap Leap for Feint"."""

    def brief(names: list[str]) -> str:
        if len(names) > _MOST_NAMED:
            return f"{names[0]} and {len(names) - 1} more"
        return join_words(names)

    added, removed = brief(only_in(book, after, before)), brief(only_in(book, before, after))
    if added and removed:
        return f"Swap {removed} for {added}"
    return f"Add {added}" if added else f"Remove {removed}"


def _fix(book: Rulebook, before: Style, after: Style) -> Fix:
    return Fix(describe_change(book, before, after), after)


def _rank_gap(book: Rulebook, style: Style) -> Iterator[Fix]:
    gaps = rank_gaps(book, style)
    if filled := fill_gaps(book, style, gaps):
        yield _fix(book, style, filled)
    above = [m.id for m in book.in_learning_order(style.maneuvers) if m.rank > gaps[0]]
    yield _fix(book, style, style.dropping(*above))


def _maneuver_count(book: Rulebook, style: Style) -> Iterator[Fix]:
    if fitted := fill_pools(book, trim_style(book, style)):
        yield _fix(book, style, fitted)
    picks, rolls = style_picks(book, style), style.rolls
    if picks and (fitting := picks.fitting_faces(Rolls())):

        def changes(faces: tuple[int, int]) -> list[tuple[str, int]]:
            pairs = zip(("principal", "other"), faces, strict=True)
            return [(die, face) for die, face in pairs if face not in rolls.faces(die)]

        changed: dict[str, Any] = dict(changes(min(fitting, key=lambda faces: len(changes(faces)))))
        said = (f"the {'d8' if die == 'principal' else 'd3'} {f}" for die, f in changed.items())
        yield Fix(f"Make {join_words(said)}", replace(style, rolls=replace(rolls, **changed)))


def _with_weapons(book: Rulebook, style: Style, count: int) -> Style:
    spare = book.spare_weapons(style)
    return replace(style, weapons=(*style.weapons, *spare)[:count])


def _weapon_count(book: Rulebook, style: Style) -> Iterator[Fix]:
    count, method = len(style.weapons), book.method_of(style)
    nearest = min(weapon_counts(book, style), key=lambda allowed: abs(allowed - count))
    yield _fix(book, style, _with_weapons(book, style, nearest))
    if faces := [d4 for d4 in Rolls().faces("weapons") if weapons_taught(method, d4) == count]:
        yield Fix(f"Make the d4 {faces[-1]}", style.with_roll("weapons", faces[-1]))


def _weapon_not_exclusive(book: Rulebook, style: Style) -> Iterator[Fix]:
    kept = tuple(w for w in style.weapons if w not in book.weapons or book.weapons[w].exclusive)
    yield _fix(book, style, _with_weapons(book, replace(style, weapons=kept), len(style.weapons)))


def _maneuver_needs_weapon(book: Rulebook, style: Style) -> Iterator[Fix]:
    if len(style.weapons) + 1 in weapon_counts(book, style):
        yield _fix(book, style, _with_weapons(book, style, len(style.weapons) + 1))
    taught = book.in_learning_order(style.maneuvers)
    idle = [m.id for m in taught if lacks_weapon(book, style.weapons, m)]
    yield _fix(book, style, style.dropping(*idle))


def _out_of_form(book: Rulebook, style: Style) -> Iterator[Fix]:
    odd = [m.id for m in book.in_learning_order(style.maneuvers) if is_out_of_form(book, style, m)]
    yield _fix(book, style, style.dropping(*odd))


def _unknown_maneuver(book: Rulebook, style: Style) -> Iterator[Fix]:
    unknown = [maneuver for maneuver in style.maneuvers if not book.find_maneuver(maneuver)]
    yield _fix(book, style, style.dropping(*unknown))


def _unknown_weapon(book: Rulebook, style: Style) -> Iterator[Fix]:
    known = tuple(weapon for weapon in style.weapons if weapon in book.weapons)
    yield _fix(book, style, replace(style, weapons=known))


def _stated_numbers(book: Rulebook, style: Style) -> Iterator[Fix]:
    if book.form_of(style) and book.method_of(style):
        yield Fix("Use the derived numbers", replace(style, stats=None))


BY_CODE: dict[str, Callable[[Rulebook, Style], Iterator[Fix]]] = {
    "rank-gap": _rank_gap,
    "maneuver-count": _maneuver_count,
    "weapon-count": _weapon_count,
    "weapon-not-exclusive": _weapon_not_exclusive,
    "maneuver-needs-weapon": _maneuver_needs_weapon,
    "out-of-form": _out_of_form,
    "unknown-maneuver": _unknown_maneuver,
    "unknown-weapon": _unknown_weapon,
    "stated-numbers": _stated_numbers,
}
