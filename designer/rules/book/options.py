"""Each ruling that a DM can switch, in words."""

from designer.rules.book.rulebook import RULE_SETS
from designer.rules.frozen import frozen


@frozen
class OptionWords:
    title: str
    about: str
    # Its values, the usual one first. None for one that is typed.
    choices: dict[object, str] | None


_SLOT_CAPS: dict[object, str] = {
    2: "Two",
    1: "1",
    **{slots: str(slots) for slots in range(3, 21)},
    None: "No cap",
}
OPTIONS = {
    "rule_set": OptionWords(
        title="Rule set",
        about=(
            "The book gives a style's own number of attacks. MyWorld and Multiverser are "
            "M. Joseph Young's ways of multiplying it."
        ),
        choices=dict(RULE_SETS.items()),
    ),
    "exact_damage": OptionWords(
        title="A style's damage die",
        about="A damage total of 5 is rounded up to 1d6, or is kept exactly as 2d3-1.",
        choices={False: "Round up", True: "Exact"},
    ),
    "style_adds_to_weapons": OptionWords(
        title="A taught weapon's damage",
        about="M. Joseph Young adds the style's damage to the weapon's: 4 and 1d6 make 1d10.",
        choices={False: "Its own dice", True: "Adds the style's"},
    ),
    "any_weapon_catches": OptionWords(
        title="Weapon Catch and Breaker",
        about="The book keeps these two maneuvers for martial arts weapons.",
        choices={False: "Martial arts weapons", True: "Any weapon"},
    ),
    "slots_per_level": OptionWords(
        title="Slots for one style",
        about="How many proficiency slots can a character spend on one style at each level?",
        choices=_SLOT_CAPS,
    ),
    "extra_attack_on_odd": OptionWords(
        title="Three attacks in two rounds",
        about=(
            "Oriental Adventures gives the extra one on even rounds, "
            "and the Dungeon Masters Guide on odd ones."
        ),
        choices={False: "Even rounds", True: "Odd rounds"},
    ),
    "strength_applies": OptionWords(
        title="Strength",
        about="Does Strength help an unarmed martial artist to hit and do damage?",
        choices={True: "Applies", False: "Doesn't apply"},
    ),
    "dexterity_applies": OptionWords(
        title="Dexterity",
        about="Does Dexterity improve a style's AC?",
        choices={True: "Applies", False: "Doesn't apply"},
    ),
    "arts_in_armor": OptionWords(
        title="Armor",
        about="Can a style be used in armor? If so, the better of the two ACs counts.",
        choices={True: "The better AC", False: "No martial arts in armor"},
    ),
    "multiply_bonuses": OptionWords(
        title="Double and triple damage",
        about="Are Strength and other bonuses multiplied along with the dice?",
        choices={False: "Dice only", True: "Bonuses too"},
    ),
    "natural_20_on_any_hit": OptionWords(
        title="The natural 20",
        about="Can a touch or a feint stun on a 20, as a blow can?",
        choices={False: "Hits that do damage", True: "Any hit"},
    ),
    "skill_factors": OptionWords(
        title="Multiverser's skill multipliers",
        about="List what skill levels 1, 2, 3 and so on multiply attacks by, if not 1, 2, 3.",
        choices=None,
    ),
}
