"""Why a bonus that a player would look for is not in a number of the sheet."""

from designer.rules.book.classes import step_at
from designer.rules.book.gear import LAUNCHER
from designer.rules.fighters.fighter import Profile


def explain_armor_class(profile: Profile) -> list[str]:
    """Return a sentence for each thing that the AC leaves out."""
    reasons = {term.reason for term in profile.armor_class.terms}
    fighter = profile.fighter
    sentences = []
    dexterity = step_at(profile.book.tables.dexterity_armor, fighter.abilities.dexterity, 0)
    if dexterity and "Dexterity" not in reasons:
        sentences.append(_why_no_dexterity(profile))
    outfit = profile.outfit
    if outfit.is_armored and outfit.armor_class().terms[0].reason not in reasons:
        sentences.append("The armor is no better, and the two don't add up.")
    elif outfit.shield and profile.has_shield_up and outfit.shield.title.lower() not in reasons:
        sentences.append("A shield adds to armor's AC, and this one is better.")
    if outfit.shield and not profile.has_shield_up:
        sentences.append(f"The {profile.weapon_name} leaves no hand for the shield.")
    sentences += outfit.why_idle
    if fighter.style and not profile.uses_style:
        gear = "in armor" if profile.is_barred_by_armor else f"with the {profile.weapon_name}"
        sentences.append(f"The AC of {fighter.style.title} doesn't count {gear}.")
    return sentences


def explain_to_hit(profile: Profile) -> list[str]:
    """Return a sentence for each bonus to hit that doesn't count."""
    strength, _ = profile.book.tables.strength(profile.fighter.abilities)
    chosen = step_at(profile.own_class.chosen_hit, profile.level, 0)
    sentences = _explain_bonuses(profile, 0 if profile.has_missile else strength, chosen)
    if profile.has_missile and strength:
        sentences.append("Strength doesn't help a missile to hit.")
    return sentences


def explain_damage(profile: Profile) -> list[str]:
    """Return a sentence for each bonus to damage that doesn't count."""
    _, strength = profile.book.tables.strength(profile.fighter.abilities)
    chosen = step_at(profile.own_class.chosen_damage, profile.level, 0)
    is_launched = profile.weapon is not None and profile.weapon.kind == LAUNCHER
    sentences = _explain_bonuses(profile, 0 if is_launched else strength, chosen)
    if is_launched and strength:
        sentences.append(f"Strength doesn't count with a {profile.weapon_name}.")
    if profile.weapon and profile.figures.extra.most:
        sentences.append(f"The {_class_name(profile)}'s extra unarmed damage doesn't count.")
    return sentences


def _explain_bonuses(profile: Profile, strength: int, chosen: int) -> list[str]:
    armed = bool(profile.weapon)
    sentences = []
    if strength and profile.own_class.ignores_abilities:
        sentences.append(f"A {_class_name(profile)}'s Strength doesn't count.")
    elif strength and not profile.counts_strength(armed):
        sentences.append("By your house rules, Strength doesn't count in martial arts.")
    if chosen and not profile.is_kensais_choice(armed):
        sentences.append(
            f"The {_class_name(profile)}'s bonus counts only with the chosen weapon or style."
        )
    return sentences


def _why_no_dexterity(profile: Profile) -> str:
    class_name = _class_name(profile)
    if profile.own_class.ignores_abilities:
        return f"A {class_name}'s Dexterity doesn't count."
    if profile.own_class.natural_armor is not None:
        return f"A {class_name}'s Dexterity counts only towards natural AC."
    return "By your house rules, Dexterity doesn't count towards this AC."


def _class_name(profile: Profile) -> str:
    return profile.own_class.title.lower()
