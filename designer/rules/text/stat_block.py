"""A character as one paragraph, in the manner of the old modules."""

from designer.rules.book.classes import ABILITIES
from designer.rules.book.rule_sets import BOOK
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.tables import SAVE_FIELDS
from designer.rules.characters.character import MANEUVER, Character
from designer.rules.characters.costs import character_class
from designer.rules.combat.fighter import Profile
from designer.rules.combat.sheet import fighter_of, movement_of, rank_of, usable_styles
from designer.rules.combat.weapon_lines import WeaponLine, list_weapon_lines
from designer.rules.names import drop_isolates, whole_title
from designer.rules.text.class_features import list_class_lines
from designer.rules.words import count_noun, one_line


def write_stat_block(book: Rulebook, character: Character, rules: str = BOOK) -> str:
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
    sentences = [
        f"{whole_title(character)} ({rank_of(book, character).lower()}): "
        f"{'; '.join(numbers)} ({_name_attack(in_hand)}).",
        _write_list("Other attacks", others),
        _write_list("Armor", _list_armor(profile)),
        _write_list("Saves", _list_saves(profile)),
        _write_list("Scores", _list_scores(character)),
        _write_list("Style", _list_styles(character, profile)),
        _write_list("Maneuvers", _list_maneuvers(book, character)),
        _write_list("Ki", _list_ki(book, character)),
    ]
    return one_line(drop_isolates(" ".join(sentences)))


def _write_list(label: str, items: list[str]) -> str:
    return f"{label}: {', '.join(items)}." if items else ""


def _name_attack(line: WeaponLine) -> str:
    # The comma of "Dagger, thrown" would read as the next in the list.
    return line.name.lower().replace(",", "")


def _list_attack_numbers(line: WeaponLine) -> list[str]:
    damage = line.damage.value
    if line.large_damage != damage:
        damage += f"/{line.large_damage}"
    numbers = [f"#AT {line.attacks.value}", f"THAC0 {line.to_hit.value}", f"Dmg {damage}"]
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


def _list_saves(profile: Profile) -> list[str]:
    return [f"{danger} {profile.save_against(danger).value}" for danger in SAVE_FIELDS]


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


def _list_maneuvers(book: Rulebook, character: Character) -> list[str]:
    innate = character_class(book, character).innate_at(character.level)
    known = book.in_learning_order(dict.fromkeys([*character.knows(MANEUVER), *innate]))
    names = [maneuver.title for maneuver in known if not maneuver.is_secret]
    # In a player's copy, each secret has a stand-in with the same name.
    if secrets := len(known) - len(names):
        names.append(f"{count_noun(secrets, 'secret')} of the school")
    return names


def _list_ki(book: Rulebook, character: Character) -> list[str]:
    powers = [line for line in list_class_lines(book, character) if line.uses]
    return [f"{power.name} ({power.how_often})" for power in powers]
