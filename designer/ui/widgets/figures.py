"""A row of large numbers, each of which shows its terms on hover or focus."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from designer.rules.terms import SheetFigure
from designer.ui.text_size import scaled_font
from designer.ui.widgets.basics import label
from designer.ui.widgets.layouts import column, row, with_role
from designer.ui.widgets.plain_text import make_tooltip


class FigureTile(QFrame):
    noticed = Signal()

    def __init__(self) -> None:
        super().__init__()
        with_role(self, "figure").setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.figure = SheetFigure("", "", "")
        self._value, self._label = label(), label(role="muted")
        self._value.setFont(scaled_font(1.75, bold=True))
        self._label.setFont(scaled_font(0.9))
        for each in (self._value, self._label):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(self._value, self._label, gap=0, margin=0.35))

    def show_figure(self, figure: SheetFigure) -> None:
        self.figure = figure
        self._value.setText(figure.value[:24])
        self._label.setText(figure.label)
        self.setToolTip(make_tooltip(figure.terms))
        self.setAccessibleName(f"{figure.label} {figure.value}")
        self.setAccessibleDescription(figure.terms)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn):
            self.noticed.emit()
        return super().event(event)


class FigureRow(QWidget):
    def __init__(self, count: int, *, with_terms: bool = True) -> None:
        super().__init__()
        self.tiles = [FigureTile() for _ in range(count)]
        self.terms = label(role="muted", wrap=True)
        self._noticed = self.tiles[0]
        for tile in self.tiles:
            tile.noticed.connect(lambda tile=tile: self._notice(tile))
        self.setLayout(column(row(*((t, 1) for t in self.tiles), gap=0.4), self.terms, gap=0.25))
        self.terms.setVisible(with_terms)

    @property
    def values(self) -> dict[str, str]:
        return {tile.figure.label: tile.figure.value for tile in self.tiles}

    def show_figures(self, figures: Sequence[SheetFigure]) -> None:
        for tile, figure in zip(self.tiles, figures, strict=True):
            tile.show_figure(figure)
        self._notice(self._noticed)

    def _notice(self, tile: FigureTile) -> None:
        self._noticed = tile
        self.terms.setText(tile.figure.terms.replace("\n", ". "))
