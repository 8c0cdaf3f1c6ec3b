"""What the combatant whose turn it is can do, and the doing of it."""

from dataclasses import dataclass, replace

from designer.rules.book.maneuver import Effect
from designer.rules.book.rulebook import Rulebook
from designer.rules.combat.bout import Situation
from designer.rules.combat.fight.conditions import (
    AFFLICTIONS,
    KINDS,
    LIMBS,
    ROUNDS_IN,
    TIGHT_HOLDS,
    Condition,
)
from designer.rules.combat.fight.facing import acting_now, bout_in, marked, profile_of, stance_of
from designer.rules.combat.fight.rounds import advanced, getting_up, next_turn
from designer.rules.combat.fight.state import Combatant, Fight
from designer.rules.combat.fight.table import Roller, Table
from designer.rules.combat.fighter import number_to_hit
from designer.rules.combat.luck import Check
from designer.rules.combat.moves import KICK, Move
from designer.rules.combat.odds.plan import unplanned, why_never, why_not_next, why_not_today
from designer.rules.combat.resolver import (
    actual_move,
    attempt,
    keeps_the_block,
    roll_needed,
)
from designer.rules.errors import RuleError
from designer.rules.terms import Term

_ESCAPE, _DROP, _GET_UP = "escape", "drop-weapon", "get-up"


@dataclass(frozen=True)
class Option:
    action: str
    name: str
    why_not: str = ""
    check: Check | None = None
    move: Move | None = None


class Acting:
    """The present turn, against one target."""

    def __init__(self, book: Rulebook, fight: Fight, rules: str, target: str, situation: Situation):
        self._book, self._fight, self._rules = book, fight, rules
        self._situation = situation
        self.actor, self.foe = acting_now(fight), fight.combatant(target)
        self.bout = bout_in(book, fight, rules, self.foe, situation)
        self._before: list[Move] = []
        for action in fight.turns[0].taken:
            stand_in = unplanned(self.bout, self._before)[:1] or tuple(self.bout.moves.values())
            self._before.append(self.bout.moves.get(action, stand_in[0]))
        unarmed = self.bout.count.unarmed - sum(not move.armed for move in self._before)
        self._stance = stance_of(self.actor, self.foe)._replace(unarmed_left=max(0, unarmed))
        self._holds = [each for each in self.actor.conditions if KINDS[each.kind].escape]

    @property
    def heading(self) -> str:
        """ "Kenji: attack 2 of 3", with the half of the round under Speed."""
        attacks = max(1, self.bout.count.total)
        left = sum(turn.who == self.actor.id for turn in self._fight.turns)
        half = f", {'first' if left > 1 else 'second'} half" * bool(self.actor.condition("speed"))
        return f"{self.actor.name}: attack {len(self._before) + 1} of {attacks}{half}"

    def options(self) -> list[Option]:
        found = [
            Option(
                f"{_ESCAPE}:{at}", f"Escape the {KINDS[hold.kind].escape}", "", self._escape(hold)
            )
            for at, hold in enumerate(self._holds)
        ]
        if self.actor.condition("caught") and self._is_armed:
            found.append(Option(_DROP, "Drop the weapon"))
        for move in self.bout.moves.values():
            reason, name = self._why_not(move), move.name
            check = None if reason else roll_needed(self.bout, self._stance, move)
            if not reason and move.is_basic:
                name = actual_move(self.bout, self._stance, move).name
            if move.does("maim") and not reason:
                found += [
                    Option(f"{move.id}@{limb}", f"{name}: {limb}", "", check, move)
                    for limb in LIMBS
                ]
            else:
                found.append(Option(move.id, name, reason, check, move))
        if self._stance.prone and not self.bout.stands_at_once and not self._holds:
            found.append(
                Option(_GET_UP, "Get up", "It takes the whole round." * bool(self._before))
            )
        return found

    def act(self, action: str, roller: Roller) -> Fight:
        """Raises `RuleError` if the action is not one of the `options`, or is ruled out."""
        option = next((each for each in self.options() if each.action == action), None)
        if option is None or option.why_not:
            raise RuleError(option.why_not if option else f"{self.actor.name} can't do that.")
        if action == _DROP:
            freed = self._fight.actor.without(lambda condition: condition.kind == "caught")
            fight = self._fight.replacing(freed.adding(Condition("disarmed")))
            fight = fight.logging(f"{freed.name} drops the weapon, and is free.")
        elif action == _GET_UP:
            fight = getting_up(self._fight)
        elif action.startswith(f"{_ESCAPE}:") and option.check:
            fight = self._struggle(self._holds[int(action.partition(":")[2])], option.check, roller)
        else:
            move_id, _, limb = action.partition("@")
            fight = self._attack(self.bout.moves[move_id], option.name, limb, roller)
        return advanced(self._book, fight, self._rules)

    @property
    def _is_armed(self) -> bool:
        has_one = (
            self.actor.foe.weapon
            if self.actor.foe
            else self.bout.profile and self.bout.profile.weapon
        )
        return bool(has_one) and not self.actor.condition("disarmed")

    def _why_not(self, move: Move) -> str:
        bout, stance = self.bout, self._stance
        if tight := next((hold for hold in self._holds if hold.kind in TIGHT_HOLDS), None):
            return f"{self._fight.describe(tight)}."
        if self._holds and self._is_armed and (move.armed or self.actor.foe):
            return f"The weapon is held. {self._fight.describe(self._holds[0])}."
        if move.armed and stance.disarmed:
            return "The weapon is lost."
        if move.method == KICK and self.actor.condition("useless-leg"):
            return "A useless leg can't kick."
        if move.does("stand"):
            return why_never(bout, move) or ("" if stance.prone else "Not prone.")
        if stance.prone and not (
            bout.fights_prone and actual_move(bout, stance, move).id == move.id
        ):
            return "Not while prone."
        return (
            why_never(bout, move)
            or why_not_today(move, self.actor.used_today)
            or why_not_next(bout, self._before, move)
        )

    def _escape(self, hold: Condition) -> Check:
        holder = next((e for e in self._fight.combatants if e.id == hold.by), self.foe)
        bout = bout_in(self._book, self._fight, self._rules, holder, self._situation)
        modifiers = bout.own[False].plus(
            Term(hold.amount * (hold.kind in TIGHT_HOLDS), KINDS[hold.kind].escape),
            Term(self._stance.next_roll, "from the last attack"),
        )
        armor_class = bout.target.armor_class.value
        number = number_to_hit(bout.to_hit_zero, armor_class)
        return Check("Escape", number, modifiers, armor_class=armor_class)

    def _struggle(self, hold: Condition, check: Check, roller: Roller) -> Fight:
        fight, turn = self._fight, self._fight.turns[0]
        table = Table(roller, f"{self.actor.name}, escape from the {KINDS[hold.kind].escape}")
        is_free = table.d20(check) >= check.needed
        table.note("free" if is_free else "still held")
        actor = fight.actor.without(lambda c: c.kind == "next-roll" or (is_free and c == hold))
        return (
            fight.replacing(actor)
            .with_turn(replace(turn, taken=(*turn.taken, "")))
            .logging(*table.lines)
        )

    def _attack(self, move: Move, name: str, limb: str, roller: Roller) -> Fight:
        fight, turn, foe = self._fight, self._fight.turns[0], self.foe
        table = Table(roller, name, foe.name, self.bout.level)
        after = attempt(self.bout, self._stance, move, table)
        if not any(turn.taken) or self.actor.target != foe.id:
            fight = fight.logging(f"{self.actor.name} against {foe.name}")
        actor = replace(fight.actor, target=foe.id)
        if move.maneuver and move.maneuver.requirement("daily"):
            actor = replace(actor, used_today=(*actor.used_today, move.maneuver.id))
        fight = marked(fight.replacing(actor), foe.id, self._stance, after)
        for effect, rounds in table.afflictions:
            fight = self._afflicted(fight, move, effect, rounds, limb)
        fight = self._released(fight, move)
        for who, damage in ((foe.id, table.dealt), (self.actor.id, table.taken)):
            if damage:
                hurt = fight.combatant(who)
                fight = fight.replacing(hurt.at_hit_points(hurt.hit_points - damage, self.actor.id))
        fight = fight.logging(*table.lines, *_news(self._fight, fight))
        if after.spent:
            return next_turn(fight)
        return fight.with_turn(replace(turn, taken=(*turn.taken, move.id)))

    def _afflicted(
        self, fight: Fight, move: Move, effect: Effect, rounds: int | None, limb: str
    ) -> Fight:
        actor, foe = fight.actor, fight.combatant(self.foe.id)
        until = None if rounds is None else fight.round + rounds
        if effect.kind in ("throw", "push"):
            return fight.without(
                lambda who, c: bool(KINDS[c.kind].escape) and foe.id in (who.id, c.by)
            )
        if effect.kind == "choke":
            choke = foe.condition("choked", actor.id)
            return fight.replacing(
                foe.adding(replace(choke, then=effect.duration)) if choke else foe
            )
        if effect.kind == "hurt-hand":
            return fight.replacing(actor.adding(Condition("useless-hand", until)))
        if effect.kind == "levitate" and move.maneuver:
            need, rest = move.maneuver.requirement("concentration"), move.maneuver.effect("rest")
            until = fight.round + max(1, ROUNDS_IN["turn"] * (need.amount if need else 0)) - 1
            trance = Condition("concentrating", until, then=rest.duration if rest else None)
            return fight.replacing(actor.adding(trance))
        kind = f"useless-{limb or LIMBS[0]}" if effect.kind == "maim" else AFFLICTIONS[effect.kind]
        return fight.replacing(
            foe.adding(Condition(kind, until, actor.id, effect.amount, fresh=True))
        )

    def _released(self, fight: Fight, move: Move) -> Fight:
        """What the move undoes between the actor and those other than its target."""
        actor = self.actor.id

        def can_follow(who: str) -> bool:
            holder = next((each for each in fight.combatants if each.id == who), None)
            profile = profile_of(self._book, holder) if holder else None
            return bool(profile and profile.effect("leap"))

        def ends(who: Combatant, condition: Condition) -> bool:
            if condition.kind == "touched" and who.id == actor:
                return move.does("leap") and not can_follow(condition.by)
            is_other_block = condition.kind == "trapped" and who.id != self.foe.id
            return (
                is_other_block
                and condition.by == actor
                and (move.is_basic or not keeps_the_block(move))
            )

        return fight.without(ends)


def _news(before: Fight, after: Fight) -> list[str]:
    """A line for each combatant whose hit points or conditions have changed."""
    lines = []
    for old, new in zip(before.combatants, after.combatants, strict=True):
        known = {before.describe(condition) for condition in old.conditions}
        news = [f"{new.hit_points} hp"] * (new.hit_points != old.hit_points)
        news += [text for text in map(after.describe, new.conditions) if text not in known]
        if news:
            lines.append(f"  {new.name}: {', '.join(news)}")
    return lines
