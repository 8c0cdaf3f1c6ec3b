"""A character's own turns put into words, with nothing of a foe whom its player doesn't know."""

from dataclasses import replace

from designer.rules.book.maneuver import PARALYZATION, Maneuver
from designer.rules.characters.character import Character
from designer.rules.combat.events import (
    Attacked,
    Damaged,
    Event,
    Happening,
    Noted,
    Roll,
    RoundBegan,
    Saved,
    Struggled,
)
from designer.rules.combat.rolls import Check
from designer.rules.fights.alone import (
    DID_IT_HIT,
    DID_IT_SAVE,
    FOE,
    HOW_MUCH_DAMAGE,
    OWN,
    Bout,
    Report,
    Solo,
    SoloStep,
)
from designer.rules.fights.options import Option
from designer.rules.fights.table_dice import Purpose, RollWanted
from designer.rules.names import drop_isolates
from designer.rules.text.abilities import describe_effects
from designer.rules.text.brief import describe_briefly
from designer.rules.text.conditions import ConditionWords
from designer.rules.text.describe import fighter_figures, lower_first
from designer.rules.text.log import (
    INDENT,
    LogWriter,
    ask_for_damage,
    write_damage,
    write_turn_heading,
)
from designer.rules.text.table_rules import tell_natural_20
from designer.rules.words import join_sentences, sentence_case, write_number, write_signed

# An evening's play fits in this.
_MOST_LINES = 600


def take_solo_step(solo: Solo, step: SoloStep) -> tuple[Character, Bout]:
    """Take the step and all that follows by itself, and return the character and the bout.

    Raises `RuleError` for a step that the rules forbid, and `RollWanted` when answers run out.
    """
    writer = _SoloWriter(solo)
    try:
        step(solo)
        solo.live.battle.advance()
    except RollWanted as wanted:
        wanted.question = writer.ask(wanted.purpose)
        raise
    character, bout = solo.keep()
    log = (*bout.fight.log, *writer.write_all())
    return character, replace(bout, fight=replace(bout.fight, log=log[-_MOST_LINES:]))


def write_heading(solo: Solo) -> str:
    """Return "Round 2, attack 1 of 3". The round must have begun."""
    battle = solo.live.battle
    if not battle.turns:
        return f"Round {battle.round}: your turn is over"
    _, _, attack = write_turn_heading(solo.live, FOE).rpartition(": attack ")
    is_attack = attack[:1].isdecimal()
    return f"Round {battle.round}, attack {attack}" if is_attack else f"Round {battle.round}"


def tell_what_is_forced(solo: Solo) -> str:
    """Return what has happened by itself since the bout was taken up, such as getting up."""
    lines = _SoloWriter(solo).write_all()
    return " ".join(line.strip() for line in lines if line and not line.startswith("Round "))


def list_troubles(solo: Solo) -> list[str]:
    """Return a few words for each condition of the character's, and each hold that it has."""
    words = ConditionWords(solo.live.book, solo.live.names)
    own = solo.own
    troubles = [words.label(each) for each in own.state.troubles_to_show(OWN)]
    return troubles + [f"A {hold.kind.noun} on the foe" for hold in own.grips]


def describe_option(solo: Solo, option: Option) -> tuple[str, str]:
    """Return what it does, with its dice, and what it risks."""
    action = option.action
    book = solo.live.book
    if action is None:
        return option.about, ""
    if action.maneuver is None or action.is_ki:
        blows = action.blows_against(solo.live.contender(FOE).named.size)
        return f"{blows[0]} damage." if blows else "The DM says what comes of it.", ""
    own = solo.own.against(FOE)
    figures = fighter_figures(own.figures, book.in_learning_order(own.usable))
    brief = describe_briefly(book, _keep_one_use(action.maneuver, action.id), figures)
    cost = "It takes the whole round." if action.takes_the_round and not option.why_not else ""
    does = join_sentences(brief.does, cost, brief.needs)
    return does, f"{brief.on_failure}: {lower_first(brief.risks)}" if brief.risks else ""


def _keep_one_use(maneuver: Maneuver, action_id: str) -> Maneuver:
    """Each use of a maneuver that has several is an action of its own."""
    for choice in maneuver.choices:
        if action_id == f"{maneuver.id}:{choice.id}":
            return replace(maneuver, success=choice.success, save=choice.save, choices=())
    return replace(maneuver, choices=()) if maneuver.choices else maneuver


def describe_use(solo: Solo, use_id: str) -> str:
    """Return the rules of Speed, or of a ki power that is called on."""
    book = solo.live.book
    own = solo.own
    if power := own.named.ki.get(use_id):
        return describe_effects(book, power, own.named.level)
    return describe_briefly(book, book.maneuvers[use_id], own.named.figures).does


def tell_report(report: Report) -> str:
    """Return "13 hits AC 6"."""
    if report.armor_class is None:
        return f"{report.face} misses even AC 10"
    return f"{report.face} hits AC {write_number(report.armor_class)}"


class _SoloWriter(LogWriter):
    def __init__(self, solo: Solo) -> None:
        super().__init__(solo.live)
        self._solo = solo

    def write_all(self) -> list[str]:
        lines = []
        for line in map(drop_isolates, self.write(self._solo.live.referee.events)):
            indent = INDENT if line.startswith(INDENT) else ""
            sentence = line.strip()
            lines.append(
                indent + (sentence_case(sentence) if sentence.startswith("the ") else sentence)
            )
        return lines

    def ask(self, purpose: Purpose) -> str:
        check = purpose.check
        if check and purpose.question == DID_IT_HIT:
            return f"{tell_report(self._solo.reports[id(check)])}. {DID_IT_HIT}"
        if check and purpose.question == DID_IT_SAVE:
            return f"Ask the DM for the foe's {self._name_save(check)}. Did it save?"
        if purpose.question == HOW_MUCH_DAMAGE:
            return "The foe's weapon strikes you. Ask the DM for its damage."
        if purpose.blow and purpose.who == FOE:
            return f"It does {ask_for_damage(purpose.blow, purpose.first_roll)}"
        if check and not check.is_save:
            return f"Roll for {check.what}."
        return sentence_case(super().ask(purpose))

    def _tell(self, event: Event) -> str:
        match event:
            case RoundBegan(number):
                return f"Round {number}"
            case Attacked(action=action, roll=roll) if roll and action.roll == "hit":
                return f"{action.name}{self._tell_roll(roll)}"
            case Struggled(roll=roll):
                return f"Escape{self._tell_roll(roll)}"
            case Saved(who, roll) if who == FOE:
                return self._tell_foes_save(roll)
            case Noted(Happening.DM_STEPS_IN):
                return ""
            case Damaged(who) if who == FOE:
                return f"It does {write_damage(event)}."
        return super()._tell(event)

    def _tell_roll(self, roll: Roll) -> str:
        verdict = "Hit." if roll.succeeds else "Missed."
        report = self._solo.reports.get(id(roll.check))
        return f": {tell_report(report)}. {verdict}" if report else f". {verdict}"

    def _tell_foes_save(self, roll: Roll) -> str:
        if roll.check.what.endswith("natural 20"):
            rule = tell_natural_20(self._solo.live.book)
            return f"It is a natural 20, so tell the DM. {rule}"
        if id(roll.check) in self._solo.left_to_dm:
            return f"Ask the DM for the foe's {self._name_save(roll.check)}, and what comes of it."
        return "The foe saves." if roll.succeeds else "The foe fails its save."

    def _name_save(self, check: Check) -> str:
        attacks = [each for each in self._solo.live.referee.events if isinstance(each, Attacked)]
        danger = attacks[-1].action.save_against if attacks else PARALYZATION
        modifier = check.modifiers.value
        return f"save against {danger}" + (f", at {write_signed(modifier)}" if modifier else "")
