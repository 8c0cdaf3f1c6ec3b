"""The several ACs that a fighter may have, of which the best counts."""

from dataclasses import dataclass

from designer.rules.characters.armor import Outfit
from designer.rules.terms import Term, Total


@dataclass(frozen=True)
class Defences:
    outfit: Outfit
    # False with a weapon that takes the shield's hand.
    has_shield_up: bool
    # Dexterity's adjustment.
    dexterity: int
    # The AC of the style in use, and whether Dexterity changes it.
    style: Term | None
    style_takes_dexterity: bool
    # Any that the class itself gives, such as a monk's or a kensai's.
    innate: tuple[Total, ...]
    # These better whichever AC counts.
    bonuses: tuple[Term, ...]

    def armor_class(self, *, off_guard: bool = False, from_behind: bool = False) -> Total:
        """One who is off guard, or attacked from behind, loses the shield and Dexterity's bonus."""
        is_ready = not off_guard and not from_behind
        dexterity = Term(self.dexterity if is_ready else max(0, self.dexterity), "Dexterity")
        bases = []
        if self.style:
            of_style = Total((self.style,))
            bases.append(of_style.plus(dexterity) if self.style_takes_dexterity else of_style)

        of_armor = self.outfit.armor_class(from_behind=from_behind)
        shield = self.outfit.shield if is_ready and self.has_shield_up else None
        if shield:
            of_armor = of_armor.plus(Term(-shield.bonus, shield.title.lower()))
        if self.outfit.is_armored or shield or not self.style:
            bases.append(of_armor.plus(dexterity))

        best = min((*bases, *self.innate), key=lambda base: base.value)
        return best.plus(*self.bonuses)
