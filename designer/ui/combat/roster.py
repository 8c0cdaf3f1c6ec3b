"""Everyone in the fight, by side, with hit points and conditions."""

from PySide6.QtCore import QAbstractListModel, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from designer.rules import Rulebook
from designer.rules.combat.fight.facing import as_target
from designer.rules.combat.fight.state import SIDES, Combatant, Fight
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.basics import current_of
from designer.ui.widgets.plain_text import tip
from designer.ui.widgets.shelf_model import ROOT, Index


class RosterModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.fight = Fight()
        self.combatants: list[Combatant] = []
        self.armor: list[int] = []

    def show_fight(self, book: Rulebook, fight: Fight) -> None:
        self.beginResetModel()
        self.fight = fight
        self.combatants = sorted(fight.combatants, key=lambda each: each.side)
        self.armor = [as_target(book, each).armor_class.value for each in self.combatants]
        self.endResetModel()

    def opens_side(self, row: int) -> bool:
        return not row or self.combatants[row - 1].side != self.combatants[row].side

    def troubles(self, row: int) -> str:
        return ", ".join(map(self.fight.describe, self.combatants[row].conditions))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.combatants)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        who = self.combatants[index.row()]
        said = f"{who.name}, {SIDES[who.side]}, {who.hit_points} hp. {self.troubles(index.row())}"
        return {
            Qt.ItemDataRole.DisplayRole.value: who.name,
            Qt.ItemDataRole.AccessibleTextRole.value: said,
            Qt.ItemDataRole.ToolTipRole.value: tip(said),
        }.get(role)


class _CombatantPainter(QStyledItemDelegate):
    def __init__(self, model: RosterModel, view: QListView) -> None:
        super().__init__(view)
        self._model, self._view = model, view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        room = QRect(0, 0, self._view.viewport().width() - em(1.6), 0)
        text = self._model.troubles(index.row())
        lines = QFontMetrics(scaled_font(0.9)).boundingRect(room, Qt.TextFlag.TextWordWrap, text)
        return QSize(
            em(10),
            em(2.6 + 1.5 * self._model.opens_side(index.row())) + lines.height() * bool(text),
        )

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, row, colours, align = self._model, index.row(), theme(), Qt.AlignmentFlag
        who, fight, area = model.combatants[row], model.fight, option.rect.adjusted(3, 1, -3, -1)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if model.opens_side(row):
            rolled = f" · initiative {fight.initiative[who.side]}" if fight.initiative else ""
            painter.setFont(scaled_font(0.86, bold=True))
            painter.setPen(QColor(colours.accent))
            painter.drawText(
                area.adjusted(em(0.5), 3, 0, 0),
                align.AlignTop,
                f"{SIDES[who.side]}{rolled}".upper(),
            )
            area.setTop(area.top() + em(1.5))
        if option.state & QStyle.StateFlag.State_Selected:
            focused = option.state & QStyle.StateFlag.State_HasFocus
            painter.setPen(QColor(colours.accent if focused else colours.selected))
            painter.setBrush(QColor(colours.selected))
            painter.drawRoundedRect(area, 5, 5)
        words, is_up = area.adjusted(em(0.5), em(0.2), -em(0.5), 0), who.hit_points > 0
        facts = f"AC {model.armor[row]} · {who.hit_points}/{who.full_hit_points} hp"
        painter.setFont(scaled_font(0.95))
        painter.setPen(QColor(colours.text if is_up else colours.muted))
        painter.drawText(words, align.AlignTop | align.AlignRight, facts)
        room = words.width() - painter.fontMetrics().horizontalAdvance(f"{facts} ")
        is_acting = bool(fight.turns) and fight.actor.id == who.id
        font = scaled_font(bold=True)
        font.setStrikeOut(not is_up)
        painter.setFont(font)
        painter.setPen(QColor(colours.accent) if is_acting else painter.pen().color())
        name = QFontMetrics(font).elidedText(
            "› " * is_acting + who.name[:200], Qt.TextElideMode.ElideMiddle, room
        )
        painter.drawText(words, align.AlignTop, name)
        bar = QRect(words.left(), words.top() + em(1.55), words.width(), em(0.3))
        share = min(1, max(0, who.hit_points / max(1, who.full_hit_points)))
        painter.fillRect(bar, QColor(colours.line))
        bar.setWidth(round(bar.width() * share))
        painter.fillRect(
            bar,
            QColor(
                colours.good if share > 0.5 else colours.warning if share > 0.25 else colours.error
            ),
        )
        painter.setFont(scaled_font(0.9))
        painter.setPen(QColor(colours.error if is_up else colours.muted))
        painter.drawText(
            words.adjusted(0, em(2), 0, 0), Qt.TextFlag.TextWordWrap, model.troubles(row)
        )
        painter.restore()


class Roster(QListView):
    def __init__(self) -> None:
        super().__init__()
        self.rows = RosterModel()
        self.setAccessibleName("Combatants")
        self.setModel(self.rows)
        self.setItemDelegate(_CombatantPainter(self.rows, self))
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)

    @property
    def current(self) -> Combatant | None:
        return current_of(self, self.rows.combatants)

    def show_fight(self, book: Rulebook, fight: Fight) -> None:
        kept, scrolled = self.current, self.verticalScrollBar().value()
        self.rows.show_fight(book, fight)
        same = (at for at, each in enumerate(self.rows.combatants) if kept and each.id == kept.id)
        self.setCurrentIndex(self.rows.index(next(same, 0)))
        self.verticalScrollBar().setValue(scrolled)
