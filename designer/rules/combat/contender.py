"""A combatant together with its state: what it can do just now, and with what modifiers."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from designer.rules.book.maneuver import BREATH, Modifiers
from designer.rules.combat import limbs
from designer.rules.combat.action import BASIC_ATTACK, Action, Blow, Result
from designer.rules.combat.combatant import Combatant, Count, Dodge, WeaponInHand
from designer.rules.combat.conditions import (
    BOUND,
    PRONE,
    SPEED,
    USELESS_LEG,
    WEAPON_LOSSES,
    WHIRLWIND,
)
from designer.rules.combat.state import WEAPON, Condition, Hold, State
from designer.rules.dice import Dice
from designer.rules.terms import Term, Total
from designer.rules.words import count_noun

_LAME_ARMOR = Term(3, "useless leg")


@dataclass(slots=True)
class Contender:
    """The referee puts a new state here at each change. The states themselves never change."""

    # As it was named for the round, before anything happened to it.
    named: Combatant
    state: State

    @property
    def id(self) -> str:
        return self.named.id

    @property
    def combatant(self) -> Combatant:
        """The combatant with its modifiers, and the weapon and the limbs that it has left."""
        conditions = self.state.conditions
        return _alter(self.named, conditions) if conditions else self.named

    @property
    def is_out(self) -> bool:
        return self.state.is_out

    @property
    def modified(self) -> Combatant:
        combatant = self.named
        for condition in self.state.conditions:
            if condition.modifiers:
                combatant = modify(combatant, condition.subject, condition.modifiers)
        return combatant

    def against(self, target: str) -> Combatant:
        """Return the combatant with only the limbs that are free against the target."""
        combatant = self.combatant
        if not self.state.holds:
            return combatant
        hands = limbs.free_hands(combatant, self.state, target)
        if limbs.are_enough_for_style(combatant, hands, limbs.has_free_legs(combatant, self.state)):
            return combatant
        return combatant.hampered

    def action_against(self, target: str, action_id: str) -> Action:
        """Return the action as it would be made now. Under a Locking Block, a blow is a kick."""
        combatant = self.against(target)
        is_kick = action_id == BASIC_ATTACK and self.state.holds and self.is_blocking
        if is_kick and combatant.kick and limbs.has_free_legs(combatant, self.state):
            return combatant.kick
        if action_id == BASIC_ATTACK and combatant.routine:
            # The attacks that it has lost with its limbs are the first of the routine.
            lost = combatant.count_attacks(1, False).total - self.count_attacks(1, combatant).total
            return combatant.routine[(lost + self.state.spent.attacks) % len(combatant.routine)]
        return combatant.actions.get(action_id) or self.named.actions[action_id]

    @property
    def weapon(self) -> WeaponInHand | None:
        return self.combatant.weapon

    def why_no_weapon(self) -> str:
        """Return why the weapon that it named is not in its hand, or nothing."""
        weapon = self.named.weapon
        if weapon is None:
            return ""
        if any(self.state.has(kind, weapon.id) for kind in WEAPON_LOSSES):
            return f"The {weapon.name} is lost."
        if limbs.sound_hands(self.named, self.state).holding < weapon.hands:
            if weapon.hands > 1:
                return f"The {weapon.name} takes two sound hands."
            return f"There is no sound hand to hold the {weapon.name}."
        return ""

    @property
    def grips(self) -> list[Hold]:
        """The holds that it has on others."""
        if not self.state.holds:
            return []
        return [hold for hold in self.state.holds if hold.holder == self.named.id]

    @property
    def is_blocking(self) -> bool:
        return any(hold.kind.leaves_only_kicks for hold in self.grips)

    @property
    def held_by(self) -> list[Hold]:
        """The holds that others have on it, without a mere touch."""
        own = self.named.id
        return [
            hold for hold in self.state.holds if hold.victim == own and not hold.kind.is_contact
        ]

    @property
    def tight_hold(self) -> Hold | None:
        for hold in self.state.holds:
            if hold.kind.is_tight and hold.victim == self.named.id:
                return hold
        return None

    @property
    def weapon_hold(self) -> Hold | None:
        return next((hold for hold in self.held_by if hold.part == WEAPON), None)

    @property
    def stopped_by(self) -> Condition | None:
        for condition in self.state.conditions:
            if condition.kind.stops:
                return condition
        return None

    @property
    def busy_with(self) -> Hold | Condition | None:
        """A hold of its own, or what one has cost it, that leaves it nothing else to do."""
        for hold in self.grips:
            if hold.kind.occupies_holder:
                return hold
        for condition in self.state.conditions:
            if condition.kind.occupies:
                return condition
        return None

    @property
    def can_act(self) -> bool:
        return not self.stopped_by and not self.tight_hold

    @property
    def is_quickened(self) -> bool:
        """Whether Speed gives it two turns. It doubles no missile's attacks."""
        return self.state.has(SPEED) and not (self.weapon and self.weapon.is_missile)

    def has_struck(self, target: str) -> bool:
        """Return whether its whirlwind has had its one attack on the target."""
        return target in self.state.spent.once

    @property
    def is_prone(self) -> bool:
        return self.state.has(PRONE)

    @property
    def is_grounded(self) -> bool:
        """Whether it is prone, and can neither fight so nor stand at once."""
        if not self.is_prone:
            return False
        return not self.combatant.traits.fights_prone and not self.stands_at_once

    @property
    def stands_at_once(self) -> bool:
        """Whether it has a maneuver that gets it up, and is free to use it."""
        return self.combatant.traits.stands_up is not None and not self.state.has(BOUND)

    def armor_class(self, attacker: str = "", *, from_behind: bool = False) -> Total:
        combatant = self.combatant
        state = self.state
        armor_class = combatant.armor_class
        if not from_behind and not state.conditions and not state.holds:
            return armor_class
        if from_behind:
            armor_class = combatant.rear_armor_class
        elif any(condition.kind.off_guard for condition in state.conditions):
            armor_class = combatant.off_guard_armor_class
        if state.has(USELESS_LEG):
            armor_class = armor_class.plus(_LAME_ARMOR)
        for hold in self.grips:
            if hold.kind.is_contact and hold.victim == attacker:
                name = combatant.book.maneuver_name(hold.source)
                armor_class = armor_class.plus(Term(-hold.amount, name))
        return armor_class

    def count_attacks(self, round_number: int, target: Combatant) -> Count:
        """Return the attacks of its turn. An escape can be tried with any of them."""
        combatant = self.combatant
        if self.state.spent.lost_weapon:
            combatant = self.modified.hampered if combatant.is_hampered else self.modified
        if whirlwind := self.state.find(WHIRLWIND):
            foes = whirlwind.amount
            why = f"{foes}, one on each foe"
            return Count(foes, 0, foes, why) if combatant.weapon else Count(foes, foes, 0, why)
        count = combatant.count_attacks(round_number, target.hit_dice.is_level_0)
        if combatant.attacks_by_limb:
            return self._without_lost_limbs(count)
        return count

    def _without_lost_limbs(self, count: Count) -> Count:
        """Ruling: a useless arm costs an attack, as a held limb does, but never the last one."""
        useless = limbs.HANDS - limbs.sound_hands(self.named, self.state).striking
        held = len(limbs.held_parts(self.named, self.state))
        left = max(0, max(1, count.total - useless) - held)
        if left == count.total:
            return count
        why = f"{count.why}, less {count_noun(count.total - left, 'limb')} that it can't use"
        return replace(count, total=left, unarmed=left, why=why)


@lru_cache(maxsize=2048)
def _alter(named: Combatant, conditions: tuple[Condition, ...]) -> Combatant:
    if not any(each.kind.hinders or each.modifiers for each in conditions):
        return named
    state = State(conditions)
    who = Contender(named, state)
    combatant = who.modified.disarmed if who.why_no_weapon() else who.modified
    hands = limbs.sound_hands(combatant, state)
    has_legs = limbs.has_sound_legs(combatant, state)
    if state.has(BOUND) or not limbs.are_enough_for_style(combatant, hands, has_legs):
        return combatant.hampered
    return combatant


@lru_cache(maxsize=512)
def modify(combatant: Combatant, name: str, modifiers: Modifiers) -> Combatant:
    """Return the combatant with the modifiers, each of which is a term of that name."""
    base = combatant
    if combatant.make_stronger and (modifiers.great_strength or modifiers.levels):
        base = combatant.make_stronger(modifiers)
    change = partial(_modify_action, name, modifiers)
    armor = Term(-modifiers.armor, name)

    weapon = base.weapon
    if weapon:
        weapon = weapon._replace(
            blow=_add_damage(weapon.blow, modifiers),
            large_blow=_add_damage(weapon.large_blow, modifiers),
        )
    traits = base.traits
    if modifiers.dodges_missiles:
        traits = replace(traits, dodges=[*traits.dodges, Dodge(name, BREATH)])

    def make_stronger(more: Modifiers) -> Combatant:
        stronger = combatant.make_stronger(more) if combatant.make_stronger else combatant
        return modify(stronger, name, modifiers)

    return replace(
        base,
        armor_class=base.armor_class.plus(armor),
        off_guard_armor_class=base.off_guard_armor_class.plus(armor),
        rear_armor_class=base.rear_armor_class.plus(armor),
        saves={danger: number - modifiers.saves for danger, number in base.saves.items()},
        traits=traits,
        to_hit=base.to_hit.plus(Term(modifiers.to_hit, name)),
        actions={key: change(action) for key, action in base.actions.items()},
        reactions={key: change(action) for key, action in base.reactions.items()},
        kick=change(base.kick) if base.kick else None,
        routine=tuple(map(change, base.routine)),
        figures=replace(base.figures, bonus=base.figures.bonus + modifiers.damage),
        count_attacks=partial(_count_attacks, base, name, modifiers),
        weapon=weapon,
        initiative_bonus=base.initiative_bonus + modifiers.initiative,
        make_disarmed=lambda: modify(combatant.disarmed, name, modifiers),
        make_hampered=lambda: modify(combatant.hampered, name, modifiers),
        make_stronger=make_stronger,
    )


def _modify_action(name: str, modifiers: Modifiers, action: Action) -> Action:
    success = []
    for effect, blow, large_blow in action.success:
        if blow and large_blow:
            blow = _add_damage(blow, modifiers)
            large_blow = _add_damage(large_blow, modifiers)
        success.append(Result(effect, blow, large_blow))
    to_hit = action.to_hit.plus(Term(modifiers.to_hit, name))
    if_all_hit = _modify_action(name, modifiers, action.if_all_hit) if action.if_all_hit else None
    return replace(action, success=tuple(success), to_hit=to_hit, if_all_hit=if_all_hit)


def _add_damage(blow: Blow, modifiers: Modifiers) -> Blow:
    return blow._replace(added=blow.added + Dice(constant=modifiers.damage))


def _count_attacks(
    base: Combatant, name: str, modifiers: Modifiers, round_number: int, against_level_0: bool
) -> Count:
    """Ruling: of an odd number of attacks that is halved, the odd one comes on odd rounds."""
    count = base.count_attacks(round_number, against_level_0)
    pace = 1 if base.traits.resists(modifiers.pace) else modifiers.pace
    if pace == 1 and not modifiers.attacks:
        return count
    round_off = math.ceil if round_number % 2 else math.floor

    def change(attacks: int) -> int:
        # What had no attacks of a kind gains none.
        return max(0, round_off(attacks * pace) + modifiers.attacks) if attacks else 0

    total = change(count.total)
    return Count(
        total=total,
        unarmed=change(count.unarmed),
        weapon=change(count.weapon),
        why=f"{count.why}, which {name} makes {total}",
        why_none=f"{name} leaves no attack this round." if count.total else count.why_none,
    )
