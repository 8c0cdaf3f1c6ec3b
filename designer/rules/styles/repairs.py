"""The smallest changes that put a style's maneuvers right, for the checker's fixes."""

from collections.abc import Iterable

from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.styles.fitness import suitability
from designer.rules.styles.ladder import lowest_empty_rank
from designer.rules.styles.lookahead import has_room, possible_methods
from designer.rules.styles.pools import style_picks


def can_hold(book: Rulebook, style: Style, maneuvers: list[Maneuver]) -> bool:
    return any(has_room(book, style, m, maneuvers) for m in possible_methods(book, style))


def trim_style(book: Rulebook, style: Style) -> Style:
    """The style without the picks that lead to a dead end. Earlier picks stay first."""
    kept: list[Maneuver] = []
    dropped = []
    for maneuver in filter(None, map(book.find_maneuver, style.maneuvers)):
        if can_hold(book, style, [*kept, maneuver]):
            kept.append(maneuver)
        else:
            dropped.append(maneuver.id)
    return style.dropping(*dropped)


def best_addition(book: Rulebook, style: Style, among: Iterable[Maneuver]) -> Maneuver | None:
    """The most suitable of `among` that leads to no dead end."""
    taken = book.in_learning_order(style.maneuvers)
    untaken = (maneuver for maneuver in among if maneuver.id not in style.maneuvers)
    ranked = sorted(untaken, key=lambda m: (-suitability(book, style, m), m.rank))
    return next((m for m in ranked if can_hold(book, style, [*taken, m])), None)


def fill_gaps(book: Rulebook, style: Style, gaps: Iterable[int]) -> Style | None:
    for rank in gaps:
        filler = best_addition(book, style, (m for m in book.maneuvers.values() if m.rank == rank))
        if filler is None:
            return None
        style = style.adding(filler.id)
    return style


def fill_pools(book: Rulebook, style: Style) -> Style | None:
    """The style with maneuvers added until they fit its dice, opening no new gap."""
    while (picks := style_picks(book, style)) and not picks.fitting_faces(style.rolls):
        lowest_empty = lowest_empty_rank(book.in_learning_order(style.maneuvers))
        within_reach = [m for m in book.maneuvers.values() if m.rank <= lowest_empty]
        wanted = [m for m in within_reach if (m.method == style.method) == (not picks.own)]
        extra = best_addition(book, style, wanted if not picks.own or not picks.other else ())
        extra = extra or best_addition(book, style, within_reach)
        if extra is None:
            return None
        style = style.adding(extra.id)
    return style
