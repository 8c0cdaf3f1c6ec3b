"""A row of large numbers, each of which shows its terms on hover or focus."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from designer.rules.terms import SheetFigure
from designer.ui.text_size import scaled_font
from designer.ui.widgets.basics import label
from designer.ui.widgets.layouts import column, row, with_role
from designer.ui.widgets.plain_text import make_tooltip

_MOST_VALUE_LETTERS = 24


class FigureTile(QFrame):
    # The mouse or the focus has come to it.
    pointed_at = Signal()

    def __init__(self) -> None:
        super().__init__()
        with_role(self, "figure")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.figure = SheetFigure("", "", "")
        self._value = label()
        self._value.setFont(scaled_font(1.75, bold=True))
        self._value.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._label = label(role="muted")
        self._label.setFont(scaled_font(0.9))
        self._label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(self._value, self._label, gap=0, margin=0.35))

    def show_figure(self, figure: SheetFigure) -> None:
        self.figure = figure
        self._value.setText(figure.value[:_MOST_VALUE_LETTERS])
        self._label.setText(figure.label)
        self.setToolTip(make_tooltip(figure.terms))
        self.setAccessibleName(f"{figure.label} {figure.value}")
        self.setAccessibleDescription(figure.terms)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn):
            self.pointed_at.emit()
        return super().event(event)


class FigureRow(QWidget):
    def __init__(self, count: int, *, with_terms: bool = True) -> None:
        super().__init__()
        self.tiles = [FigureTile() for _ in range(count)]
        self.terms = label(role="muted", wrap=True)
        self._explained_tile = self.tiles[0]
        for tile in self.tiles:
            tile.pointed_at.connect(partial(self._show_terms, tile))
        equal_tiles = [(tile, 1) for tile in self.tiles]
        self.setLayout(column(row(*equal_tiles, gap=0.4), self.terms, gap=0.25))
        self.terms.setVisible(with_terms)

    @property
    def values(self) -> dict[str, str]:
        return {tile.figure.label: tile.figure.value for tile in self.tiles}

    def show_figures(self, figures: Sequence[SheetFigure]) -> None:
        for tile, figure in zip(self.tiles, figures, strict=True):
            tile.show_figure(figure)
        self._show_terms(self._explained_tile)

    def _show_terms(self, tile: FigureTile) -> None:
        self._explained_tile = tile
        self.terms.setText(tile.figure.terms.replace("\n", ". "))
