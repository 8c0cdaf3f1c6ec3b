"""Combining styles that are learned in full into a new one."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from designer.printing.style_card import lay_out_style_card
from designer.rules import RuleError, Style
from designer.rules.characters import combining
from designer.rules.names import LONGEST_NAME, cut_name
from designer.rules.words import shorten
from designer.storage.file_folder import new_id
from designer.ui.characters.open_character import OpenCharacter
from designer.ui.text_size import em
from designer.ui.widgets.basics import caption, name_check_box
from designer.ui.widgets.fields import DropDown, NameField, form
from designer.ui.widgets.layouts import column, row
from designer.ui.widgets.paper_view import INDEX_CARD, PaperView
from designer.ui.widgets.small_dialog import SmallDialog


class CombineDialog(SmallDialog):
    def __init__(self, parent: QWidget, open_character: OpenCharacter) -> None:
        super().__init__(parent, "Combine styles", "Create the combined style")
        self._open_character = open_character
        self._mastered = combining.list_mastered(open_character.book, open_character.character)
        self._combined: Style | None = None
        self.name = NameField()
        founder = cut_name(open_character.character.title, LONGEST_NAME - len("'s Way"))
        self.name.show_text(f"{founder}'s Way")
        self.name.selectAll()
        self.boxes = {style.id: name_check_box(style.title, True) for style in self._mastered}
        self.parts = {part: DropDown(name) for part, name in combining.PARTS.items()}
        self.card = PaperView("The new style's card")
        self._lay_out()

        self.name.textEdited.connect(self._refresh)
        for box in self.boxes.values():
            box.clicked.connect(self._offer_parts)
        for choice in self.parts.values():
            choice.activated.connect(self._refresh)
        self.accepted.connect(self._found_style)
        self._offer_parts()

    def _lay_out(self) -> None:
        part_rows = [(combining.PARTS[part], choice) for part, choice in self.parts.items()]
        side = column(
            form(("Name", self.name)),
            caption("From"),
            *self.boxes.values(),
            caption("Take"),
            form(*part_rows),
            None,
        )
        self.card.setMinimumSize(em(22), em(32))
        self.setMinimumWidth(em(50))
        self.lay_out((row((side, 1), (self.card, 1), gap=1), 1))

    @property
    def _ticked_styles(self) -> list[Style]:
        return [style for style in self._mastered if self.boxes[style.id].isChecked()]

    def _offer_parts(self) -> None:
        book = self._open_character.book
        styles = self._ticked_styles
        if styles:
            best = combining.pick_best_parts(book, styles)
            for part, choice in self.parts.items():
                offers = {
                    style.id: f"{combining.parts_of(book, style)[part]}, from {style.title}"
                    for style in styles
                }
                chosen = choice.chosen if choice.chosen in offers else best[part]
                choice.show_choices(offers, chosen)
        self._refresh()

    def _refresh(self) -> None:
        book = self._open_character.book
        character = self._open_character.character
        ids = [style.id for style in self._ticked_styles]
        parts = {part: choice.chosen for part, choice in self.parts.items()}
        try:
            self._combined = combining.combine_styles(book, character, self.name.text(), ids, parts)
        except RuleError as error:
            self.card.show_faces((), str(error))
            self.object_to(str(error))
            return
        self.card.show_faces(lay_out_style_card(book, self._combined, INDEX_CARD))
        self.object_to("" if self._combined.name else "Give the style a name.")

    def _found_style(self) -> None:
        assert self._combined
        style = replace(self._combined, id=new_id())
        founder = combining.create_style(self._open_character.character, style)
        self._open_character.add_to_library(f"Create {shorten(style.title)}", style, founder)
