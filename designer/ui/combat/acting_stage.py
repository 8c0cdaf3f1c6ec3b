"""One combatant's turn: the target, and what to spend the attack on."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from designer.rules.combat.arms_on_offer import find_range_bands
from designer.rules.combat.fight import steps
from designer.rules.combat.fight.options import Option, list_options
from designer.rules.combat.fight.record import Fight, Participant
from designer.rules.text.turn import why_so_many, write_turn_heading, write_turn_notice
from designer.rules.words import write_percent
from designer.ui.combat.open_fight import OpenFight
from designer.ui.combat.situation_form import SituationForm
from designer.ui.text_size import em, scaled_font
from designer.ui.widgets.basics import Prose, Title, button, current_of, label
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import change_role, column, row
from designer.ui.widgets.maneuver_rules import rules_html
from designer.ui.widgets.plain_text import escape_markup, make_tooltip

# These are about one attacker's place, and not the whole fight's.
_OWN_CIRCUMSTANCES = ("behind", "facing", "charging", "wall", "invisible")
_NAME_COLUMN, _CHANCE_COLUMN, _NOTE_COLUMN = range(3)


class _Attempt(NamedTuple):
    """An option that was taken, and the fight as it stood before."""

    fight: Fight
    option_id: str


class ActingStage(QWidget):
    # With the first digit of a real roll.
    roll_begun = Signal(str)

    def __init__(self, open_fight: OpenFight) -> None:
        super().__init__()
        self._open_fight = open_fight
        self._options: list[Option] = []
        self._actor_id = ""
        self._last_attempt: _Attempt | None = None
        self.title = Title(1.25, heading=False)
        self.target = DropDown("Target")
        self.situation = SituationForm(
            columns=3, without=("target_prone", "attacker_prone", "bound")
        )
        self.actions_list = QTreeWidget(columnCount=3)
        self.actions_list.setRootIsDecorated(False)
        self.actions_list.setHeaderHidden(True)
        self.actions_list.setUniformRowHeights(True)
        self.actions_list.setAccessibleName("Actions")
        self.actions_list.installEventFilter(self)
        self.notice = label(wrap=True)
        self.rules = Prose("Rules")
        self.rules.setFixedHeight(em(8.5))
        self.go = button("Roll it", self._act, "primary")
        end_turn = button("End turn", lambda: open_fight.take("End the turn", steps.end_turn))
        self.setLayout(
            column(
                self.title,
                row(label("Against"), (self.target, 1)),
                (self.actions_list, 1),
                self.notice,
                self.rules,
                self.situation,
                row(end_turn, None, self.go),
                gap=0.4,
            )
        )
        self.setFocusProxy(self.actions_list)
        self.target.activated.connect(self._show_options)
        self.situation.changed.connect(self._show_options)
        self.actions_list.itemActivated.connect(self._act)
        self.actions_list.selectionModel().currentChanged.connect(self._show_rules)

    def refresh(self) -> None:
        live = self._open_fight.live
        actor = live.fight.actor
        if actor.id != self._actor_id:
            for field in _OWN_CIRCUMSTANCES:
                self.situation.boxes[field].setChecked(False)
            self.situation.offer_ranges(())
        self._actor_id = actor.id
        self.notice.setText(write_turn_notice(live))
        self.notice.setVisible(bool(self.notice.text()))
        change_role(self.notice, "good" if live.fight.winners else "muted")
        self._show_targets()
        self._show_options()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """With real dice, typing the roll at once saves an Enter."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        option = current_of(self.actions_list, self._options)
        is_digit = event.text().isdecimal()
        if not (self._open_fight.has_real_dice and is_digit and option and option.check):
            return False
        self._act()
        self.roll_begun.emit(event.text())
        return True

    def aim_at(self, who: Participant | None) -> None:
        if who and self.isVisible() and who.id != self._actor_id:
            self.target.choose(who.id)
            self._show_options()

    def _show_targets(self) -> None:
        """List enemies before friends, and on each side those still up before the fallen."""
        live = self._open_fight.live
        actor = live.fight.actor
        others = [who for who in live.fight.participants if who.id != actor.id]
        others.sort(key=lambda who: (who.side == actor.side, not who.is_up))
        usual = live.battle.usual_target()
        choices = {who.id: _target_name(who, actor) for who in others}
        self.target.show_choices(choices, usual.id if usual else actor.id)

    def _show_options(self) -> None:
        live = self._open_fight.live
        target = self.target.chosen
        tree = self.actions_list
        self.title.setText(write_turn_heading(live, target))
        self.title.setToolTip(make_tooltip(why_so_many(live, target)))
        # Clearing walks the current row through the old options.
        self._options = []
        tree.clear()
        self.situation.offer_ranges(
            find_range_bands(live.battle.actor.against(target).actions.values())
        )
        options = list_options(live, target, self.situation.situation)
        self._options = sorted(options, key=lambda option: bool(option.why_not))
        tree.addTopLevelItems([_make_option_row(option) for option in self._options])
        metrics = QFontMetrics(scaled_font(bold=True))
        widest = max(metrics.horizontalAdvance(option.name) for option in self._options)
        tree.setColumnWidth(_NAME_COLUMN, min(widest + em(1.4), em(14)))
        tree.setColumnWidth(_CHANCE_COLUMN, em(3.2))
        tree.setCurrentIndex(tree.model().index(self._find_likeliest_row(live.fight), _NAME_COLUMN))
        self._show_rules()

    def _find_likeliest_row(self, fight: Fight) -> int:
        """After an undo, or a cancelled roll, the same action is likely to be wanted again."""
        for at, option in enumerate(self._options):
            if self._last_attempt == _Attempt(fight, option.id):
                return at
        return 0

    def _show_rules(self) -> None:
        index = self.actions_list.currentIndex()
        if index.column() > _NAME_COLUMN:
            # Typing searches the current column, which must be the names.
            self.actions_list.setCurrentIndex(index.siblingAtColumn(_NAME_COLUMN))
        if not self._options:
            return
        option = self._options[max(0, index.row())]
        markup = self._rules_of(option)
        if option.check:
            markup = f"<b>Needs</b> {escape_markup(option.check.explanation)}.<br>{markup}"
        self.rules.show_markup(markup)
        self.go.setText("Roll it" if option.check or option.why_not else "Do it")
        self.go.setEnabled(not option.why_not)

    def _rules_of(self, option: Option) -> str:
        live = self._open_fight.live
        target = self.target.chosen
        action = option.action
        if action is None:
            return escape_markup(option.about)
        if action.maneuver:
            figures = live.battle.actor.against(target).figures
            return rules_html(live.book, action.maneuver, figures, brief=True)
        target_size = live.battle.view.contenders[target].named.size
        blows = action.blows_against(target_size)
        result = f"{blows[0]} damage" if blows else "You say what comes of it"
        return f"<b>Hit:</b> {result}. Attacks: {escape_markup(why_so_many(live, target))}."

    def _act(self) -> None:
        option = self._options[max(0, self.actions_list.currentIndex().row())]
        self._last_attempt = _Attempt(self._open_fight.fight, option.id)
        situation = self.situation.situation
        step = partial(
            steps.act, option_id=option.id, target=self.target.chosen, situation=situation
        )
        self._open_fight.take(option.name, step)


def _target_name(target: Participant, actor: Participant) -> str:
    name = f"{target.title}, {target.hit_points} hp"
    return f"{name} (same side)" if target.side == actor.side else name


def _make_option_row(option: Option) -> QTreeWidgetItem:
    chance = ""
    needs = "No roll"
    if option.check:
        chance = write_percent(option.check.chance)
        needs = f"Needs {option.check.needed}"
    note = option.why_not or needs
    item = QTreeWidgetItem([option.name, chance, note])
    to_the_right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
    item.setTextAlignment(_CHANCE_COLUMN, to_the_right)
    item.setToolTip(_NOTE_COLUMN, make_tooltip(note))
    item.setFont(_NAME_COLUMN, scaled_font(bold=not option.why_not))
    item.setDisabled(bool(option.why_not))
    return item
