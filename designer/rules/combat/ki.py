"""Calling on ki. It takes no attack, and nothing but its owner's word sets it off."""

from collections.abc import Iterable, Sequence

from designer.rules.book.classes import KiPower
from designer.rules.combat.combatant import Combatant
from designer.rules.combat.conditions import WAS_READY
from designer.rules.combat.contender import Contender, modify
from designer.rules.combat.effects import kind_of
from designer.rules.combat.effects.boosts import ResistMagic
from designer.rules.combat.effects.kind import Call
from designer.rules.combat.events import Happening
from designer.rules.combat.referee import Referee
from designer.rules.errors import InputError, quote_input
from designer.rules.words import join_words

_MAGIC = ("rods", "spells")


def list_calls(combatant: Combatant) -> list[KiPower]:
    """Return the powers that it can call on. One that is an attack is among its actions."""
    calls = []
    for power in combatant.ki.values():
        is_offered = any(kind_of(effect).is_offered for effect in power.effects)
        if power.effects and not power.is_attack and not is_offered:
            calls.append(power)
    return calls


def find_magic_resistance(who: Contender, danger: str, *, has_saved: bool) -> KiPower | None:
    """Return the power that could better a save that has just been rolled, if there is one."""
    if danger not in _MAGIC:
        return None
    for power in who.named.ki.values():
        for effect in power.effects:
            is_of_use = has_saved or who.named.level >= effect.amount
            if isinstance(kind_of(effect), ResistMagic) and is_of_use and uses_left(who, power):
                return power
    return None


def uses_left(who: Contender, power: KiPower) -> int:
    used = who.state.used_today
    left = power.uses_at(who.named.level) - used.count(power.id)
    if source := who.named.ki.get(power.draws_on):
        if power.spends_all and source.id in used:
            return 0
        left = min(left, uses_left(who, source))
    return max(0, left)


def why_not_call(who: Contender, power: KiPower, *, is_round_start: bool) -> str:
    if not uses_left(who, power):
        if power.spends_all:
            return "It takes the whole day's ki, and some is spent."
        return "There is no use left today."
    if power.at_round_start and not is_round_start:
        return "It is called on as a round starts."
    if who.stopped_by and not (is_round_start and who.state.has(WAS_READY)):
        return "One who can't act can't call on ki."
    for effect in power.effects:
        if reason := kind_of(effect).why_needless(effect, who):
            return reason
    return ""


def call_on(
    referee: Referee,
    who: Contender,
    power: KiPower,
    foes: Sequence[Contender],
    *,
    is_round_start: bool,
) -> None:
    """`foes` are those who are still in the fight."""
    spent = [power.id]
    if source := who.named.ki.get(power.draws_on):
        spent += [source.id] * (uses_left(who, source) if power.spends_all else 1)
    for power_id in spent:
        who.state = who.state.with_use_of(power_id)
    referee.note(
        Happening.READIES_KI if is_round_start else Happening.CALLS_ON_KI, who, power.title
    )
    for effect in power.effects:
        kind_of(effect).declare(effect, Call(referee, who, foes, power.title))


def reaches_all_foes(power: KiPower) -> bool:
    return any(kind_of(effect).reaches_all_foes for effect in power.effects)


def list_boosts(combatant: Combatant) -> list[KiPower]:
    """Return the powers that change its own attacks, and so the odds of its round."""
    boosts = []
    for power in list_calls(combatant):
        if any(each.modifiers and each.modifiers.changes_attacks for each in power.effects):
            boosts.append(power)
    return boosts


def with_ki_running(combatant: Combatant, power_ids: Iterable[str]) -> Combatant:
    """Return the combatant as those powers leave it. Raises `InputError` for any that it lacks."""
    boosts = {power.id: power for power in list_boosts(combatant)}
    for power_id in dict.fromkeys(power_ids):
        if power_id not in boosts:
            known = f"Use {join_words(boosts, 'or')}." if boosts else "It has none that would."
            raise InputError(
                f"The attacker has no ki power {quote_input(power_id)} that changes its attacks. "
                f"{known}"
            )
        power = boosts[power_id]
        for effect in power.effects:
            if effect.modifiers:
                combatant = modify(combatant, power.title, effect.modifiers)
    return combatant
