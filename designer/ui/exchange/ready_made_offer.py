"""The import preview's offer to switch on Beyond the book."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from designer.exchange.reading import Findings, find_ready_made, tell_ready_made_names
from designer.rules.book.beyond_the_book import add_beyond_the_book
from designer.ui.house.open_house_rules import OpenHouseRules
from designer.ui.widgets.basics import button, label
from designer.ui.widgets.layouts import column, panel, row
from designer.ui.workspace import Workspace


class ReadyMadeOffer(QWidget):
    taken = Signal()

    def __init__(self, workspace: Workspace, house_rules: OpenHouseRules) -> None:
        super().__init__()
        self._workspace = workspace
        self._house_rules = house_rules
        self._named: set[str] = set()
        self.text = label(wrap=True)
        hint = "You can switch it off again under House rules"
        switch_on = button("Switch it on", self._switch_on, hint=hint)
        self.setLayout(column(panel(row((self.text, 1), switch_on), margin=0.4)))
        self.hide()

    def consider(self, text: str, findings: Findings) -> None:
        """Show the offer if the text calls for it."""
        sentence = tell_ready_made_names(self._workspace.book, text, findings)
        self.text.setText(sentence)
        self.setVisible(bool(sentence))
        self._named = {entry.id for entry in find_ready_made(self._workspace.book, text, findings)}

    def _switch_on(self) -> None:
        house = add_beyond_the_book(self._house_rules.house, self._named)
        if self._house_rules.enact("Switch on Beyond the book", house):
            self.taken.emit()
