"""Each ruling that a DM can switch, in words."""

from dataclasses import dataclass


@dataclass(frozen=True)
class OptionWords:
    title: str
    about: str
    # Its values, the usual one first. None for one that is typed.
    choices: dict[object, str] | None


_CAPS = {2: "Two", **{n: str(n) for n in (1, *range(3, 21))}, None: "No cap"}
OPTIONS = {
    "exact_damage": OptionWords(
        "A style's damage die",
        "A damage total of 5 is rounded up to 1d6, or is kept exactly as 2d3-1.",
        {False: "Round up", True: "Exact"},
    ),
    "any_weapon_catches": OptionWords(
        "Weapon Catch and Breaker",
        "Which weapons can perform the two maneuvers.",
        {False: "Martial arts weapons", True: "Any weapon"},
    ),
    "slots_per_level": OptionWords(
        "Slots a level on one style",
        "How fast a character with saved slots can climb a style.",
        dict(_CAPS.items()),
    ),
    "extra_attack_on_odd": OptionWords(
        "The extra attack of 3/2",
        "Oriental Adventures gives it on even rounds, and the Dungeon Masters Guide on odd ones.",
        {False: "Even rounds", True: "Odd rounds"},
    ),
    "strength_applies": OptionWords(
        "Strength",
        "Whether it changes the hit and damage of unarmed martial arts.",
        {True: "Applies", False: "Doesn't apply"},
    ),
    "dexterity_applies": OptionWords(
        "Dexterity",
        "Whether it changes a style's AC.",
        {True: "Applies", False: "Doesn't apply"},
    ),
    "arts_in_armor": OptionWords(
        "Armor",
        "Whether a style can be used in armor, with the better of the two ACs.",
        {True: "The better AC", False: "No martial arts in armor"},
    ),
    "multiply_bonuses": OptionWords(
        "Double and triple damage",
        "Whether Strength and other bonuses are multiplied with the dice.",
        {False: "Dice only", True: "Bonuses too"},
    ),
    "natural_20_on_any_hit": OptionWords(
        "The natural 20",
        "Whether a touch or a feint can stun, as a blow can.",
        {False: "Hits that do damage", True: "Any hit"},
    ),
    "skill_factors": OptionWords(
        "Multiverser's skill multipliers",
        "What SAL 1, 2, 3 and so on multiply attacks by. Left empty, each is its own level.",
        None,
    ),
}
