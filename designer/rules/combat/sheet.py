"""A character as it fights: the style in use, and every number with its terms."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import MANEUVER, SPECIALIZATION, STYLE, WEAPON, Character
from designer.rules.characters.costs import character_class
from designer.rules.combat.counts import CYCLE, attack_count
from designer.rules.combat.fighter import Fighter, Profile, made_weapons
from designer.rules.combat.multiverser import minute_count
from designer.rules.combat.rule_sets import BOOK, MULTIVERSER
from designer.rules.dice import Dice
from designer.rules.terms import SheetFigure, Term, Total
from designer.rules.words import write_signed

SHOWN_ARMOR_CLASSES = range(10, -3, -1)


def usable_styles(character: Character) -> dict[str, Style]:
    learned = character.knows(STYLE)
    return {key: style for key, style in character.styles.items() if key in learned}


def style_titles(character: Character) -> dict[str, str]:
    return {key: style.title for key, style in usable_styles(character).items()}


def arms_of(book: Rulebook, character: Character, known: Iterable[str]) -> dict[str, str]:
    """The name of each thing that the character can have in hand, with those maneuvers."""
    made = {key: weapon.name for key, weapon in made_weapons(book, known).items()}
    return {weapon: book.weapon_name(weapon) for weapon in character.knows(WEAPON)} | made


def fighter_of(book: Rulebook, character: Character, style_id: str | None = None) -> Fighter:
    """The character in one of its styles: by default, the one in use."""
    styles, own = usable_styles(character), character_class(book, character)
    style = styles.get(style_id or character.style_in_use) or next(iter(styles.values()), None)
    known = _known_in(book, character, style)
    weapon = (
        character.weapon_in_hand
        if character.weapon_in_hand in arms_of(book, character, known)
        else ""
    )
    granted = any(e.granted and e.key[:2] == (SPECIALIZATION, weapon) for e in character.lessons)
    return Fighter(
        character.character_class,
        character.level,
        style,
        known,
        weapon,
        weapon in character.knows(SPECIALIZATION) and (own.specializes or granted),
        character.hit_bonus,
        character.damage_bonus,
        character.armor_bonus,
        character.second_class,
        character.abilities,
        character.armor,
        chosen_style=bool(style and style.id == character.chosen_style),
        chosen_weapon=bool(weapon and weapon == character.chosen_weapon),
        skills=character.skills,
    )


def rank_of(book: Rulebook, character: Character) -> str:
    """ "Level 3 bushi"."""
    return f"Level {character.level} {character_class(book, character).name.lower()}"


def attack_rate(profile: Profile, rules: str = BOOK) -> tuple[str, str]:
    """The attacks as players write them ("3", "9/2"), and how they come about."""
    if rules == MULTIVERSER:
        count = minute_count(profile)
        return str(count.total), f"In a Multiverser minute: {count.why}"
    counts = [attack_count(profile, rules, number) for number in range(1, CYCLE + 1)]
    rate = Fraction(sum(count.total for count in counts), CYCLE)
    if len({count.total for count in counts}) == 1:
        return str(rate), counts[0].why
    shown = counts[:2] if counts[:2] == counts[2:] else counts
    quarter = {1: "¼", 3: "¾"}.get(rate.numerator % 4) if rate.denominator == 4 else None
    return f"{int(rate)}{quarter}" if quarter else str(rate), "\n".join(
        f"Round {at}: {c.why}" for at, c in enumerate(shown, 1)
    )


def sheet_figures(profile: Profile, rules: str = BOOK) -> list[SheetFigure]:
    armed = bool(profile.weapon)
    to_hit, (attacks, why) = profile.to_hit(0, armed), attack_rate(profile, rules)
    armor_class, save = profile.armor_class, profile.save
    mental = profile.traits.mental_save
    resisting = f"; {write_signed(mental)} on the die against mental attacks" if mental else ""
    return [
        SheetFigure("AC", str(armor_class.value), f"AC {armor_class}"),
        SheetFigure("Attacks", attacks, why),
        SheetFigure("To hit AC 0", str(to_hit.value), f"To hit AC 0: {to_hit}"),
        _damage(profile),
        SheetFigure("Save", str(save.value), f"Save {save}, against paralyzation{resisting}"),
    ]


def fighter_in(book: Rulebook, character: Character, style: Style) -> Fighter:
    """The character, unarmed, in one of its styles, whether or not that is learned yet."""
    is_chosen = style.id == character.chosen_style
    fighter = fighter_of(book, character, style.id)
    return replace(
        fighter,
        style=style,
        known=_known_in(book, character, style),
        weapon="",
        specialized=False,
        chosen_style=is_chosen,
        chosen_weapon=False,
    )


def list_improvements(book: Rulebook, before: Character, after: Character, rules: str) -> list[str]:
    old, new = (sheet_figures(Profile(book, fighter_of(book, c)), rules) for c in (before, after))
    pairs = zip(old, new, strict=True)
    return [f"{a.label} goes from {a.value} to {b.value}." for a, b in pairs if a.value != b.value]


def to_hit_row(profile: Profile) -> dict[int, Total]:
    armed = bool(profile.weapon)
    return {each: profile.to_hit(each, armed) for each in SHOWN_ARMOR_CLASSES}


def _known_in(book: Rulebook, character: Character, style: Style | None) -> tuple[str, ...]:
    taught = {maneuver for each in character.styles.values() for maneuver in each.maneuvers}
    return tuple(
        maneuver.id
        for maneuver in book.in_learning_order(character.knows(MANEUVER))
        # Ruling: one that was granted outside every style can be used in any.
        if maneuver.is_constant
        or maneuver.id not in taught
        or (style and maneuver.id in style.maneuvers)
    )


def _damage(profile: Profile) -> SheetFigure:
    figures, weapon = profile.figures, profile.weapon
    bonus = profile.damage(bool(weapon))
    if weapon:
        dice, extra = weapon.damage, Dice()
        source = f"{weapon.name.lower()} ({weapon.damage_large} against large foes)"
    else:
        dice, extra = figures.blow or Dice(), figures.extra
        source = profile.style.title if profile.style else "untrained"
        if dice != figures.damage and profile.traits.hard_hands:
            _, source = profile.traits.hard_hands
    terms = f"{dice} {source}"
    if extra != Dice():
        terms += f" + {extra} for a level-{profile.level} {profile.own_class.name.lower()}"
    terms += Total((Term(0), *bonus.terms)).working.removeprefix("0")
    total = dice + extra + Dice(constant=bonus.value)
    return SheetFigure("Damage", str(total), f"Damage {total} = {terms}")
