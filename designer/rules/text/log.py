"""A fight in words: its log, as a DM would tell the events, and the heading of each turn."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from designer.rules.combat.action import Blow
from designer.rules.combat.conditions import SPEED
from designer.rules.combat.events import (
    Attacked,
    ConditionBegan,
    ConditionEnded,
    CouldNotAct,
    Damaged,
    Event,
    Happening,
    HoldBegan,
    HoldEnded,
    Moved,
    Noted,
    Regenerated,
    Roll,
    RoundBegan,
    Saved,
    Struggled,
)
from designer.rules.combat.rolls import D20
from designer.rules.combat.state import Hold
from designer.rules.combat.turn import floating_by
from designer.rules.dice import Dice
from designer.rules.fights.live import LiveFight, Step
from designer.rules.fights.record import SIDES, Fight
from designer.rules.fights.table_dice import Purpose, RollWanted
from designer.rules.names import drop_isolates
from designer.rules.text.conditions import ConditionWords, length_of
from designer.rules.words import join_words, sentence_case, write_number

INDENT = "  "
_PLAIN_NAMES = ("Attack", "Basic attack", "Untrained blow")
# What someone sets out to do. The lines after it are indented, as what came of it.
_DEEDS = {
    Happening.ATTACK_LOST: "{who} loses an attack while getting back in balance.",
    Happening.DROPS_WEAPON: "{who} drops the {detail}.",
    Happening.FLOATS: "{who} floats {detail} ft above the ground.",
    Happening.NO_LIMB_FOR_STYLE: "{who} has no limb free for {detail}, and fights as if untrained.",
    Happening.NAMES_STYLE: "{who} changes to {detail} for round {round}.",
    Happening.NAMES_WEAPON: "{who} takes up the {detail} for round {round}.",
    Happening.EMPTIES_HANDS: "{who} fights with empty hands in round {round}.",
    Happening.DECLARES: "{who} declares {detail} for round {round}.",
    Happening.CALLS_ON_KI: "{who} calls on ki: {detail}.",
    Happening.READIES_KI: "{who} calls on ki for round {round}: {detail}.",
    Happening.TIE_ENDS: "What both sides have done now takes effect together.",
    Happening.DM_SETS_HIT_POINTS: "The DM sets {who} at {detail} hp.",
    Happening.DM_STEPS_IN: "The DM steps in.",
    Happening.HARM_FROM_OUTSIDE: "{detail} strikes.",
    Happening.SPENDS_THE_TURN: "{who} spends the turn on {detail}.",
    Happening.IS_ABOUT_TO_ATTACK: "{who} goes to attack {other}.",
    Happening.PAYS_FOR_REACTIONS: "{who} has spent {detail} of this round on reactions.",
    Happening.STILL_SUFFERS: "{detail} goes on hurting {who}.",
    Happening.CHANGES_SIDES: "{who} goes over to {detail}.",
    Happening.SECOND_HALF: "With Speed, {who} goes again.",
    Happening.JOINS: "{who} joins the fight for {detail}.",
    Happening.LEAVES: "{who} leaves the fight.",
}
_CONSEQUENCES = {
    Happening.ROUND_LOST: "{who} loses the rest of the round.",
    Happening.CHANGES_HANDS: "That hand can't hold the {detail}, so {who} uses the other.",
    Happening.CANNOT_WIELD: "{who} can't use the {detail}.",
    Happening.NO_KICKS: "{who} can't kick without both legs, and must let go to strike.",
    Happening.STRUCK_BY_WEAPON: "{who} is struck by {other}'s {detail}.",
    Happening.HURTS_HAND: "{who} hurts a hand on it.",
    Happening.RESISTS_MAGIC: "{who} throws off the magic with ki.",
    Happening.KEEPS_PACE: "It changes nothing in {who}'s attacks.",
    Happening.STOPS_BLOW: "{who} stops the blow.",
    Happening.DODGES: "{who} dodges it.",
    Happening.OWN_INITIATIVE: "{who}'s own initiative is {detail}.",
    Happening.STAYS_PUT: "{who} stands firm.",
    Happening.BREAKS_CONCENTRATION: "{who}'s concentration is broken.",
    Happening.FALLS: "{who} falls {detail} ft.",
    Happening.HOLDS_CANCEL: "{who} and {other} seized each other at once, so both holds fail.",
}
_IN_A_TIE = "This round is tied, so what the other side has done doesn't count yet."


def take_step(live: LiveFight, step: Step) -> Fight:
    """Take the step and all that follows by itself, and return the fight with that in its log.

    Raises `RuleError` for a step that the rules forbid, and `RollWanted` when typed dice run out.
    """
    try:
        step(live)
        live.battle.advance()
    except RollWanted as wanted:
        writer = LogWriter(live)
        live.battle.count_damage()
        wanted.question = writer.ask(wanted.purpose)
        wanted.so_far = [line.strip() for line in writer.write(live.referee.events) if line]
        raise
    fight = live.keep()
    lines = LogWriter(live).write(live.referee.events)
    if not fight.log and lines and not lines[0]:
        # The log doesn't open with the blank line that comes before a round.
        del lines[0]
    return replace(fight, log=(*fight.log, *map(drop_isolates, lines)))


class LogWriter:
    def __init__(self, live: LiveFight) -> None:
        self._words = ConditionWords(live.book, live.names)
        self._name = self._words.name
        self._round = live.fight.round
        self._fight = live.fight

    def write(self, events: Iterable[Event]) -> list[str]:
        lines: list[str] = []
        indent = ""
        for event in events:
            sentence = self._tell(event)
            if not sentence:
                continue
            if isinstance(event, RoundBegan):
                lines += ["", sentence]
                # What is named or declared after this is for the next round.
                self._round = event.number + 1
                indent = ""
            elif _is_deed(event):
                # With Speed, both halves of a lost round would say the same.
                is_repeat = isinstance(event, CouldNotAct) and lines[-1:] == [sentence]
                if not is_repeat:
                    lines.append(sentence)
                indent = INDENT
            else:
                lines.append(indent + sentence)
        return lines

    def ask(self, purpose: Purpose) -> str:
        """Return what a real roll is wanted for."""
        name = self._name(purpose.who)
        if purpose.question:
            return purpose.question.format(who=name)
        if check := purpose.check:
            if check.is_save:
                return f"{name} needs {check.needed} to save {check.what}."
            return f"{name} needs {check.needed} for {check.what}."
        if purpose.blow:
            return f"{name} takes {ask_for_damage(purpose.blow, purpose.first_roll)}"
        if purpose.is_healing:
            return f"{name} regains this many hit points."
        if purpose.condition and purpose.condition.asks:
            return purpose.condition.asks.format(who=name)
        if purpose.condition:
            condition = purpose.condition.id.replace("-", " ")
            return f"{name}: {condition} for how many {purpose.unit}s?"
        return f"This is {self._fight.side_names[SIDES.index(purpose.who)]}'s initiative."

    def _tell(self, event: Event) -> str:
        name = self._name
        match event:
            case RoundBegan():
                return f"Round {event.number}. {_tell_initiative(event, self._fight.side_names)}"
            case Attacked():
                return self._tell_attack(event)
            case Saved(who, roll):
                verb = "saves" if roll.succeeds else "fails the save"
                return f"{name(who)} {verb} {roll.check.what} {_write_roll(roll)}."
            case Struggled(hold, roll):
                verb = "breaks out of" if roll.succeeds else "fails to escape"
                return f"{name(hold.victim)} {verb} {self._name_hold(hold)} {_write_roll(roll)}."
            case Damaged():
                return self._tell_damage(event)
            case Regenerated(who, regained, hit_points):
                return f"{name(who)} regains {regained} hp, and has {hit_points}."
            case Moved(who, how, feet, into_wall):
                wall = ", into the wall" if into_wall else ""
                return f"{name(who)} is {how} {feet} ft{wall}."
            case ConditionBegan(who, condition, rounds):
                time = f" for {length_of(rounds)}" if rounds else ""
                return self._words.fill(condition.kind.begins, who, condition, time)
            case ConditionEnded(who, condition, took_the_turn):
                template = condition.kind.is_undone if took_the_turn else condition.kind.ends
                return self._words.fill(template, who, condition)
            case HoldBegan(hold, part):
                holder = name(hold.holder)
                return hold.kind.begins.format(holder=holder, victim=name(hold.victim), part=part)
            case HoldEnded(hold, is_let_go):
                victim = name(hold.victim)
                if is_let_go:
                    return f"{name(hold.holder)} gives up the {hold.kind.noun} on {victim}."
                return f"{self._name_hold(hold)} on {victim} ends."
            case CouldNotAct(who, cause):
                if isinstance(cause, Hold):
                    return f"{name(who)} keeps up the {cause.kind.noun} on {name(cause.victim)}."
                if cause.kind.is_silent:
                    return ""
                state = self._words.label(cause, with_time=False).lower()
                return f"{name(who)} is {state}, and can't act."
            case Noted(what, who, detail, other):
                template = _DEEDS.get(what) or _CONSEQUENCES[what]
                return template.format(
                    who=name(who), detail=detail, other=name(other), round=self._round
                )

    def _name_hold(self, hold: Hold) -> str:
        return f"{self._name(hold.holder)}'s {hold.kind.noun}"

    def _tell_attack(self, event: Attacked) -> str:
        who = self._name(event.who)
        target = self._name(event.target)
        action = event.action
        roll = event.roll
        deed = action.name
        if action.maneuver and deed.startswith(stem := f"{action.maneuver.title}: "):
            deed = f"{action.maneuver.title} ({deed.removeprefix(stem)})"
        if action.trigger and roll is None:
            return f"{who} answers with {deed}."
        if action.roll == "none":
            on_target = f" on {target}" if action.is_aimed else ""
            return f"{who} uses {deed}{on_target}."
        if roll and action.roll != "hit":
            landing = "safely" if roll.succeeds else "badly"
            return f"{who} tries {deed} and lands {landing} {_write_roll(roll)}."
        if action.trigger:
            attempt = f"{who} answers with {deed}"
        elif action.maneuver:
            attempt = f"{who} tries {deed} on {target}"
        elif action.is_kick:
            attempt = f"{who} kicks at {target}"
        elif action.is_basic and action.name not in _PLAIN_NAMES:
            attempt = f"{who} attacks {target} with its {action.name.lower()}"
        elif action.is_missile:
            with_what = f" with the {event.weapon}" if event.weapon else ""
            attempt = f"{who} aims at {target}{with_what}"
        elif event.weapon:
            attempt = f"{who} attacks {target} with the {event.weapon}"
        else:
            attempt = f"{who} attacks {target}"
        if roll is None:
            return f"{attempt}, and can't miss a helpless foe."
        outcome = "hits" if roll.succeeds else "misses"
        return f"{attempt} and {outcome} {_write_roll(roll)}."

    def _tell_damage(self, event: Damaged) -> str:
        left = write_number(event.hit_points)
        state = f"has {left} hp left" if event.hit_points > 0 else f"is at {left} hp"
        return f"{self._name(event.who)} takes {write_damage(event)}, and {state}."


def ask_for_damage(blow: Blow, first_roll: int) -> str:
    """Return "1d6+2 damage.", and which dice are wanted if the blow has two lots."""
    whole = f"{blow} damage."
    if not (blow.dice.groups and blow.added.groups):
        return whole
    if first_roll:
        return f"{whole} You rolled {first_roll}. Now roll the {Dice(blow.added.groups)} to add."
    return f"{whole} Roll the first {Dice(blow.dice.groups)}."


def write_damage(event: Damaged) -> str:
    """Return "9 damage (7 + 2)"."""
    blow = event.blow
    working = str(event.rolled)
    if blow.times != 1:
        working += f" × {blow.times}"
    if event.added:
        sign = "+" if event.added > 0 else "−"
        working += f" {sign} {abs(event.added)}"
    if not event.rolled:
        # The total was called.
        working = str(event.added)
    if blow.halved:
        working = f"half of {working}"
    if blow.softened:
        working = f"half of {working}, by ki"
    damage = f"{event.total} damage"
    if working != str(event.total):
        damage += f" ({working})"
    if event.absorbed:
        share = "" if event.absorbed == event.total else f"{event.absorbed} of "
        damage += f", {share}which the extra hit points soak up"
    return damage


def _is_deed(event: Event) -> bool:
    if isinstance(event, Noted):
        return event.what in _DEEDS
    if isinstance(event, ConditionEnded):
        return event.took_the_turn
    if isinstance(event, ConditionBegan):
        return event.condition.kind.has_given_up
    if isinstance(event, Attacked):
        return not event.action.trigger
    return isinstance(event, Struggled | CouldNotAct | Regenerated)


def _write_roll(roll: Roll) -> str:
    needed = f"needed {write_number(roll.check.needed)}"
    return f"(rolled {roll.face}, {needed})" if roll.face in D20 else f"({needed})"


def _tell_initiative(event: RoundBegan, sides: Sequence[str]) -> str:
    first, second = event.initiative
    if not first and not second:
        return "Both sides are surprised, so no initiative is rolled."
    if first == second:
        return f"Both sides roll {first}, and act at the same moment."
    winner, loser = map(sentence_case, sides if first > second else reversed(sides))
    if not first or not second:
        return f"{loser} is surprised, so no initiative is rolled."
    return f"{winner} wins the initiative, {max(first, second)} against {min(first, second)}."


def write_turn_heading(live: LiveFight, target: str) -> str:
    """Return "Kenji: attack 2 of 3", with the half of the round under Speed."""
    battle = live.battle
    actor = battle.actor
    name = live.names[actor.id]
    if floating_by(actor):
        return f"{name} is levitating"
    count = actor.count_attacks(battle.round, battle.view.contenders[target].named)
    number = actor.state.spent.attacks + 1
    heading = f"{name}: attack {number} of {max(number, count.total)}"
    if not actor.state.has(SPEED):
        return heading
    has_another = any(turn.who == actor.id for turn in battle.turns[1:])
    half = "first" if has_another else "second"
    return f"{heading}, {half} half"


def why_so_many(live: LiveFight, target: str) -> str:
    battle = live.battle
    return battle.actor.count_attacks(battle.round, battle.view.contenders[target].named).why


def tell_reactions(live: LiveFight, target: str) -> str:
    """Return what the chances against it count beside the roll and the save, or nothing."""
    reactions = live.battle.view.contenders[target].combatant.reactions.values()
    names = join_words((each.name for each in reactions if not each.why_idle), "or")
    return names and f"The odds assume that {live.names[target]} answers with {names} when it can."


def write_turn_notice(live: LiveFight) -> str:
    """Return what the table should bear in mind during this turn, or nothing."""
    if winners := live.fight.winners:
        return f"Only {winners} is left standing."
    battle = live.battle
    if battle.tie and battle.view.contenders != battle.overview().contenders:
        return _IN_A_TIE
    return ""
