"""The look-ahead against trying every set of maneuvers, judged by a rule written afresh here."""

from dataclasses import replace
from functools import cache
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from designer.rules import Rolls, Style, can_finish, look_ahead
from tests.rules.strategies import BOOK, part_made_styles


def is_legal(maneuvers, method, rolls):
    ranks = {m.rank for m in maneuvers}
    own = sum(m.method == method for m in maneuvers)
    other = sum(m.method not in (method, "mental") for m in maneuvers)
    return ranks == set(range(1, len(ranks) + 1)) and any(
        own <= d8 and other <= d3 and len(maneuvers) == d8 + d3
        for d8 in ([rolls.principal] if rolls.principal else range(1, 9))
        for d3 in ([rolls.other] if rolls.other else range(1, 4))
    )


def subsets(things, most):
    return [chosen for size in range(most + 1) for chosen in combinations(things, size)]


@st.composite
def small_books_and_styles(draw):
    kept = draw(
        st.lists(st.sampled_from(list(BOOK.maneuvers)), min_size=4, max_size=9, unique=True)
    )
    book = replace(BOOK, maneuvers={each: BOOK.maneuvers[each] for each in kept})
    return book, replace(draw(part_made_styles(book, most=3)), weapons=())


@settings(max_examples=200)
@given(small_books_and_styles())
def test_every_subset_of_a_small_book(book_and_style):
    book, style = book_and_style
    every = subsets(list(book.maneuvers.values()), 11)
    legal = [{m.id for m in each} for each in every if is_legal(each, style.method, style.rolls)]
    taken = set(style.maneuvers)
    assert can_finish(book, style) == any(taken <= each for each in legal)
    expected = {m: any(taken ^ {m} <= each for each in legal) for m in book.maneuvers}
    assert look_ahead(book, style) == expected


@cache
def brute_force(method, rolls, taken):
    """In the whole book. Two maneuvers of other methods at one rank are as good as each other."""
    have = [BOOK.maneuvers[each] for each in taken]
    spare = [m for m in BOOK.maneuvers.values() if m.id not in taken]
    near = [m for m in spare if m.method in (method, "mental")]
    far = [
        m
        for rank in range(1, 8)
        for m in [m for m in spare if m.rank == rank and m not in near][:3]
    ]
    room = 3 - sum(m.method not in (method, "mental") for m in have)
    others = {tuple(m.rank for m in each): each for each in subsets(far, room)}.values()
    return any(
        is_legal([*have, *one, *two], method, rolls) for one in subsets(near, 11) for two in others
    )


@settings(max_examples=40)
@given(part_made_styles(most=6))
def test_the_whole_book(style):
    expected = brute_force(style.method, style.rolls, style.maneuvers)
    assert can_finish(BOOK, replace(style, weapons=())) == expected


def test_four_picks_reach_rank_four_and_no_higher(book):
    outlook = look_ahead(book, Style(form="hard", method="kick", rolls=Rolls(principal=3, other=1)))
    assert {m for m, works in outlook.items() if not works} == {
        m.id for m in book.maneuvers.values() if m.rank > 4
    }


def test_with_no_method_any_method_will_do(book):
    style = Style(maneuvers=("feint", "prone-fighting", "immovability", "leap"))
    assert can_finish(book, style)
    assert not can_finish(book, replace(style, method="kick"))


def test_too_many_weapons_cannot_be_finished(book):
    assert not can_finish(book, Style(weapons=("sai", "fang"), rolls=Rolls(weapons=3)))
