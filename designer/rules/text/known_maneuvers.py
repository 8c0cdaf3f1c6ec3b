"""Every maneuver that a character or a monster knows, by style, whatever it has in hand."""

from typing import NamedTuple

from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import MANEUVER, Character
from designer.rules.combat.figures import BlowDice
from designer.rules.fighters.enlisting import enlist
from designer.rules.fighters.fighter import Profile
from designer.rules.fighters.foe import Foe
from designer.rules.fighters.sheet import fighter_of, usable_styles


class KnownManeuver(NamedTuple):
    maneuver: Maneuver
    # Why its armor, its shield or a monster's weapon rules it out, or nothing.
    why_idle: str = ""


class ManeuverGroup(NamedTuple):
    # The title of the style. What was learned outside every style has none.
    style: str
    figures: BlowDice
    maneuvers: list[KnownManeuver]


def list_maneuver_groups(book: Rulebook, who: Character | Foe) -> list[ManeuverGroup]:
    """Return no empty group. A constant maneuver is listed once, as it works in every style."""
    if isinstance(who, Foe):
        groups = [_make_foes_group(book, who)]
    else:
        groups = _list_characters_groups(book, who)
    return [group for group in groups if group.maneuvers]


def _list_characters_groups(book: Rulebook, character: Character) -> list[ManeuverGroup]:
    groups = []
    listed: set[str] = set()
    for style in usable_styles(character).values():
        profile = Profile(book, fighter_of(book, character, style.id)).unarmed()
        maneuvers = []
        for maneuver in profile.known:
            is_repeat = maneuver.is_constant and maneuver.id in listed
            if maneuver.id in style.maneuvers and not is_repeat:
                maneuvers.append(KnownManeuver(maneuver, profile.why_idle(maneuver)))
                listed.add(maneuver.id)
        groups.append(ManeuverGroup(style.title, profile.figures, maneuvers))

    profile = Profile(book, fighter_of(book, character)).unarmed()
    known = dict.fromkeys([*character.knows(MANEUVER), *(each.id for each in profile.known)])
    others = []
    for maneuver in book.in_learning_order(each for each in known if each not in listed):
        why_idle = profile.why_idle(maneuver)
        if maneuver not in profile.known:
            why_idle = "Its style is not yet learned."
        others.append(KnownManeuver(maneuver, why_idle))
    return [*groups, ManeuverGroup("", profile.figures, others)]


def _make_foes_group(book: Rulebook, foe: Foe) -> ManeuverGroup:
    monster = enlist(book, foe, "")
    unarmed = monster.disarmed if foe.weapon else monster
    maneuvers = []
    for maneuver in book.in_learning_order(foe.known):
        if maneuver.id in monster.usable:
            maneuvers.append(KnownManeuver(maneuver))
        elif maneuver.id in unarmed.usable:
            maneuvers.append(KnownManeuver(maneuver, "It needs empty hands."))
    return ManeuverGroup(unarmed.style_name, unarmed.figures, maneuvers)
