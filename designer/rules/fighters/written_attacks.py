"""A foe's attacks as a DM types them: "2-5/2-5/1-10", named "claw/claw/bite"."""

import re
from dataclasses import replace

from designer.rules.book.spelling import read_range
from designer.rules.dice import Dice
from designer.rules.errors import InputError, quote_input
from designer.rules.fighters.foe import Foe, RoutineAttack
from designer.rules.words import count_noun

_SUM_OF_NUMBERS = re.compile(r"[0-9]\s*[-+−]")


def read_attack_damage(text: str) -> str:
    """Return one attack's damage as dice. Raises `InputError`."""
    text = text.strip()
    if dice := read_range(text):
        return str(dice)
    # As dice, a slip such as "8-2" would be a sum.
    if "d" not in text.lower() and _SUM_OF_NUMBERS.search(text):
        raise InputError(f"{quote_input(text)} is not damage. Write it like 1d6+1 or 2-7.")
    Dice.parse(text)
    return text


def write_damage(foe: Foe) -> str:
    """Return "1d6", or "1d4+1/1d4+1/1d10" for a routine."""
    return "/".join(attack.damage for attack in foe.routine) or foe.damage


def write_attack_names(foe: Foe) -> str:
    return "/".join(attack.name for attack in foe.routine).rstrip("/")


def with_written_attacks(foe: Foe, damage: str, names: str = "", attacks: int = 1) -> Foe:
    """Return the foe with those attacks. Raises `InputError`.

    A single damage is that of each of `attacks`.
    """
    damages = [read_attack_damage(part) for part in damage.split("/")]
    if len(damages) == 1:
        if not names.strip("/ "):
            return replace(foe, attacks=attacks, damage=damages[0], routine=())
        damages *= attacks
    routine = []
    for index, name in enumerate(_read_names(foe, names, len(damages))):
        if index < len(foe.routine):
            routine.append(replace(foe.routine[index], damage=damages[index], name=name))
        else:
            routine.append(RoutineAttack(damages[index], name))
    return replace(foe, routine=tuple(routine))


def _read_names(foe: Foe, text: str, attacks: int) -> list[str]:
    """Return a name for each attack, which is empty where none is given."""
    if text == write_attack_names(foe) and attacks == len(foe.routine):
        # A name from a file may have a slash of its own.
        return [attack.name for attack in foe.routine]
    names = [name.strip() for name in text.rstrip("/ ").split("/")]
    if len(names) > attacks:
        raise InputError(f"There are {len(names)} names for {count_noun(attacks, 'attack')}.")
    return names + [""] * (attacks - len(names))


def tell_dice_taken(damage: str) -> str:
    """Return a sentence with the dice for the typed damage, or nothing if it has no range."""
    parts = damage.split("/")
    if not any(read_range(part) for part in parts):
        return ""
    return f"That is rolled as {' / '.join(map(read_attack_damage, parts))}."
