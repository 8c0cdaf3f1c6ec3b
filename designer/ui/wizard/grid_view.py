"""The maneuver grid on screen: tiles, the methods above them, and the ladder beside them."""

from functools import lru_cache
from textwrap import wrap
from typing import NamedTuple

from PySide6.QtCore import QEvent, QModelIndex, QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QHoverEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
)
from PySide6.QtWidgets import (
    QHeaderView,
    QTableView,
)

from designer.printing.layout.colours import mix_colours, text_on
from designer.printing.layout.emblems import method_emblem
from designer.rules.book.rulebook import Rulebook
from designer.rules.styles.fixes import Fix
from designer.rules.styles.guidance import name_source
from designer.rules.styles.pools import OTHER, method_pool
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import Theme, theme
from designer.ui.widgets.emblem import draw_emblem
from designer.ui.widgets.layouts import with_role
from designer.ui.wizard.grid_model import GridModel, Pick

_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
_IN_THE_MIDDLE = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
_AT_THE_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft
_AT_THE_RIGHT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight
_FOOT_EMS = 1.15
# The end of a taken tile's foot that marks it secret.
_SECRET_EMS = 3.3
NARROWEST_COLUMN_EMS = 4.8


class _Look(NamedTuple):
    fill: str
    ink: str
    edge: str
    line: Qt.PenStyle = Qt.PenStyle.SolidLine
    thickness: int = 1


class _Words(NamedTuple):
    """What a tile says. Its foot has a word at each end."""

    name: str
    left: str
    left_ink: str
    right: str
    # Whether the box before the right-hand word is ticked. With None, there is no box.
    is_ticked: bool | None = None


def _choose_look(cell: Pick, method_colour: str, colours: Theme, is_hovered: bool) -> _Look:
    if cell.is_previewed:
        edge = colours.error if cell.is_taken else colours.good
        return _Look(mix_colours(colours.panel, edge, 0.15), colours.text, edge, thickness=3)
    if cell.is_taken:
        look = _Look(fill=method_colour, ink=text_on(method_colour), edge=method_colour)
    elif cell.is_dead_end:
        look = _Look(colours.window, colours.muted, colours.edge, Qt.PenStyle.DotLine)
    else:
        look = _Look(
            fill=colours.hover if is_hovered else colours.panel,
            ink=colours.text,
            edge=mix_colours(colours.line, method_colour, 0.3),
        )
    if cell.would_mend:
        edge = colours.text if cell.is_taken else colours.accent
        look = look._replace(edge=edge, line=Qt.PenStyle.DashLine, thickness=2)
    return look


def _choose_words(book: Rulebook, cell: Pick, look: _Look, colours: Theme) -> _Words:
    maneuver = cell.maneuver
    if cell.is_previewed:
        return _Words(maneuver.title, "− goes" if cell.is_taken else "+ comes in", look.edge, "")
    if cell.is_dead_end:
        return _Words(maneuver.title, "no room", look.ink, "")
    form = book.forms.get(maneuver.form)
    left = form.title.lower() if form and form.opposes else "both"
    ink = colours.muted
    if cell.is_out_of_form:
        left += "!"
        ink = colours.warning
    if cell.is_taken:
        return _Words(maneuver.title, left, look.ink, "secret", cell.is_secret)
    return _Words(maneuver.title, left, ink, name_source(book, maneuver))


@lru_cache(maxsize=512)
def _render_tile(words: _Words, look: _Look, width: int, height: int, ratio: float) -> QPixmap:
    pixmap = QPixmap(QSize(width, height) * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        tile = QRectF(2, 2, width - 4, height - 4)
        painter.setPen(QPen(QColor(look.edge), look.thickness, look.line))
        painter.setBrush(QColor(look.fill))
        painter.drawRoundedRect(tile, 5, 5)

        foot = tile.adjusted(em(0.3), tile.height() - em(_FOOT_EMS), -em(0.3), -1)
        painter.setPen(QColor(look.ink))
        _paint_name(painter, words, tile.adjusted(1, 2, -1, -foot.height()))
        _paint_foot(painter, words, foot)
    return pixmap


def _paint_name(painter: QPainter, words: _Words, area: QRectF) -> None:
    """Two lines are set closer than Qt would set them, to leave room for the foot."""
    lines, font = _fit_name(words.name, area.width(), bold=words.is_ticked is not None)
    painter.setFont(font)
    metrics = painter.fontMetrics()
    pitch = min(metrics.height(), area.height() / len(lines), em(1.05))
    for at, line in enumerate(lines):
        shift = (at - (len(lines) - 1) / 2) * pitch
        shown = metrics.elidedText(line, Qt.TextElideMode.ElideRight, int(area.width()) + 1)
        painter.drawText(area.translated(0, shift), _IN_THE_MIDDLE, shown)


def _fit_name(name: str, width: float, *, bold: bool) -> tuple[list[str], QFont]:
    lines = [name]
    if QFontMetrics(scaled_font(0.92, bold=bold)).horizontalAdvance(name) > width - em(0.4):
        lines = wrap(name, len(name) // 2 + 2, break_long_words=False)
        lines = [lines[0], " ".join(lines[1:])] if len(lines) > 1 else lines
    return lines, _fit_font(lines, width, bold=bold)


def _paint_foot(painter: QPainter, words: _Words, area: QRectF) -> None:
    painter.setFont(scaled_font(0.74, bold=words.left.endswith("!")))
    metrics = painter.fontMetrics()
    painter.setPen(QColor(words.left_ink))
    room = area.width() - metrics.horizontalAdvance(f"{words.left} ")
    right = words.right
    box = em(0.6)
    if words.is_ticked is None:
        painter.drawText(area, _AT_THE_LEFT, words.left)
        painter.setFont(scaled_font(0.74))
        metrics = painter.fontMetrics()
        if right and metrics.horizontalAdvance(right) > room:
            right = metrics.elidedText(right.split()[0], Qt.TextElideMode.ElideRight, int(room))
        painter.setPen(QColor(theme().muted))
    else:
        needed = metrics.horizontalAdvance(right) + box + 3
        if needed < room:
            painter.drawText(area, _AT_THE_LEFT, words.left)
        painter.setBrush(QColor(words.left_ink) if words.is_ticked else Qt.BrushStyle.NoBrush)
        painter.drawRect(QRectF(area.right() - needed, area.center().y() - box / 2, box, box))
    painter.drawText(area, _AT_THE_RIGHT, right)


def _fit_font(lines: list[str], width: float, *, bold: bool) -> QFont:
    """Return the largest font, up to the usual one, in which each line fits."""
    for size in (0.92, 0.85, 0.78):
        font = scaled_font(size, bold=bold)
        if all(QFontMetrics(font).horizontalAdvance(line) <= width for line in lines):
            return font
    return scaled_font(0.7)


class _Header(QHeaderView):
    def __init__(self, orientation: Qt.Orientation, model: GridModel) -> None:
        super().__init__(orientation)
        self._model = model

    def dataChanged(self, *_: object) -> None:
        """Qt would measure and paint the header again for each tile that changes."""

    def currentChanged(self, *_: object) -> None:
        """It looks the same wherever the focus is."""


class _MethodHeader(_Header):
    """The methods that fill the first pool are underlined."""

    def sizeHint(self) -> QSize:
        return QSize(em(5), em(3))

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        draft = self._model.draft
        method = self._model.methods[section]
        colour = theme().tint(method.colour)
        emblem = QRect(rect.center().x() - em(0.65), rect.top(), em(1.3), em(1.3))
        draw_emblem(painter, method_emblem(draft.book, method.id), colour, emblem)
        painter.setPen(QColor(colour))
        painter.setFont(_fit_font([method.title], rect.width() - 2, bold=True))
        painter.drawText(rect.adjusted(0, em(1.2), 0, -3), _CENTRED, method.title)
        principal = draft.book.method_of(draft.style)
        if principal and method_pool(principal, method) != OTHER:
            painter.fillRect(rect.adjusted(4, rect.height() - 4, -4, -1), QColor(colour))


class _RankHeader(_Header):
    """The ranks, each joined to the next. It shows which are filled and which are gaps."""

    def sizeHint(self) -> QSize:
        return QSize(em(3), em(2.5))

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        rank = self._model.ranks[section]
        centre = QRectF(rect).center()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if rank > 1:
            self._paint_link(painter, rank - 1, QPointF(centre.x(), rect.top()), centre)
        if rank < self._model.ranks[-1]:
            self._paint_link(painter, rank, QPointF(centre.x(), rect.bottom() + 1), centre)
        if self._model.is_gap(rank):
            self._paint_gap(painter, rect, rank)
        else:
            self._paint_disc(painter, rect, rank)

    def _paint_link(self, painter: QPainter, rank: int, start: QPointF, end: QPointF) -> None:
        """Paint a part of the line between `rank` and the next."""
        is_whole = self._model.is_filled(rank) and self._model.is_filled(rank + 1)
        painter.setPen(QPen(QColor(theme().good if is_whole else theme().line), 3))
        painter.drawLine(start, end)

    def _paint_gap(self, painter: QPainter, rect: QRect, rank: int) -> None:
        colours = theme()
        painter.setBrush(QColor(colours.selected))
        painter.setPen(QPen(QColor(colours.error), 2))
        painter.drawRoundedRect(QRectF(rect).adjusted(4, 3, -4, -3), 6, 6)
        painter.setPen(QColor(colours.error))
        painter.setFont(scaled_font(0.85, bold=True))
        painter.drawText(rect, _CENTRED, f"{rank}\ngap")

    def _paint_disc(self, painter: QPainter, rect: QRect, rank: int) -> None:
        colours = theme()
        is_filled = self._model.is_filled(rank)
        painter.setBrush(QColor(colours.good if is_filled else colours.window))
        painter.setPen(QPen(QColor(colours.good if is_filled else colours.edge), 1))
        radius = em(0.85)
        painter.drawEllipse(QRectF(rect).center(), radius, radius)
        painter.setPen(QColor(colours.window if is_filled else colours.muted))
        painter.setFont(scaled_font(1, bold=True))
        painter.drawText(rect, _CENTRED, str(rank))


class GridView(QTableView):
    # The tile under the mouse or with the focus.
    pointed_at = Signal(QModelIndex)
    # A tile that is to be taken or dropped.
    chosen = Signal(QModelIndex)

    def __init__(self, model: GridModel) -> None:
        super().__init__()
        with_role(self, "bare")
        self._model = model
        self.setAccessibleName("Maneuvers, by rank and method")
        self.setHorizontalHeader(_MethodHeader(Qt.Orientation.Horizontal, model))
        self.setVerticalHeader(_RankHeader(Qt.Orientation.Vertical, model))
        self.setModel(model)
        self.horizontalHeader().setMinimumSectionSize(em(NARROWEST_COLUMN_EMS))
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().setMinimumSectionSize(em(3.4))
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.setShowGrid(False)
        self.setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self._shown_rungs: dict[int, bool] | None = None
        self._shown_method: str | None = None
        self._pressed_at = QPoint()
        self._hovered = QModelIndex()
        model.refreshed.connect(self._update_headers)
        self.clicked.connect(self._take_click)
        self.entered.connect(self.pointed_at)
        self.selectionModel().currentChanged.connect(lambda index: self.pointed_at.emit(index))

    def show_fix(self, fix: Fix | None) -> None:
        """Mark its tiles, and scroll to them. If not all fit, a pick that would go is in sight."""
        model = self._model
        model.preview(fix)
        places = [place for place, cell in model.cells.items() if cell.is_previewed]
        for place in sorted(places, key=lambda place: model.cells[place].is_taken):
            self.scrollTo(model.index(*place))

    def _update_headers(self) -> None:
        """Repaint a header only if what it shows has changed."""
        rungs = self._model.is_gap_by_rank
        if rungs != self._shown_rungs:
            self._shown_rungs = rungs
            self.verticalHeader().viewport().update()
        method = self._model.draft.style.method
        if method != self._shown_method:
            self._shown_method = method
            self.horizontalHeader().viewport().update()

    def viewportEvent(self, event: QEvent) -> bool:
        """Qt repaints the tiles that the mouse leaves and enters. As it leaves, it is nowhere."""
        if isinstance(event, QHoverEvent):
            self._hovered = self.indexAt(event.position().toPoint())
        return super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        """One click can change every tile, and a delegate takes three times as long over each."""
        model = self._model
        colours = theme()
        ratio = self.devicePixelRatioF()
        region = event.region()
        hovered = model.cell(self._hovered)
        with QPainter(self.viewport()) as painter:
            for (row, column), cell in model.cells.items():
                corner = (self.columnViewportPosition(column), self.rowViewportPosition(row))
                size = (self.columnWidth(column), self.rowHeight(row))
                if region.intersects(QRect(*corner, *size)):
                    look = _choose_look(
                        cell, model.methods[column].colour, colours, cell is hovered
                    )
                    words = _choose_words(model.draft.book, cell, look, colours)
                    painter.drawPixmap(*corner, _render_tile(words, look, *size, ratio))
            if self.hasFocus() and model.cell(self.currentIndex()):
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(QColor(colours.text), 1.5))
                tile = QRectF(self.visualRect(self.currentIndex()))
                painter.drawRoundedRect(tile.adjusted(1, 1, -1, -1), 6, 6)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self.chosen.emit(self.currentIndex())
        elif event.text().lower() == "s":
            self._model.toggle_secret(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position().toPoint()
        super().mousePressEvent(event)

    def _take_click(self, index: QModelIndex) -> None:
        cell = self._model.cell(index)
        tile = self.visualRect(index)
        left = tile.width() - em(_SECRET_EMS + 0.4)
        box = tile.adjusted(left, tile.height() - em(_FOOT_EMS + 0.2), 0, 0)
        if cell and cell.is_taken and box.contains(self._pressed_at):
            self._model.toggle_secret(index)
        else:
            self.chosen.emit(index)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # Two quick clicks are two clicks.
        self.mousePressEvent(event)
