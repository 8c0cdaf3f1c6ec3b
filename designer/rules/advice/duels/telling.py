"""Tactics and the ends of duels in words, with a line for one whose foe is not yet known."""

from dataclasses import replace

from designer.rules.advice.duels.duel import Duel, Duelist, as_armed, enlist_duelist, hit_points_of
from designer.rules.advice.duels.odds import DuelPlayer, Fate
from designer.rules.book.creatures import SWORD, HitDice
from designer.rules.book.gear import THROWN
from designer.rules.book.rulebook import Rulebook, rules_for_odds
from designer.rules.characters.character import Character
from designer.rules.combat.action import WEAPON_ATTACK
from designer.rules.combat.effects import CONDITION_KINDS
from designer.rules.errors import InputError
from designer.rules.fighters.arming import as_fought, list_arms, with_arms
from designer.rules.fighters.fighter import Fighter, Profile
from designer.rules.fighters.foe import Foe, weapon_word
from designer.rules.fighters.sheet import arms_of, fighter_of, usable_styles
from designer.rules.fights.policy import (
    DROP_WEAPON,
    ESCAPE,
    GET_UP,
    is_spent_as_an_attack,
    list_tactics,
)
from designer.rules.text.vocabulary import write_left_out
from designer.rules.words import join_words

# A smaller difference between two sampled chances may be luck.
NOTICEABLE_POINTS = 2
_HABITS = {
    ESCAPE: "Pulls free of any hold",
    DROP_WEAPON: "Drops a weapon that is caught",
    GET_UP: "Gets up when thrown",
}
_USUAL_ARMOR_CLASS = 5
_TWO_ATTACKS_FROM = 7
_MOST_KEPT = 1024

_found: dict[tuple[object, ...], tuple[str, ...] | None] = {}


def tell_tactics(book: Rulebook, duelist: Duelist, rules: str) -> str:
    """Return "Stunning Touch first, then Hurl.", with the weapon if there is one."""
    combatant = enlist_duelist(book, duelist, "", rules)
    names = {key: action.name for key, action in combatant.actions.items()}
    names |= list_tactics(combatant)
    weapon = f"the {combatant.weapon.name}" if combatant.weapon else ""
    if weapon:
        names[WEAPON_ATTACK] = weapon
    listed = [each for each in duelist.tactics or () if each in names]
    powers = [each for each in listed if not is_spent_as_an_attack(combatant, each)]
    attacks = [each for each in listed if each not in (*powers, *_HABITS)]

    sentences = [_tell_attacks([names[each] for each in attacks], weapon)]
    for place, tactic in enumerate(listed):
        if tactic in _HABITS:
            sooner = [names[each] for each in listed[:place] if each in attacks]
            unless = f", if it can't use {join_words(sooner, 'or')}" if sooner else ""
            sentences.append(f"{_HABITS[tactic]}{unless}.")
    if answers := [names[each] for each in powers if each in combatant.reactions]:
        sentences.append(f"Answers with {join_words(answers, 'or')} at each chance.")
    if called := [names[each] for each in powers if each not in combatant.reactions]:
        sentences.append(f"Calls on {join_words(called)} at each chance.")
    return " ".join(sentences)


def _tell_attacks(tactics: list[str], weapon: str) -> str:
    if not tactics:
        return f"Plain attacks with {weapon}." if weapon else "Plain attacks."
    if weapon and weapon not in tactics:
        tactics.append(weapon)
    first, *rest = tactics
    first = first[0].upper() + first[1:]
    if not rest:
        return f"{first} whenever it can."
    return f"{first} first, then {', then '.join(rest)}."


def tell_arms(book: Rulebook, who: Fighter | Foe | Character) -> str:
    """Return "Karate, unarmed", "Karate, with the sai" or "Throwing the dagger"."""
    fighter = as_fought(book, who)
    weapon = book.weapon_in_hand(fighter.weapon)
    if weapon and weapon.is_missile:
        verb = "Throwing" if weapon.kind == THROWN else "Shooting"
        return f"{verb} the {weapon.title.lower()}"
    held = f"with the {weapon_word(book, fighter.weapon)}" if fighter.weapon else "unarmed"
    if isinstance(fighter, Fighter) and fighter.style and Profile(book, fighter).uses_style:
        return f"{fighter.style.title}, {held}"
    return held.capitalize()


def tell_left_out(book: Rulebook, duel: Duel) -> str:
    """Return a sentence on the maneuvers that only a DM can play, or nothing."""
    known: list[str] = []
    for place in duel.places():
        known += as_fought(book, duel.at(place).who).known
    return write_left_out(book, known)


def tell_fate(fate: Fate, full_hit_points: int) -> list[str]:
    """Return a sentence for how it is put out, and one for the hit points that it keeps."""
    causes = [CONDITION_KINDS[kind].cause for kind in fate.out_by]
    if len(causes) > 1:
        chances = map(whole_percent, fate.out_by.values())
        causes = [f"{cause} ({chance})" for cause, chance in zip(causes, chances, strict=True)]
    if not causes:
        sentences = ["Never goes down."]
    else:
        sentences = [
            f"Goes down in {whole_percent(fate.out)} of bouts, by {join_words(causes, 'or')}."
        ]
    if fate.hit_points is not None:
        sentences.append(
            f"When left standing, keeps {fate.hit_points:.0f} of {full_hit_points} hp."
        )
    return sentences


def whole_percent(chance: float) -> str:
    """A figure from sampled bouts is not worth a decimal. It is 0% or 100% only if just that."""
    if 0 < chance < 0.005:
        return "<1%"
    if 0.995 <= chance < 1:
        return ">99%"
    return f"{chance:.0%}"


def tell_usual_tactics(
    book: Rulebook, who: Character | Foe, rules: str, listed: tuple[str, ...] | None = None
) -> str:
    """Return those that are listed, or else its best, or nothing if it can't fight a duel."""
    if isinstance(who, Foe) and who.is_object:
        return ""
    try:
        duelist = Duelist(who, tactics=listed)
        if listed is None:
            duelist = find_usual_tactics(book, who, rules_for_odds(rules)).at((0, 0))
        tactics = tell_tactics(book, duelist, rules)
    except InputError:
        return ""
    if isinstance(duelist.who, Character) and (stance := _tell_stance(book, duelist.who)):
        return f"{stance}. {tactics}"
    return tactics


def find_usual_tactics(book: Rulebook, who: Character | Foe, rules: str) -> Duel:
    """Return its duel with the usual foe, with the style, weapon and tactics that suit it best."""
    duelist = Duelist(who, max(1, hit_points_of(book, Duelist(who))))
    level = who.level if isinstance(who, Character) else HitDice.parse(who.hit_dice).dice
    duel = Duel(((duelist,), (Duelist(_make_usual_foe(level), tactics=()),)), rules)
    if isinstance(who, Foe) and not who.style:
        return duel
    # Those who differ only in name, as a band of monsters does, need only one search.
    key = (book, rules, duelist.hit_points, *_list_numbers(book, who))
    if key not in _found:
        if len(_found) >= _MOST_KEPT:
            _found.clear()
        _found[key] = DuelPlayer(book, duel).settle().at((0, 0)).tactics
    duelist = replace(duelist, tactics=_found[key])
    return duel.with_duelist((0, 0), replace(duelist, who=as_armed(book, duelist)))


def _list_numbers(book: Rulebook, who: Character | Foe) -> list[object]:
    if isinstance(who, Foe):
        return [replace(who, name="", id="")]
    return [(arms, as_fought(book, with_arms(who, arms))) for arms in list_arms(book, who)]


def _tell_stance(book: Rulebook, character: Character) -> str:
    """Return words such as "Karate, unarmed", where it could fight in another way."""
    fighter = fighter_of(book, character)
    words = []
    if fighter.style and len(usable_styles(character)) > 1:
        words.append(fighter.style.title)
    if not fighter.weapon and arms_of(book, character, fighter.known):
        words.append("unarmed" if words else "Unarmed")
    return ", ".join(words)


def _make_usual_foe(level: int) -> Foe:
    """Ruling: a swordsman in AC 5, with a hit die for each of the fighter's levels."""
    return Foe(
        armor_class=_USUAL_ARMOR_CLASS,
        hit_dice=str(max(1, level)),
        weapon=SWORD,
        attacks=2 if level >= _TWO_ATTACKS_FROM else 1,
        damage="1d8",
    )
