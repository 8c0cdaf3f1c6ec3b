"""The look-ahead against trying every set of maneuvers, judged by a rule written afresh here."""

from dataclasses import replace
from functools import cache
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from designer.rules import Style, can_finish, look_ahead
from designer.rules.book.style import Rolls
from tests.rules.strategies import BOOK, part_made_styles

# An 8 on the d8 and a 3 on the d3.
MOST_MANEUVERS = 11


def count_from_other_methods(maneuvers, method):
    return sum(1 for maneuver in maneuvers if maneuver.method not in (method, "mental"))


def is_legal(maneuvers, method, rolls):
    ranks = {maneuver.rank for maneuver in maneuvers}
    if ranks != set(range(1, len(ranks) + 1)):
        return False
    own = sum(1 for maneuver in maneuvers if maneuver.method == method)
    other = count_from_other_methods(maneuvers, method)
    d8_faces = [rolls.principal] if rolls.principal else range(1, 9)
    d3_faces = [rolls.other] if rolls.other else range(1, 4)
    for d8, d3 in product(d8_faces, d3_faces):
        if own <= d8 and other <= d3 and len(maneuvers) == d8 + d3:
            return True
    return False


def list_subsets(things, most):
    subsets = []
    for size in range(most + 1):
        subsets += combinations(things, size)
    return subsets


@st.composite
def small_books_and_styles(draw):
    kept = draw(
        st.lists(st.sampled_from(list(BOOK.maneuvers)), min_size=4, max_size=9, unique=True)
    )
    book = replace(BOOK, maneuvers={each: BOOK.maneuvers[each] for each in kept})
    return book, replace(draw(part_made_styles(book, most=3)), weapons=())


@pytest.mark.long
@settings(max_examples=200)
@given(small_books_and_styles())
def test_every_subset_of_a_small_book(book_and_style):
    book, style = book_and_style
    legal_sets = []
    for subset in list_subsets(list(book.maneuvers.values()), MOST_MANEUVERS):
        if is_legal(subset, style.method, style.rolls):
            legal_sets.append({maneuver.id for maneuver in subset})

    def can_grow(maneuvers):
        return any(maneuvers <= legal for legal in legal_sets)

    taken = set(style.maneuvers)
    assert can_finish(book, style) == can_grow(taken)
    expected = {maneuver: can_grow(taken ^ {maneuver}) for maneuver in book.maneuvers}
    assert look_ahead(book, style) == expected


@cache
def can_finish_by_brute_force(method, rolls, taken_ids):
    """Search the whole book, where two maneuvers of other methods at one rank count as alike."""
    taken = [BOOK.maneuvers[each] for each in taken_ids]
    spare = [each for each in BOOK.maneuvers.values() if each.id not in taken_ids]
    own_or_mental = [each for each in spare if each.method in (method, "mental")]
    others = []
    for rank in range(1, 8):
        at_rank = [each for each in spare if each.rank == rank and each not in own_or_mental]
        others += at_rank[:3]

    room = 3 - count_from_other_methods(taken, method)
    other_sets_by_ranks = {}
    for subset in list_subsets(others, room):
        ranks = tuple(maneuver.rank for maneuver in subset)
        other_sets_by_ranks[ranks] = subset

    for own_set in list_subsets(own_or_mental, MOST_MANEUVERS):
        for other_set in other_sets_by_ranks.values():
            if is_legal([*taken, *own_set, *other_set], method, rolls):
                return True
    return False


@settings(max_examples=40)
@given(part_made_styles(most=6))
def test_the_whole_book(style):
    expected = can_finish_by_brute_force(style.method, style.rolls, style.maneuvers)
    assert can_finish(BOOK, replace(style, weapons=())) == expected


def test_four_picks_reach_rank_four_and_no_higher(book):
    outlook = look_ahead(book, Style(form="hard", method="kick", rolls=Rolls(principal=3, other=1)))
    dead_ends = {maneuver for maneuver, works in outlook.items() if not works}
    assert dead_ends == {maneuver.id for maneuver in book.maneuvers.values() if maneuver.rank > 4}


def test_with_no_method_any_method_will_do(book):
    style = Style(maneuvers=("feint", "prone-fighting", "immovability", "leap"))
    assert can_finish(book, style)
    assert not can_finish(book, replace(style, method="kick"))


def test_too_many_weapons_cannot_be_finished(book):
    assert not can_finish(book, Style(weapons=("sai", "fang"), rolls=Rolls(weapons=3)))
