from hypothesis import strategies as st

from designer.rules import Rolls, Style, standard_rulebook

BOOK = standard_rulebook()


def face(sides):
    return st.none() | st.integers(1, sides)


def part_made_styles(book=BOOK, most=7):
    return st.builds(
        Style,
        form=st.sampled_from(list(book.forms)),
        method=st.sampled_from([method.id for method in book.principal_methods]),
        weapons=st.lists(st.sampled_from(list(book.weapons)), max_size=3),
        maneuvers=st.lists(st.sampled_from(list(book.maneuvers)), max_size=most),
        rolls=st.builds(Rolls, face(4), face(8), face(3)),
    )
