"""What the DM does to a fight from outside its turns."""

from dataclasses import replace
from itertools import count

from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import Character
from designer.rules.combat.blow import falling
from designer.rules.combat.fight.conditions import KINDS, Condition
from designer.rules.combat.fight.facing import as_target, profile_of
from designer.rules.combat.fight.rounds import run_out
from designer.rules.combat.fight.state import SIDES, Combatant, Fight
from designer.rules.combat.fight.table import Roller, Table
from designer.rules.combat.foe import Foe
from designer.rules.combat.luck import Check
from designer.rules.text.feats import feats
from designer.rules.words import unused_name


def joining(fight: Fight, newcomer: Character | Foe, side: int, number: int = 1) -> Fight:
    """Those who join during a round act from the next one."""
    for _ in range(number):
        ids, names = {e.id for e in fight.combatants}, {e.name for e in fight.combatants}
        name = unused_name(newcomer.title, names, numbered=number > 1)
        new_id = next(f"c{n}" for n in count(1) if f"c{n}" not in ids)
        if isinstance(newcomer, Foe):
            combatant = Combatant(new_id, name, side, 0, foe=newcomer)
        else:
            combatant = Combatant(new_id, name, side, 0, replace(newcomer, plans=(), plan_in_use=0))
        fight = fight.replacing(combatant.at_hit_points(combatant.full_hit_points))
    return fight


def leaving(fight: Fight, who: str) -> Fight:
    fight = fight.without(lambda _, c: c.by == who and KINDS[c.kind].is_personal)
    return replace(
        fight.logging(f"DM: {fight.combatant(who).name} leaves the fight."),
        combatants=tuple(each for each in fight.combatants if each.id != who),
        turns=tuple(turn for turn in fight.turns if turn.who != who),
    )


def setting_hit_points(fight: Fight, who: Combatant, hit_points: int) -> Fight:
    return fight.replacing(who.at_hit_points(hit_points)).logging(
        f"DM: {who.name} has {hit_points} hp."
    )


def imposing(fight: Fight, who: Combatant, condition: Condition, rounds: int | None) -> Fight:
    """Add a condition, or change its time. It lasts `rounds` more, or until it is ended."""
    timed = replace(condition, until=None if rounds is None else fight.round + rounds)
    who = who.without(lambda each: each == condition).adding(timed)
    return fight.replacing(who).logging(f"DM: {who.name}, {fight.describe(timed)}.")


def lifting(fight: Fight, who: Combatant, condition: Condition, roller: Roller) -> Fight:
    """A hold that is let go has no sequel, but the rest after an effort must still be taken."""
    if KINDS[condition.kind].then == "resting":
        return run_out(fight, who.id, condition, roller)
    label = fight.describe(replace(condition, until=None))
    return fight.replacing(who.without(lambda c: c == condition)).logging(
        f"DM: {who.name}, {label} ends."
    )


def saves_of(book: Rulebook, who: Combatant) -> list[Check]:
    """Those that the DM may call for: the plain one, and any that its maneuvers give."""
    plain = Check("save against paralyzation", as_target(book, who).save, is_save=True)
    profile = profile_of(book, who)
    return [plain, *(feat.check for feat in (feats(profile) if profile else ()) if feat.check)]


def saving(fight: Fight, who: Combatant, check: Check, roller: Roller) -> Fight:
    table = Table(roller, f"{who.name}, {check.what}")
    table.note("saved" if table.d20(check) >= check.needed else "failed")
    return fight.logging(*table.lines)


def dropping(book: Rulebook, fight: Fight, who: Combatant, feet: int, roller: Roller) -> Fight:
    """The combatant falls that far."""
    table = Table(roller, f"{who.name} falls {feet} ft")
    if blow := falling(feet, softened="soft-fall" in as_target(book, who).effects):
        table.damage(blow)
    else:
        table.note("no harm")
    who = who.at_hit_points(who.hit_points - table.dealt)
    return fight.replacing(who).logging(*table.lines, f"  {who.name}: {who.hit_points} hp")


def changing_sides(fight: Fight, who: Combatant) -> Fight:
    who = replace(who, side=1 - who.side, target="")
    return fight.replacing(who).logging(f"DM: {who.name} joins {SIDES[who.side]}.")
