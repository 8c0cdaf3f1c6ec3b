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
        self.title, self.what = Title(1.25, heading=False), label(wrap=True)
        self.roll, self.objection = LineField("The roll"), label(role="error", wrap=True)
        self.roll.setFont(scaled_font(2, bold=True))
        self.roll.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.roll.setFixedWidth(em(11))
        self.who, self.so_far = label(role="muted", wrap=True), label(wrap=True, bold=True)
        buttons = row(
            button("Cancel", open_fight.give_up),
            None,
            button("Roll it for me", self._for_me),
            button("Enter", self._enter, "primary"),
        )
        self.setLayout(
            column(
                self.who,
                self.title,
                self.what,
                self.roll,
                self.objection,
                self.so_far,
                None,
                buttons,
            )
        )
        self.setFocusProxy(self.roll)
        self.roll.returnPressed.connect(self._enter)

    def refresh(self) -> None:
        pending = self._open_fight.pending
        assert pending
        title = f"Roll {pending.wanted.dice}"
        if pending.wanted.is_sum:
            title += ", and type the total or each die"
        self.title.setText(title)
        self.what.setText(pending.wanted.question)
        fight = self._open_fight.fight
        self.who.setText(f"{fight.actor.name}'s turn" if fight.turns else f"Round {fight.round}")
        self.so_far.setText("\n".join(pending.wanted.so_far))
        self.roll.clear()
        self.objection.clear()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._open_fight.give_up()

    def _enter(self) -> None:
        if not (pending := self._open_fight.pending):
            return
        try:
            roll = pending.wanted.read(self.roll.text())
        except InputError as error:
            self.objection.setText(str(error))
            self.roll.selectAll()
        else:
            self._open_fight.answer(roll)

    def _for_me(self) -> None:
        if pending := self._open_fight.pending:
            self._open_fight.answer(pending.wanted.dice.roll(self._open_fight.workspace.rng))
