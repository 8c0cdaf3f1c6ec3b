"""A character or a monster as one paragraph, in the manner of the old modules."""

from typing import NamedTuple

from designer.rules.book.classes import ABILITIES
from designer.rules.book.creatures import SIZES
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rule_sets import BOOK
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.saves import SAVE_FIELDS
from designer.rules.characters.character import MANEUVER, Character
from designer.rules.characters.costs import character_class
from designer.rules.dice import Dice
from designer.rules.fighters.fighter import Profile
from designer.rules.fighters.foe import Foe
from designer.rules.fighters.sheet import (
    fighter_of,
    movement_of,
    rank_of,
    to_hit_row,
    usable_styles,
)
from designer.rules.fighters.weapon_lines import WeaponLine, list_weapon_lines
from designer.rules.names import drop_isolates, whole_title
from designer.rules.text.attack_lines import (
    UNNAMED_ATTACK,
    WORST_ARMOR_CLASS,
    count_thac0,
    list_attack_lines,
)
from designer.rules.text.class_features import list_class_lines
from designer.rules.text.foes import tell_foes_traits
from designer.rules.text.known_maneuvers import list_maneuver_groups
from designer.rules.text.vitals import find_vitals
from designer.rules.words import count_noun, one_line


class StatBlock(NamedTuple):
    name: str
    rank: str
    # Such as "AC 5; MV 12"; hp 20", to its full stop.
    numbers: str
    # Each has a label, such as "Saves", and a sentence.
    details: list[tuple[str, str]]


def write_stat_block(book: Rulebook, who: Character | Foe, rules: str = BOOK) -> str:
    block = make_stat_block(book, who, rules)
    sentences = [f"{block.name} ({block.rank}): {block.numbers}"]
    sentences += [f"{label}: {text}" for label, text in block.details]
    return one_line(drop_isolates(" ".join(sentences)))


def make_stat_block(book: Rulebook, who: Character | Foe, rules: str = BOOK) -> StatBlock:
    if isinstance(who, Foe):
        return _make_foes_block(book, who)
    return _make_characters_block(book, who, rules)


def _make_characters_block(book: Rulebook, character: Character, rules: str) -> StatBlock:
    """The first numbers are for the style in use, and for what is in hand."""
    profile = Profile(book, fighter_of(book, character))
    lines = list_weapon_lines(book, character, rules)
    in_hand = next((line for line in lines if line.in_hand == profile.fighter.weapon), lines[0])
    armor_class = in_hand.profile.armor_class.value
    numbers = [
        f"AC {armor_class}",
        f'MV {movement_of(book, character)}"',
        f"hp {character.hit_points}",
        *_list_attack_numbers(in_hand),
    ]
    others = [_write_other_attack(line, armor_class) for line in lines if line is not in_hand]
    innate = character_class(book, character).innate_at(character.level)
    known = book.in_learning_order(dict.fromkeys([*character.knows(MANEUVER), *innate]))
    lists = {
        "Other attacks": others,
        "Armor": _list_armor(profile),
        "Saves": [f"{danger} {profile.save_against(danger).value}" for danger in SAVE_FIELDS],
        "Scores": _list_scores(character),
        "Style": _list_styles(character, profile),
        "Maneuvers": _name_maneuvers(known),
        "Ki": _list_ki(book, character),
    }
    return StatBlock(
        name=whole_title(character),
        rank=rank_of(book, character).lower(),
        numbers=f"{'; '.join(numbers)} ({_name_attack(in_hand)}).",
        details=_write_lists(lists),
    )


def _make_foes_block(book: Rulebook, foe: Foe) -> StatBlock:
    vitals = find_vitals(book, foe)
    numbers = [f"AC {vitals.armor_class}", f"HD {one_line(foe.hit_dice)}"]
    numbers.append(f"hp {vitals.hit_points}")
    if lines := list_attack_lines(book, foe):
        damage = "/".join(str(Dice.parse(attack.damage)) for attack in foe.every_attack)
        if len(lines) == 1:
            damage = lines[0].damage
        names = ", ".join(line.name.lower() for line in lines if line.name != UNNAMED_ATTACK)
        numbers += [f"#AT {len(foe.every_attack)}", f"THAC0 {lines[0].thac0}"]
        numbers.append(f"Dmg {damage} ({names})" if names else f"Dmg {damage}")
    known = []
    for group in list_maneuver_groups(book, foe):
        known += [each.maneuver for each in group.maneuvers]
    lists = {
        "Saves": [f"{danger} {save}" for danger, save in vitals.saves.items()],
        "Style": vitals.styles,
        "Maneuvers": _name_maneuvers(known),
    }
    details = _write_lists(lists)
    if traits := tell_foes_traits(foe):
        details.append(("Notes", one_line(traits)))
    return StatBlock(
        name=whole_title(foe),
        rank=SIZES[foe.size].lower(),
        numbers=f"{'; '.join(numbers)}.",
        details=details,
    )


def _write_lists(lists: dict[str, list[str]]) -> list[tuple[str, str]]:
    return [(label, f"{', '.join(items)}.") for label, items in lists.items() if items]


def _name_attack(line: WeaponLine) -> str:
    # The comma of "Dagger, thrown" would read as the next in the list.
    return line.name.lower().replace(",", "")


def _list_attack_numbers(line: WeaponLine) -> list[str]:
    damage = line.damage.value
    if line.large_damage != damage:
        damage += f"/{line.large_damage}"
    thac0 = count_thac0(to_hit_row(line.profile)[WORST_ARMOR_CLASS].value)
    numbers = [f"#AT {line.attacks.value}", f"THAC0 {thac0}", f"Dmg {damage}"]
    if line.ranges:
        numbers.append(f"range {line.ranges}")
    return numbers


def _write_other_attack(line: WeaponLine, usual_armor_class: int) -> str:
    numbers = _list_attack_numbers(line)
    # A weapon that the style doesn't teach gives up the style's AC.
    if line.profile.armor_class.value != usual_armor_class:
        numbers.append(f"AC {line.profile.armor_class.value}")
    return f"{_name_attack(line)} ({'; '.join(numbers)})"


def _list_armor(profile: Profile) -> list[str]:
    outfit = profile.outfit
    names = [armor.title.lower() for armor in (*outfit.body, outfit.shield) if armor]
    if outfit.typed is not None:
        names.insert(0, f"AC {outfit.typed}")
    return names


def _list_scores(character: Character) -> list[str]:
    return [f"{each[:3].title()} {character.abilities.written(each)}" for each in ABILITIES]


def _list_styles(character: Character, profile: Profile) -> list[str]:
    styles = usable_styles(character).values()
    names = []
    for style in styles:
        name = whole_title(style)
        if style == profile.style and len(styles) > 1:
            name += " (in use)"
        names.append(name)
    return names


def _name_maneuvers(known: list[Maneuver]) -> list[str]:
    names = [maneuver.title for maneuver in known if not maneuver.is_secret]
    # In a player's copy, each secret has a stand-in with the same name.
    if secrets := len(known) - len(names):
        names.append(f"{count_noun(secrets, 'secret')} of the school")
    return names


def _list_ki(book: Rulebook, character: Character) -> list[str]:
    powers = [line for line in list_class_lines(book, character) if line.uses]
    return [f"{power.name} ({power.how_often})" for power in powers]
