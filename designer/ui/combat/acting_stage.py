"""One combatant's turn: the target, and what to spend the attack on."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from designer.rules.combat.bout import Bout
from designer.rules.combat.fight import rounds
from designer.rules.combat.fight.actions import Acting, Option
from designer.rules.combat.fight.state import Combatant, Fight
from designer.rules.words import percent
from designer.ui.combat.ring import Ring
from designer.ui.combat.situation_form import SituationForm
from designer.ui.text_size import em, scaled_font
from designer.ui.widgets.basics import Prose, Title, button, current_of, label
from designer.ui.widgets.fields import Choice
from designer.ui.widgets.layouts import column, row
from designer.ui.widgets.maneuver_rules import rules_html
from designer.ui.widgets.plain_text import escaped, tip


class ActingStage(QWidget):
    # With the first digit of a real roll.
    roll_begun = Signal(str)

    def __init__(self, ring: Ring) -> None:
        super().__init__()
        self._ring = ring
        self._options: list[Option] = []
        self._actor = ""
        self._tried: tuple[Fight, str] | None = None
        self._bout: Bout | None = None
        self.title, self.target = Title(1.25, heading=False), Choice("Target")
        self.situation = SituationForm(3, without=("target_prone", "attacker_prone", "bound"))
        self.actions_list = QTreeWidget(columnCount=3)
        self.actions_list.setRootIsDecorated(False)
        self.actions_list.setHeaderHidden(True)
        self.actions_list.setAccessibleName("Actions")
        self.actions_list.installEventFilter(self)
        self.verdict = label(role="good", wrap=True, bold=True)
        self.rules = Prose("Rules")
        self.rules.setFixedHeight(em(7))
        self.go = button("Roll it", self._act, "primary")
        end = button("End turn", lambda: ring.change("End the turn", rounds.next_turn(ring.fight)))
        self.setLayout(
            column(
                self.title,
                self.verdict,
                row(label("Against"), (self.target, 1)),
                (self.actions_list, 1),
                self.rules,
                self.situation,
                row(end, None, self.go),
                gap=0.4,
            )
        )
        self.setFocusProxy(self.actions_list)
        self.target.activated.connect(self._show_options)
        self.situation.changed.connect(self._show_options)
        self.actions_list.itemActivated.connect(self._act)
        self.actions_list.selectionModel().currentChanged.connect(self._show_rules)

    def refresh(self) -> None:
        fight = self._ring.fight
        actor, usual = fight.actor, rounds.usual_target(fight, fight.actor)
        others = sorted(
            (e for e in fight.combatants if e.id != actor.id),
            key=lambda e: (e.side == actor.side, e.hit_points <= 0),
        )
        if actor.id != self._actor:
            # These are about one attacker's place, and not the whole fight's.
            for field in ("behind", "facing", "charging", "wall"):
                self.situation.boxes[field].setChecked(False)
        self._actor = actor.id
        victors = rounds.winners(fight)
        self.verdict.setText(f"Only {victors} is left standing.")
        self.verdict.setVisible(bool(victors))
        self.target.show_choices(
            {
                e.id: f"{e.name}, {e.hit_points} hp" + " (same side)" * (e.side == actor.side)
                for e in others
            },
            usual.id if usual else "",
        )
        self._show_options()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """With real dice, typing the roll at once saves an Enter."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        option = current_of(self.actions_list, self._options)
        if not (self._ring.has_real_dice and event.text().isdecimal() and option and option.check):
            return False
        self._act()
        self.roll_begun.emit(event.text())
        return True

    def aim_at(self, who: Combatant | None) -> None:
        if who and self.isVisible() and who.id != self._actor:
            self.target.choose(who.id)
            self._show_options()

    def _acting(self) -> Acting:
        ring = self._ring
        return Acting(
            ring.book, ring.fight, ring.rules, self.target.chosen, self.situation.situation
        )

    def _show_options(self) -> None:
        acting, tree = self._acting(), self.actions_list
        self.title.setText(acting.heading)
        self.title.setToolTip(tip(acting.bout.count.why))
        # Clearing walks the current row through the old options.
        self._bout = None
        tree.clear()
        self._options = sorted(acting.options(), key=lambda option: bool(option.why_not))
        self._bout = acting.bout
        for option in self._options:
            check = option.check
            note = option.why_not or (f"Needs {check.working}" if check else "No roll")
            item = QTreeWidgetItem(
                tree, [option.name, percent(check.chance) if check else "", note]
            )
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            item.setToolTip(2, tip(note))
            item.setFont(0, scaled_font(bold=not option.why_not))
            item.setDisabled(bool(option.why_not))
        tree.resizeColumnToContents(0)
        tree.setColumnWidth(0, min(tree.columnWidth(0) + em(0.5), em(14)))
        tree.setColumnWidth(1, em(3.2))
        # After an undo, or a cancelled roll, the same action is likely to be wanted again.
        same = (
            at for at, o in enumerate(self._options) if self._tried == (self._ring.fight, o.action)
        )
        tree.setCurrentIndex(tree.model().index(next(same, 0), 0))
        self.go.setEnabled(not self._options[0].why_not)

    def _show_rules(self) -> None:
        index, bout = self.actions_list.currentIndex(), self._bout
        row = index.row()
        if index.column() > 0:
            # Typing searches the current column, which must be the names.
            self.actions_list.setCurrentIndex(index.siblingAtColumn(0))
        if bout and row >= 0:
            move = self._options[row].move
            if move and move.maneuver and bout.profile:
                figures = bout.profile.figures
                self.rules.show_markup(rules_html(bout.book, move.maneuver, figures, brief=True))
            else:
                blow = move.success[0][1] if move else None
                damage = f"<b>Hit:</b> {blow} damage. " if blow else ""
                self.rules.show_markup(f"{damage}Attacks: {escaped(bout.count.why)}.")

    def _act(self) -> None:
        option = self._options[max(0, self.actions_list.currentIndex().row())]
        self._tried = self._ring.fight, option.action
        self._ring.take(option.name, partial(self._acting().act, option.action))
