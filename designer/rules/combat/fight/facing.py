"""Two combatants as the resolver sees them, and their conditions afterwards."""

from dataclasses import replace
from typing import Any

from designer.rules.book.rulebook import Rulebook
from designer.rules.combat.bout import Bout, Situation, fighter_bout, monster_bout
from designer.rules.combat.fight.conditions import KINDS, Condition
from designer.rules.combat.fight.state import Combatant, Fight
from designer.rules.combat.fighter import UNTRAINED, Profile
from designer.rules.combat.foe import Target, fighter_as_target, foe_as_target
from designer.rules.combat.resolver import Stance
from designer.rules.combat.rule_sets import with_odds
from designer.rules.combat.sheet import fighter_of
from designer.rules.terms import Term

# Fields of `Stance` that are conditions: the attacker's, with the further rounds that each lasts,
_OWN = {
    "prone": ("prone", None),
    "off_balance": ("off-balance", None),
    "next_roll": ("next-roll", None),
    "disarmed": ("disarmed", None),
    "exposed": ("exposed", 0),
    "late": ("late", 1),
}
# the target's,
_THEIRS = {"foe_prone": "prone", "foe_disarmed": "disarmed"}
# and those between the two.
_HOLDS = ("choked", "immobilized", "trapped", "caught", "touched")


def profile_of(
    book: Rulebook, combatant: Combatant, *, armed: bool | None = None
) -> Profile | None:
    if combatant.character is None:
        return None
    fighter = fighter_of(book, combatant.character)
    armed = not combatant.condition("disarmed") if armed is None else armed
    return Profile(book, fighter if armed else replace(fighter, weapon=""))


def as_target(book: Rulebook, combatant: Combatant) -> Target:
    if profile := profile_of(book, combatant):
        return fighter_as_target(profile)
    assert combatant.foe
    target = foe_as_target(book, combatant.foe)
    return replace(target, weapon="") if combatant.condition("disarmed") else target


def acting_now(fight: Fight) -> Combatant:
    """The actor, without what others have done to it at the same moment."""
    actor = fight.actor
    if not fight.is_tied:
        return actor
    return actor.without(lambda condition: condition.fresh and condition.by != actor.id)


def bout_in(book: Rulebook, fight: Fight, rules: str, foe: Combatant, situation: Situation) -> Bout:
    """The actor's bout."""
    actor, target = acting_now(fight), as_target(book, foe)
    if touch := actor.condition("touched", foe.id):
        better = target.armor_class.plus(Term(-touch.amount, "Sticking Touch"))
        target = replace(target, armor_class=better)
    situation = replace(situation, darkness=situation.darkness or bool(actor.condition("blinded")))
    if profile := profile_of(book, actor, armed=fight.turns[0].armed):
        is_lame = actor.condition("useless-leg") and profile.numbers.uses("Foot")
        is_bound = actor.condition("bound") or (is_lame and not profile.numbers.uses("Hand"))
        situation = replace(situation, bound=bool(is_bound))
        bout = fighter_bout(profile, target, situation, with_odds(rules), fight.round)
    else:
        assert actor.foe
        has_lost_it = actor.foe.weapon and actor.condition("disarmed")
        monster = replace(actor.foe, damage=str(UNTRAINED)) if has_lost_it else actor.foe
        bout = monster_bout(book, monster, target, situation)
    pain, opening = actor.condition("pain"), foe.condition("exposed")
    hurting = Term(-pain.amount if pain else 0, "own pain")
    return replace(
        bout,
        own=(bout.own[0].plus(hurting), bout.own[1].plus(hurting)),
        against=bout.against.plus(Term(opening.amount if opening else 0, "failed push")),
    )


def stance_of(actor: Combatant, foe: Combatant) -> Stance:
    def amount(who: Combatant, kind: str, by: str | None = None) -> int | None:
        condition = who.condition(kind, by)
        return condition.amount if condition else None

    fields: dict[str, Any] = {hold: amount(foe, hold, actor.id) for hold in _HOLDS}
    fields |= {field: bool(foe.condition(kind)) for field, kind in _THEIRS.items()}
    for field, (kind, _) in _OWN.items():
        is_flag = isinstance(Stance._field_defaults[field], bool)
        fields[field] = bool(actor.condition(kind)) if is_flag else amount(actor, kind) or 0
    return Stance(
        **fields,
        landed_behind=amount(foe, "outflanked", actor.id) or 0,
        pain=amount(foe, "pain") or 0,
        stunned=bool(foe.condition("stunned")),
        helpless=any(KINDS[condition.kind].helpless for condition in foe.conditions),
    )


def marked(fight: Fight, foe_id: str, before: Stance, after: Stance) -> Fight:
    """With what changed between two stances written into the conditions of the two."""
    actor, foe = fight.actor, fight.combatant(foe_id)

    def changed(
        who: Combatant, field: str, kind: str, lasts: int | None, by: str | None
    ) -> Combatant:
        old, new = getattr(before, field), getattr(after, field)
        if old == new:
            return who
        who = who.without(lambda condition: condition.kind == kind and by in (None, condition.by))
        if new == Stance._field_defaults[field]:
            return who
        until = None if lasts is None else fight.round + lasts
        return who.adding(Condition(kind, until, actor.id, 0 if new is True else new, fresh=True))

    for field, (kind, lasts) in _OWN.items():
        actor = changed(actor, field, kind, lasts, None)
    for field, kind in _THEIRS.items():
        foe = changed(foe, field, kind, None, None)
    for hold in _HOLDS:
        # A choke must be kept up until the next round ends.
        foe = changed(foe, hold, hold, 1 if hold == "choked" else None, actor.id)
    return fight.replacing(actor, changed(foe, "landed_behind", "outflanked", None, actor.id))
