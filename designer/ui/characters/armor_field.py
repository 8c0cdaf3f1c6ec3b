"""What the character wears: a suit or pieces, and a shield, or else an AC of one's own."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy

from designer.rules.book.gear import PIECE, SHIELD, SUIT, Armor
from designer.rules.characters.gear import put_on, take_off, with_typed_armor
from designer.rules.styles.numbers import UNARMORED
from designer.rules.styles.secret_labels import tell_notes
from designer.rules.text.sheet import list_armor, name_armor
from designer.rules.words import shorten
from designer.ui.characters.open_character import OpenCharacter
from designer.ui.text_size import em
from designer.ui.widgets.basics import Button, elide
from designer.ui.widgets.layouts import with_role
from designer.ui.widgets.plain_text import escape_ampersands, make_tooltip

_ARMOR_CLASSES = range(UNARMORED - 1, -6, -1)
# The button's padding and its arrow.
_EMS_WITHOUT_TEXT = 2.8


class ArmorField(Button):
    def __init__(self, open_character: OpenCharacter) -> None:
        super().__init__()
        self._open_character = open_character
        self._worn = ""
        with_role(self, "menu")
        self.setAccessibleName("Armor")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.choices = QMenu(self)
        self.pieces = QMenu("Pieces", self)
        self.typed = QMenu("An AC of your own", self)
        for menu in (self.choices, self.pieces):
            menu.setToolTipsVisible(True)
        self.choices.aboutToShow.connect(self._fill_menus)
        self.setMenu(self.choices)

    def refresh(self) -> None:
        worn = list_armor(self._open_character.book, self._open_character.character)
        self._worn = name_armor(worn)
        self.setToolTip(make_tooltip(self._worn))
        self.setAccessibleDescription(self._worn)
        self._fit_text()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_text()

    def _fit_text(self) -> None:
        room = self.width() / em(1) - _EMS_WITHOUT_TEXT
        self.setText(escape_ampersands(elide(self._worn or "None", self.font(), room)))

    def _fill_menus(self) -> None:
        for menu in (self.choices, self.pieces, self.typed):
            menu.clear()
        _add_tick(self.choices, "None", not self._worn, self._take_all_off)
        self._add_armor(self.choices, SUIT)
        self.choices.addSeparator()
        self._add_armor(self.choices, SHIELD)
        self.choices.addSeparator()
        self._add_armor(self.pieces, PIECE)
        self.choices.addMenu(self.pieces)
        for armor_class in _ARMOR_CLASSES:
            is_typed = armor_class == self._open_character.character.armor
            change = partial(self._type, None if is_typed else armor_class)
            _add_tick(self.typed, f"AC {armor_class}", is_typed, change)
        self.choices.addMenu(self.typed)

    def _add_armor(self, menu: QMenu, kind: str) -> None:
        for armor in self._open_character.book.listed.armor.values():
            if armor.kind == kind:
                is_worn = armor.id in self._open_character.character.worn
                change = partial(self._take_off if is_worn else self._put_on, armor)
                about = tell_notes(armor.about, armor.secret_notes)
                _add_tick(menu, _write_choice(armor), is_worn, change, about)

    def _put_on(self, armor: Armor) -> None:
        after = put_on(self._open_character.book, self._open_character.character, armor)
        self._open_character.change("Change the armor", after)

    def _take_off(self, armor: Armor) -> None:
        after = take_off(self._open_character.character, armor.id)
        self._open_character.change("Change the armor", after)

    def _take_all_off(self) -> None:
        after = replace(self._open_character.character, armor=None, worn=())
        self._open_character.change("Change the armor", after)

    def _type(self, armor_class: int | None) -> None:
        book = self._open_character.book
        after = with_typed_armor(book, self._open_character.character, armor_class)
        self._open_character.change("Change the armor", after)


def _add_tick(
    menu: QMenu, text: str, is_ticked: bool, change: Callable[[], None], hint: str = ""
) -> None:
    action = menu.addAction(escape_ampersands(text))
    action.setCheckable(True)
    action.setChecked(is_ticked)
    action.setToolTip(make_tooltip(hint))
    action.triggered.connect(lambda: change())


def _write_choice(armor: Armor) -> str:
    """Return the name and, after a tab, what it does to AC."""
    name = shorten(armor.title)
    if armor.area:
        name += f" ({shorten(armor.area)})"
    if armor.kind == SUIT:
        return f"{name}\tAC {UNARMORED - armor.bonus}"
    return f"{name}\t{armor.bonus} better" if armor.bonus else name
