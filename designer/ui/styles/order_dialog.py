"""Styles made to order: the wishes, and what the app offers for them."""

from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView, QProgressBar, QTreeWidgetItem, QWidget

from designer.printing.style_card import lay_out_style_card
from designer.rules import Rulebook, Style
from designer.rules.advice.duels.telling import whole_percent
from designer.rules.advice.to_order import LEANINGS, Order, Wishes, make_to_order
from designer.rules.advice.win_chances import name_strength
from designer.storage.file_folder import new_id
from designer.ui.jobs import Job
from designer.ui.styles.filters import list_maneuver_names
from designer.ui.styles.strength_panel import Weighing
from designer.ui.text_size import em, scaled_font
from designer.ui.widgets.basics import button, caption, current_of, heading, table_list
from designer.ui.widgets.fields import DropDown, TickMenu, form
from designer.ui.widgets.large_dialog import LargeDialog
from designer.ui.widgets.layouts import column, put_in_frame, row
from designer.ui.widgets.notes import Note, NoteList
from designer.ui.widgets.paper_view import INDEX_CARD, PaperView
from designer.ui.workspace import Workspace

_OFFERS_WANTED = 5
_MOST_WAYS_OUT = 3
_STRENGTH_COLUMN = 1
_MANEUVERS_COLUMN = 2


class OrderDialog(LargeDialog):
    picked = Signal(object)

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Made to order", "advice")
        self._workspace = workspace
        book = workspace.book
        self.styles: list[Style] = []
        forms = {each.id: each.title for each in book.listed.forms.values()}
        methods = {method.id: method.title for method in book.principal_methods}
        self.leaning = _make_wish_field("Kind of style", _describe_leanings(book))
        self.model = _make_wish_field("Damage and AC like", workspace.styles.titles())
        self.form = _make_wish_field("Form", forms)
        self.method = _make_wish_field("Method", methods)
        # By the field of `Wishes` that each fills.
        self.ticks = {
            "maneuvers": TickMenu("Maneuvers to have"),
            "without_maneuvers": TickMenu("Maneuvers to avoid"),
            "weapons": TickMenu("Weapons to have"),
            "without_weapons": TickMenu("Weapons to avoid"),
        }
        self.offers = table_list("Offers", ["Style", "Strength", "What it teaches"])
        self.offers.header().setSectionResizeMode(_MANEUVERS_COLUMN, QHeaderView.ResizeMode.Stretch)
        self.offers.setWordWrap(True)
        # Its words come later, and must not push the maneuvers about.
        self.offers.header().setSectionResizeMode(_STRENGTH_COLUMN, QHeaderView.ResizeMode.Fixed)
        self.offers.setColumnWidth(_STRENGTH_COLUMN, em(7))
        self.notes = NoteList()
        self.progress = QProgressBar(textVisible=False)
        self.card = PaperView("The offered style's card")
        self.open_button = button("Open in the wizard", self.accept, "primary")
        self.job = Job(workspace.worker, self)
        self.weighing = Weighing(workspace, self)
        self._lay_out()

        for choice in (self.leaning, self.model, self.form, self.method):
            choice.activated.connect(self._search)
        for ticks in self.ticks.values():
            ticks.changed.connect(self._search)
        self.offers.currentItemChanged.connect(self._show_card)
        self.offers.itemActivated.connect(self.accept)
        self.job.finished.connect(self._show_order)
        self.job.failed.connect(lambda why: self._show_order(Order(offers=(), why_none=why)))
        self.job.progressed.connect(self.progress.setValue)
        self.weighing.advanced.connect(self._show_strengths)
        self.weighing.failed.connect(lambda why: self.notes.show_notes([Note("error", why)]))
        self._set_wishes(Wishes())

    def accept(self) -> None:
        if style := self._selected_style:
            # The wizard wants the duels' process next.
            self.weighing.stop()
            super().accept()
            self.picked.emit(replace(style, id=new_id()))

    @property
    def _selected_style(self) -> Style | None:
        return current_of(self.offers, self.styles)

    def _lay_out(self) -> None:
        choices = (self.leaning, self.model, self.form, self.method)
        choice_rows = [(choice.accessibleName(), choice) for choice in choices]
        tick_rows = [(menu.accessibleName(), menu) for menu in self.ticks.values()]
        wishes = row((form(*choice_rows), 1), (form(*tick_rows), 1), gap=1.2)
        left = column(
            heading("Made to order", 1.45),
            wishes,
            caption("Offers"),
            (self.offers, 1),
            self.progress,
            self.notes,
        )
        self.card.setMinimumWidth(em(22))
        others = button("Offer others", self._search)
        bottom = row(button("Close", self.reject), None, others, self.open_button)
        body = row((put_in_frame(left), 2), (self.card, 1), gap=1)
        self.setLayout(column((body, 1), bottom, margin=0.9))

    def _set_wishes(self, wishes: Wishes) -> None:
        self.leaning.choose(wishes.leaning)
        self.model.choose(wishes.model.id if wishes.model else "")
        self.form.choose(wishes.form or "")
        self.method.choose(wishes.method or "")
        book = self._workspace.book
        weapons = {weapon.id: weapon.title for weapon in book.style_weapons}
        for field, menu in self.ticks.items():
            names = weapons if field.endswith("weapons") else list_maneuver_names(book)
            menu.show_ticks(names, getattr(wishes, field))
        self._search()

    def _read_wishes(self) -> Wishes:
        ticked: dict[str, Any] = {field: menu.ticked for field, menu in self.ticks.items()}
        return Wishes(
            **ticked,
            form=self.form.chosen or None,
            method=self.method.chosen or None,
            leaning=self.leaning.chosen,
            model=self._workspace.styles.things.get(self.model.chosen),
        )

    def _search(self) -> None:
        workspace = self._workspace
        wishes = self._read_wishes()
        self._show_order(Order(offers=()))
        self.card.show_faces((), "Searching…")
        self.progress.show()
        rng = Random(workspace.rng.random())
        self.job.start(
            make_to_order, workspace.book, rng, wishes, workspace.yardstick, _OFFERS_WANTED
        )

    def _show_order(self, order: Order) -> None:
        self.styles = list(order.offers)
        self.offers.clear()
        self.progress.hide()
        book = self._workspace.book
        for style in self.styles:
            maneuvers = ", ".join(map(book.maneuver_name, style.maneuvers))
            cells = [style.title, "", f"{book.lineage(style)}: {maneuvers}"]
            QTreeWidgetItem(self.offers, cells).setFont(0, scaled_font(bold=True))
        self.weighing.weigh(self.styles)
        self._show_strengths()
        self.notes.show_notes(self._make_notes(order))
        self.offers.setCurrentIndex(self.offers.model().index(0, 0))
        self._show_card()

    def _show_strengths(self) -> None:
        for at, style in enumerate(self.styles):
            chances = self.weighing.chances_of(style)
            words = "Dueling…\n"
            if chances.has_every_level:
                words = f"{name_strength(chances.mean)}\nWins {whole_percent(chances.mean)}"
            if item := self.offers.topLevelItem(at):
                item.setText(_STRENGTH_COLUMN, words)

    def _make_notes(self, order: Order) -> list[Note]:
        notes = []
        if order.why_none:
            notes.append(Note("error", order.why_none))
        for name, other_wishes in order.ways_out[:_MOST_WAYS_OUT]:
            remedy = ("Drop that wish", partial(self._set_wishes, other_wishes))
            notes.append(Note("note", f"There are some without {name}.", (remedy,)))
        if 0 < len(order.offers) < _OFFERS_WANTED:
            text = "Few styles meet these wishes. “Offer others” searches again."
            notes.append(Note("note", text))
        return notes

    def _show_card(self) -> None:
        style = self._selected_style
        self.open_button.setEnabled(style is not None)
        faces = lay_out_style_card(self._workspace.book, style, INDEX_CARD) if style else ()
        self.card.show_faces(faces, "Nothing is on offer.")


def _make_wish_field(name: str, choices: dict[str, str]) -> DropDown:
    return DropDown(name, {"": "Any", **choices})


def _describe_leanings(book: Rulebook) -> dict[str, str]:
    descriptions = {}
    for leaning, method_ids in LEANINGS.items():
        methods = " and ".join(book.methods[method_id].title for method_id in method_ids)
        descriptions[leaning] = f"{leaning.title()}: {methods}"
    return descriptions
