"""A character or a monster as one paragraph, in the manner of the old modules."""

from typing import NamedTuple

from designer.rules.book.creatures import SIZES
from designer.rules.book.rulebook import BOOK, Rulebook
from designer.rules.characters.character import Character
from designer.rules.fighters.attack_lines import UNNAMED_ATTACK, AttackLine
from designer.rules.fighters.foe import Foe
from designer.rules.fights.record import Participant
from designer.rules.names import drop_isolates, whole_title
from designer.rules.text.sheet import Sheet, make_sheet_in_fight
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


def make_stat_block(
    book: Rulebook, who: Character | Foe, rules: str = BOOK, participant: Participant | None = None
) -> StatBlock:
    """The first numbers are for the style in use, and for what is in hand."""
    sheet = make_sheet_in_fight(book, who, rules, participant)
    numbers = [f"AC {sheet.armor_class.value}"]
    if sheet.movement:
        numbers.append(f'MV {sheet.movement.value}"')
    full = sheet.hit_points.value
    hit_points = f"hp {full - sheet.wounds} of {full}" if sheet.wounds else f"hp {full}"
    if isinstance(who, Foe):
        rank = SIZES[who.size]
        numbers += [f"HD {one_line(who.hit_dice)}", hit_points, *_list_routine_numbers(sheet)]
        others = []
    else:
        rank = sheet.rank
        numbers += [hit_points, *_list_attack_numbers(sheet.in_hand)]
        numbers[-1] += f" ({_name_attack(sheet.in_hand)})"
        others = [_write_other_attack(sheet, line) for line in sheet.arms if line != sheet.in_hand]
    lists = {
        "Other attacks": others,
        "Armor": sheet.armor,
        "Saves": [f"{danger} {save.value}" for danger, save in sheet.saves.items()],
        "Scores": [f"{name} {score}" for name, score in sheet.scores.items()],
        "Style": _name_styles(sheet),
        "Maneuvers": _name_maneuvers(book, sheet),
        "Ki": [f"{power.name} ({power.how_often})" for power in sheet.ki],
    }
    details = [(label, f"{', '.join(items)}.") for label, items in lists.items() if items]
    if sheet.traits:
        details.append(("Notes", one_line(sheet.traits)))
    return StatBlock(whole_title(who), rank.lower(), f"{'; '.join(numbers)}.", details)


def _list_routine_numbers(sheet: Sheet) -> list[str]:
    lines = sheet.attacks
    if not lines:
        return []
    damage = lines[0].damage.value if len(lines) == 1 else "/".join(sheet.routine)
    if names := [line.name.lower() for line in lines if line.name != UNNAMED_ATTACK]:
        damage += f" ({', '.join(names)})"
    return [f"#AT {len(sheet.routine)}", f"THAC0 {lines[0].thac0}", f"Dmg {damage}"]


def _name_attack(line: AttackLine) -> str:
    # The comma of "Dagger, thrown" would read as the next in the list.
    return line.name.lower().replace(",", "")


def _list_attack_numbers(line: AttackLine) -> list[str]:
    damage = line.damage.value
    if line.large_damage != damage:
        damage += f"/{line.large_damage}"
    numbers = [f"#AT {line.attacks.value}", f"THAC0 {line.thac0}", f"Dmg {damage}"]
    if line.ranges:
        numbers.append(f"range {line.ranges}")
    return numbers


def _write_other_attack(sheet: Sheet, line: AttackLine) -> str:
    numbers = _list_attack_numbers(line)
    # A weapon that the style doesn't teach gives up the style's AC.
    if line.armor_class.value != sheet.armor_class.value:
        numbers.append(f"AC {line.armor_class.value}")
    return f"{_name_attack(line)} ({'; '.join(numbers)})"


def _name_styles(sheet: Sheet) -> list[str]:
    names = []
    for style in sheet.styles:
        name = whole_title(style)
        # Armor may bar the style, and then even empty hands are not in it.
        if len(sheet.styles) > 1 and style == sheet.style_in_use and sheet.arms[0].style:
            name += " (in use)"
        names.append(name)
    return names


def _name_maneuvers(book: Rulebook, sheet: Sheet) -> list[str]:
    ids = [each.maneuver.id for group in sheet.groups for each in group.maneuvers]
    known = book.in_learning_order(dict.fromkeys(ids))
    names = [maneuver.title for maneuver in known if not maneuver.is_secret]
    # In a player's copy, each secret has a stand-in with the same name.
    if secrets := len(known) - len(names):
        names.append(f"{count_noun(secrets, 'secret')} of the school")
    return names
