"""The circumstances of an attack, and the number that its roll needs, with every reason."""

from collections.abc import Iterable

from designer.rules.book.gear import RANGE_BANDS, RANGE_MODIFIERS
from designer.rules.book.maneuver import MODIFIER_AMOUNTS
from designer.rules.combat.action import Action
from designer.rules.combat.conditions import BEHIND, BLINDED, INVISIBLE, USELESS_LEG
from designer.rules.combat.contender import Contender
from designer.rules.combat.rolls import Check, number_to_hit
from designer.rules.combat.state import Condition, Hold
from designer.rules.errors import InputError, quote_input, require_within
from designer.rules.frozen import frozen
from designer.rules.styles.numbers import UNARMORED
from designer.rules.terms import Term
from designer.rules.words import join_words

_OFF_GUARD = 4
_FROM_BEHIND = 2
_UNSEEN = Term(-4, "unseen")
_DMS_SAY = "from the DM"
_LAME = Term(-4, "useless leg")


@frozen
class Situation:
    # The attacker is behind the target.
    behind: bool = False
    target_prone: bool = False
    attacker_prone: bool = False
    # Neither can see the other.
    darkness: bool = False
    # Magical silence, which undoes Blind Fighting.
    silence: bool = False
    # The target is charging.
    charging: bool = False
    # There is a wall behind the target.
    wall: bool = False
    no_room: bool = False
    # The target is not at the attacker's back, so there can be no Backward Kick.
    facing: bool = False
    # The style's body part is not free.
    bound: bool = False
    # The attacker is invisible, which undoes All-around Sight.
    invisible: bool = False
    # How far off a missile's target is: short, medium or long.
    range: str = RANGE_BANDS[0]
    # The DM's own, on each roll to hit.
    modifier: int = 0

    def __post_init__(self) -> None:
        require_within("The modifier", self.modifier, MODIFIER_AMOUNTS)
        object.__setattr__(self, "range", self.range.strip().lower())
        if self.range not in RANGE_BANDS:
            bands = join_words(RANGE_BANDS, "or")
            raise InputError(f"The range must be {bands}, not {quote_input(self.range)}.")


FACE_TO_FACE = Situation(facing=True)


def attack_check(
    actor: Contender, target: Contender, action: Action, situation: Situation
) -> Check | None:
    """Return the action's roll, or None if it has none or the target is helpless."""
    if action.roll == "none" or (action.roll == "hit" and target.state.is_helpless):
        return None
    terms = [*_own_terms(actor), Term(situation.modifier, _DMS_SAY)]
    armor_class = UNARMORED
    if action.roll == "hit":
        behind = _bonus_from_behind(actor, target, situation)
        armor_class = target.armor_class(actor.id, from_behind=behind is not None).value
        terms += _sight_terms(actor, target, situation)
        terms += _target_terms(target)
        if behind:
            terms.append(Term(behind, "from behind"))
        terms += _hold_terms(actor, target, action)
        if action.is_missile:
            terms.append(Term(RANGE_MODIFIERS[situation.range], f"{situation.range} range"))
    number = number_to_hit(actor.combatant.to_hit_zero, armor_class)
    return Check(action.name, number, action.to_hit.plus(*terms), armor_class=armor_class)


def find_hardest(checks: Iterable[Check | None]) -> Check | None:
    return max(filter(None, checks), key=lambda check: check.needed, default=None)


def escape_check(victim: Contender, holder: Contender, hold: Hold, modifier: int = 0) -> Check:
    """Return the roll to escape: one to hit the holder's AC, with the victim's own modifiers."""
    terms = [*_own_terms(victim), Term(modifier, _DMS_SAY)]
    if hold.kind.is_tight:
        terms.append(Term(hold.amount, f"the {hold.kind.noun}"))
    armor_class = holder.armor_class(victim.id).value
    number = number_to_hit(victim.combatant.to_hit_zero, armor_class)
    return Check("Escape", number, victim.combatant.to_hit.plus(*terms), armor_class=armor_class)


def sees_it_coming(actor: Contender, target: Contender, situation: Situation) -> bool:
    """Return whether the target is aware of the actor's attack."""
    if _bonus_from_behind(actor, target, situation) is not None:
        return False
    is_unseen = situation.invisible or actor.state.has(INVISIBLE)
    return not (is_unseen or situation.darkness or target.state.has(BLINDED))


def _own_terms(actor: Contender) -> list[Term]:
    terms = []
    for condition in actor.state.conditions:
        if condition.kind.own_rolls:
            amount = condition.kind.own_rolls * condition.amount
            terms.append(Term(amount, _own_reason(actor, condition)))
    if actor.state.has(USELESS_LEG):
        terms.append(_LAME)
    return terms


def _own_reason(actor: Contender, condition: Condition) -> str:
    if condition.kind.reason:
        return f"own {condition.kind.reason}"
    if not condition.source:
        return "from the last attack"
    name = actor.named.book.maneuver_name(condition.source)
    return f"failed {name}" if condition.amount < 0 else name


def _bonus_from_behind(actor: Contender, target: Contender, situation: Situation) -> int | None:
    """Return the bonus, or None if the attack is not from behind."""
    landing = actor.state.find(BEHIND, target.id)
    if not landing and not situation.behind:
        return None
    is_invisible = situation.invisible or actor.state.has(INVISIBLE)
    if target.combatant.traits.senses_behind and not is_invisible:
        return None
    if not landing:
        return _FROM_BEHIND
    return max(_FROM_BEHIND, landing.amount) if situation.behind else landing.amount


def _sight_terms(actor: Contender, target: Contender, situation: Situation) -> list[Term]:
    if not (situation.darkness or actor.state.has(BLINDED) or target.state.has(INVISIBLE)):
        return []
    if situation.silence:
        return [_UNSEEN]
    return [actor.combatant.traits.unseen or _UNSEEN]


def _target_terms(target: Contender) -> list[Term]:
    conditions = target.state.conditions
    terms = []
    for condition in reversed(conditions):
        if condition.kind.off_guard:
            terms.append(Term(_OFF_GUARD, condition.kind.label.lower()))
            break
    for condition in conditions:
        if condition.kind.foes_rolls:
            terms.append(Term(condition.kind.foes_rolls * condition.amount, condition.kind.reason))
    return terms


def _hold_terms(actor: Contender, target: Contender, action: Action) -> list[Term]:
    terms = []
    for hold in actor.grips:
        # A run-up lets go first.
        if hold.victim != target.id or hold.kind.is_tight or action.has_run_up:
            continue
        if hold.kind.leaves_only_kicks and not action.is_kick:
            continue
        if hold.kind.uses_weapon and actor.against(target.id).is_hampered:
            continue
        terms.append(Term(hold.amount, actor.named.book.maneuver_name(hold.source)))
    return terms
