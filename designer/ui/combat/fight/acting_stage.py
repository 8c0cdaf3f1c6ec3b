"""One combatant's turn: the target, and what to spend the attack on."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from designer.rules import InputError
from designer.rules.advice.outlook import find_best_option
from designer.rules.fights import steps
from designer.rules.fights.live import Step
from designer.rules.fights.options import (
    NO_ONE,
    Chances,
    Option,
    find_chances,
    list_options,
    list_targets,
)
from designer.rules.fights.playing import play_side
from designer.rules.fights.policy import Tactics
from designer.rules.fights.record import PLAYED, TYPED, Fight, Participant
from designer.rules.fights.table_dice import read_total
from designer.rules.text.log import (
    tell_reactions,
    why_so_many,
    write_turn_heading,
    write_turn_notice,
)
from designer.rules.words import write_percent
from designer.ui.combat.fight.menus import DeedDialog, KiButton
from designer.ui.combat.fight.open_fight import OpenFight
from designer.ui.combat.fight.roll_bar import Prompt, Stage, leave_keys_with_roll
from designer.ui.combat.painted_list import ActionList, ActionRow
from designer.ui.combat.situation import SituationBar
from designer.ui.widgets.basics import (
    Prose,
    Remark,
    button,
    current_of,
    escape_markup,
    label,
    make_tooltip,
)
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import change_role, column, row, shelf
from designer.ui.widgets.maneuver_rules import rules_html

_Key = Qt.Key
_KEYS_HINT = "Up and Down choose the action, and Left and Right the target."
# A smaller chance to put the target out is not worth a line.
_NOTABLE_CHANCE = 0.05
# The last of the actions. A dialog asks what it is, and does it.
_SOMETHING_ELSE = Option(
    "something-else",
    "Something else",
    lambda: None,
    about="It spends the rest of the turn on a spell, a potion or the like, which you name.",
)


class _Choice(NamedTuple):
    """What was chosen for an attack, and the fight as it stood."""

    fight: Fight
    option: Option
    target: str
    modifier: int


class ActingStage(Stage):
    target_changed = Signal()

    def __init__(self, open_fight: OpenFight) -> None:
        super().__init__()
        self._open_fight = open_fight
        self.options = [_SOMETHING_ELSE]
        self._chances: dict[str, Chances] = {}
        # By the ids of an attacker and its target.
        self._tactics: dict[tuple[str, str], Tactics] = {}
        self._shown: Fight | None = None
        self._last_choice: _Choice | None = None
        # The DM has chosen for one whom the app would play.
        self._is_overruled = False
        self.ki = KiButton(open_fight)
        self.end_turn = button("End turn", lambda: open_fight.take("End the turn", steps.end_turn))
        self.target = DropDown("Target")
        self.second_target = DropDown("Second target")
        self.actions_list: ActionList[ActionRow] = ActionList()
        self.notice = Remark()
        self.rules = Prose("Rules")
        self.situation = SituationBar()
        leave_keys_with_roll(self.ki, self.end_turn, self.target, self.second_target, self.rules)
        top = row((self.title, 1), self.ki, self.end_turn, gap=0.3)
        aim = row(label("Against"), (self.target, 1), (self.second_target, 1), self.situation.range)
        below = (self.notice, shelf(self.rules, 4, 7.5), self.situation)
        self.setLayout(column(top, aim, (self.actions_list, 2), *below, gap=0.4))
        self.target.activated.connect(self._change_target)
        self.second_target.activated.connect(self._reconsider)
        self.situation.changed.connect(self._reconsider)
        self.actions_list.activated.connect(self._act)
        self.actions_list.clicked.connect(self._change_action)
        self.actions_list.moved.connect(self._change_action)

    @property
    def option(self) -> Option:
        return current_of(self.actions_list, self.options) or self.options[0]

    @property
    def prompt(self) -> Prompt:
        option = self.option
        failure = "Miss" if option.check else ""
        wanted = "d20" if option.check else ""
        if self._app_will_play:
            hint = "Enter lets the app play. Or choose an action, or type a die, yourself."
            return Prompt(
                f"Play {self._open_fight.side_names[self._actor.side]}", True, wanted, failure, hint
            )
        hint = _KEYS_HINT
        if option.check and self._control == TYPED:
            hint = f"Type the d20, or press − for a miss. {_KEYS_HINT}"
        go = "Roll it" if option.check or option.why_not else "Do it"
        return Prompt(go, not option.why_not, wanted, failure, hint)

    def refresh(self) -> None:
        live = self._open_fight.live
        fight = live.fight
        if self._shown is None or self._shown.actor.id != fight.actor.id:
            self.situation.begin_turn()
        self.notice.setText(write_turn_notice(live))
        change_role(self.notice, "good" if fight.winners else "muted")
        self.ki.refresh()

        choice = None
        if self._is_same_attack(fight):
            choice = self._read_choice()
        elif self._last_choice and self._last_choice.fight == fight:
            # After an undo, the same attack is likely to be wanted again.
            choice = self._last_choice
        self._shown = fight
        self._is_overruled = self._is_overruled and choice is not None
        self.situation.modifier.choose(choice.modifier if choice else 0)
        if choice is None:
            self.second_target.set_choices({})
        self._show_targets(choice.target if choice else "")
        self._show_options(choice.option if choice else None)

    def go(self) -> None:
        if self._app_will_play:
            text = f"Play {self._open_fight.side_names[self._actor.side]}"
            self._open_fight.play(text, play_side, rolls_for=frozenset())
        else:
            self._act()

    def answer(self, typed: str) -> None:
        option = self.option
        if option is _SOMETHING_ELSE:
            raise InputError("Something else takes no roll. Press Enter alone to do it.")
        if read_total(typed) and not (option.action and option.action.does_damage):
            raise InputError(f"{option.name} does no damage. Type the die.")
        self._open_fight.take_with_roll(option.name, self._make_step(), typed, is_first=True)

    def take_key(self, event: QKeyEvent, *, is_typing: bool) -> bool:
        key = event.key()
        if key in (_Key.Key_PageUp, _Key.Key_PageDown):
            self.situation.step_modifier(1 if key == _Key.Key_PageUp else -1)
        elif key in (_Key.Key_Left, _Key.Key_Right) and not is_typing:
            self._step_target(-1 if key == _Key.Key_Left else 1)
        else:
            return self.actions_list.take_key(event, is_typing=is_typing)
        return True

    def aim_at(self, who: Participant | None) -> None:
        """A friend is clicked on to be healed or helped, and the app picks its own targets."""
        if who and self.isVisible() and who.side != self._actor.side and not self._app_will_play:
            self.target.choose(who.id)
            self._change_target()

    def show_tactics(self, actor_id: str, target_id: str, tactics: Tactics) -> None:
        self._tactics[actor_id, target_id] = tactics
        if self.isVisible():
            self._show_rows(self.option)

    @property
    def _actor(self) -> Participant:
        return self._open_fight.fight.actor

    @property
    def _control(self) -> str:
        return self._open_fight.fight.control_of(self._actor)

    @property
    def _app_will_play(self) -> bool:
        return self._control == PLAYED and not self._is_overruled

    def _is_same_attack(self, fight: Fight) -> bool:
        """Return whether the attack on show is still to be made, as it is after a spell or ki."""
        shown = self._shown
        if shown is None or shown.id != fight.id:
            return False
        is_same_turn = shown.round == fight.round and shown.turns == fight.turns
        return is_same_turn and shown.actor.state.spent == fight.actor.state.spent

    def _show_targets(self, wanted: str) -> None:
        live = self._open_fight.live
        actor = live.fight.actor
        others = list_targets(live.fight)
        if not any(who.id == wanted and not who.state.is_gone for who in others):
            usual = live.battle.usual_target()
            wanted = usual.id if usual else actor.id
        self.target.show_choices({who.id: _target_name(who, actor) for who in others}, wanted)

    def _show_options(self, wanted: Option | None) -> None:
        live = self._open_fight.live
        battle = live.battle
        target = self.target.chosen
        self.title.setText(write_turn_heading(live, target))
        self.title.setToolTip(make_tooltip(why_so_many(live, target)))
        self.situation.show_for(battle.actor, battle.view.contenders[target])
        situation = self.situation.situation
        others = {foe.id: f"and {live.names[foe.id]}" for foe in battle.list_other_foes(target)}
        self.second_target.set_choices({**others, NO_ONE: "and no one else"})
        listed = list_options(live, target, situation, self.second_target.chosen)
        options = [option for option in listed if not option.is_idle]
        self._chances = {}
        for option in options:
            if option.why_not:
                continue
            if option.action and option.action.is_aimed:
                self._chances[option.id] = find_chances(battle, target, option.action, situation)
            elif option.check:
                self._chances[option.id] = Chances(option.check.chance, 0)
        self.options = [*options, _SOMETHING_ELSE]
        self._show_rows(min(self.options, key=partial(_rank_option, wanted)))
        self._show_rules()

    def _show_rows(self, current: Option) -> None:
        target = self.target.chosen
        tactics = self._tactics.get((self._actor.id, target))
        best = None
        if tactics is not None:
            best = find_best_option(self._open_fight.live, target, tactics, self.options[:-1])
        rows = []
        for option in self.options:
            chances = self._chances.get(option.id)
            chance = write_percent(chances.works) if chances else ""
            needs = f"Needs {option.check.needed}" if option.check else "No roll"
            remark = "Best" if option is best else ""
            note = option.why_not or needs
            rows.append(ActionRow(option.name, option.id, note, remark, option.why_not, chance))
        self.actions_list.show_actions(rows, self.options.index(current))

    def _step_target(self, by: int) -> None:
        """Go round the foes who are up. A friend has to be chosen from the list."""
        side = self._actor.side
        everyone = self._open_fight.fight.participants
        foes = [who.id for who in everyone if who.side != side and not who.state.is_gone]
        if foes:
            at = foes.index(self.target.chosen) + by if self.target.chosen in foes else 0
            self.target.choose(foes[at % len(foes)])
            self._change_target()

    def _change_target(self) -> None:
        self._reconsider()
        self.target_changed.emit()

    def _reconsider(self) -> None:
        self._is_overruled = True
        self._show_options(self.option)
        self.prompt_changed.emit()

    def _change_action(self) -> None:
        self._is_overruled = True
        self._show_rules()
        self.prompt_changed.emit()

    def _show_rules(self) -> None:
        option = self.option
        self.second_target.setVisible(option.action is not None and option.action.targets > 1)
        lines = []
        if option.why_not:
            lines.append(f"<b>{escape_markup(option.why_not)}</b>")
        if option.check:
            lines.append(f"<b>Needs</b> {escape_markup(option.check.explanation)}.")
        lines.append(self._rules_of(option))
        chances = self._chances.get(option.id)
        if chances and option.action and option.action.is_melee_attack:
            lines.append(escape_markup(tell_reactions(self._open_fight.live, self.target.chosen)))
        if chances and chances.puts_out >= _NOTABLE_CHANCE:
            chance = write_percent(chances.puts_out)
            lines.append(f"The chance that it takes the target out of the fight is {chance}.")
        self.rules.show_markup("<br>".join(filter(None, lines)))

    def _rules_of(self, option: Option) -> str:
        live = self._open_fight.live
        target = self.target.chosen
        action = option.action
        if action is None:
            return escape_markup(option.about)
        if action.maneuver and not action.is_ki:
            figures = live.battle.actor.against(target).figures
            return rules_html(live.book, action.maneuver, figures, brief=True)
        blows = action.blows_against(live.battle.view.contenders[target].named.size)
        result = f"{blows[0]} damage" if blows else "You say what comes of it"
        return f"<b>Hit:</b> {result}."

    def _read_choice(self) -> _Choice:
        modifier = self.situation.modifier.chosen
        option = self.option
        return _Choice(self._open_fight.fight, option, self.target.chosen, modifier)

    def _make_step(self) -> Step:
        choice = self._read_choice()
        self._last_choice = choice
        return partial(
            steps.act,
            option_id=choice.option.id,
            target=choice.target,
            situation=self.situation.situation,
            second=self.second_target.chosen,
        )

    def _act(self) -> None:
        if self.option is _SOMETHING_ELSE:
            DeedDialog(self, self._open_fight, self.target.chosen).open()
        else:
            self._open_fight.take(self.option.name, self._make_step())


def _rank_option(wanted: Option | None, option: Option) -> tuple[bool, ...]:
    """The one that is `wanted` comes first even if it can't be done, and then a plain attack."""
    is_same = wanted is not None and option.id == wanted.id
    # Against another target, a hold may go for other limbs.
    is_alike = wanted is not None and option.without_limb == wanted.without_limb
    return not is_same, not is_alike, bool(option.why_not), not option.is_usual


def _target_name(target: Participant, actor: Participant) -> str:
    name = f"{target.title}, {target.hit_points} hp"
    return f"{name} (same side)" if target.side == actor.side else name
