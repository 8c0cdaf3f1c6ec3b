"""The stages around a round's attacks: its start, a roll that is waited for, and its end."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from designer.rules import Character, Fighter, fighter_of
from designer.rules.book.rulebook import MULTIVERSER, RULE_SETS
from designer.rules.fighters.sheet import style_titles
from designer.rules.fights import steps
from designer.rules.fights.live import LiveFight
from designer.rules.fights.party import can_rest
from designer.rules.fights.playing import begin_round
from designer.rules.fights.record import Participant
from designer.rules.fights.table_dice import INITIATIVE_DICE, Purpose, RollWanted, list_typed_sides
from designer.rules.names import shorten
from designer.ui.combat.fight.menus import KiButton
from designer.ui.combat.fight.open_fight import OpenFight
from designer.ui.combat.fight.roll_bar import Prompt, Stage, leave_keys_with_roll
from designer.ui.text_size import scaled_font
from designer.ui.widgets.basics import Remark, button, elide, escape_ampersands, label, make_tooltip
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import LayoutHolder, column, put_in_scroll_area, row, shelf

_STRETCHED_COLUMNS = 3
# A side's whole turn may have gone before.
_MOST_LINES_SO_FAR = 8
_WIDEST_CHOICE_EMS = 21


class StyleRow:
    """One character's style, weapon and Speed. A monster has only Speed to declare."""

    def __init__(self, open_fight: OpenFight, who: str) -> None:
        self._open_fight = open_fight
        self._who = who
        self._shown: tuple[object, ...] = ()
        self._fighter = Fighter("")
        self.name = label(wrap=True, bold=True)
        self.styles = DropDown("Style")
        self.weapons = DropDown("Weapon")
        declare = partial(steps.declare_speed, who=who)
        self.speed = button("Speed", lambda: open_fight.take("Declare Speed", declare))
        self.widgets = (self.name, self.styles, self.weapons, self.speed)
        leave_keys_with_roll(self.styles, self.weapons, self.speed)
        self.styles.activated.connect(self._name_style)
        self.weapons.activated.connect(self._name_style)

    def refresh(self, participant: Participant) -> None:
        live = self._open_fight.live
        character = participant.character
        is_up = not participant.state.is_gone
        self.name.setText(shorten(participant.title))
        self.name.setVisible(is_up)
        for widget in (self.styles, self.weapons):
            widget.setVisible(is_up and character is not None)
        if character:
            self._show_arms(participant.title, character)
        self.speed.setVisible(is_up and _has_speed(live, participant))
        if not self.speed.isHidden():
            reason = steps.why_no_speed(live, self._who)
            self.speed.setEnabled(not reason)
            self.speed.setToolTip(make_tooltip(reason))

    def _show_arms(self, name: str, character: Character) -> None:
        live = self._open_fight.live
        if self._shown != (live.book, character):
            self._shown = (live.book, character)
            self._fighter = fighter_of(live.book, character)
            self.styles.set_choices(style_titles(character) or {"": "No style"})
        self.styles.setAccessibleName(f"{name}'s style")
        self.weapons.setAccessibleName(f"{name}'s weapon")
        self.styles.choose(self._fighter.style.id if self._fighter.style else "")
        weapons = steps.weapons_to_name(live, self._who, self._fighter)
        self.weapons.show_choices(weapons, self._fighter.weapon)

    def _name_style(self) -> None:
        step = partial(
            steps.name_style,
            who=self._who,
            style_id=self.styles.chosen,
            weapon_id=self.weapons.chosen,
        )
        self._open_fight.take("Name a style", step)


def _has_speed(live: LiveFight, who: Participant) -> bool:
    return live.battle.scene.contenders[who.id].combatant.traits.speed is not None


class Sequels(QWidget):
    """What can follow a fight that is won. A wound or a choke may win it as a round ends."""

    def __init__(self, open_fight: OpenFight) -> None:
        super().__init__()
        self._open_fight = open_fight
        self.about = Remark("muted")
        self.keep = button("Put the &wounds on the sheets", open_fight.keep_wounds)
        self.go_on = button("", open_fight.open_next)
        buttons = row(self.go_on, button("Fight it &again", open_fight.fight_again), None)
        self.setLayout(column(self.about, row(self.keep, None), buttons))

    def refresh(self) -> None:
        self.setVisible(self._open_fight.fight.is_over)
        if self.isHidden():
            return
        is_owed = self._open_fight.owes_sheets
        self.keep.setVisible(is_owed)
        if is_owed:
            self.about.setText(
                "The party's sheets don't have these wounds, and won't unless you say so."
            )
            self.go_on.setText("&Next encounter, without the wounds")
        elif self._open_fight.has_party:
            self.about.setText("The party's sheets have its wounds and spent daily uses.")
            self.go_on.setText("&Next encounter, with this party")
        else:
            self.about.setText("")
            self.go_on.setText("&Next encounter")


class StylesStage(Stage):
    """Styles are named, and Speed declared, before initiative."""

    def __init__(self, open_fight: OpenFight) -> None:
        super().__init__()
        self._open_fight = open_fight
        self.rows: dict[str, StyleRow] = {}
        self.ki = KiButton(open_fight)
        self.rest = button(
            "Rest…", partial(open_fight.ask_for_rest, self), hint="Let the party rest"
        )
        self.advice = Remark("muted")
        self.sequels = Sequels(open_fight)
        self._table = LayoutHolder()
        leave_keys_with_roll(self.ki)
        top = row((self.title, 1), self.rest, self.ki, gap=0.3)
        table = put_in_scroll_area(column(self._table))
        self.setLayout(column(top, self.advice, self.sequels, (table, 1)))

    @property
    def prompt(self) -> Prompt:
        is_ready = self._open_fight.fight.has_two_sides
        typed_sides = list_typed_sides(self._open_fight.fight)
        hint = ""
        if is_ready and typed_sides:
            hint = f"Type the d6 that {typed_sides[0]} rolls for initiative."
        if is_ready and self._list_weapon_fields():
            hint = f"{hint} To change a weapon, press the Up key.".strip()
        if self._open_fight.fight.has_surprise:
            return Prompt("Begin the round", is_ready, hint=hint)
        return Prompt("Roll initiative", is_ready, "d6" if is_ready else "", hint=hint)

    def refresh(self) -> None:
        fight = self._open_fight.fight
        live = self._open_fight.live
        artists = [who for who in fight.participants if who.character or _has_speed(live, who)]
        if [artist.id for artist in artists] != list(self.rows):
            self._make_rows(artists)
        for artist in artists:
            self.rows[artist.id].refresh(artist)
        is_ready = fight.has_two_sides
        self.title.setText(f"Round {fight.round}: name the styles" if is_ready else "Who fights?")
        self.ki.refresh()
        self.rest.setVisible(can_rest(fight, self._open_fight.sheets))
        self.advice.setText(" ".join(self._list_advice()))
        self.sequels.refresh()

    def go(self) -> None:
        self._open_fight.take("Roll initiative", begin_round)

    def answer(self, typed: str) -> None:
        _begin_round_with(self._open_fight, typed)

    def take_key(self, event: QKeyEvent, *, is_typing: bool) -> bool:
        fields = self._list_weapon_fields()
        if event.key() != Qt.Key.Key_Up or not fields:
            return False
        fields[0].setFocus(Qt.FocusReason.TabFocusReason)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in one of the drop-downs goes on to the initiative."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.prompt.can_go:
            self.go()
        else:
            super().keyPressEvent(event)

    def _list_weapon_fields(self) -> list[DropDown]:
        """Return those that offer more than empty hands."""
        fields = [style_row.weapons for style_row in self.rows.values()]
        return [field for field in fields if not field.isHidden() and field.count() > 1]

    def _make_rows(self, artists: list[Participant]) -> None:
        self.rows = {artist.id: StyleRow(self._open_fight, artist.id) for artist in artists}
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        for line, style_row in enumerate(self.rows.values()):
            for at, widget in enumerate(style_row.widgets):
                grid.addWidget(widget, line, at)
        for at in range(_STRETCHED_COLUMNS):
            grid.setColumnStretch(at, 1)
        self._table.hold(grid)

    def _list_advice(self) -> list[str]:
        fight = self._open_fight.fight
        advice = []
        if not fight.has_two_sides:
            advice.append("Add at least one combatant to each side, on the left.")
        if fight.is_what_if and not fight.winners and self._open_fight.has_party:
            advice.append("This fight is a what-if, so no sheet changes unless you say so.")
        if self.rest.isVisibleTo(self):
            advice.append("Wounds and spent daily uses stay with the party until it rests.")
        if fight.winners:
            advice.append(f"Only {fight.winners} is left standing.")
        rules = self._open_fight.rules
        if rules == MULTIVERSER:
            advice.append("Multiverser has no numbers for hitting, so fights use the Book's rules.")
        elif rules != self._open_fight.workspace.rule_set:
            advice.append(f"This fight keeps the {RULE_SETS[rules]} rules, which it began with.")
        return advice


class EndingStage(Stage):
    def __init__(self, open_fight: OpenFight) -> None:
        super().__init__()
        self._open_fight = open_fight
        self.about = label(role="muted", wrap=True)
        self.sequels = Sequels(open_fight)
        self.setLayout(column(self.title, self.about, self.sequels, None))

    @property
    def prompt(self) -> Prompt:
        fight = self._open_fight.fight
        typed_sides = list_typed_sides(fight)
        if fight.winners or not typed_sides:
            return Prompt("Next round")
        hint = f"If no one changes style or weapon, just type {typed_sides[0]}'s next initiative."
        return Prompt("Next round", wanted="d6", hint=hint)

    def refresh(self) -> None:
        fight = self._open_fight.fight
        if fight.winners:
            self.title.setText(f"Only {fight.winners} is left standing")
            self.about.setText("This fight is saved, and you can come back to it.")
        else:
            self.title.setText(f"The end of round {fight.round}")
            self.about.setText("Everyone has acted. Time runs on when you go to the next round.")
        self.sequels.refresh()

    def go(self) -> None:
        self._open_fight.take("End the round", steps.end_round)

    def answer(self, typed: str) -> None:
        # A mistyped die must not end the round.
        RollWanted(INITIATIVE_DICE, Purpose("", "")).read(typed)
        self.go()
        if self._open_fight.pending is None:
            _begin_round_with(self._open_fight, typed)


def _begin_round_with(open_fight: OpenFight, typed: str) -> None:
    is_first = not list_typed_sides(open_fight.fight)
    open_fight.take_with_roll("Roll initiative", begin_round, typed, is_first=is_first)


class DiceStage(Stage):
    def __init__(self, open_fight: OpenFight) -> None:
        super().__init__()
        self._open_fight = open_fight
        self.so_far = label(wrap=True)
        self.so_far.setAlignment(Qt.AlignmentFlag.AlignBottom)
        self.question = label(wrap=True)
        self.question.setFont(scaled_font(1.2, bold=True))
        cancel = button("Cancel", open_fight.cancel_pending, hint="Drop the whole action (Escape)")
        self._roll_button = button("Roll it for me", self._roll_for_user)
        self._choices = LayoutHolder()
        leave_keys_with_roll(cancel, self._roll_button)
        top = row((self.title, 1), self._roll_button, cancel, gap=0.3)
        self.setLayout(column(top, shelf(self.so_far, 2), self.question, self._choices))

    @property
    def prompt(self) -> Prompt:
        wanted = self._wanted
        if wanted.purpose.choices:
            hint = "Press + for the first choice and − for no, or type a choice's number."
            return Prompt("Enter", wanted="Your choice", failure="No", hint=hint)
        check = wanted.purpose.check
        failure = ""
        hint = ""
        if check and check.is_save:
            failure = "Fails"
            hint = "Type the die. Or press + for a save, and − for a failure."
        elif check:
            failure = "Miss"
            hint = "Type the die. Or press + for a hit, and − for a miss."
        elif wanted.purpose.blow:
            hint = "Type the dice alone, or the whole total as “14 damage” or “14d”."
        elif wanted.is_sum:
            hint = "Type the total, or each die, as in “4 5 6”."
        return Prompt("Enter", wanted=str(wanted.dice), failure=failure, hint=hint)

    def refresh(self) -> None:
        wanted = self._wanted
        choices = wanted.purpose.choices
        self.title.setText("A choice" if choices else f"Roll {wanted.dice}")
        self._roll_button.setVisible(not choices)
        self._choices.setVisible(bool(choices))
        if choices:
            self._show_choices(choices)
        self.so_far.setText("\n".join(wanted.so_far[-_MOST_LINES_SO_FAR:]))
        self.question.setText(wanted.question)

    def go(self) -> None:
        possible = self._wanted.possible
        self._open_fight.refused.emit(f"Type a number from {possible[0]} to {possible[-1]}.")

    def answer(self, typed: str) -> None:
        self._open_fight.answer(typed)

    def take_key(self, event: QKeyEvent, *, is_typing: bool) -> bool:
        if event.key() != Qt.Key.Key_Escape:
            return False
        self._open_fight.cancel_pending()
        return True

    @property
    def _wanted(self) -> RollWanted:
        pending = self._open_fight.pending
        assert pending
        return pending.wanted

    def _show_choices(self, choices: tuple[str, ...]) -> None:
        buttons = []
        for number, choice in enumerate(choices, 1):
            text = escape_ampersands(elide(f"{number}. {choice}", self.font(), _WIDEST_CHOICE_EMS))
            buttons.append(button(text, partial(self.answer, str(number)), hint=choice))
        leave_keys_with_roll(*buttons)
        self._choices.hold(column(*buttons, gap=0.3))

    def _roll_for_user(self) -> None:
        self.answer(str(self._wanted.dice.roll(self._open_fight.workspace.rng)))
