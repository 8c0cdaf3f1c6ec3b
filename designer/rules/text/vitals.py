"""What a DM looks up first about a character or a monster."""

from collections.abc import Mapping
from typing import NamedTuple

from designer.rules.book.creatures import SIZES
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import Character
from designer.rules.fighters.enlisting import enlist
from designer.rules.fighters.foe import Foe
from designer.rules.fighters.sheet import fighter_of, movement_of, rank_of, usable_styles
from designer.rules.words import one_line


class Vitals(NamedTuple):
    rank: str
    styles: list[str]
    hit_points: int
    armor_class: int
    # In inches. A monster's is not known.
    movement: int | None
    # By what they are against, as in `SAVE_FIELDS`.
    saves: Mapping[str, int]
    # Whether its natural 20s can stun, in one of its styles.
    is_martial: bool


def write_rank(book: Rulebook, who: Character | Foe) -> str:
    """Return words such as "Level 3 bushi" or "Large, HD 5+5"."""
    if isinstance(who, Foe):
        return f"{SIZES[who.size]}, HD {one_line(who.hit_dice)}"
    return rank_of(book, who)


def find_vitals(book: Rulebook, who: Character | Foe) -> Vitals:
    if isinstance(who, Foe):
        monster = enlist(book, who, "")
        return Vitals(
            rank=write_rank(book, who),
            styles=[who.style.title] if who.style else [],
            hit_points=who.full_hit_points,
            armor_class=monster.armor_class.value,
            movement=None,
            saves=monster.saves,
            is_martial=who.style is not None,
        )
    styles = [style.title for style in usable_styles(who).values()]
    combatant = enlist(book, fighter_of(book, who), "")
    return Vitals(
        rank=write_rank(book, who),
        styles=styles,
        hit_points=who.hit_points,
        armor_class=combatant.armor_class.value,
        movement=movement_of(book, who),
        saves=combatant.saves,
        is_martial=bool(styles),
    )
