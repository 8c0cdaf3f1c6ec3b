"""The calculator: how many attacks, and what are the chances."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from designer.rules import Fighter, InputError, Scenario
from designer.rules.advice.second_thoughts import HitPoints
from designer.rules.book.rule_sets import MULTIVERSER, RULE_SETS
from designer.rules.characters.skills import Skills
from designer.rules.combat.combatant import Combatant, Count
from designer.rules.combat.situation import FACE_TO_FACE
from designer.rules.fighters.arms_on_offer import list_ki_on_offer, list_range_bands
from designer.rules.fighters.counts import ROUNDS
from designer.rules.fighters.fighter import Profile
from designer.rules.fights.circumstances import list_circumstances
from designer.rules.odds.scenario import count_by_rule_set, matchup_of
from designer.rules.words import shorten
from designer.ui.advice.advice_panel import RoundQuestion
from designer.ui.combat.attacker_form import AttackerForm
from designer.ui.combat.minute_panel import MinutePanel
from designer.ui.combat.round_page import RoundPage
from designer.ui.combat.situation_form import SituationForm
from designer.ui.combat.target_form import TargetForm
from designer.ui.combat.ticks import Tick, Ticks
from designer.ui.text_size import em
from designer.ui.widgets.basics import Prose, button, caption, check_box, label
from designer.ui.widgets.fields import NumberField
from designer.ui.widgets.layouts import (
    PageStack,
    column,
    put_in_scroll_area,
    row,
)
from designer.ui.widgets.maneuver_rules import standing_abilities_html
from designer.ui.widgets.plain_text import make_tooltip
from designer.ui.workspace import Workspace

_MOST_LETTERS_OF_WHY = 400
_ALWAYS_OFFERED = ("behind", "target_prone", "attacker_prone")


class OddsPage(RoundPage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        # The rule set on show, and the campaign's when that was picked.
        self._rules = workspace.rule_set
        self._campaigns_rules = workspace.rule_set
        self.attacker = AttackerForm(workspace)
        self.target = TargetForm(workspace)
        self.situation = SituationForm(columns=2)
        self.round = NumberField("Round", ROUNDS)
        self.speed = check_box("Speed", hint="Speed or Haste is running")
        self.ki = Ticks(row(gap=0.4), self.speed)
        self.reactions = Ticks(column(label("It answers with"), gap=0.1), self.target.who)
        self.counts: dict[str, QPushButton] = {}
        for rules, name in RULE_SETS.items():
            self.counts[rules] = button(name, partial(self._look_at, rules))
            self.counts[rules].setCheckable(True)
        self.why = label(wrap=True)
        self.comparison = label(role="muted", wrap=True)
        self.minute = MinutePanel()
        self.outside_round = Prose("Other abilities")
        self._lay_out()

        for part in (
            self.attacker,
            self.target,
            self.situation,
            self.ki,
            self.reactions,
            self.minute,
        ):
            part.changed.connect(self.calculate)
        self.round.valueChanged.connect(self.calculate)
        self.speed.clicked.connect(self.calculate)
        self.minute.skills_edited.connect(self._set_skills)
        self.advice.rearmed.connect(self._rearm)

    def refresh(self) -> None:
        if self._campaigns_rules != self._workspace.rule_set:
            self._campaigns_rules = self._workspace.rule_set
            self._rules = self._campaigns_rules
        self.attacker.refresh_lists()
        self.target.refresh_lists()
        self.calculate()

    def scenario(self) -> Scenario:
        """Return what the forms describe, with no plan. Raises `InputError`."""
        target, self._target_hit_points = self.target.read_target()
        return Scenario(
            attacker=self.attacker.fighter,
            target=target,
            rules=self._rules,
            round=self.round.value(),
            speed=self.speed.isChecked(),
            situation=self.situation.situation,
            haste=self.minute.haste if self.speed.isChecked() else None,
            ki=self.ki.ticked,
            reactions=self.reactions.ticked,
        )

    def calculate(self) -> None:
        book = self._workspace.book
        self.job.cancel()
        self._show_rule_set()
        try:
            profile = Profile(book, self.attacker.fighter)
            self.situation.range.offer(list_range_bands(profile))
            self._offer_ki(profile)
            self._offer_circumstances()
            scenario = self.scenario()
            if scenario.rules == MULTIVERSER:
                self.minute.show_caps(profile, scenario.minutes)
            self.advice.set_question(self._question_for(scenario))
            self._show_counts(replace(scenario, plan=self.minute.used), profile)
            self._show_standing_abilities(profile)
            if scenario.rules != MULTIVERSER:
                self._work_out_odds(scenario)
        except InputError as error:
            self._refuse_round(str(error))
            self.why.clear()
            for rules, count_button in self.counts.items():
                count_button.setText(RULE_SETS[rules])

    def _lay_out(self) -> None:
        forms = self._lay_out_forms()
        # Multiverser has a minute to show in place of a round.
        self._round_or_minute = PageStack()
        self.views.addTab(self.outside_round, "Other abilities")
        self._round_or_minute.addWidget(self._round_panel)
        self._round_or_minute.addWidget(self.minute)
        top = row(
            caption("Attacks"),
            *self.counts.values(),
            None,
            label("Round"),
            self.round,
            self.speed,
            self.ki,
            gap=0.4,
        )
        answers = column(top, self.comparison, self.why, (self._round_or_minute, 1), gap=0.4)
        self.setLayout(row(forms, (answers, 1), gap=0.8))

    def _lay_out_forms(self) -> QWidget:
        forms = column(
            caption("Attacker"),
            self.attacker,
            caption("Target"),
            self.target,
            self.reactions,
            caption("Situation"),
            self.situation,
            None,
            gap=0.25,
        )
        forms.setContentsMargins(0, 0, em(0.3), 0)
        area = put_in_scroll_area(forms)
        area.setFixedWidth(em(20.5))
        return area

    def _look_at(self, rules: str) -> None:
        self._rules = rules
        self.calculate()

    def _show_rule_set(self) -> None:
        for rules, count_button in self.counts.items():
            count_button.setChecked(rules == self._rules)
        self.comparison.setText(
            "This is only a comparison. Sheets, duels and fights go by the "
            f"{RULE_SETS[self._campaigns_rules]} rules, unless you change that under House rules."
        )
        self.comparison.setVisible(self._rules != self._campaigns_rules)

    def _offer_ki(self, profile: Profile) -> None:
        ticks = []
        for power in list_ki_on_offer(profile):
            ticks.append(Tick(power.id, power.title, f"The ki power {power.title} is running"))
        self.ki.offer(ticks)

    def _offer_reactions(self, target: Combatant) -> None:
        ticks = []
        for reaction in target.reactions.values():
            if not reaction.why_idle:
                hint = f"The target answers with {reaction.name} whenever it can"
                ticks.append(Tick(reaction.id, reaction.name, hint, starts_ticked=True))
        self.reactions.offer(ticks)

    def _offer_circumstances(self) -> None:
        unticked = replace(self.scenario(), situation=FACE_TO_FACE, reactions=())
        matchup = matchup_of(self._workspace.book, unticked)
        self._offer_reactions(matchup.target)
        attacker, target = matchup.contenders(matchup.opening)
        fields = [*_ALWAYS_OFFERED, *list_circumstances(attacker, target)]
        if attacker.named.style_name:
            fields.append("bound")
        self.situation.offer(fields)

    def _show_standing_abilities(self, profile: Profile) -> None:
        markup = standing_abilities_html(profile)
        self.outside_round.show_markup(markup)
        self.views.setTabVisible(self.views.indexOf(self.outside_round), bool(markup))

    def _show_counts(self, scenario: Scenario, profile: Profile) -> None:
        counts = count_by_rule_set(self._workspace.book, scenario)
        for rules, count in counts.items():
            self.counts[rules].setText(f"{RULE_SETS[rules]}: {count.total}")
            self.counts[rules].setToolTip(make_tooltip(count.why))
        self.why.setText(_explain_count(counts[scenario.rules], profile))
        is_minute = scenario.rules == MULTIVERSER
        self._round_or_minute.setCurrentWidget(self.minute if is_minute else self._round_panel)

    def _question_for(self, scenario: Scenario) -> RoundQuestion:
        character = self.attacker.character
        hit_points = HitPoints(character.hit_points if character else None, self._target_hit_points)
        return RoundQuestion(scenario, hit_points, self.attacker.list_other_arms())

    def _rearm(self, fighter: Fighter) -> None:
        self.attacker.take_arms_of(fighter)
        self.advice.find_best()

    def _set_skills(self, skills: Skills) -> None:
        """A character keeps its own skills, and its sheet follows them."""
        if character := self.attacker.character:
            edited = replace(character, skills=skills)
            subject = f"for {shorten(edited.title)}"
            self._workspace.characters.save("Change a skill", [edited], subject, typing=True)
        else:
            self.attacker.skills = skills
        self.calculate()


def _explain_count(count: Count, profile: Profile) -> str:
    if profile.has_missile and not count.total:
        return f"{count.why_none} Try another round."
    text = f"Attacks this round: {count.why[:_MOST_LETTERS_OF_WHY]}."
    if profile.weapon and not profile.has_missile and count.unarmed != count.weapon:
        text += f" At most {count.unarmed} unarmed, and {count.weapon} with the weapon."
    return text
