import pytest

from designer.rules import with_entries
from designer.rules.book.entries import Entries
from tests.rules.fights.table import Table
from tests.rules.fights.worked_cases import WorkedCases


@pytest.fixture
def play(book):
    def set_table(side_a, side_b, house_entries=None):
        return Table(side_a, side_b, with_entries(book, house_entries or Entries()))

    return set_table


class TestInTheCore(WorkedCases):
    pass
