"""Styles made to order: the wishes, and what the app offers for them."""

import textwrap
from dataclasses import replace
from functools import partial
from random import Random

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView, QProgressBar, QTreeWidgetItem, QWidget

from designer.printing.style_card import style_card
from designer.rules import Style
from designer.rules.advice.to_order import LEANINGS, Order, Wishes, made_to_order
from designer.rules.words import shorten
from designer.storage.file_folder import new_id
from designer.ui.advice.yardstick_bar import YardstickBar
from designer.ui.jobs import Job
from designer.ui.text_size import em, scaled_font
from designer.ui.widgets.basics import button, caption, current_of, heading, table_list
from designer.ui.widgets.fields import DropDown, TickMenu, form
from designer.ui.widgets.large_dialog import LargeDialog
from designer.ui.widgets.layouts import column, put_in_frame, row
from designer.ui.widgets.notes import Note, NoteList
from designer.ui.widgets.paper_view import INDEX_CARD, PaperView
from designer.ui.workspace import Workspace

_OFFERS, _LETTERS_ACROSS = 5, 54


class OrderDialog(LargeDialog):
    picked = Signal(object)

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Made to order", "advice")
        self._workspace, book = workspace, workspace.book
        self.styles: list[Style] = []

        def any_of(name: str, choices: dict[str, str]) -> DropDown:
            return DropDown(name, {"": "Any", **choices})

        leanings = {
            key: f"{key.title()}: {' and '.join(book.methods[m].name for m in methods)}"
            for key, methods in LEANINGS.items()
        }
        self.leaning, self.model = (
            any_of("Leaning", leanings),
            any_of("As strong as", workspace.styles.titles()),
        )
        self.form = any_of("Form", {each.id: each.name for each in book.forms.values()})
        self.method = any_of("Method", {each.id: each.name for each in book.principal_methods})
        self._names = {
            "maneuvers": {
                m.id: m.name for m in sorted(book.maneuvers.values(), key=lambda m: m.name)
            },
            "weapons": {weapon.id: weapon.name for weapon in book.weapons.values()},
        }
        self.ticks = {
            f"{prefix}{noun}": TickMenu(f"{noun.title()} to {verb}")
            for noun in self._names
            for prefix, verb in (("", "have"), ("without_", "avoid"))
        }
        self.bar = YardstickBar(workspace)
        self.offers = table_list("Offers", ["Style", "Kind", "AC", "Damage", "Maneuvers"])
        self.offers.header().setSectionResizeMode(4, QHeaderView.ResizeMode.Stretch)
        self.notes, self.progress = NoteList(), QProgressBar(textVisible=False)
        self.card = PaperView("The offered style's card")
        self.take = button("Open in the wizard", self.accept, "primary")
        self.job = Job(workspace.worker, self)
        self._lay_out()

        for choice in (self.leaning, self.model, self.form, self.method):
            choice.activated.connect(self._search)
        for ticks in self.ticks.values():
            ticks.changed.connect(self._search)
        self.bar.changed.connect(self._search)
        self.offers.currentItemChanged.connect(self._show_card)
        self.offers.itemActivated.connect(self.accept)
        self.job.finished.connect(self._show_order)
        self.job.failed.connect(lambda why: self._show_order(Order((), why)))
        self.job.progressed.connect(self.progress.setValue)
        self._wish(Wishes())

    def accept(self) -> None:
        if style := self._current:
            super().accept()
            self.picked.emit(replace(style, id=new_id()))

    @property
    def _current(self) -> Style | None:
        return current_of(self.offers, self.styles)

    def _lay_out(self) -> None:
        wishes = row(
            (
                form(
                    ("Leaning", self.leaning),
                    ("As strong as", self.model),
                    ("Form", self.form),
                    ("Method", self.method),
                ),
                1,
            ),
            (form(*((each.accessibleName(), each) for each in self.ticks.values())), 1),
            gap=1.2,
        )
        left = column(
            heading("Made to order", 1.45),
            wishes,
            caption("Strength is weighed at"),
            self.bar,
            caption("Offers"),
            (self.offers, 1),
            self.progress,
            self.notes,
        )
        self.card.setMinimumWidth(em(22))
        bottom = row(
            button("Close", self.reject), None, button("Offer others", self._search), self.take
        )
        self.setLayout(
            column((row((put_in_frame(left), 2), (self.card, 1), gap=1), 1), bottom, margin=0.9)
        )

    def _wish(self, wishes: Wishes) -> None:
        self.leaning.choose(wishes.leaning)
        self.model.choose(wishes.as_strong_as.id if wishes.as_strong_as else "")
        self.form.choose(wishes.form or "")
        self.method.choose(wishes.method or "")
        for field, ticks in self.ticks.items():
            ticks.show_ticks(self._names[field.removeprefix("without_")], getattr(wishes, field))
        self._search()

    def _search(self) -> None:
        workspace = self._workspace
        wishes = Wishes(
            self.form.chosen or None,
            self.method.chosen or None,
            self.ticks["maneuvers"].ticked,
            self.ticks["weapons"].ticked,
            self.ticks["without_maneuvers"].ticked,
            self.ticks["without_weapons"].ticked,
            self.leaning.chosen,
            workspace.styles.things.get(self.model.chosen),
        )
        self._show_order(Order(()))
        self.card.show_faces((), "Searching…")
        self.progress.show()
        self.job.start(
            made_to_order,
            workspace.book,
            Random(workspace.rng.random()),
            wishes,
            workspace.yardstick,
            _OFFERS,
        )

    def _show_order(self, order: Order) -> None:
        book, self.styles = self._workspace.book, [offer.style for offer in order.offers]
        self.offers.clear()
        self.progress.hide()
        for offer in order.offers:
            style = offer.style
            cells = (
                style.title,
                book.lineage(style),
                offer.armor,
                f"{offer.damage:.1f}",
                textwrap.fill(", ".join(map(book.maneuver_name, style.maneuvers)), _LETTERS_ACROSS),
            )
            QTreeWidgetItem(self.offers, list(map(str, cells))).setFont(0, scaled_font(bold=True))
        notes = [Note("error", order.why_none)] * bool(order.why_none)
        notes += [
            Note(
                "note",
                f"There are some without {name}.",
                (("Drop that wish", partial(self._wish, rest)),),
            )
            for name, rest in order.ways_out[:3]
        ]
        if model := order.model:
            figures = f"AC {model.armor}, and does {model.damage:.1f} damage a round"
            notes.append(Note("note", f"{shorten(model.style.title)} has {figures}."))
        if 0 < len(order.offers) < _OFFERS:
            notes.append(
                Note("note", "Few styles meet these wishes. “Offer others” searches again.")
            )
        self.notes.show_notes(notes)
        self.offers.setCurrentIndex(self.offers.model().index(0, 0))
        self._show_card()

    def _show_card(self) -> None:
        style = self._current
        self.take.setEnabled(style is not None)
        self.card.show_faces(
            style_card(self._workspace.book, style, INDEX_CARD) if style else (),
            "Nothing is on offer.",
        )
