"""The odds of what is left of the fight's present turn. It only looks at the fight."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut

from designer.rules import InputError, RuleError
from designer.rules.advice.outlook import find_rest_of_turn, has_second_half
from designer.rules.advice.rounds.recommendation import RoundQuestion
from designer.rules.combat.to_hit import FACE_TO_FACE, Situation
from designer.rules.fights.options import Option
from designer.rules.odds.scenario import FightScenario
from designer.rules.text.log import tell_reactions
from designer.rules.words import count_noun, join_sentences, join_words
from designer.ui.combat.calculator.round_page import RoundPage
from designer.ui.combat.fight.open_fight import OpenFight
from designer.ui.combat.situation import list_circumstances_ticked
from designer.ui.text_size import em
from designer.ui.widgets.basics import Prose, Title, button, caption, escape_markup, label
from designer.ui.widgets.layouts import column, put_in_frame, row

_ONLY_LOOKING = "Nothing that you try here changes the fight."
_HAS_MOVED_ON = "The fight has moved on. Go back to it, and ask again."


class FightOddsPage(RoundPage):
    def __init__(
        self,
        open_fight: OpenFight,
        show_fight: Callable[[], None],
        show_own_odds: Callable[[], None],
    ) -> None:
        super().__init__(open_fight.workspace)
        self._open_fight = open_fight
        # The ids of the attacker and the target.
        self._pair = ("", "")
        self._situation = FACE_TO_FACE
        self.title = Title(1.25, heading=False)
        self.attacks = label(wrap=True)
        self.facts = Prose("How the two stand")
        side = column(
            caption("From the fight"),
            (self.facts, 1),
            label(_ONLY_LOOKING, "muted", wrap=True),
            button("Back to the fight (Esc)", show_fight),
            button("Your own attacker and target", show_own_odds),
            gap=0.35,
        )
        side_frame = put_in_frame(side)
        side_frame.setFixedWidth(em(20.5))
        answers = column(self.title, self.attacks, (self._round_panel, 1), gap=0.4)
        self.setLayout(row(side_frame, (answers, 1), gap=0.8))
        for key in (Qt.Key.Key_Escape, Qt.Key.Key_F7):
            QShortcut(QKeySequence(key), self).activated.connect(show_fight)

    def take_attack(self, target_id: str, situation: Situation, chosen: Option) -> None:
        """Take what is chosen on the Fight page. Its action becomes the first attack."""
        actor = self._open_fight.live.battle.actor
        self._pair = (actor.id, target_id)
        self._situation = situation
        self._wishes = {}
        if chosen.action and not chosen.why_not:
            self._wishes[0, actor.state.spent.attacks] = chosen.action.id
        self.best.setChecked(False)

    def refresh(self) -> None:
        self.calculate()

    def calculate(self) -> None:
        self.job.cancel()
        self.attacks.clear()
        live = self._open_fight.live
        actor_id, target_id = self._pair
        is_their_turn = bool(live.fight.turns) and live.fight.actor.id == actor_id
        if not is_their_turn or target_id not in live.participants:
            self.facts.show_markup("")
            self._refuse_round(_HAS_MOVED_ON)
            return
        self.title.setText(f"{live.names[actor_id]} against {live.names[target_id]}")
        self._show_facts()
        try:
            scenario = find_rest_of_turn(live, target_id, self._situation)
            self._target_hit_points = scenario.hit_points
            self.advice.set_question(RoundQuestion(scenario, scenario.hit_points))
            self._work_out_odds(scenario)
            self.attacks.setText(
                join_sentences(self._describe_attacks(scenario), tell_reactions(live, target_id))
            )
        except (InputError, RuleError) as error:
            self._refuse_round(str(error))

    def _describe_attacks(self, scenario: FightScenario) -> str:
        assert self._matchup
        left = count_noun(self._matchup.attacks_left, "attack")
        text = f"This is round {scenario.round} of the fight, and the turn has {left} left"
        if scenario.halves > 1:
            return f"{text}, counting the second half of Speed."
        if has_second_half(self._open_fight.live):
            return f"{text}. The second half of Speed is not counted."
        return f"{text}."

    def _show_facts(self) -> None:
        paragraphs = [self._describe_combatant(who) for who in self._pair]
        if circumstances := list_circumstances_ticked(self._situation):
            paragraphs.append(["Situation", *circumstances])
        markup = ""
        for heading, *lines in paragraphs:
            body = "<br>".join(escape_markup(line) for line in lines)
            markup += f"<p><b>{escape_markup(heading)}</b><br>{body}</p>"
        self.facts.show_markup(markup)

    def _describe_combatant(self, who: str) -> list[str]:
        """Return its name, and then a line for each thing that is true of it."""
        live = self._open_fight.live
        view = live.battle.view
        contender = view.contenders[who]
        lines = [live.names[who], f"AC {contender.armor_class().value}, {view.hit_points[who]} hp"]
        arms = [contender.combatant.style_name, contender.weapon.name if contender.weapon else ""]
        if any(arms):
            lines.append(f"Fights with {join_words(each for each in arms if each)}")
        lines += map(self._open_fight.words.label, contender.state.troubles_of(who))
        return lines
