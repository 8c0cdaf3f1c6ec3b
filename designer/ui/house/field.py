"""One row of an entry's form."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from designer.ui.house.inputs import InputMaker, name_line, secret_notes

# What each input of the form holds, by its field's name. None is one that can't be read.
Values = Mapping[str, Any]


def _always(_values: Values) -> bool:
    return True


class Field(NamedTuple):
    # The name of the entry's attribute.
    name: str
    label: str
    make_input: InputMaker
    # While this is false the row is hidden, and the entry gets the attribute's default.
    applies: Callable[[Values], bool] = _always


NAME = Field("name", "Name", name_line)
SECRET_NOTES = Field("secret_notes", "Secret notes", secret_notes)
