"""What a character or a monster can do beside plain attacks: maneuvers, ki and other features."""

from typing import NamedTuple

from designer.rules.book.classes import Abilities, CharacterClass, KiPower
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import MANEUVER, Character
from designer.rules.characters.costs import character_class
from designer.rules.combat.action import BlowDice
from designer.rules.combat.combatant import Combatant
from designer.rules.combat.effects import kind_of
from designer.rules.combat.requirements import daily_uses
from designer.rules.combat.rolls import Check
from designer.rules.fighters.fighter import Profile
from designer.rules.fighters.foe import Foe
from designer.rules.fighters.sheet import fighter_of, usable_styles
from designer.rules.names import write_name
from designer.rules.styles.secret_labels import tell_notes
from designer.rules.terms import Total
from designer.rules.text.brief import BriefText, describe_briefly
from designer.rules.text.describe import describe_maneuver, fighter_figures, profile_figures
from designer.rules.words import join_sentences, write_percent, write_signed

_TIMES = {1: "once", 2: "twice"}


class KnownManeuver(NamedTuple):
    book: Rulebook
    maneuver: Maneuver
    # The fighter's own, in the style that it is used in.
    dice: BlowDice
    # Why the fighter's gear rules it out, or nothing.
    why_idle: str = ""
    is_granted: bool = False

    @property
    def brief(self) -> BriefText:
        return describe_briefly(self.book, self.maneuver, self.dice)

    @property
    def uses(self) -> int | None:
        """How often a day it can be used. None is no limit."""
        return daily_uses(self.maneuver)


class ManeuverGroup(NamedTuple):
    # The title of the style. What was learned outside every style has none.
    style: str
    maneuvers: list[KnownManeuver]


class ClassLine(NamedTuple):
    """A ki power, a feature of a class, or what a constant maneuver comes to."""

    name: str
    text: str
    # A ki power's uses a day, and its id. Another feature has neither.
    uses: int = 0
    id: str = ""

    @property
    def how_often(self) -> str:
        """Words such as "3 times a day", or nothing."""
        if not self.uses:
            return ""
        times = _TIMES.get(self.uses, f"{self.uses} times")
        return f"{times} a day"


def list_known_maneuvers(profile: Profile, character: Character) -> list[KnownManeuver]:
    """Return those of the profile's style, and those that work in any."""
    dice = profile_figures(profile)
    granted = {lesson.subject for lesson in character.lessons if lesson.granted}
    return [
        KnownManeuver(profile.book, each, dice, profile.why_idle(each), each.id in granted)
        for each in profile.known
    ]


def list_maneuver_groups(book: Rulebook, character: Character) -> list[ManeuverGroup]:
    """Return no empty group. A constant maneuver is listed once, as it works in every style."""
    groups = []
    listed: set[str] = set()
    for style in usable_styles(character).values():
        profile = Profile(book, fighter_of(book, character, style.id).holding(""))
        maneuvers = []
        for known in list_known_maneuvers(profile, character):
            maneuver = known.maneuver
            is_repeat = maneuver.is_constant and maneuver.id in listed
            if maneuver.id in style.maneuvers and not is_repeat:
                maneuvers.append(known)
                listed.add(maneuver.id)
        groups.append(ManeuverGroup(style.title, maneuvers))

    profile = Profile(book, fighter_of(book, character).holding(""))
    at_hand = {each.maneuver.id: each for each in list_known_maneuvers(profile, character)}
    every_id = dict.fromkeys([*character.knows(MANEUVER), *at_hand])
    others = []
    for maneuver in book.in_learning_order(each for each in every_id if each not in listed):
        too_early = KnownManeuver(book, maneuver, profile.figures, "Its style is not yet learned.")
        others.append(at_hand.get(maneuver.id, too_early))
    groups.append(ManeuverGroup("", others))
    return [group for group in groups if group.maneuvers]


def make_foes_group(book: Rulebook, foe: Foe, monster: Combatant) -> ManeuverGroup:
    unarmed = monster.disarmed if foe.weapon else monster
    dice = fighter_figures(unarmed.figures, book.in_learning_order(unarmed.usable))
    maneuvers = []
    for maneuver in book.in_learning_order(foe.known):
        if maneuver.id in monster.usable:
            maneuvers.append(KnownManeuver(book, maneuver, dice))
        elif maneuver.id in unarmed.usable:
            maneuvers.append(KnownManeuver(book, maneuver, dice, "It needs empty hands."))
    return ManeuverGroup(unarmed.style_name, maneuvers)


def list_class_lines(book: Rulebook, character: Character) -> list[ClassLine]:
    """Return the ki powers that the character has at its level, and then its other features."""
    own_class = character_class(book, character)
    level = character.level
    lines = []
    for power in own_class.ki_at(level):
        text = _describe_ki(book, own_class, power, level)
        lines.append(ClassLine(power.title, text, power.uses_at(level), power.id))
    if bonus := own_class.initiative_at(level):
        text = f"You add {write_signed(bonus)} to your side's die, for yourself alone."
        lines.append(ClassLine("Initiative", text))
    for feature in own_class.features:
        if feature.applies_at(level):
            lines.append(ClassLine(write_name(feature.name), feature.text_at(level)))
    return lines


def describe_effects(book: Rulebook, power: KiPower, level: int | None = None) -> str:
    text = describe_maneuver(book, power.as_maneuver(), BlowDice(level=level))
    return f"{text.success} {text.note}".strip()


def _describe_ki(book: Rulebook, own_class: CharacterClass, power: KiPower, level: int) -> str:
    sentences = [describe_effects(book, power, level)]
    if any(effect.modifiers and effect.modifiers.great_strength for effect in power.effects):
        to_hit, damage = book.tables.strength(Abilities(strength=18, exceptional=100))
        sentences.append(
            f"Its {to_hit:+} to hit and {damage:+} damage replace your own Strength's."
        )
    source = next((each for each in own_class.ki if each.id == power.draws_on), None)
    if power.spends_all:
        sentences.append("It takes the whole day's ki.")
    elif source:
        sentences.append(f"It takes one use of {source.title} too.")
    return " ".join(sentences)


def list_standing_abilities(profile: Profile) -> list[ClassLine]:
    found = []
    for maneuver in profile.usable:
        if text := _describe_ability(profile, maneuver):
            found.append(ClassLine(maneuver.title, text))
    return found


def _describe_ability(profile: Profile, maneuver: Maneuver) -> str:
    for effect in maneuver.success:
        kind = kind_of(effect)
        chance = ""
        if save := kind.special_save(effect, maneuver):
            modifiers = Total.of(save.modifier)
            check = Check(save.name, profile.save.value, modifiers, is_save=True)
            chance = f"on {check.needed} or more ({write_percent(check.chance)})"
        if text := kind.describe_standing_ability(effect, chance):
            return text
        if kind.is_standing_ability:
            return _describe_in_full(profile, maneuver)
    return ""


def _describe_in_full(profile: Profile, maneuver: Maneuver) -> str:
    text = describe_maneuver(profile.book, maneuver, profile_figures(profile))
    failure = f"{text.on_failure}: {text.failure}" if text.failure else ""
    return join_sentences(text.terms, text.success, failure, text.note)


def tell_foe(foe: Foe) -> str:
    """Return sentences for what its AC and hit points don't show. A plain foe has none."""
    sentences = []
    if foe.style and foe.weapon:
        sentences.append(f"It can't use {foe.style.title} while it holds a weapon.")
    elif foe.style:
        sentences.append(f"It knows {foe.style.title}.")
    if foe.shoots:
        sentences.append("Its attacks are missiles.")
    if foe.hit_bonus:
        sentences.append(f"It has {write_signed(foe.hit_bonus)} to hit.")
    return join_sentences(*sentences, tell_foes_traits(foe))


def tell_foes_traits(foe: Foe) -> str:
    """Return what is left to say of it once its attacks and its maneuvers are listed."""
    healing = f"It regains {foe.regeneration} hp a round." if foe.regeneration else ""
    return join_sentences(healing, tell_notes(foe.notes, foe.secret_notes))
