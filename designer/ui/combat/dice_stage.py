"""A step of a fight that waits for a real roll."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from designer.rules import InputError
from designer.ui.combat.open_fight import OpenFight
from designer.ui.text_size import em, scaled_font
from designer.ui.widgets.basics import Title, button, label
from designer.ui.widgets.fields import LineField
from designer.ui.widgets.layouts import column, row


class DiceStage(QWidget):
    def __init__(self, open_fight: OpenFight) -> None:
        super().__init__()
        self._open_fight = open_fight
        self.title = Title(1.25, heading=False)
        self.question = label(wrap=True)
        self.roll = LineField("The roll")
        self.objection = label(role="error", wrap=True)
        self.roll.setFont(scaled_font(2, bold=True))
        self.roll.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.roll.setFixedWidth(em(11))
        self.whose_turn = label(role="muted", wrap=True)
        self.so_far = label(wrap=True, bold=True)
        buttons = row(
            button("Cancel", open_fight.cancel_pending),
            None,
            button("Roll it for me", self._roll_for_user),
            button("Enter", self._enter_typed_roll, "primary"),
        )
        self.setLayout(
            column(
                self.whose_turn,
                self.title,
                self.question,
                self.roll,
                self.objection,
                self.so_far,
                None,
                buttons,
            )
        )
        self.setFocusProxy(self.roll)
        self.roll.returnPressed.connect(self._enter_typed_roll)

    def refresh(self) -> None:
        pending = self._open_fight.pending
        assert pending
        title = f"Roll {pending.wanted.dice}"
        if pending.wanted.is_sum:
            title += ", and type the total or each die"
        self.title.setText(title)
        self.question.setText(pending.wanted.question)
        fight = self._open_fight.fight
        if fight.turns:
            self.whose_turn.setText(f"{fight.actor.title}'s turn")
        else:
            self.whose_turn.setText(f"Round {fight.round}")
        self.so_far.setText("\n".join(pending.wanted.so_far))
        self.roll.clear()
        self.objection.clear()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._open_fight.cancel_pending()

    def _enter_typed_roll(self) -> None:
        pending = self._open_fight.pending
        if pending is None:
            return
        try:
            roll = pending.wanted.read(self.roll.text())
        except InputError as error:
            self.objection.setText(str(error))
            self.roll.selectAll()
        else:
            self._open_fight.enter_roll(roll)

    def _roll_for_user(self) -> None:
        if pending := self._open_fight.pending:
            roll = pending.wanted.dice.roll(self._open_fight.workspace.rng)
            self._open_fight.enter_roll(roll)
