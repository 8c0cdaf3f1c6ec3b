"""The standard rulebook is shared by the whole process, so no caller may change any part of it."""

import copy
import json
import operator
import pickle
from dataclasses import fields, is_dataclass, replace
from fractions import Fraction

import pytest

from designer.rules import house_ruled, with_entries
from designer.rules.book.entries import Entries
from designer.rules.book.house_rules import with_guests
from designer.storage.formats.style_file import HOUSE_RULES
from tests.samples import PUNCH_RULES

CHANGES = (
    lambda mapping: operator.setitem(mapping, "new", 1),
    lambda mapping: operator.delitem(mapping, next(iter(mapping), "new")),
    lambda mapping: operator.ior(mapping, {"new": 1}),
    lambda mapping: mapping.update(new=1),
    lambda mapping: mapping.setdefault("new", 1),
    lambda mapping: mapping.pop("new", None),
    lambda mapping: mapping.popitem(),
    lambda mapping: mapping.clear(),
)


def find_mappings(value, path="book"):
    """Yield every mapping in the value, with its path. All else must be of an immutable type."""
    if isinstance(value, dict):
        yield path, value
        for key, item in value.items():
            yield from find_mappings(item, f"{path}[{key!r}]")
    elif isinstance(value, tuple | frozenset):
        for index, item in enumerate(value):
            yield from find_mappings(item, f"{path}[{index}]")
    elif is_dataclass(value):
        assert value.__dataclass_params__.frozen, path
        for field in fields(value):
            yield from find_mappings(getattr(value, field.name), f"{path}.{field.name}")
    else:
        assert isinstance(value, str | int | Fraction | None), path


def with_changed_monk(book):
    monk = replace(book.classes["monk"], slots=9)
    return with_entries(book, Entries(classes=(monk,)))


BOOKS = {
    "standard": lambda book: book,
    "house-ruled": lambda book: house_ruled(book, PUNCH_RULES),
    "with a changed class": with_changed_monk,
    "with guests": lambda book: with_guests(book, PUNCH_RULES.entries),
}


@pytest.mark.parametrize("is_pickled", [False, True])
@pytest.mark.parametrize("make_book", BOOKS.values(), ids=BOOKS)
def test_no_container_in_a_book_can_be_changed(book, make_book, is_pickled):
    book = make_book(book)
    if is_pickled:
        book = pickle.loads(pickle.dumps(book))
    mappings = dict(find_mappings(book))
    assert {
        "book.tables.to_hit['fighter']",
        "book.vocabulary.effects",
        "book.names.forms",
        "book.classes['fighter'].armor_bonus",
        "book.maneuvers['circle-kick'].success[0].extra",
        "book.styles['karate'].rolls.extra",
    } <= set(mappings)
    for mapping in mappings.values():
        for change in CHANGES:
            with pytest.raises(TypeError, match="read-only"):
                change(mapping)


def test_house_rules_from_a_file_share_no_plain_dict_with_the_standard_book(book):
    written = HOUSE_RULES.to_json(replace(PUNCH_RULES, tables=book.tables))
    house_book = house_ruled(book, HOUSE_RULES.from_json(written))
    before = repr(book)
    for _, mapping in list(find_mappings(house_book)):
        if type(mapping) is dict:
            mapping["new"] = 1
    assert repr(book) == before


def test_a_table_still_reads_as_a_dict(book):
    saves = book.tables.weapon_saves
    plain = dict(saves)
    assert saves == plain
    assert repr(saves) == repr(plain)
    assert json.loads(json.dumps(saves)) == plain
    assert saves | {"jade": 9} == {**plain, "jade": 9}
    assert {"jade": 9} | saves == {**plain, "jade": 9}


@pytest.mark.parametrize("make_copy", [dict, dict.copy, copy.copy, copy.deepcopy])
def test_a_copy_of_a_table_can_be_changed(book, make_copy):
    saves = make_copy(book.tables.weapon_saves)
    saves["jade"] = 9
    assert "jade" not in book.tables.weapon_saves
