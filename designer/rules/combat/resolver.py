"""One attack, described once. Exact odds and rolled fights both run this."""

from typing import NamedTuple

from designer.rules.book.maneuver import Effect, Measure
from designer.rules.combat.blow import Blow, falling
from designer.rules.combat.bout import Bout
from designer.rules.combat.fighter import number_to_hit
from designer.rules.combat.luck import D20, Check, Luck
from designer.rules.combat.moves import ATTACK, KICK, MOVEMENT, Move
from designer.rules.dice import Dice
from designer.rules.styles.numbers import UNARMORED
from designer.rules.terms import Term, Total

_PRONE_OR_STUNNED, _FROM_BEHIND = 4, 2
_STUNNED = Effect("stun", duration=Measure("round", Dice.die(6)))
_INCAPACITATED = Effect("incapacitate", duration=Measure("hour", Dice.die(3)))


class Stance(NamedTuple):
    """All that an attack can change, but for hit points. A hold is None, or its modifier."""

    prone: bool = False
    # No attack is left to the attacker in this round.
    spent: bool = False
    off_balance: bool = False
    next_roll: int = 0
    landed_behind: int = 0
    # None where the unarmed limit can't be reached.
    unarmed_left: int | None = None
    disarmed: bool = False
    exposed: int = 0
    late: bool = False
    hurt: bool = False
    fell: bool = False

    choked: int | None = None
    immobilized: int | None = None
    trapped: int | None = None
    caught: int | None = None
    touched: int | None = None
    pain: int = 0
    stunned: bool = False
    helpless: bool = False
    foe_prone: bool = False
    foe_disarmed: bool = False
    maimed: bool = False

    @property
    def is_held(self) -> bool:
        return self.choked is not None or self.immobilized is not None

    @property
    def is_stopped(self) -> bool:
        return self.helpless or self.stunned or self.is_held

    def simplified(self, for_stopping: bool, is_last_half: bool) -> "Stance":
        """One stance for all that give the same damage, falls and, if asked, stopping from here."""
        if self.spent and is_last_half:
            return Stance(self.prone, True, helpless=for_stopping and self.is_stopped)
        stance = self._replace(exposed=0, late=False, hurt=False, fell=False, maimed=False)
        if self.helpless:
            return stance._replace(
                immobilized=None, caught=None, touched=None, pain=0, stunned=False, foe_prone=False
            )
        if for_stopping:
            return stance._replace(immobilized=None, foe_prone=False) if self.stunned else stance
        return stance._replace(
            immobilized=None, stunned=False, foe_prone=self.stunned or self.foe_prone
        )


def opening_stance(bout: Bout) -> Stance:
    return Stance(prone=bout.situation.attacker_prone, foe_prone=bout.situation.target_prone)


def begin_round(bout: Bout, stance: Stance) -> Stance:
    """The start of a round, or of either half of one with Speed."""
    count = bout.count
    getting_up = stance.prone and not bout.fights_prone and not bout.stands_at_once
    return stance._replace(
        spent=getting_up or stance.choked is not None,
        prone=stance.prone and not getting_up,
        unarmed_left=count.unarmed if count.unarmed < count.total else None,
    )


def attempt(bout: Bout, stance: Stance, move: Move, luck: Luck) -> Stance:
    """Spend one attack on the move, or on what the attacker is left with in its place."""
    if stance.spent:
        return stance
    if stance.off_balance:
        luck.note("the attack is lost")
        return stance._replace(off_balance=False)
    if stance.prone and bout.stands_at_once and not (bout.fights_prone and move.is_basic):
        luck.note("stands up")
        return stance._replace(prone=False)
    if stance.prone and not bout.fights_prone:
        return stance._replace(spent=True)
    move = actual_move(bout, stance, move)
    if not move.armed and stance.unarmed_left is not None:
        if not stance.unarmed_left:
            luck.note("no unarmed attack is left")
            return stance
        stance = stance._replace(unarmed_left=stance.unarmed_left - 1)
    if stance.trapped is not None and not keeps_the_block(move):
        luck.note("lets go")
        stance = stance._replace(trapped=None)
    if move.takes_the_round:
        stance = stance._replace(spent=True)

    face, check = 0, roll_needed(bout, stance, move)
    if check:
        face = luck.d20(check, *[D20[-1]] * bout.can_stun)
        if stance.next_roll or stance.landed_behind:
            stance = stance._replace(next_roll=0, landed_behind=0)
        if face < check.needed:
            luck.note("miss" if move.roll == "hit" else "a bad landing")
            for effect, blow in move.failure:
                stance = _affect(bout, stance, move, effect, blow, luck)
            return stance
    if move.roll == "hit":
        luck.note("hit" if check else "hit, with no roll")
    does_damage = False
    if not _is_resisted(bout, move, luck):
        for effect, blow in move.success:
            if effect.kind == "push" and bout.situation.wall:
                feet = _feet(bout, effect)
                blow = falling(feet, softened="soft-fall" in bout.target.effects)
            stance = _affect(bout, stance, move, effect, blow, luck)
            does_damage = does_damage or blow is not None
    if face == D20[-1] and move.roll == "hit" and bout.can_stun:  # noqa: SIM102
        if does_damage or bout.book.options.natural_20_on_any_hit:
            return _natural_20(bout, stance, luck)
    return stance


def actual_move(bout: Bout, stance: Stance, move: Move) -> Move:
    """A basic attack takes the place of what can't be done prone, or without the weapon."""
    keeps_weapon = move.armed and not move.maneuver and stance.unarmed_left == 0
    if (
        (move.armed and stance.disarmed)
        or (stance.prone and not keeps_weapon)
        or move.does("stand")
    ):
        move = bout.moves[ATTACK]
    return bout.kick if move.is_basic and stance.trapped is not None and bout.kick else move


def keeps_the_block(move: Move) -> bool:
    return move.is_basic or move.method in (KICK, MOVEMENT)


def roll_needed(bout: Bout, stance: Stance, move: Move) -> Check | None:
    """None if there is no roll: the move has none, or the target is helpless."""
    if move.roll == "none" or (move.roll == "hit" and stance.helpless):
        return None
    earlier = Term(stance.next_roll, bout.source("next-roll", stance.next_roll))
    modifiers, armor_class = bout.own[move.armed].plus(earlier), UNARMORED
    if move.roll == "hit":
        armor_class = bout.target.armor_class.value
        behind = max(_FROM_BEHIND * bout.situation.behind, stance.landed_behind)
        is_kick = move.is_basic or move.method == KICK
        modifiers = modifiers.plus(
            *bout.against.terms,
            Term(
                _PRONE_OR_STUNNED * (stance.stunned or stance.foe_prone),
                "stunned" if stance.stunned else "prone",
            ),
            Term(behind * ("no-back" not in bout.target.effects), "from behind"),
            Term(stance.pain, "pain"),
            Term(stance.touched or 0, bout.source("stick", stance.touched)),
            Term((stance.trapped or 0) * is_kick, bout.source("trap", stance.trapped)),
            Term(stance.caught or 0, bout.source("catch", stance.caught)),
        )
    number = number_to_hit(bout.to_hit_zero, armor_class)
    return Check(move.name, number, modifiers, armor_class=armor_class)


def _saves(luck: Luck, check: Check) -> bool:
    saved = luck.d20(check) >= check.needed
    luck.note("saved" if saved else "failed")
    return saved


def _save(bout: Bout, what: str, modifier: int = 0) -> Check:
    return Check(what, bout.target.save, Total().plus(Term(modifier)), is_save=True)


def _is_resisted(bout: Bout, move: Move, luck: Luck) -> bool:
    if move.save is not None and _saves(luck, _save(bout, "save", move.save)):
        return True
    is_rooted = "stand-firm" in bout.target.effects and move.does("throw", "push")
    return is_rooted and _saves(luck, _save(bout, "Immovability"))


def _natural_20(bout: Bout, stance: Stance, luck: Luck) -> Stance:
    check, hit_dice = (
        _save(bout, "save against the natural 20"),
        bout.target.hit_dice.against_stunning,
    )
    face = luck.d20(check, hit_dice + 1)
    if face >= check.needed:
        luck.note("saved")
        return stance
    luck.note(f"failed, {'at or under' if face <= hit_dice else 'over'} its {hit_dice} HD")
    luck.afflict(_STUNNED if face <= hit_dice else _INCAPACITATED)
    return stance._replace(stunned=True) if face <= hit_dice else stance._replace(helpless=True)


def _feet(bout: Bout, effect: Effect) -> int:
    distance = effect.distance
    fixed = distance.dice.constant if distance and distance.dice else 0
    return int(distance.per_level * bout.level) + fixed if distance else 0


def _affect(
    bout: Bout, stance: Stance, move: Move, effect: Effect, blow: Blow | None, luck: Luck
) -> Stance:
    target, amount = bout.target, effect.amount
    match effect.kind:
        case "hurt-hand":
            if not target.is_object or blow is None:
                return stance
            luck.note("the hand is hurt")
            luck.damage(blow, to_attacker=True)
            luck.afflict(effect)
            return stance._replace(hurt=True)
        case "struck":
            if not target.weapon or stance.foe_disarmed:
                return stance
            luck.note("struck by the weapon")
            luck.damage(Blow(target.weapon_damage), to_attacker=True)
            return stance._replace(hurt=True)
        case "push":
            feet = _feet(bout, effect)
            luck.note(f"pushed {feet} ft" + " into the wall" * bout.situation.wall)
            if blow:
                luck.damage(blow)
            falls = feet > amount and not _saves(luck, _save(bout, "save to stay up"))
            luck.afflict(effect)
            return _moved(stance, falls)
        case "throw":
            charge = move.maneuver.effect("throw-charger") if move.maneuver else None
            feet = _feet(bout, effect) + (
                charge.amount if charge and bout.situation.charging else 0
            )
            rolled = effect.distance.dice if effect.distance else None
            luck.note(f"thrown {rolled if rolled and rolled.groups else feet} ft")
            luck.afflict(effect)
            return _moved(stance, True)
        case "break-weapon":
            check = Check("weapon's save", target.weapon_save, is_save=True)
            if stance.foe_disarmed or _saves(luck, check):
                return stance
            return stance._replace(foe_disarmed=True, caught=None)
        case "fall" | "knocked-down":
            profile = bout.profile
            if effect.kind == "knocked-down" and profile and profile.effect("stand-firm"):
                check = Check(
                    "Immovability, to stay up", profile.save.value, is_save=True, is_own=True
                )
                if _saves(luck, check):
                    return stance
            is_stuck = not bout.fights_prone and not bout.stands_at_once
            return stance._replace(prone=True, fell=True, spent=stance.spent or is_stuck)
        case "lose-round":
            luck.note("the rest of the round is lost")
            return stance._replace(spent=True)
        case "choke":
            luck.afflict(effect)
            return stance._replace(choked=amount, spent=True)
        case "levitate":
            luck.note("begins to concentrate")
            luck.afflict(effect)
        case "pain" | "stun" | "paralyze" | "maim":
            luck.afflict(effect)
    if blow:
        luck.damage(blow)
    if effect.kind in _MODIFIERS:
        return stance._replace(**{_MODIFIERS[effect.kind]: amount})  # type: ignore[arg-type]
    return stance._replace(**{_FLAGS[effect.kind]: True}) if effect.kind in _FLAGS else stance


def _moved(stance: Stance, falls: bool) -> Stance:
    """A throw or a push ends every hold. Ruling: it doesn't break Sticking Touch."""
    return stance._replace(
        foe_prone=stance.foe_prone or falls, immobilized=None, trapped=None, caught=None
    )


# Effects that do no more than set a field of `Stance`: to their amount, or to True.
_MODIFIERS = {
    "next-roll": "next_roll",
    "flip": "landed_behind",
    "exposed": "exposed",
    "immobilize": "immobilized",
    "trap": "trapped",
    "catch": "caught",
    "stick": "touched",
    "pain": "pain",
}
_FLAGS = {
    "lose-attack": "off_balance",
    "lose-initiative": "late",
    "disarmed": "disarmed",
    "stun": "stunned",
    "paralyze": "helpless",
    "maim": "maimed",
}
