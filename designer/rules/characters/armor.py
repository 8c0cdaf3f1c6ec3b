"""What the armor that someone wears comes to."""

from collections.abc import Iterable
from dataclasses import dataclass

from designer.rules.book.gear import PIECE, SHIELD, SUIT, Armor
from designer.rules.book.rulebook import Rulebook
from designer.rules.styles.numbers import UNARMORED
from designer.rules.terms import Term, Total


@dataclass(frozen=True)
class Outfit:
    # An AC that was typed, in place of a suit or pieces.
    typed: int | None = None
    # The suit, or the pieces, that count.
    body: tuple[Armor, ...] = ()
    shield: Armor | None = None
    # A sentence for each thing that is worn and doesn't count.
    why_idle: tuple[str, ...] = ()

    @property
    def is_armored(self) -> bool:
        """Ruling: a shield is not armor that is worn, and nor is a hat that leaves AC as it is."""
        return self.typed is not None or any(each.bonus for each in self.body)

    def armor_class(self, *, from_behind: bool = False) -> Total:
        """Return the AC without the shield."""
        if self.typed is not None:
            return Total((Term(self.typed, "armor"),))
        total = Total((Term(UNARMORED, "unarmored"),))
        for armor in self.body:
            if from_behind and armor.front_only:
                continue
            if armor.kind == SUIT:
                return Total((Term(UNARMORED - armor.bonus, armor.title.lower()),))
            total = total.plus(Term(-armor.bonus, armor.title.lower()))
        return total


def make_outfit(book: Rulebook, worn_ids: Iterable[str], typed: int | None = None) -> Outfit:
    """Ids that the rules lack are passed over here. To do tells of them."""
    worn = [book.armor[each] for each in dict.fromkeys(worn_ids) if each in book.armor]
    worn.sort(key=lambda armor: -armor.bonus)
    shields = [armor for armor in worn if armor.kind == SHIELD]
    suits = [armor for armor in worn if armor.kind == SUIT]
    pieces = [armor for armor in worn if armor.kind == PIECE]

    body = []
    why_idle = [f"{_name(each)} adds nothing to another shield." for each in shields[1:]]
    for armor in (*suits, *pieces):
        if not armor.bonus:
            body.append(armor)
        elif typed is not None:
            why_idle.append(f"{_name(armor)} doesn't count, as an AC is typed in its place.")
        elif reason := _why_idle(armor, body, pieces):
            why_idle.append(reason)
        else:
            body.append(armor)
    return Outfit(typed, tuple(body), next(iter(shields), None), tuple(why_idle))


def wear(book: Rulebook, worn_ids: Iterable[str], armor: Armor) -> tuple[str, ...]:
    """Return what is worn once the armor is put on, and what it can't go with is taken off."""
    kept = []
    for worn_id in worn_ids:
        worn = book.armor.get(worn_id)
        if worn is None or not _takes_place_of(armor, worn):
            kept.append(worn_id)
    return (*kept, armor.id)


def _takes_place_of(new: Armor, old: Armor) -> bool:
    if SHIELD in (new.kind, old.kind):
        return new.kind == old.kind
    if SUIT in (new.kind, old.kind):
        return new.id == old.id or bool(new.bonus and old.bonus)
    return new.id == old.id or (new.area != "" and new.area == old.area)


def _why_idle(armor: Armor, counted: list[Armor], pieces: list[Armor]) -> str:
    for other in counted:
        if other.bonus and _takes_place_of(armor, other):
            return f"{_name(armor)} adds nothing to the {other.title.lower()}."
    if armor.hangs_from and not any(piece.area == armor.hangs_from for piece in pieces):
        return f"{_name(armor)} can't be worn without a piece on the {armor.hangs_from}."
    return ""


def _name(armor: Armor) -> str:
    return f"The {armor.title.lower()}"
