"""What a check finds, and the smallest changes that put each problem right."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Literal

from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import ROLL_SIDES, Rolls, Style
from designer.rules.frozen import frozen
from designer.rules.names import shorten
from designer.rules.styles.fitness import (
    find_twin,
    is_out_of_form,
    lacks_weapon,
    list_best_spares,
    list_lacking_weapon,
    list_out_of_form,
    unlist_maneuvers,
    weigh_suitability,
)
from designer.rules.styles.pools import (
    Picks,
    can_hold,
    lowest_empty_rank,
    rank_gaps,
    style_picks,
    weapon_counts,
    weapons_taught,
)
from designer.rules.words import join_words

Severity = Literal["error", "warning", "note"]


@frozen
class Fix:
    label: str
    # The style as it is after the fix.
    style: Style


@frozen
class Problem:
    code: str
    severity: Severity
    message: str
    fixes: tuple[Fix, ...] = ()
    # The part of the style that it is about: form, method, weapons, maneuvers or stats.
    part: str = ""

    @property
    def is_error(self) -> bool:
        return self.severity == "error"


def names_only_in(book: Rulebook, one: Style, other: Style) -> list[str]:
    """Return the names of the weapons and maneuvers that `one` has and `other` lacks."""
    weapons = [each for each in one.weapons if each not in other.weapons]
    maneuvers = [each for each in one.maneuvers if each not in other.maneuvers]
    return [*map(book.weapon_name, weapons), *map(book.maneuver_name, maneuvers)]


def describe_change(book: Rulebook, before: Style, after: Style) -> str:
    """Return a label such as "Add Feint", "Remove Leap" or "Swap Leap for Feint"."""
    secrets = {book.maneuver_name(each) for each in before.secrets}
    added = [shorten(name, 40) for name in names_only_in(book, after, before)]
    removed = [
        shorten(name, 40) + (" (a secret)" if name in secrets else "")
        for name in names_only_in(book, before, after)
    ]
    if len(added) == len(removed) == 1:
        return f"Swap {removed[0]} for {added[0]}"
    if added and removed:
        return f"Remove {join_words(removed)}, and add {join_words(added)}"
    return f"Add {join_words(added)}" if added else f"Remove {join_words(removed)}"


def make_fix(book: Rulebook, before: Style, after: Style) -> Fix:
    return Fix(describe_change(book, before, after), after)


def _fix_rank_gap(book: Rulebook, style: Style) -> Iterator[Fix]:
    if filled := _fill_gaps(book, style):
        yield make_fix(book, style, filled)
    taught = book.in_learning_order(style.maneuvers)
    gap = lowest_empty_rank(taught)
    above_gap = [maneuver.id for maneuver in taught if maneuver.rank > gap]
    yield make_fix(book, style, style.dropping(*above_gap))


def _fix_maneuver_count(book: Rulebook, style: Style) -> Iterator[Fix]:
    trimmed = trim_style(book, style)
    if not rank_gaps(book, style):
        # What is dropped may have been all that there was of its rank.
        trimmed = _fill_gaps(book, trimmed) or trimmed
    if fitted := _fill_pools(book, trimmed):
        yield make_fix(book, style, fitted)
    if turned := fit_rolls_to_picks(book, style):
        yield turned


def fit_rolls_to_picks(book: Rulebook, style: Style) -> Fix | None:
    """Return the fix that turns the fewest dice, if any rolls would give these picks."""
    picks = style_picks(book, style)
    fitting_faces = picks.fitting_faces(Rolls()) if picks else []
    if not fitting_faces:
        return None
    # Each is the new face of every die that shows another. A free die can stay free.
    ways = []
    for d8, d3 in fitting_faces:
        wanted = {"principal": d8, "other": d3}
        ways.append(
            {die: face for die, face in wanted.items() if face not in style.rolls.faces(die)}
        )
    changes = []
    for die, face in min(ways, key=len).items():
        style = style.with_roll(die, face)
        changes.append(f"{face} on the d{ROLL_SIDES[die]}")
    rolls = "roll" if len(changes) == 1 else "rolls"
    return Fix(f"Change the {rolls} to fit your picks: {join_words(changes)}", style)


def _with_weapon_count(book: Rulebook, style: Style, count: int) -> Style:
    """Return the style with its last weapons dropped, or spare ones added, to make `count`."""
    for _ in range(count - len(style.weapons)):
        style = replace(style, weapons=(*style.weapons, *list_best_spares(book, style)[:1]))
    return replace(style, weapons=style.weapons[:count])


def _fix_weapon_count(book: Rulebook, style: Style) -> Iterator[Fix]:
    count = len(style.weapons)
    nearest = min(weapon_counts(book, style), key=lambda allowed: abs(allowed - count))
    yield make_fix(book, style, _with_weapon_count(book, style, nearest))
    method = book.method_of(style)
    faces = [d4 for d4 in Rolls().faces("weapons") if weapons_taught(method, d4) == count]
    if faces:
        label = f"Change the roll to fit your picks: {faces[-1]} on the d4"
        yield Fix(label, style.with_roll("weapons", faces[-1]))


def _fix_weapon_not_exclusive(book: Rulebook, style: Style) -> Iterator[Fix]:
    kept = [
        each for each in style.weapons if each not in book.weapons or book.weapons[each].exclusive
    ]
    without_common = replace(style, weapons=tuple(kept))
    yield make_fix(book, style, _with_weapon_count(book, without_common, len(style.weapons)))


def _fix_maneuver_needs_weapon(book: Rulebook, style: Style) -> Iterator[Fix]:
    count = len(style.weapons)
    if count + 1 in weapon_counts(book, style):
        yield make_fix(book, style, _with_weapon_count(book, style, count + 1))
    exchanged = _with_weapon_count(book, replace(style, weapons=style.weapons[:-1]), count)
    if not list_lacking_weapon(book, exchanged):
        yield make_fix(book, style, exchanged)
    yield from _remove_or_swap(book, style, list_lacking_weapon(book, style))


def _fix_out_of_form(book: Rulebook, style: Style) -> Iterator[Fix]:
    yield from _remove_or_swap(book, style, list_out_of_form(book, style))


def _remove_or_swap(book: Rulebook, style: Style, unwanted: list[Maneuver]) -> Iterator[Fix]:
    """Yield the fix that removes them and, if that leaves holes, one that fills the holes."""
    without = style.dropping(*(maneuver.id for maneuver in unwanted))
    yield make_fix(book, style, without)
    refilled = _refill_suitably(book, without)
    if refilled and refilled != without:
        yield make_fix(book, style, refilled)


def _fix_unknown_maneuver(book: Rulebook, style: Style) -> Iterator[Fix]:
    unknown = [maneuver for maneuver in style.maneuvers if not book.find_maneuver(maneuver)]
    yield make_fix(book, style, style.dropping(*unknown))


def _fix_unknown_weapon(book: Rulebook, style: Style) -> Iterator[Fix]:
    known = tuple(weapon for weapon in style.weapons if weapon in book.weapons)
    yield make_fix(book, style, replace(style, weapons=known))


def _fix_stated_numbers(book: Rulebook, style: Style) -> Iterator[Fix]:
    if book.form_of(style) and book.method_of(style):
        yield Fix("Work the numbers out instead", replace(style, stats=None))


def list_swaps(book: Rulebook, style: Style, maneuver: Maneuver) -> Iterator[Maneuver]:
    """Yield each pick in whose place the maneuver would leave a style that can be finished."""
    taken = book.in_learning_order(style.maneuvers)
    for dropped in taken:
        if can_hold(book, style, [*(each for each in taken if each is not dropped), maneuver]):
            yield dropped


def trim_style(book: Rulebook, style: Style) -> Style:
    """Return the style without the picks that lead to a dead end. Earlier ones are kept first."""
    kept: list[Maneuver] = []
    for maneuver in filter(None, map(book.find_maneuver, style.maneuvers)):
        if can_hold(book, style, [*kept, maneuver]):
            kept.append(maneuver)
        else:
            style = style.dropping(maneuver.id)
    return style


def _fill_gaps(book: Rulebook, style: Style) -> Style | None:
    """Return the style with a maneuver added at each empty rank, or None if none fits."""
    for rank in rank_gaps(book, style):
        at_rank = [maneuver for maneuver in book.listed.maneuvers.values() if maneuver.rank == rank]
        addition = _find_best_addition(book, style, at_rank)
        if addition is None:
            return None
        style = style.adding(addition.id)
    return style


def _fill_pools(book: Rulebook, style: Style) -> Style | None:
    """Return the style with maneuvers added until they fit its dice, or None if they can't."""
    picks = style_picks(book, style)
    while picks and not picks.fitting_faces(style.rolls):
        addition = _find_next_pick(book, style, picks)
        if addition is None:
            return None
        style = style.adding(addition.id)
        picks = style_picks(book, style)
    return style


def _refill_suitably(book: Rulebook, style: Style) -> Style | None:
    """Return the style with its gaps and pools filled by maneuvers that suit it, or None."""
    unsuitable = []
    for maneuver in book.listed.maneuvers.values():
        if is_out_of_form(book, style, maneuver) or lacks_weapon(book, style.weapons, maneuver):
            unsuitable.append(maneuver.id)
    narrow_book = unlist_maneuvers(book, frozenset(unsuitable))
    filled = _fill_gaps(narrow_book, style)
    return _fill_pools(narrow_book, filled) if filled else None


def _find_next_pick(book: Rulebook, style: Style, picks: Picks) -> Maneuver | None:
    """Return a maneuver that opens no new gap. One for a pool that is still empty comes first."""
    empty_rank = lowest_empty_rank(book.in_learning_order(style.maneuvers))
    within_reach = [each for each in book.listed.maneuvers.values() if each.rank <= empty_rank]
    preferred = []
    if not picks.own:
        preferred = [each for each in within_reach if each.method == style.method]
    elif not picks.other:
        preferred = [each for each in within_reach if each.method != style.method]
    if addition := _find_best_addition(book, style, preferred):
        return addition
    # A mental maneuver can fill either pool, so it is never a wasted pick.
    if not picks.own or not picks.other:
        principal = {method.id for method in book.principal_methods}
        mental = [each for each in within_reach if each.method not in principal]
        if addition := _find_best_addition(book, style, mental):
            return addition
    return _find_best_addition(book, style, within_reach)


def _find_best_addition(book: Rulebook, style: Style, among: list[Maneuver]) -> Maneuver | None:
    """Return the most suitable of `among` that repeats no pick and leads to no dead end."""
    taken = book.in_learning_order(style.maneuvers)
    untaken = [maneuver for maneuver in among if maneuver.id not in style.maneuvers]
    untaken.sort(key=lambda maneuver: (-weigh_suitability(book, style, maneuver), maneuver.rank))
    for maneuver in untaken:
        if not find_twin(maneuver, taken) and can_hold(book, style, [*taken, maneuver]):
            return maneuver
    return None


# By the problem's code. Some problems have no fix.
FIXERS: dict[str, Callable[[Rulebook, Style], Iterator[Fix]]] = {
    "rank-gap": _fix_rank_gap,
    "maneuver-count": _fix_maneuver_count,
    "weapon-count": _fix_weapon_count,
    "weapon-not-exclusive": _fix_weapon_not_exclusive,
    "maneuver-needs-weapon": _fix_maneuver_needs_weapon,
    "out-of-form": _fix_out_of_form,
    "unknown-maneuver": _fix_unknown_maneuver,
    "unknown-weapon": _fix_unknown_weapon,
    "stated-numbers": _fix_stated_numbers,
}
