"""Whose card it is: the dice, and what else the style or fighter has that changes the words."""

from collections.abc import Iterable

from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.combat.action import BlowDice
from designer.rules.fighters import fighter
from designer.rules.frozen import frozen

# The kinds of effect that change what another maneuver comes to.
_HELPS = ("stand", "fight-prone", "stand-firm", "soft-fall")


@frozen
class OwnFigures(BlowDice):
    """Plain `BlowDice` are for anyone, of whose other maneuvers nothing is known."""

    # Each of `_HELPS` that it has, with the title of the maneuver that gives it.
    helps: tuple[tuple[str, str], ...] = ()
    # The ids of the style's weapons. None where they don't matter or are not known.
    weapons: tuple[str, ...] | None = None
    # Whether the AC that is shown has the maneuvers' bonus in it, as a fighter's has.
    is_armor_counted: bool = False


def style_figures(book: Rulebook, style: Style) -> OwnFigures:
    """Return the figures of anyone who knows the whole style."""
    helps = _list_helps(book.in_learning_order(style.maneuvers))
    dice = fighter.find_style_dice(book, style)
    return OwnFigures(**vars(dice), helps=helps, weapons=style.weapons)


def fighter_figures(
    dice: BlowDice, usable: Iterable[Maneuver], style: Style | None = None
) -> OwnFigures:
    """Return the figures of a character or a monster that can use those maneuvers."""
    usable = list(usable)
    return OwnFigures(
        **vars(dice),
        helps=_list_helps(usable),
        weapons=style.weapons if style else None,
        is_armor_counted=any(maneuver.effect("armor") for maneuver in usable),
    )


def profile_figures(profile: fighter.Profile) -> OwnFigures:
    """A weapon that rules a maneuver out doesn't change its words."""
    unarmed = profile.unarmed() if profile.weapon else profile
    return fighter_figures(unarmed.figures, unarmed.usable, unarmed.style)


def _list_helps(maneuvers: Iterable[Maneuver]) -> tuple[tuple[str, str], ...]:
    helps: dict[str, str] = {}
    for maneuver in maneuvers:
        for effect in maneuver.success:
            if effect.kind in _HELPS:
                helps.setdefault(effect.kind, maneuver.title)
    return tuple(helps.items())
