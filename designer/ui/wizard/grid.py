"""The maneuvers as tiles of rank by method, with what each click would lead to."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from itertools import pairwise
from textwrap import wrap
from typing import NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPoint,
    QPointF,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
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
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QHeaderView,
    QTableView,
)

from designer.printing.layout.emblems import method_emblem
from designer.printing.layout.stock import mix_colours, text_on
from designer.rules import look_ahead
from designer.rules.book.maneuver import Maneuver
from designer.rules.styles.fitness import is_out_of_form
from designer.rules.styles.fixes import Fix
from designer.rules.styles.guidance import find_swappable, name_source
from designer.rules.styles.pools import OTHER, build_ladder, can_hold, method_pool
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import Theme, theme
from designer.ui.widgets.emblem import draw_emblem
from designer.ui.widgets.layouts import with_role
from designer.ui.widgets.store_view import ROOT, Index
from designer.ui.wizard.draft import Draft

_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
_IN_THE_MIDDLE = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
_AT_THE_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
_AT_THE_RIGHT = _AT_THE_LEFT | Qt.AlignmentFlag.AlignRight
# A line of the small words at a tile's foot.
_FOOT_EMS = 0.8
# The corner of a taken tile that marks it secret.
_SECRET_WIDTH_EMS = 3.7
_SECRET_HEIGHT_EMS = 1.25
NARROWEST_COLUMN_EMS = 4.8
# In a narrower column, that box needs a line of its own, as it does below a source.
_ROOMY_COLUMN_EMS = 5.8
_ROW_EMS = 3.4
_TALL_ROW_EMS = 3.8


class Pick(NamedTuple):
    """All that a maneuver's tile shows."""

    maneuver: Maneuver
    colour: str
    # "hard", "soft" or "both".
    form: str
    source: str
    is_taken: bool = False
    is_secret: bool = False
    # Adding it would leave no way to finish the style, even in the place of another pick.
    is_dead_end: bool = False
    # Taking it fills a gap, or dropping it ends a dead end.
    would_mend: bool = False
    is_out_of_form: bool = False
    # The fix that is pointed at would take it, or drop it.
    is_previewed: bool = False

    @property
    def status(self) -> str:
        if self.is_taken:
            return "taken, as a secret" if self.is_secret else "taken"
        return "no room for it" if self.is_dead_end else "not taken"


class GridModel(QAbstractTableModel):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.draft = draft
        # The method of each column, and the rank of each row.
        self.methods = list(draft.book.listed.methods.values())
        self.ranks: list[int] = []
        # By row and column.
        self.cells: dict[tuple[int, int], Pick] = {}
        # For each rank up to the highest taken, whether it is a gap.
        self.is_gap_by_rank: dict[int, bool] = {}
        # The maneuvers that have room only in the place of another pick.
        self.swappable: set[str] = set()
        for rank in range(1, draft.book.top_rank + 1):
            self._add_rank(rank)

    def _add_rank(self, rank: int) -> None:
        """Add the rank's row, or several if a method has several maneuvers at that rank."""
        book = self.draft.book
        at_rank = [each for each in book.listed.maneuvers.values() if each.rank == rank]
        row_count = 1
        for column, method in enumerate(self.methods):
            maneuvers = [each for each in at_rank if each.method == method.id]
            for row, maneuver in enumerate(maneuvers, start=len(self.ranks)):
                form = book.forms.get(maneuver.form)
                word = form.title.lower() if form and form.opposes else "both"
                source = name_source(book, maneuver)
                self.cells[row, column] = Pick(maneuver, method.colour, word, source)
            row_count = max(row_count, len(maneuvers))
        self.ranks += [rank] * row_count

    def refresh(self) -> None:
        book = self.draft.book
        style = self.draft.style
        outlook = look_ahead(book, style)
        is_stuck = not can_hold(book, style, book.in_learning_order(style.maneuvers))
        no_room = {key for key in outlook if not outlook[key] and key not in style.maneuvers}
        # With too many picks already, the counter says so, and no tile has to.
        if is_stuck:
            no_room = set()
        self.swappable = find_swappable(book, style, no_room)
        dead_ends = no_room - self.swappable
        self.is_gap_by_rank = {rung.rank: rung.is_gap for rung in build_ladder(book, style)}
        for place, cell in self.cells.items():
            maneuver = cell.maneuver
            is_taken = maneuver.id in style.maneuvers
            needs_mending = is_stuck if is_taken else self.is_gap(maneuver.rank)
            now = cell._replace(
                is_taken=is_taken,
                is_secret=is_taken and maneuver.id in style.secrets,
                is_dead_end=maneuver.id in dead_ends,
                would_mend=outlook[maneuver.id] and needs_mending,
                is_out_of_form=is_out_of_form(book, style, maneuver),
                is_previewed=False,
            )
            self._put(place, now)

    def preview(self, fix: Fix | None) -> None:
        changed = set(fix.style.maneuvers) ^ set(self.draft.style.maneuvers) if fix else set()
        for place, cell in self.cells.items():
            self._put(place, cell._replace(is_previewed=cell.maneuver.id in changed))

    def _put(self, place: tuple[int, int], cell: Pick) -> None:
        if cell != self.cells[place]:
            self.cells[place] = cell
            index = self.createIndex(*place)
            self.dataChanged.emit(index, index)

    def is_gap(self, rank: int) -> bool:
        return self.is_gap_by_rank.get(rank, False)

    def cell(self, index: Index) -> Pick | None:
        return self.cells.get((index.row(), index.column()))

    def index_of(self, maneuver: str) -> Index:
        places = (place for place, cell in self.cells.items() if cell.maneuver.id == maneuver)
        return self.index(*next(places))

    def toggle_secret(self, index: Index) -> None:
        cell = self.cell(index)
        if cell and cell.is_taken:
            others = tuple(each for each in self.draft.style.secrets if each != cell.maneuver.id)
            secrets = others if cell.is_secret else (*others, cell.maneuver.id)
            self.draft.change_fields("Mark a secret", secrets=secrets)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.ranks)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.methods)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled if self.cell(index) else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        cell = self.cell(index)
        if cell and role == Qt.ItemDataRole.DisplayRole:
            return cell.maneuver.title
        if cell and role == Qt.ItemDataRole.AccessibleTextRole:
            return f"{cell.maneuver.title}, rank {cell.maneuver.rank}, {cell.status}"
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return self.methods[section].title
        rank = self.ranks[section]
        return f"Rank {rank}, a gap" if self.is_gap(rank) else f"Rank {rank}"


class _Look(NamedTuple):
    fill: str
    ink: str
    edge: str
    line: Qt.PenStyle = Qt.PenStyle.SolidLine
    thickness: int = 1


class _Rung(NamedTuple):
    rank: int
    is_gap: bool
    is_filled: bool
    # Whether the line to each neighbour joins two filled ranks. It is None at the ladder's ends.
    joins_above: bool | None
    joins_below: bool | None


@lru_cache(maxsize=1024)
def _render(paint: Callable[..., None], size: QSize, ratio: float, *shown: Hashable) -> QPixmap:
    """Return a tile or a heading. One click can change them all, so each is painted only once."""
    pixmap = QPixmap(size * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint(painter, QRect(QPoint(), size), *shown)
    return pixmap


def _choose_look(cell: Pick, colours: Theme, is_hovered: bool) -> _Look:
    if cell.is_previewed:
        edge = colours.error if cell.is_taken else colours.good
        return _Look(mix_colours(colours.panel, edge, 0.15), colours.text, edge, thickness=3)
    if cell.is_taken:
        look = _Look(fill=cell.colour, ink=text_on(cell.colour), edge=cell.colour)
    elif cell.is_dead_end:
        look = _Look(colours.window, colours.muted, colours.edge, Qt.PenStyle.DotLine)
    else:
        fill = colours.hover if is_hovered else colours.panel
        look = _Look(fill, colours.text, edge=mix_colours(colours.line, cell.colour, 0.3))
    if cell.would_mend:
        edge = colours.text if cell.is_taken else colours.accent
        look = look._replace(edge=edge, line=Qt.PenStyle.DashLine, thickness=2)
    return look


def _paint_frame(painter: QPainter, area: QRect, look: _Look) -> None:
    """A dotted edge is slow to paint, and many tiles have the same one."""
    painter.setPen(QPen(QColor(look.edge), look.thickness, look.line))
    painter.setBrush(QColor(look.fill))
    painter.drawRoundedRect(area.adjusted(2, 2, -2, -2), 5, 5)


def _paint_tile(
    painter: QPainter, area: QRect, colours: Theme, cell: Pick, is_hovered: bool
) -> None:
    look = _choose_look(cell, colours, is_hovered)
    ratio = painter.device().devicePixelRatioF()
    painter.drawPixmap(0, 0, _render(_paint_frame, area.size(), ratio, look))
    tile = QRectF(area).adjusted(2, 2, -2, -2)
    foot = tile.adjusted(em(0.2), tile.height() - em(_FOOT_EMS) - 2, -em(0.2), -2)
    painter.setFont(scaled_font(0.74))
    painter.setPen(QColor(look.edge if cell.is_previewed else look.ink))
    if cell.is_previewed:
        painter.drawText(foot, _AT_THE_LEFT, "− goes" if cell.is_taken else "+ comes in")
    elif cell.is_dead_end:
        painter.drawText(foot, _AT_THE_LEFT, "no room")
    elif cell.is_taken:
        _paint_secret_box(painter, foot, cell.is_secret)
        if _needs_second_line(cell, area.width()):
            foot.translate(0, -foot.height())
        _paint_form_and_source(painter, foot, cell, look.ink)
    else:
        painter.setPen(QColor(colours.muted))
        _paint_form_and_source(painter, foot, cell, colours.warning)
    painter.setPen(QColor(look.ink))
    _paint_name(painter, tile.adjusted(1, 2, -1, foot.top() - tile.bottom()), cell)


def _needs_second_line(cell: Pick, width: int) -> bool:
    return bool(cell.source) or width < em(_ROOMY_COLUMN_EMS)


def _paint_secret_box(painter: QPainter, foot: QRectF, is_ticked: bool) -> None:
    side = em(0.6)
    width = painter.fontMetrics().horizontalAdvance("secret") + side + 3
    painter.setBrush(painter.pen().brush() if is_ticked else Qt.BrushStyle.NoBrush)
    painter.drawRect(QRectF(foot.right() - width, foot.center().y() - side / 2, side, side))
    painter.drawText(foot, _AT_THE_RIGHT, "secret")


def _paint_form_and_source(painter: QPainter, foot: QRectF, cell: Pick, warning_ink: str) -> None:
    form = f"{cell.form}!" if cell.is_out_of_form else cell.form
    metrics = painter.fontMetrics()
    room = int(foot.width()) - metrics.horizontalAdvance(f"{form} ")
    source = cell.source
    if source and metrics.horizontalAdvance(source) > room:
        source = metrics.elidedText(source.split()[0], Qt.TextElideMode.ElideRight, room + 1)
    painter.drawText(foot, _AT_THE_RIGHT, source)
    if cell.is_out_of_form:
        painter.setFont(scaled_font(0.74, bold=True))
        painter.setPen(QColor(warning_ink))
    painter.drawText(foot, _AT_THE_LEFT, form)


def _paint_name(painter: QPainter, area: QRectF, cell: Pick) -> None:
    """Two lines are set closer than Qt would set them, to leave room for the foot."""
    lines, font = _fit_name(cell.maneuver.title, int(area.width()), bold=cell.is_taken)
    painter.setFont(font)
    pitch = min(area.height() / len(lines), em(1.05))
    for at, line in enumerate(lines):
        shift = (at - (len(lines) - 1) / 2) * pitch
        painter.drawText(area.translated(0, shift), _IN_THE_MIDDLE, line)


@lru_cache(maxsize=512)
def _fit_name(name: str, width: int, *, bold: bool) -> tuple[list[str], QFont]:
    """Return one line or two, and the largest font in which they fit."""
    lines = [name]
    if QFontMetrics(scaled_font(0.92, bold=bold)).horizontalAdvance(name) > width - em(0.4):
        lines = wrap(name, len(name) // 2 + 2, break_long_words=False)
        lines = [lines[0], " ".join(lines[1:])] if len(lines) > 1 else lines
    font = _fit_font(lines, width, bold=bold)
    elide = QFontMetrics(font).elidedText
    return [elide(line, Qt.TextElideMode.ElideRight, width + 1) for line in lines], font


def _fit_font(lines: list[str], width: int, *, bold: bool) -> QFont:
    """Return the largest font, up to the usual one, in which each line fits."""
    for size in (0.92, 0.85, 0.78):
        font = scaled_font(size, bold=bold)
        if all(QFontMetrics(font).horizontalAdvance(line) <= width for line in lines):
            return font
    return scaled_font(0.7)


def _paint_method(
    painter: QPainter, area: QRect, colours: Theme, heading: tuple[str, str, str, bool]
) -> None:
    title, emblem, colour, is_underlined = heading
    colour = colours.tint(colour)
    draw_emblem(painter, emblem, colour, QRect(area.center().x() - em(0.65), 0, em(1.3), em(1.3)))
    painter.setPen(QColor(colour))
    painter.setFont(_fit_font([title], area.width() - 2, bold=True))
    painter.drawText(area.adjusted(0, em(1.2), 0, -3), _CENTRED, title)
    if is_underlined:
        painter.fillRect(area.adjusted(4, area.height() - 4, -4, -1), QColor(colour))


def _paint_rung(painter: QPainter, area: QRect, colours: Theme, rung: _Rung) -> None:
    centre = QRectF(area).center()
    for is_joined, end in ((rung.joins_above, 0), (rung.joins_below, area.height())):
        if is_joined is not None:
            painter.setPen(QPen(QColor(colours.good if is_joined else colours.line), 3))
            painter.drawLine(QPointF(centre.x(), end), centre)
    if rung.is_gap:
        painter.setBrush(QColor(colours.selected))
        painter.setPen(QPen(QColor(colours.error), 2))
        painter.drawRoundedRect(QRectF(area).adjusted(4, 3, -4, -3), 6, 6)
        painter.setFont(scaled_font(0.85, bold=True))
        painter.drawText(area, _CENTRED, f"{rung.rank}\ngap")
        return
    painter.setBrush(QColor(colours.good if rung.is_filled else colours.window))
    painter.setPen(QColor(colours.good if rung.is_filled else colours.edge))
    painter.drawEllipse(centre, em(0.85), em(0.85))
    painter.setPen(QColor(colours.window if rung.is_filled else colours.muted))
    painter.setFont(scaled_font(1, bold=True))
    painter.drawText(area, _CENTRED, str(rung.rank))


class _Header(QHeaderView):
    def __init__(self, orientation: Qt.Orientation, paint: Callable[..., None], least: int) -> None:
        super().__init__(orientation)
        self._paint = paint
        self._shown: dict[int, Hashable] = {}
        self.setMinimumSectionSize(least)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def show_section(self, section: int, shown: Hashable) -> None:
        if shown != self._shown.get(section):
            self._shown[section] = shown
            self.updateSection(section)

    def sizeHint(self) -> QSize:
        return QSize(em(3), em(3))

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        ratio = self.devicePixelRatioF()
        pixmap = _render(self._paint, rect.size(), ratio, theme(), self._shown[section])
        painter.drawPixmap(rect.topLeft(), pixmap)

    def dataChanged(self, *_: object) -> None:
        """Qt would measure and paint the header again for each tile that changes."""

    def currentChanged(self, *_: object) -> None:
        """It looks the same wherever the focus is."""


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
        self._methods = _Header(Qt.Orientation.Horizontal, _paint_method, em(NARROWEST_COLUMN_EMS))
        self._ladder = _Header(Qt.Orientation.Vertical, _paint_rung, em(_ROW_EMS))
        self.setHorizontalHeader(self._methods)
        self.setVerticalHeader(self._ladder)
        self.setModel(model)
        self.setShowGrid(False)
        self.setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self._pressed_at = QPoint()
        self._hovered = QModelIndex()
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

    def refresh(self) -> None:
        model = self._model
        model.refresh()
        book = model.draft.book
        principal = book.method_of(model.draft.style)
        for column, method in enumerate(model.methods):
            fills_first_pool = principal is not None and method_pool(principal, method) != OTHER
            emblem = method_emblem(book, method.id)
            self._methods.show_section(
                column, (method.title, emblem, method.colour, fills_first_pool)
            )
        filled = [model.is_gap_by_rank.get(rank) is False for rank in model.ranks]
        joins = [None, *map(all, pairwise(filled)), None]
        for row, rank in enumerate(model.ranks):
            rung = _Rung(rank, model.is_gap(rank), filled[row], joins[row], joins[row + 1])
            self._ladder.show_section(row, rung)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        width = event.size().width() // len(self._model.methods)
        is_tall = any(_needs_second_line(cell, width) for cell in self._model.cells.values())
        self._ladder.setMinimumSectionSize(em(_TALL_ROW_EMS if is_tall else _ROW_EMS))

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
        lefts = list(map(self.columnViewportPosition, range(len(model.methods))))
        tops = list(map(self.rowViewportPosition, range(len(model.ranks))))
        with QPainter(self.viewport()) as painter:
            for (row, column), cell in model.cells.items():
                tile = QRect(
                    lefts[column], tops[row], self.columnWidth(column), self.rowHeight(row)
                )
                if region.intersects(tile):
                    pixmap = _render(
                        _paint_tile, tile.size(), ratio, colours, cell, cell is hovered
                    )
                    painter.drawPixmap(tile.topLeft(), pixmap)
            if self.hasFocus() and model.cell(self.currentIndex()):
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(QColor(colours.text), 1.5))
                focused = QRectF(self.visualRect(self.currentIndex()))
                painter.drawRoundedRect(focused.adjusted(1, 1, -1, -1), 6, 6)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.setAutoScroll(True)
        if event.key() == Qt.Key.Key_Space:
            self.chosen.emit(self.currentIndex())
        elif event.text().lower() == "s":
            self._model.toggle_secret(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        # Scrolling to a clicked tile would bring another under the mouse.
        self.setAutoScroll(False)
        self._pressed_at = event.position().toPoint()
        super().mousePressEvent(event)

    def _take_click(self, index: QModelIndex) -> None:
        cell = self._model.cell(index)
        tile = self.visualRect(index)
        left = tile.width() - em(_SECRET_WIDTH_EMS)
        box = tile.adjusted(left, tile.height() - em(_SECRET_HEIGHT_EMS), 0, 0)
        if cell and cell.is_taken and box.contains(self._pressed_at):
            self._model.toggle_secret(index)
        else:
            self.chosen.emit(index)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # Two quick clicks are two clicks.
        self.mousePressEvent(event)
