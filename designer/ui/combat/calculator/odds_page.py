"""One round: the attacker, the foe's AC and the attacks, with all else under More."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QPushButton, QWidget

from designer.rules import InputError, Scenario
from designer.rules.advice.rounds.recommendation import RoundQuestion
from designer.rules.book.rulebook import MULTIVERSER, RULE_SETS
from designer.rules.characters.character import REPEAT_FACTORS, SKILL_LEVELS, Skills
from designer.rules.combat.action import BASIC_ATTACK, WEAPON_ATTACK
from designer.rules.combat.combatant import Combatant, Count
from designer.rules.combat.state import ROUNDS
from designer.rules.combat.to_hit import FACE_TO_FACE
from designer.rules.fighters.arming import list_ki_on_offer, list_range_bands
from designer.rules.fighters.fighter import Profile
from designer.rules.fighters.multiverser import NO_ODDS, Cap, find_haste, list_caps
from designer.rules.fights.options import list_circumstances
from designer.rules.names import shorten
from designer.rules.odds.scenario import AnyScenario, count_by_rule_set, matchup_of
from designer.rules.words import join_words
from designer.ui.combat.calculator.fighter_forms import AttackerForm, TargetForm
from designer.ui.combat.calculator.round_page import RoundPage
from designer.ui.combat.situation import (
    CIRCUMSTANCES,
    RangeField,
    list_circumstances_ticked,
    make_situation,
)
from designer.ui.text_size import em
from designer.ui.widgets.basics import (
    Fold,
    Prose,
    button,
    caption,
    label,
    make_tooltip,
    name_check_box,
)
from designer.ui.widgets.fields import NumberField
from designer.ui.widgets.layouts import (
    LayoutHolder,
    PageStack,
    column,
    panel,
    put_in_frame,
    put_in_scroll_area,
    row,
)
from designer.ui.widgets.maneuver_rules import standing_abilities_html
from designer.ui.widgets.notes import Note, NoteList
from designer.ui.workspace import Workspace

_HEADINGS = ("Skill used", "SAL", "Repeats", "At most")
_MOST_LETTERS_OF_WHY = 400
_ALWAYS_OFFERED = ("behind", "target_prone", "attacker_prone")
# To tick one box is to clear the other.
_OPPOSITES = {"behind": "facing", "facing": "behind"}
_SPEED = "speed"
_HASTE = "haste"


class Ticks(QWidget):
    """Boxes that come and go. One that has gone keeps its tick, which doesn't count meanwhile."""

    changed = Signal()

    def __init__(
        self, field_before: QWidget, columns: int = 1, *, start_ticked: bool = False
    ) -> None:
        """Tab comes to the boxes from `field_before`."""
        super().__init__()
        self._field_before = field_before
        self._columns = columns
        self._is_ticked: dict[str, bool] = defaultdict(lambda: start_ticked)
        self._offered: Mapping[str, tuple[str, str]] = {}
        self.boxes: dict[str, QCheckBox] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(0)
        self.hide()

    @property
    def ticked(self) -> dict[str, str]:
        """The title of each, by its id."""
        return {key: title for key, (title, _) in self._offered.items() if self._is_ticked[key]}

    def offer(self, ticks: Mapping[str, tuple[str, str]]) -> None:
        """Each id comes with a title and a hint."""
        if ticks == self._offered:
            return
        self._offered = ticks
        for box in self.boxes.values():
            box.hide()
            box.deleteLater()
        self.boxes = {}
        before = self._field_before
        for at, (key, (title, hint)) in enumerate(ticks.items()):
            box = name_check_box(title, self._is_ticked[key], hint)
            box.toggled.connect(partial(self._tick, key))
            self._grid.addWidget(box, *divmod(at, self._columns))
            self.boxes[key] = box
            QWidget.setTabOrder(before, box)
            before = box
        self.setVisible(bool(ticks))

    def clear(self) -> None:
        self.offer({})
        self._is_ticked.clear()

    def _tick(self, key: str, is_ticked: bool) -> None:
        self._is_ticked[key] = is_ticked
        if is_ticked and (opposite := _OPPOSITES.get(key)):
            self._is_ticked[opposite] = False
            if opposite in self.boxes:
                self.boxes[opposite].setChecked(False)
        self.changed.emit()


class _SkillRow:
    def __init__(self, cap: Cap) -> None:
        is_always_used = cap.action in (BASIC_ATTACK, WEAPON_ATTACK)
        self.used = name_check_box(cap.name, is_always_used, "Used this minute")
        self.used.setEnabled(not is_always_used)
        self.level = NumberField(f"{cap.name}: skill ability level", SKILL_LEVELS)
        self.repeat = NumberField(f"{cap.name}: repeat factor", REPEAT_FACTORS)
        self.repeat.setEnabled(cap.action != BASIC_ATTACK)
        self.uses = label(bold=True)
        self.uses.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.why = label(role="muted", wrap=True)
        self.widgets = (self.used, self.level, self.repeat, self.uses)


class MinutePanel(QWidget):
    changed = Signal()
    skills_edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._skills = Skills()
        self.skill_rows: dict[str, _SkillRow] = {}
        self._shown: list[tuple[str, str]] = []
        self.strike_value = NumberField("Strike value level", SKILL_LEVELS)
        self.hasted_minutes = NumberField("Hasted minutes", range(1, 21))
        self.plain_minutes = NumberField("Plain minutes", range(1, 11))
        self.hasted_minutes.setValue(2)
        self.why_no_odds = NoteList()
        self.why_no_odds.show_notes([Note("note", NO_ODDS)])
        self._table = LayoutHolder()
        strike = row(label("Strike value level"), self.strike_value, None)
        haste = row(
            label("Haste gives"), self.hasted_minutes, label("minutes in"), self.plain_minutes, None
        )
        table_panel = panel(put_in_scroll_area(column(self._table)))
        self.setLayout(column(self.why_no_odds, strike, haste, (table_panel, 1)))
        self.strike_value.valueChanged.connect(self._set_strike_value)
        self.hasted_minutes.valueChanged.connect(self.changed)
        self.plain_minutes.valueChanged.connect(self.changed)

    @property
    def haste(self) -> Fraction:
        return find_haste(self.hasted_minutes.value(), self.plain_minutes.value())

    @property
    def used(self) -> tuple[str, ...]:
        return tuple(action for action, line in self.skill_rows.items() if line.used.isChecked())

    def show_caps(self, profile: Profile, minutes: Fraction) -> None:
        self._skills = profile.fighter.skills
        caps = list_caps(profile)
        skills_by_action = [(cap.action, cap.skill) for cap in caps]
        if skills_by_action != self._shown:
            self._shown = skills_by_action
            self._make_rows(caps)
        self.strike_value.show_value(self._skills.strike_value)
        for cap in caps:
            line = self.skill_rows[cap.action]
            line.level.show_value(self._skills.levels.get(cap.skill, 1))
            line.repeat.show_value(self._skills.repeats.get(cap.skill, 1))
            line.uses.setText(str(cap.uses_in(minutes)))
            line.why.setText(f"{cap.why}.\n{cap.modifiers}")

    def _make_rows(self, caps: list[Cap]) -> None:
        self.skill_rows = {cap.action: _SkillRow(cap) for cap in caps}
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(em(0.7))
        grid.setColumnStretch(0, 1)
        for grid_column, heading in enumerate(_HEADINGS):
            grid.addWidget(label(heading, "muted", bold=True), 0, grid_column)
        for number, cap in enumerate(caps, 1):
            line = self.skill_rows[cap.action]
            for grid_column, widget in enumerate(line.widgets):
                grid.addWidget(widget, 2 * number, grid_column)
            grid.addWidget(line.why, 2 * number + 1, 0, 1, len(_HEADINGS))
            line.used.clicked.connect(self.changed)
            line.level.valueChanged.connect(partial(self._set_level, cap.skill))
            line.repeat.valueChanged.connect(partial(self._set_repeat_factor, cap.skill))
        self._table.hold(grid)

    def _set_strike_value(self, level: int) -> None:
        self.skills_edited.emit(replace(self._skills, strike_value=level))

    def _set_level(self, skill: str, level: int) -> None:
        levels = {**self._skills.levels, skill: level}
        self.skills_edited.emit(replace(self._skills, levels=levels))

    def _set_repeat_factor(self, skill: str, factor: int) -> None:
        repeats = {**self._skills.repeats, skill: factor}
        self.skills_edited.emit(replace(self._skills, repeats=repeats))


class OddsPage(RoundPage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        # The rule set on show, and the campaign's when that was picked.
        self._rules = workspace.rule_set
        self._campaigns_rules = workspace.rule_set
        self.attacker = AttackerForm(workspace)
        self.target = TargetForm(workspace)
        self.range = RangeField()
        self.situation = Ticks(self.range, columns=2)
        self.round = NumberField("Round", ROUNDS)
        # Speed or Haste, and the ki powers.
        self.running = Ticks(self.round)
        self.reactions = Ticks(self.target.who, start_ticked=True)
        self._answers_with = label("It answers with")
        self.counts: dict[str, QPushButton] = {}
        for rules, name in RULE_SETS.items():
            self.counts[rules] = button(name, partial(self._look_at, rules), "small")
            self.counts[rules].setCheckable(True)
        self.why = label(wrap=True)
        self.comparison = label(role="muted", wrap=True)
        self.minute = MinutePanel()
        self.outside_round = Prose("Other abilities")
        self.outside_round.fit_text()
        # What More holds, which is said while it is shut.
        self.folded = label(role="muted", wrap=True)
        self._lay_out()

        ticks = (self.situation, self.running, self.reactions)
        for part in (self.attacker, self.target, self.minute, *ticks):
            part.changed.connect(self.calculate)
        self.attacker.replaced.connect(self.running.clear)
        self.round.valueChanged.connect(self.calculate)
        self.range.activated.connect(self.calculate)
        self.minute.skills_edited.connect(self._set_skills)
        self.more.toggled.connect(lambda: self.folded.setVisible(self.more.isHidden()))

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
        running = self.running.ticked
        return Scenario(
            attacker=self.attacker.fighter,
            target=target,
            rules=self._rules,
            round=self.round.value(),
            speed=_SPEED in running,
            situation=make_situation(self.situation.ticked, self.range.band),
            haste=self.minute.haste if _SPEED in running or _HASTE in running else None,
            ki=tuple(key for key in running if key not in (_SPEED, _HASTE)),
            reactions=tuple(self.reactions.ticked),
        )

    def calculate(self) -> None:
        book = self._workspace.book
        self.job.cancel()
        self._show_rule_set()
        try:
            profile = Profile(book, self.attacker.fighter)
            self.range.offer(list_range_bands(profile))
            self._offer_speed_and_ki(profile)
            self._offer_circumstances()
            scenario = self.scenario()
            if scenario.rules == MULTIVERSER:
                self.minute.show_caps(profile, scenario.minutes)
            self.folded.setText(self._describe_folded(scenario))
            question = RoundQuestion(scenario, self._target_hit_points, self.attacker.character)
            self.advice.set_question(None if scenario.rules == MULTIVERSER else question)
            self._show_counts(replace(scenario, plan=self.minute.used), profile)
            self._show_standing_abilities(profile)
            if scenario.rules != MULTIVERSER:
                self._work_out_odds(scenario)
        except InputError as error:
            self._refuse_round(str(error))
            self.why.clear()
            self.folded.setText(str(error))
            for rules, count_button in self.counts.items():
                count_button.setText(RULE_SETS[rules])

    def _lay_out(self) -> None:
        forms = self._lay_out_forms()
        # Multiverser has a minute to show in place of a round.
        self._round_or_minute = PageStack()
        self._round_or_minute.addWidget(self._round_panel)
        self._round_or_minute.addWidget(self.minute)
        answers = column(self.comparison, self.why, (self._round_or_minute, 1), gap=0.4)
        self.setLayout(row(forms, (answers, 1), gap=0.8))

    def _lay_out_forms(self) -> QWidget:
        self._abilities = put_in_frame(
            column(caption("Other abilities"), self.outside_round, gap=0.25)
        )
        round_row = row(label("Round"), self.round, None)
        rest = column(
            column(caption("The foe"), self.target, self._answers_with, self.reactions, gap=0.25),
            column(
                caption("Situation"), self.range, self.situation, round_row, self.running, gap=0.25
            ),
            self.attacker.more,
            column(caption("Attacks by each rule set"), *self.counts.values(), gap=0.25),
            gap=0.6,
        )
        self.more = Fold("More", "Less", rest)
        forms = column(
            caption("Attacker"),
            self.attacker,
            caption("The foe's AC"),
            row(self.target.armor_class, None, self.more.button),
            self.folded,
            self.more,
            self._abilities,
            None,
        )
        area = put_in_scroll_area(forms)
        area.setFixedWidth(em(20.5))
        return area

    def _describe_folded(self, scenario: Scenario) -> str:
        """Say who the foe is, and all under More that is not as usual."""
        sentences = [self.target.describe()]
        if self.reactions.boxes:
            answers = join_words(self.reactions.ticked.values()) or "nothing"
            sentences.append(f"It answers with {answers}.")
        sentences += list_circumstances_ticked(scenario.situation)
        if scenario.round > 1:
            sentences.append(f"It is round {scenario.round}.")
        if running := self.running.ticked.values():
            sentences.append(f"I am using {join_words(running)}.")
        return " ".join([*sentences, *self.attacker.list_changes()])

    def _look_at(self, rules: str) -> None:
        self._rules = rules
        self.calculate()

    def _show_rule_set(self) -> None:
        for rules, count_button in self.counts.items():
            count_button.setChecked(rules == self._rules)
        self.comparison.setText(
            f"The {RULE_SETS[self._rules]} count is only a comparison. "
            "Sheets, duels and fights go by the "
            f"{RULE_SETS[self._campaigns_rules]} rules, unless you change that under House rules."
        )
        self.comparison.setVisible(self._rules != self._campaigns_rules)

    def _offer_speed_and_ki(self, profile: Profile) -> None:
        offered = {}
        if maneuver := profile.traits.speed:
            offered[_SPEED] = (maneuver.title, "This maneuver is running")
        elif self._rules == MULTIVERSER and not profile.traits.resists_haste:
            offered[_HASTE] = ("Haste", "A skill, a spell or a device hastens the attacker")
        for power in list_ki_on_offer(profile):
            offered[power.id] = (power.title, "This ki power is running")
        self.running.offer(offered)

    def _offer_reactions(self, target: Combatant) -> None:
        hint = "The target answers with it whenever it can"
        ready = [each for each in target.reactions.values() if not each.why_idle]
        self.reactions.offer({each.id: (each.name, hint) for each in ready})
        self._answers_with.setVisible(bool(ready))

    def _offer_circumstances(self) -> None:
        unticked = replace(self.scenario(), situation=FACE_TO_FACE, reactions=())
        matchup = matchup_of(self._workspace.book, unticked)
        self._offer_reactions(matchup.target)
        self.target.show_armor_class(matchup.target.armor_class.value)
        attacker, target = matchup.contenders(matchup.opening)
        fields = [*_ALWAYS_OFFERED, *list_circumstances(attacker, target)]
        if attacker.named.style_name:
            fields.append("bound")
        self.situation.offer({key: words for key, words in CIRCUMSTANCES.items() if key in fields})

    def _show_standing_abilities(self, profile: Profile) -> None:
        markup = standing_abilities_html(profile)
        self.outside_round.show_markup(markup)
        self._abilities.setVisible(bool(markup))

    def _show_counts(self, scenario: Scenario, profile: Profile) -> None:
        counts = count_by_rule_set(self._workspace.book, scenario)
        for rules, count in counts.items():
            self.counts[rules].setText(f"{RULE_SETS[rules]}: {count.total}")
            self.counts[rules].setToolTip(make_tooltip(count.why))
        self.why.setText(_explain_count(counts[scenario.rules], profile))
        is_minute = scenario.rules == MULTIVERSER
        self._round_or_minute.setCurrentWidget(self.minute if is_minute else self._round_panel)

    def _rearm(self, scenario: AnyScenario) -> None:
        assert isinstance(scenario, Scenario)
        self.attacker.take_arms_of(scenario.attacker)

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
        return f"{count.why_none} Try another round, under More."
    text = f"Attacks this round: {count.why[:_MOST_LETTERS_OF_WHY]}."
    if profile.weapon and not profile.has_missile and count.unarmed != count.weapon:
        text += f" At most {count.unarmed} unarmed, and {count.weapon} with the weapon."
    return text
