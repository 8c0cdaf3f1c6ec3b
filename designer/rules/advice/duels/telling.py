"""Tactics and the ends of duels, put into words."""

from designer.rules.advice.duels.duel import Duel, Duelist, enlist_duelist
from designer.rules.advice.duels.odds import Fate
from designer.rules.book.gear import THROWN
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import Character
from designer.rules.combat.action import WEAPON_ATTACK
from designer.rules.combat.effects import CONDITION_KINDS
from designer.rules.fighters.arming import as_fought
from designer.rules.fighters.fighter import Fighter, Profile
from designer.rules.fighters.foe import Foe, weapon_word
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
