"""What the DM is asked for at each stage of a round."""

import re
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QTreeWidget, QTreeWidgetItem, QWidget

from designer.rules.combat.bout import Bout
from designer.rules.combat.rule_sets import MULTIVERSER
from designer.rules.fight import rounds
from designer.rules.fight.actions import Acting, Option
from designer.rules.fight.facing import profile_of
from designer.rules.fight.state import Combatant
from designer.rules.training.sheet import arms_of, usable_styles
from designer.ui.combat.ring import Ring
from designer.ui.combat.target_form import SituationForm
from designer.ui.theme import em, scaled_font
from designer.ui.widgets.basics import (
    Prose,
    Title,
    boxed,
    button,
    column,
    escaped,
    label,
    row,
    scrolling,
    tip,
)
from designer.ui.widgets.fields import Choice, TextLine
from designer.ui.widgets.maneuver_rules import feats_html, rules_html


class StylesStage(QWidget):
    """Styles are named, and Speed declared, before initiative."""

    def __init__(self, ring: Ring) -> None:
        super().__init__()
        self._ring = ring
        self.title, self.advice = Title(1.25, heading=False), label(role="muted", wrap=True)
        self.go = button("Roll initiative", self._roll, "primary")
        self.go.setAutoDefault(True)
        self.feats = Prose("Outside the round")
        self._table = QWidget()
        self._body = column(self._table, None)
        self.setLayout(
            column(
                self.title,
                self.advice,
                (scrolling(self._body), 1),
                (self.feats, 1),
                row(None, self.go),
            )
        )
        self.setFocusProxy(self.go)

    def refresh(self) -> None:
        fight, grid = self._ring.fight, QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        artists = [each for each in fight.combatants if each.character and each.hit_points > 0]
        for line, who in enumerate(artists):
            for at, part in enumerate(self._choices(who)):
                grid.addWidget(part, line, at)
                grid.setColumnStretch(at, int(at < 3))
        self._table.hide()
        self._table.deleteLater()
        self._table = boxed(grid)
        self._body.insertWidget(0, self._table)
        profiles = {who.name: profile_of(self._ring.book, who) for who in artists}
        known = {name: feats_html(each) for name, each in profiles.items() if each}
        self.feats.show_markup("".join(f"<h4>{escaped(n)}</h4>{f}" for n, f in known.items() if f))
        self.feats.setVisible(any(known.values()))
        is_ready = len({each.side for each in fight.combatants}) > 1
        self.title.setText(f"Round {fight.round}: name the styles" if is_ready else "Who fights?")
        advice = (
            ""
            if is_ready
            else "Add at least one combatant to each side, with the buttons on the left. "
        )
        if victors := rounds.winners(fight):
            advice += f"Only {victors} is left standing. Fights > New fight starts another. "
        if self._ring.rules == MULTIVERSER:
            advice += "Multiverser has no numbers for hitting, so fights use the Book's rules."
        self.advice.setText(advice)
        self.advice.setVisible(bool(advice))
        self.go.setEnabled(is_ready)

    def _choices(self, who: Combatant) -> list[QWidget]:
        ring, character = self._ring, who.character
        profile = profile_of(ring.book, who, armed=True)
        assert character
        assert profile
        styles, arms = Choice(f"{who.name}'s style"), Choice(f"{who.name}'s weapon")
        own = {key: style.title for key, style in usable_styles(character).items()}
        styles.show_choices(
            own or {"": "No style"}, profile.fighter.style.id if profile.fighter.style else ""
        )
        arms.show_choices(
            {"": "Empty hands", **arms_of(ring.book, character, profile.fighter.known)},
            profile.fighter.weapon,
        )

        def choose() -> None:
            named = replace(character, style_in_use=styles.chosen, weapon_in_hand=arms.chosen)
            ring.change("Name a style", ring.fight.replacing(replace(who, character=named)))

        styles.activated.connect(choose)
        arms.activated.connect(choose)
        parts: list[QWidget] = [label(who.name[:60], wrap=True, bold=True), styles, arms]
        if profile.effect("speed"):
            reason = rounds.why_no_speed(ring.book, ring.fight, who)
            parts.append(
                button(
                    "Speed",
                    lambda: ring.change(
                        "Declare Speed", rounds.declaring_speed(ring.book, ring.fight, who)
                    ),
                    hint=reason,
                )
            )
            parts[-1].setEnabled(not reason)
        return parts

    def _roll(self) -> None:
        ring = self._ring
        ring.take(
            "Roll initiative", partial(rounds.roll_initiative, ring.book, ring.fight, ring.rules)
        )


class ActingStage(QWidget):
    def __init__(self, ring: Ring) -> None:
        super().__init__()
        self._ring = ring
        self._options: list[Option] = []
        self._actor = ""
        self._bout: Bout | None = None
        self.title, self.target = Title(1.25, heading=False), Choice("Target")
        self.situation = SituationForm(3, without=("target_prone", "attacker_prone", "bound"))
        self.actions_list = QTreeWidget(columnCount=2)
        self.actions_list.setRootIsDecorated(False)
        self.actions_list.setHeaderHidden(True)
        self.actions_list.setAccessibleName("Actions")
        self.rules = Prose("Rules")
        self.rules.setFixedHeight(em(7))
        self.go = button("Roll it", self._act, "primary")
        end = button("End turn", lambda: ring.change("End the turn", rounds.next_turn(ring.fight)))
        self.setLayout(
            column(
                self.title,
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
        self.target.show_choices(
            {
                e.id: f"{e.name}, {e.hit_points} hp" + " (same side)" * (e.side == actor.side)
                for e in others
            },
            usual.id if usual else "",
        )
        self._show_options()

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
        attacks = max(1, acting.bout.count.total)
        left = sum(turn.who == acting.actor.id for turn in self._ring.fight.turns)
        half = f", {'first' if left > 1 else 'second'} half" * bool(acting.actor.condition("speed"))
        self.title.setText(f"{acting.actor.name}: attack {acting.attack_number} of {attacks}{half}")
        self.title.setToolTip(tip(acting.bout.count.why))
        self._options = sorted(acting.options(), key=lambda option: bool(option.why_not))
        self._bout = acting.bout
        tree.clear()
        for option in self._options:
            note = option.why_not or (
                f"Needs {option.check.working}" if option.check else "No roll"
            )
            item = QTreeWidgetItem(tree, [option.name, note])
            item.setToolTip(1, tip(note))
            item.setFont(0, scaled_font(bold=not option.why_not))
            item.setDisabled(bool(option.why_not))
        tree.resizeColumnToContents(0)
        tree.setColumnWidth(0, min(tree.columnWidth(0) + em(0.5), em(14)))
        tree.setCurrentIndex(tree.model().index(0, 0))
        self.go.setEnabled(not self._options[0].why_not)

    def _show_rules(self) -> None:
        index, bout = self.actions_list.currentIndex(), self._bout
        row = index.row()
        if index.column() > 0:
            # Typing searches the current column, which must be the names.
            self.actions_list.setCurrentIndex(index.siblingAtColumn(0))
        if bout and row >= 0:
            move = bout.moves.get(self._options[row].action.partition("@")[0])
            if move and move.maneuver and bout.profile:
                figures = bout.profile.figures
                self.rules.show_markup(rules_html(bout.book, move.maneuver, figures, brief=True))
            else:
                blow = move.success[0][1] if move else None
                damage = f"<b>Hit:</b> {blow.dice + blow.added} damage. " if blow else ""
                self.rules.show_markup(f"{damage}Attacks: {escaped(bout.count.why)}.")

    def _act(self) -> None:
        option = self._options[max(0, self.actions_list.currentIndex().row())]
        self._ring.take(option.name, partial(self._acting().act, option.action))


class EndingStage(QWidget):
    def __init__(self, ring: Ring) -> None:
        super().__init__()
        self._ring = ring
        self.title = Title(1.25, heading=False)
        self.go = button(
            "Next round",
            lambda: ring.take("End the round", partial(rounds.end_round, ring.fight)),
            "primary",
        )
        self.go.setAutoDefault(True)
        about = label(
            "Everyone has acted. Time runs on when you go to the next round.", "muted", wrap=True
        )
        self.setLayout(column(self.title, about, None, row(None, self.go)))
        self.setFocusProxy(self.go)

    def refresh(self) -> None:
        victors = rounds.winners(fight := self._ring.fight)
        self.title.setText(
            f"Only {victors} is left standing" if victors else f"The end of round {fight.round}"
        )


class DiceStage(QWidget):
    """A step waits for a real roll."""

    def __init__(self, ring: Ring) -> None:
        super().__init__()
        self._ring = ring
        self.title, self.what = Title(1.25, heading=False), label(wrap=True)
        self.roll, self.objection = TextLine("The roll"), label(role="error", wrap=True)
        self.roll.setFont(scaled_font(2, bold=True))
        self.roll.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.roll.setFixedWidth(em(8))
        self.so_far = label(role="muted", wrap=True)
        buttons = row(
            button("Cancel", ring.give_up),
            None,
            button("Roll it for me", self._for_me),
            button("Enter", self._enter, "primary"),
        )
        self.setLayout(
            column(self.title, self.what, self.roll, self.objection, self.so_far, None, buttons)
        )
        self.setFocusProxy(self.roll)
        self.roll.returnPressed.connect(self._enter)

    def refresh(self) -> None:
        pending = self._ring.pending
        assert pending
        several = pending.wanted.dice.span and str(pending.wanted.dice)[:2] != "1d"
        self.title.setText(f"Roll {pending.wanted.dice}" + ", and type the total" * bool(several))
        self.what.setText(pending.wanted.what)
        typed = ", ".join(map(str, pending.rolls))
        self.so_far.setText(f"Typed so far: {typed}. Undo takes back the last." if typed else "")
        self.roll.clear()
        self.objection.clear()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._ring.give_up()

    def _enter(self) -> None:
        if not (pending := self._ring.pending):
            return
        text, possible = self.roll.text().strip(), pending.wanted.possible
        if re.fullmatch(r"-?[0-9]{1,7}", text) and int(text) in possible:
            self._ring.answer(int(text))
        else:
            limits = f"from {possible[0]} to {possible[-1]}"
            self.objection.setText(f"{pending.wanted.dice} shows {limits}, not “{text[:20]}”.")
            self.roll.selectAll()

    def _for_me(self) -> None:
        if pending := self._ring.pending:
            self._ring.answer(pending.wanted.dice.roll(self._ring.workspace.rng))
