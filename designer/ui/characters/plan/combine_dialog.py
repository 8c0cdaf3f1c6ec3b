"""Combining styles into a new one: now if they are learned in full, or else in the plan."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from designer.printing.style_card import lay_out_style_card
from designer.rules import RuleError, Style
from designer.rules.characters import combining
from designer.rules.names import LONGEST_NAME, cut_name, shorten
from designer.storage.file_folder import new_id
from designer.ui.characters.open_character import OpenCharacter, ShowsCharacter
from designer.ui.text_size import em
from designer.ui.widgets.basics import caption, label, name_check_box
from designer.ui.widgets.fields import DropDown, NameField, form
from designer.ui.widgets.layouts import column, fit_screen, row
from designer.ui.widgets.paper_view import INDEX_CARD, PaperView
from designer.ui.widgets.small_dialog import SmallDialog

_CREATE = "Create the combined style"
_PLAN = "Plan the combined style"


class CombineDialog(SmallDialog, ShowsCharacter):
    def __init__(self, parent: QWidget, open_character: OpenCharacter) -> None:
        super().__init__(parent, "Combine styles", _CREATE)
        self._open_character = open_character
        self._offered = combining.list_combinable(open_character.character)
        # The character with a plan that masters the ticked styles, and as it will then be.
        self._planner = open_character.character
        self._master = open_character.character
        self._combined: Style | None = None
        self.name = NameField()
        founder = cut_name(open_character.character.title, LONGEST_NAME - len("'s Way"))
        self.name.show_text(f"{founder}'s Way")
        self.name.selectAll()
        ticked = combining.suggest_sources(open_character.book, open_character.character)
        self.boxes = {each.id: name_check_box(each.title, each in ticked) for each in self._offered}
        self.when = label(role="muted", wrap=True)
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
            self.when,
            None,
        )
        self.card.setMinimumSize(em(22), em(18))
        self.lay_out((row((side, 1), (self.card, 1), gap=1), 1))
        fit_screen(self, 50, 40)

    @property
    def _ticked_styles(self) -> list[Style]:
        return [style for style in self._offered if self.boxes[style.id].isChecked()]

    @property
    def _is_possible_now(self) -> bool:
        mastered = combining.list_mastered(self.book, self.character)
        return all(style in mastered for style in self._ticked_styles)

    def _offer_parts(self) -> None:
        book = self.book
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
        try:
            self._combined = self._combine()
        except RuleError as error:
            self.when.clear()
            self.card.show_faces((), str(error))
            self.object_to(str(error))
            return
        self.card.show_faces(lay_out_style_card(self.book, self._combined, INDEX_CARD))
        self.when.setText(self._tell_when())
        self.ok.setText(_CREATE if self._is_possible_now else _PLAN)
        self.object_to("" if self._combined.name else "Give the style a name.")

    def _combine(self) -> Style:
        """Return the style, from the character as it is or will be. Raises `RuleError`."""
        styles = self._ticked_styles
        if len(styles) < 2:
            raise RuleError("Tick two or more styles.")
        self._planner = combining.plan_mastery(self.book, self.character, styles)
        self._master = self.character
        if not self._is_possible_now:
            self._master = combining.foresee_mastery(self.book, self._planner, styles)
        ids = [style.id for style in styles]
        parts = {part: choice.chosen for part, choice in self.parts.items()}
        return combining.combine_styles(self.book, self._master, self.name.text(), ids, parts)

    def _tell_when(self) -> str:
        if self._is_possible_now:
            return ""
        text = f"It can be made at level {self._master.level}, once these are learned in full."
        if self._planner.plan != self.character.plan:
            text += f" {shorten(self._planner.plan.title)} will be redone to aim for them."
        return text

    def _found_style(self) -> None:
        assert self._combined
        style = replace(self._combined, id=new_id())
        if self._is_possible_now:
            after = combining.create_style(self.character, style)
            self._open_character.change(f"Create {shorten(style.title)}", after)
        else:
            after = combining.plan_combination(self._planner, style, self._master.level)
            self._open_character.change(f"Plan {shorten(style.title)}", after)
