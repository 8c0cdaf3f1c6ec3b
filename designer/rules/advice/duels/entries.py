"""An entry of a side as the user has set it up, and the duelist that it comes to."""

from dataclasses import dataclass, replace

from designer.rules.advice.duels.battles import enlist_duelist
from designer.rules.advice.duels.duel import Duel, Duelist, hit_points_of
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import Character
from designer.rules.characters.students import at_another_level, make_student, train_further
from designer.rules.combat.combatant import Arms
from designer.rules.fighters.condition import make_fresh
from designer.rules.fighters.foe import Foe
from designer.rules.fights import dm
from designer.rules.fights.live import LiveFight
from designer.rules.fights.outside_effects import surprise
from designer.rules.fights.policy import list_tactics


@dataclass(frozen=True)
class Student:
    """It stands for "a level-5 fighter of this style"."""

    style: Style
    character_class: str
    level: int


@dataclass(frozen=True)
class SideEntry:
    who: Character | Foe | Student
    # A rolled NPC goes on learning its style when its level is raised. Others follow their plans.
    is_rolled: bool = False
    # Each of these is None until the user changes it.
    level: int | None = None
    hit_points: int | None = None
    arms: Arms | None = None
    tactics: tuple[str, ...] | None = None
    count: int = 1


def make_duelist(book: Rulebook, entry: SideEntry, rules: str) -> Duelist:
    """Tactics that the combatant can't use at its present level are left out."""
    duelist = Duelist(_make_combatant(book, entry), hit_points=entry.hit_points, count=entry.count)
    if entry.tactics is None:
        return duelist
    usable = list_tactics(enlist_duelist(book, duelist, "", rules))
    return replace(duelist, tactics=tuple(each for each in entry.tactics if each in usable))


def tune_duelist(book: Rulebook, duelist: Duelist) -> Character | Foe:
    """Return the character or monster of an entry's duelist, with the hit points it fights with."""
    assert isinstance(duelist.who, Character | Foe)
    who = make_fresh(duelist.who) if isinstance(duelist.who, Character) else duelist.who
    return replace(who, hit_points=hit_points_of(book, duelist))


def join_fight(live: LiveFight, duel: Duel) -> None:
    """Put both sides of a settled duel into a fight, with their styles, weapons and tactics."""
    for side, duelists in enumerate(duel.sides):
        for duelist in duelists:
            for who in dm.join(live, tune_duelist(live.book, duelist), side, duelist.count):
                # Its level and hit points may not be its sheet's, so it is only a likeness.
                live.put(replace(live.participants[who], tactics=duelist.tactics, from_sheet=False))
    live.fight = replace(
        live.fight,
        is_what_if=True,
        targeting=duel.targets,
        saves_daily_powers=duel.saves_daily_powers,
    )
    if duel.surprised is not None:
        surprise(live, duel.surprised)


def _make_combatant(book: Rulebook, entry: SideEntry) -> Character | Foe:
    who = entry.who
    if isinstance(who, Foe):
        return who
    level = entry.level or who.level
    if isinstance(who, Student):
        character = make_student(book, who.style, who.character_class, level)
    else:
        character = at_another_level(book, who, level)
        if entry.is_rolled and level > who.level:
            character = train_further(book, character)
    if entry.arms is None:
        return character
    return replace(character, style_in_use=entry.arms.style, weapon_in_hand=entry.arms.weapon)
