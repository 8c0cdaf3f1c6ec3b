"""A combatant with its numbers changed for a time."""

import math
from dataclasses import replace
from functools import lru_cache, partial

from designer.rules.book.modifiers import Modifiers
from designer.rules.book.saves import BREATH
from designer.rules.combat.action import Action, Result
from designer.rules.combat.blow import Blow
from designer.rules.combat.combatant import Combatant, Count
from designer.rules.combat.traits import Dodge
from designer.rules.dice import Dice
from designer.rules.terms import Term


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
