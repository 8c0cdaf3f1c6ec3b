"""A search for the legal styles that take the most room on a card."""

from dataclasses import replace
from itertools import combinations

from designer.printing.entries import list_brief_entries, typeset_brief_entry
from designer.printing.layout.face import height_of
from designer.printing.layout.stock import SQUEEZED_TYPE
from designer.printing.style_card import describe_weapon
from designer.rules import Style
from designer.rules.styles.check import is_legal

LONG_NAME = "Way of the Whispering Centipede of the Northern Mountains"
LONG_MASTER = "Grandmaster Sugiyama Tadashi the Unbroken"


def find_wordiest_styles(book, stock, count):
    """Yield the `count` tallest styles of eleven maneuvers, for each form and method."""
    for form in book.forms:
        for method in book.principal_methods:
            style = Style(LONG_NAME, form, method.id, master=LONG_MASTER)
            style = replace(style, weapons=_find_wordiest_weapons(book, style))
            found = 0
            for maneuvers in _list_tallest_first(book, stock, style):
                candidate = replace(style, maneuvers=maneuvers)
                if is_legal(book, candidate):
                    yield candidate
                    found += 1
                if found == count:
                    break


def _find_wordiest_weapons(book, style):
    weapons = sorted(
        book.spare_weapons(style), key=lambda weapon: len(describe_weapon(book, style, weapon))
    )
    return tuple(weapons[-2:])


def _list_tallest_first(book, stock, style):
    """Return the picks of 8 and 3 that leave no gap in the ranks."""
    heights = {}
    ranks = {}
    for each in book.maneuvers.values():
        entry = list_brief_entries(book, style.adding(each.id))[-1]
        heights[each.id] = height_of(
            typeset_brief_entry(stock, SQUEEZED_TYPE, entry, is_tight=True)
        )
        ranks[each.id] = each.rank
    own = [each.id for each in book.maneuvers.values() if each.method in (style.method, "mental")]
    others = [each.id for each in book.maneuvers.values() if each.method != style.method]
    picks = set()
    for eight in combinations(own, 8):
        rest = sorted((each for each in others if each not in eight), key=heights.get)
        # The shorter ones can't be among the tallest styles.
        for three in combinations(rest[-10:], 3):
            picks.add(tuple(sorted(eight + three)))

    def has_no_gap(pick):
        taken = {ranks[each] for each in pick}
        return len(taken) == max(taken)

    whole = sorted(filter(has_no_gap, picks))
    return sorted(whole, key=lambda pick: -sum(heights[each] for each in pick))
