"""What a fighter wears, and what that does to the style, in words."""

from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import Character
from designer.rules.combat.requirements import NO_ARMOR
from designer.rules.fighters.fighter import Profile
from designer.rules.names import write_name
from designer.rules.words import join_words, sentence_case


def name_armor(book: Rulebook, character: Character) -> str:
    """Return words such as "Chain mail and shield", "AC 5 armor", or nothing."""
    names = []
    if character.armor is not None:
        names.append(f"AC {character.armor} armor")
    for armor_id in character.worn:
        armor = book.armor.get(armor_id)
        names.append(armor.title.lower() if armor else write_name(armor_id))
    return sentence_case(join_words(names)) if names else ""


def describe_armor_in_style(profile: Profile) -> str:
    """Return what the armor and the shield do to the style, or nothing if there is none."""
    unarmed = profile.unarmed()
    style = unarmed.fighter.style
    outfit = unarmed.outfit
    if style is None or not (outfit.is_armored or outfit.shield):
        return ""
    if unarmed.is_barred_by_armor:
        return f"By your house rules, {style.title} can't be used in armor."

    sentences = []
    if of_style := unarmed.defences.style:
        sentences.append(_compare_armor_classes(unarmed, style.title, of_style.amount))
    idle = [maneuver for maneuver in unarmed.known if unarmed.why_idle(maneuver)]
    if spoiled := [each.title for each in idle if NO_ARMOR.of(each)]:
        sentences.append(f"{join_words(spoiled)} can't be used in armor.")
    if two_handed := [each.title for each in idle if not NO_ARMOR.of(each)]:
        sentences.append(f"The shield takes a hand, which rules out {join_words(two_handed)}.")
    if not idle:
        sentences.append("The style's attacks and maneuvers work as usual.")
    return " ".join(sentences)


def _compare_armor_classes(profile: Profile, style_name: str, of_style: int) -> str:
    outfit = profile.outfit
    of_armor = outfit.armor_class().value
    if outfit.shield:
        of_armor -= outfit.shield.bonus
    gear = "armor" if outfit.is_armored else "shield"
    if of_armor < of_style:
        return f"The {gear}'s AC {of_armor} is used in place of {style_name}'s {of_style}."
    return f"{style_name}'s AC {of_style} is used, as the {gear}'s {of_armor} is no better."
