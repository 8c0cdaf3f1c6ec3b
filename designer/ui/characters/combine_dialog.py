"""Combining styles that are learned in full into a new one."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from designer.printing.style_card import style_card
from designer.rules import RuleError, Style
from designer.rules.characters import combining
from designer.rules.words import shorten
from designer.storage.file_folder import new_id
from designer.ui.characters.open_character import OpenCharacter
from designer.ui.text_size import em
from designer.ui.widgets.basics import caption, check_box
from designer.ui.widgets.fields import DropDown, LineField, form
from designer.ui.widgets.layouts import column, row
from designer.ui.widgets.paper_view import INDEX_CARD, PaperView
from designer.ui.widgets.small_dialog import SmallDialog


class CombineDialog(SmallDialog):
    def __init__(self, parent: QWidget, desk: OpenCharacter) -> None:
        super().__init__(parent, "Combine styles", "Found the style")
        self._desk = desk
        self._styles = combining.list_mastered(desk.book, desk.character)
        self._result: Style | None = None
        self.name = LineField("Name")
        self.name.setText(f"{desk.character.title}'s Way")
        self.name.selectAll()
        self.boxes = {s.id: check_box(shorten(s.title, 40), True) for s in self._styles}
        self.parts = {part: DropDown(name) for part, name in combining.PARTS.items()}
        self.card = PaperView("The new style's card")
        self.card.setMinimumSize(em(22), em(32))
        picks = form(*((combining.PARTS[part], choice) for part, choice in self.parts.items()))
        side = column(
            form(("Name", self.name)),
            caption("From"),
            *self.boxes.values(),
            caption("Take"),
            picks,
            None,
        )
        self.setMinimumWidth(em(50))
        self.lay_out((row((side, 1), (self.card, 1), gap=1), 1))

        self.name.textEdited.connect(self._refresh)
        for box in self.boxes.values():
            box.clicked.connect(self._offer)
        for choice in self.parts.values():
            choice.activated.connect(self._refresh)
        self.accepted.connect(self._found)
        self._offer()

    def _offer(self) -> None:
        book = self._desk.book
        if styles := [style for style in self._styles if self.boxes[style.id].isChecked()]:
            best = combining.best_parts(book, styles)
            for part, choice in self.parts.items():
                offers = {
                    s.id: f"{combining.parts_of(book, s)[part]}, from {s.title}" for s in styles
                }
                choice.show_choices(
                    offers, choice.chosen if choice.chosen in offers else best[part]
                )
        self._refresh()

    def _refresh(self) -> None:
        book, character = self._desk.book, self._desk.character
        ids = [style for style, box in self.boxes.items() if box.isChecked()]
        parts = {part: choice.chosen for part, choice in self.parts.items()}
        try:
            self._result = combining.combined_style(book, character, self.name.text(), ids, parts)
        except RuleError as error:
            self.card.show_faces((), str(error))
            self.object_to(str(error))
            return
        self.card.show_faces(style_card(book, self._result, INDEX_CARD))
        self.object_to("" if self._result.name else "Give the style a name.")

    def _found(self) -> None:
        assert self._result
        style = replace(self._result, id=new_id())
        founder = combining.create_combined_style(self._desk.character, style)
        self._desk.shelve(f"Found {shorten(style.title)}", style, founder)
