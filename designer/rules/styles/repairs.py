"""The smallest changes that put a style's maneuvers right, for the checker's fixes."""

from collections.abc import Iterable, Iterator

from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.styles.fitness import find_twin, is_out_of_form, lacks_weapon, weigh_suitability
from designer.rules.styles.ladder import lowest_empty_rank, rank_gaps
from designer.rules.styles.lookahead import has_room, possible_methods
from designer.rules.styles.pools import Picks, style_picks
from designer.rules.styles.rollable import unlist_maneuvers


def can_hold(book: Rulebook, style: Style, maneuvers: list[Maneuver]) -> bool:
    """Return whether some method that the style could have leaves room for these maneuvers."""
    methods = possible_methods(book, style)
    return any(has_room(book, style, method, maneuvers) for method in methods)


def list_swaps(book: Rulebook, style: Style, maneuver: Maneuver) -> Iterator[Maneuver]:
    """Yield each pick in whose place the maneuver would leave a style that can be finished."""
    taken = book.in_learning_order(style.maneuvers)
    for dropped in taken:
        if can_hold(book, style, [*(each for each in taken if each is not dropped), maneuver]):
            yield dropped


def trim_style(book: Rulebook, style: Style) -> Style:
    """Return the style without the picks that lead to a dead end. Earlier ones are kept first."""
    kept: list[Maneuver] = []
    dropped = []
    for maneuver_id in style.maneuvers:
        maneuver = book.find_maneuver(maneuver_id)
        if maneuver is None:
            continue
        if can_hold(book, style, [*kept, maneuver]):
            kept.append(maneuver)
        else:
            dropped.append(maneuver.id)
    return style.dropping(*dropped)


def fill_gaps(book: Rulebook, style: Style, gaps: Iterable[int]) -> Style | None:
    """Return the style with a maneuver added at each of these ranks, or None if none fits."""
    for rank in gaps:
        at_rank = [maneuver for maneuver in book.listed.maneuvers.values() if maneuver.rank == rank]
        addition = _find_best_addition(book, style, at_rank)
        if addition is None:
            return None
        style = style.adding(addition.id)
    return style


def fill_pools(book: Rulebook, style: Style) -> Style | None:
    """Return the style with maneuvers added until they fit its dice, or None if they can't."""
    picks = style_picks(book, style)
    while picks and not picks.fitting_faces(style.rolls):
        addition = _find_next_pick(book, style, picks)
        if addition is None:
            return None
        style = style.adding(addition.id)
        picks = style_picks(book, style)
    return style


def refill_suitably(book: Rulebook, style: Style) -> Style | None:
    """Return the style with its gaps and pools filled by maneuvers that suit it, or None."""
    unsuitable = []
    for maneuver in book.listed.maneuvers.values():
        if is_out_of_form(book, style, maneuver) or lacks_weapon(book, style.weapons, maneuver):
            unsuitable.append(maneuver.id)
    narrow_book = unlist_maneuvers(book, frozenset(unsuitable))
    filled = fill_gaps(narrow_book, style, rank_gaps(book, style))
    return fill_pools(narrow_book, filled) if filled else None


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
