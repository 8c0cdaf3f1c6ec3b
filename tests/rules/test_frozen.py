import pickle
from dataclasses import FrozenInstanceError, field, replace

import pytest

from designer.rules.frozen import extra_keys, frozen


@frozen
class Belt:
    colour: str
    rank: int = 1
    extra: dict = extra_keys()
    worn_by: str = field(default="", compare=False, repr=False)


@frozen
class Sash:
    colour: str
    rank: int = 1


def test_values_are_equal_by_their_kind_and_the_fields_that_are_compared():
    assert Belt("black", worn_by="Li Wei") == Belt("black")
    assert Belt("black", 2) != Belt("black")
    assert Belt("black", extra={"dan": 3}) != Belt("black")
    assert Sash("black") != Belt("black")
    assert Sash("black") != ("black", 1)


def test_equal_values_are_one_key_even_with_unknown_keys():
    assert len({Belt("black", extra={"dan": 3}), Belt("black", extra={"dan": 3})}) == 1


def test_a_value_is_written_as_a_dataclass_is():
    assert repr(Belt("black", worn_by="Li Wei")) == "Belt(colour='black', rank=1)"


def test_a_value_is_changed_only_by_making_another():
    belt = Belt("white")
    with pytest.raises(FrozenInstanceError):
        belt.rank = 2
    assert pickle.loads(pickle.dumps(replace(belt, rank=2))) == Belt("white", 2)
