"""What can be changed of a form or a method, and all that a new method needs."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QColorDialog, QPushButton

from designer.rules import InputError, Rulebook
from designer.rules.book.entries import MODIFIERS, Method
from designer.rules.book.house_rules import as_printed
from designer.rules.emblems import METHOD_EMBLEMS
from designer.ui.house.field import NAME, SECRET_NOTES, Field, Values
from designer.ui.house.inputs import Input, number, text_line, tick
from designer.ui.theme import theme
from designer.ui.widgets.emblem import emblem_icon
from designer.ui.widgets.fields import DropDown

# Unlike the colour of any printed method.
_FIRST_COLOUR = "#7A5230"


def _is_principal(values: Values) -> bool:
    return bool(values.get("principal", True))


def _read_body_part(text: str) -> str:
    if not text.strip():
        raise InputError("Say what it fights with, such as Hand, or Hand & Foot.")
    return text.strip()


_ARMOR = Field("armor", "AC better by", number(MODIFIERS), _is_principal)
_ATTACKS = Field("attacks", "Adds to attacks", number(MODIFIERS), _is_principal)
FORM_FIELDS = [_ARMOR, _ATTACKS, Field("damage", "Adds to damage", number(MODIFIERS[1:]))]
_METHOD_NUMBERS = [
    _ARMOR,
    _ATTACKS,
    Field("damage", "Adds to damage", number(MODIFIERS, none="By weapon"), _is_principal),
    Field("body_part", "Body part", text_line(_read_body_part), _is_principal),
]


def make_blank_method(name: str) -> Method:
    return Method(
        id="",
        name=name,
        colour=_FIRST_COLOUR,
        armor=1,
        attacks=1,
        damage=2,
        body_part="Hand",
        emblem="mountain",
    )


def list_method_fields(book: Rulebook, method: Method) -> list[Field]:
    """Return the form's rows. Of a printed method, only the numbers can be changed."""
    if method.id in as_printed(book).methods:
        return _METHOD_NUMBERS
    return [
        NAME,
        Field("about", "How it fights", text_line(hint="A line for the wizard")),
        SECRET_NOTES,
        Field("emblem", "Emblem", _make_emblem_input),
        Field("colour", "Colour", _make_colour_input),
        Field("principal", "A style can be built on it", tick),
        Field("secret", "Kept from the players", tick),
        *_METHOD_NUMBERS,
    ]


class _ColourButton(QPushButton):
    picked = Signal()

    def __init__(self, name: str, colour: str) -> None:
        super().__init__("Choose…", autoDefault=False)
        self.setAccessibleName(name)
        self.colour = colour
        self._show_colour()
        self.clicked.connect(self._ask_for_colour)

    def _ask_for_colour(self) -> None:
        chosen = QColorDialog.getColor(QColor(self.colour), self, "The method's colour")
        if chosen.isValid():
            self.colour = chosen.name()
            self._show_colour()
            self.picked.emit()

    def _show_colour(self) -> None:
        swatch = QPixmap(self.iconSize())
        swatch.fill(QColor(self.colour))
        self.setIcon(QIcon(swatch))


def _make_colour_input(name: str, colour: str) -> Input:
    colour_button = _ColourButton(name, colour)
    return Input(colour_button, lambda: colour_button.colour, colour_button.picked)


def _make_emblem_input(name: str, emblem: str) -> Input:
    choice = DropDown(name)
    choice.show_choices(METHOD_EMBLEMS if emblem else {"": "Plain", **METHOD_EMBLEMS}, emblem)
    for key, description in METHOD_EMBLEMS.items():
        choice.setItemIcon(choice.findText(description), emblem_icon(key, theme().text))
    return Input(choice, lambda: choice.chosen, choice.activated)
