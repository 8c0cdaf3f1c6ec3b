"""What an attack can be spent on, each with its chance, and the situation that bears on them."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from designer.rules.combat.contender import Contender
from designer.rules.combat.to_hit import Situation
from designer.rules.fighters.arming import find_range_bands
from designer.rules.fights.options import Option, list_circumstances
from designer.rules.words import write_percent, write_signed
from designer.ui.combat.calculator.situation_form import CIRCUMSTANCES, RangeField, make_situation
from designer.ui.combat.fight.roll_bar import leave_keys_with_roll
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.basics import check_box, current_of, make_tooltip
from designer.ui.widgets.fields import DropDown, TickMenu
from designer.ui.widgets.layouts import row

NAME_COLUMN, CHANCE_COLUMN, BEST_COLUMN, NOTE_COLUMN = range(4)
_BEST = "Best"
# These are true of the whole fight, and stay ticked from one turn to the next.
_OF_THE_PLACE = ("darkness", "silence", "no_room")
_MODIFIERS = range(10, -11, -1)


class ActionList(QTreeWidget):
    def __init__(self) -> None:
        super().__init__(columnCount=NOTE_COLUMN + 1)
        self.options: list[Option] = []
        self.setRootIsDecorated(False)
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setAccessibleName("Actions")
        leave_keys_with_roll(self)
        self.header().setSectionResizeMode(NOTE_COLUMN, QHeaderView.ResizeMode.Stretch)
        self.setColumnWidth(CHANCE_COLUMN, em(3.8))
        self.setColumnWidth(BEST_COLUMN, em(3.6))

    @property
    def current(self) -> Option:
        return current_of(self, self.options) or self.options[0]

    def show_options(
        self, options: Sequence[Option], chances: Mapping[str, float], wanted: Option | None
    ) -> None:
        """Select the action that is `wanted` even if it can't be done, or else a plain attack."""
        with QSignalBlocker(self):
            self.options = list(options)
            self.clear()
            self.addTopLevelItems([_make_row(each, chances.get(each.id)) for each in options])
            self._select(self._find_row(wanted))
        metrics = QFontMetrics(scaled_font(bold=True))
        widest = max(metrics.horizontalAdvance(option.name) for option in options)
        self.setColumnWidth(NAME_COLUMN, min(widest + em(1.4), em(14)))

    def mark_best(self, best: Option | None) -> None:
        for at, option in enumerate(self.options):
            if item := self.topLevelItem(at):
                item.setText(BEST_COLUMN, _BEST if option is best else "")

    def keyboardSearch(self, search: str) -> None:
        # Qt searches the current column, which must be the names.
        self._select(self.currentIndex().row())
        super().keyboardSearch(search)

    def _select(self, at: int) -> None:
        self.setCurrentIndex(self.model().index(at, NAME_COLUMN))

    def _find_row(self, wanted: Option | None) -> int:
        def rank(at: int) -> tuple[bool, ...]:
            option = self.options[at]
            is_same = wanted is not None and option.id == wanted.id
            # Against another target, a hold may go for other limbs.
            is_alike = wanted is not None and option.without_limb == wanted.without_limb
            return not is_same, not is_alike, bool(option.why_not), not option.is_usual

        return min(range(len(self.options)), key=rank)


def _make_row(option: Option, chance: float | None) -> QTreeWidgetItem:
    needs = f"Needs {option.check.needed}" if option.check else "No roll"
    note = option.why_not or needs
    item = QTreeWidgetItem([option.name, "" if chance is None else write_percent(chance), "", note])
    to_the_right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
    item.setTextAlignment(CHANCE_COLUMN, to_the_right)
    item.setToolTip(CHANCE_COLUMN, make_tooltip("The chance that it works, with any save"))
    item.setToolTip(NOTE_COLUMN, make_tooltip(note))
    item.setFont(NAME_COLUMN, scaled_font(bold=not option.why_not))
    item.setFont(BEST_COLUMN, scaled_font(bold=True))
    item.setForeground(BEST_COLUMN, QColor(theme().accent))
    if option.why_not:
        for column in (NAME_COLUMN, NOTE_COLUMN):
            item.setForeground(column, QColor(theme().muted))
    return item


class SituationBar(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._ticked: set[str] = set()
        text, hint = CIRCUMSTANCES["behind"]
        self.behind = check_box(text, hint=hint)
        self.more = TickMenu("Circumstances", "In plain sight")
        # The stage puts it beside the target.
        self.range = RangeField()
        modifiers = {amount: write_signed(amount) for amount in _MODIFIERS} | {0: "No modifier"}
        self.modifier = DropDown("Modifier for this roll", modifiers)
        self.modifier.setToolTip(make_tooltip("A modifier for this roll (Page Up, Page Down)"))
        self.modifier.choose(0)
        leave_keys_with_roll(self.behind, self.more, self.range, self.modifier)
        self.setLayout(row(self.behind, (self.more, 1), (self.modifier, 1), gap=0.3))
        self.behind.clicked.connect(self.changed)
        self.more.changed.connect(self._note_ticks)
        self.range.activated.connect(self.changed)
        self.modifier.activated.connect(self.changed)

    @property
    def situation(self) -> Situation:
        ticked = {*self._ticked, "behind"} if self.behind.isChecked() else self._ticked
        return make_situation(ticked, self.range.band, self.modifier.chosen)

    def show_for(self, actor: Contender, target: Contender) -> None:
        choices = {field: CIRCUMSTANCES[field][0] for field in list_circumstances(actor, target)}
        self.more.show_ticks(choices, self._ticked)
        self.range.offer(find_range_bands(actor.combatant.actions.values()))

    def begin_turn(self) -> None:
        self.behind.setChecked(False)
        self.range.offer(())
        self._ticked.intersection_update(_OF_THE_PLACE)

    def step_modifier(self, by: int) -> None:
        if self.modifier.chosen + by in _MODIFIERS:
            self.modifier.choose(self.modifier.chosen + by)
            self.changed.emit()

    def _note_ticks(self) -> None:
        self._ticked = self._ticked.difference(self.more.ticks).union(self.more.ticked)
        self.changed.emit()
