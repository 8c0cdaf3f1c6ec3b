"""A character as it fights: the style in use, and every number with its terms."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from designer.rules.book.gear import as_thrown, without_throwing
from designer.rules.book.rule_sets import BOOK, MULTIVERSER
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.saves import SAVE_FIELDS
from designer.rules.book.style import Style
from designer.rules.characters.character import MANEUVER, SPECIALIZATION, STYLE, WEAPON, Character
from designer.rules.characters.costs import character_class
from designer.rules.dice import Dice
from designer.rules.fighters.counts import CYCLE, attack_count
from designer.rules.fighters.fighter import Fighter, Profile, made_weapons
from designer.rules.fighters.multiverser import minute_count
from designer.rules.fighters.uncounted import explain_armor_class, explain_damage, explain_to_hit
from designer.rules.terms import SheetFigure, Term, Total
from designer.rules.words import join_words, write_signed

SHOWN_ARMOR_CLASSES = range(10, -3, -1)
_QUARTERS = {Fraction(1, 4): "¼", Fraction(3, 4): "¾"}


def usable_styles(character: Character) -> dict[str, Style]:
    learned = character.knows(STYLE)
    return {key: style for key, style in character.styles.items() if key in learned}


def style_titles(character: Character) -> dict[str, str]:
    return {key: style.title for key, style in usable_styles(character).items()}


def arms_of(book: Rulebook, character: Character, known: Iterable[str]) -> dict[str, str]:
    """Return the name of each thing that the character can have in hand, with those maneuvers."""
    learned = {}
    for weapon_id in character.knows(WEAPON):
        name = book.weapon_name(weapon_id)
        if bonus := character.weapon_bonuses.get(weapon_id):
            name += f" {write_signed(bonus)}"
        learned[weapon_id] = name
        if book.weapon_in_hand(as_thrown(weapon_id)):
            learned[as_thrown(weapon_id)] = f"{name}, thrown"
    made = {key: weapon.title for key, weapon in made_weapons(book, known).items()}
    return learned | made


def fighter_of(book: Rulebook, character: Character, style_id: str | None = None) -> Fighter:
    """Return the character in one of its styles: by default, the one in use."""
    styles = usable_styles(character)
    first_style = next(iter(styles.values()), None)
    style = styles.get(style_id or character.style_in_use, first_style)
    known = _maneuvers_known_in(book, character, style)
    in_hand = character.weapon_in_hand
    if in_hand not in arms_of(book, character, known):
        in_hand = ""
    weapon = without_throwing(in_hand)
    return Fighter(
        character_class=character.character_class,
        level=character.level,
        style=style,
        known=known,
        weapon=in_hand,
        specialized=_is_specialist(book, character, weapon),
        hit_bonus=character.hit_bonus,
        damage_bonus=character.damage_bonus,
        armor_bonus=character.armor_bonus,
        second_class=character.second_class,
        abilities=character.abilities,
        armor=character.armor,
        chosen_style=bool(style and style.id == character.chosen_style),
        chosen_weapon=bool(weapon and weapon == character.chosen_weapon),
        skills=character.skills,
        weapon_bonus=character.weapon_bonuses.get(weapon, 0),
        worn=character.worn,
        arrows=character.arrows,
    )


def rank_of(book: Rulebook, character: Character) -> str:
    """Return words such as "Level 3 bushi"."""
    return f"Level {character.level} {character_class(book, character).title.lower()}"


def movement_of(book: Rulebook, character: Character) -> int:
    """Return the movement in inches: as typed, or else the class's."""
    return character.movement or character_class(book, character).movement_at(character.level)


def attack_rate(profile: Profile, rules: str = BOOK) -> tuple[str, str]:
    """Return the attacks as players write them ("3", "9/2"), and how they come about."""
    if rules == MULTIVERSER:
        count = minute_count(profile)
        return str(count.total), f"In a Multiverser minute: {count.why}"
    if profile.weapon and profile.has_missile:
        rate_of_fire = profile.weapon.rate_of_fire
        return str(rate_of_fire), f"The {profile.weapon_name}'s rate of fire, at any level"
    counts = [attack_count(profile, rules, number) for number in range(1, CYCLE + 1)]
    rate = _write_rate(Fraction(sum(count.total for count in counts), CYCLE))
    if len({count.total for count in counts}) == 1:
        return rate, counts[0].why
    repeats_after_two = counts[:2] == counts[2:]
    shown = counts[:2] if repeats_after_two else counts
    lines = [f"Round {number}: {count.why}" for number, count in enumerate(shown, 1)]
    return rate, "\n".join(lines)


def sheet_figures(profile: Profile, rules: str = BOOK) -> list[SheetFigure]:
    armor_class = profile.armor_class
    attacks, why_attacks = attack_rate(profile, rules)
    working = str(armor_class)
    if len(armor_class.terms) == 1:
        working = f"{armor_class.value} ({armor_class.terms[0].reason})"
    return [
        SheetFigure(
            "AC",
            str(armor_class.value),
            _add_reasons(f"AC {working}", explain_armor_class(profile)),
        ),
        SheetFigure("Attacks", attacks, why_attacks),
        to_hit_figure(profile),
        damage_figure(profile),
        _save_figure(profile),
    ]


def fighter_in(book: Rulebook, character: Character, style: Style) -> Fighter:
    """Return the character, unarmed, in one of its styles, whether or not that is learned yet."""
    fighter = fighter_of(book, character, style.id)
    return replace(
        fighter.holding(""),
        style=style,
        known=_maneuvers_known_in(book, character, style),
        chosen_style=style.id == character.chosen_style,
    )


def list_improvements(book: Rulebook, before: Character, after: Character, rules: str) -> list[str]:
    """Return a sentence for each figure of the sheet that has changed."""
    old_figures = sheet_figures(Profile(book, fighter_of(book, before)), rules)
    new_figures = sheet_figures(Profile(book, fighter_of(book, after)), rules)
    sentences = []
    for old, new in zip(old_figures, new_figures, strict=True):
        if old.value != new.value:
            sentences.append(f"{old.label} goes from {old.value} to {new.value}.")
    old_movement = movement_of(book, before)
    new_movement = movement_of(book, after)
    if old_movement != new_movement:
        sentences.append(f"Movement goes from {old_movement} to {new_movement}.")
    for maneuver, level in character_class(book, after).innate_levels.items():
        if before.level < level <= after.level and maneuver not in before.knows(MANEUVER):
            sentences.append(f"{book.maneuver_name(maneuver)} comes free.")
    return sentences


def to_hit_row(profile: Profile) -> dict[int, Total]:
    armed = bool(profile.weapon)
    return {armor_class: profile.to_hit(armor_class, armed) for armor_class in SHOWN_ARMOR_CLASSES}


def _maneuvers_known_in(
    book: Rulebook, character: Character, style: Style | None
) -> tuple[str, ...]:
    in_some_style: set[str] = set()
    for each in character.styles.values():
        in_some_style.update(each.maneuvers)
    in_this_style = style.maneuvers if style else ()
    known = []
    for maneuver in book.in_learning_order(character.knows(MANEUVER)):
        # Ruling: one that was granted outside every style can be used in any.
        works_in_any = maneuver.is_constant or maneuver.id not in in_some_style
        if works_in_any or maneuver.id in in_this_style:
            known.append(maneuver.id)
    return tuple(known)


def _is_specialist(book: Rulebook, character: Character, weapon: str) -> bool:
    """In a class that can't specialize, only the DM's gift counts."""
    if weapon not in character.knows(SPECIALIZATION):
        return False
    if character_class(book, character).specializes:
        return True
    return any(
        lesson.granted and lesson.kind == SPECIALIZATION and lesson.subject == weapon
        for lesson in character.lessons
    )


def _write_rate(rate: Fraction) -> str:
    """Return "3", "9/2" or "2¼"."""
    whole, part = divmod(rate, 1)
    if part in _QUARTERS:
        return f"{whole}{_QUARTERS[part]}"
    return str(rate)


def to_hit_figure(profile: Profile) -> SheetFigure:
    to_hit = profile.to_hit(0, armed=bool(profile.weapon))
    terms = _add_reasons(f"To hit AC 0: {to_hit}", explain_to_hit(profile))
    return SheetFigure("To hit AC 0", str(to_hit.value), terms)


def damage_figure(profile: Profile) -> SheetFigure:
    if profile.weapon and not profile.weapon.does_damage:
        return SheetFigure("Damage", "None", f"The {profile.weapon_name} does no damage.")
    if weapon := profile.weapon:
        dice = weapon.damage
        extra = Dice()
        terms = f"{dice} {weapon.title.lower()} ({weapon.damage_large} against large foes)"
    else:
        dice = profile.figures.blow or Dice()
        extra = profile.figures.extra
        terms = f"{dice} {_source_of_unarmed_dice(profile)}"
    if extra != Dice():
        terms += f" + {extra} for a {profile.rank}"
    bonus = profile.bonus_to_damage(armed=bool(weapon))
    # With a 0 before it, the first bonus is written with its sign too.
    terms += Total((Term(0), *bonus.terms)).working.removeprefix("0")
    total = dice + extra + Dice(constant=bonus.value)
    return SheetFigure(
        "Damage", str(total), _add_reasons(f"Damage {total} = {terms}", explain_damage(profile))
    )


def _source_of_unarmed_dice(profile: Profile) -> str:
    hard_hands = profile.traits.hard_hands
    if hard_hands and profile.figures.blow != profile.figures.damage:
        return hard_hands.maneuver_name
    return profile.style.title if profile.style else "untrained"


def _save_figure(profile: Profile) -> SheetFigure:
    terms = f"Save {profile.save}, against paralyzation"
    if bonus := profile.traits.mental_save:
        terms += f"; {write_signed(bonus)} on the die against mental attacks"
    others = [danger for danger in SAVE_FIELDS if danger != "paralyzation"]
    saves = join_words(
        f"{profile.save_against(danger).value} against {danger}" for danger in others
    )
    terms = _add_reasons(terms, [f"The other saves are {saves}."])
    return SheetFigure("Save", str(profile.save.value), terms)


def _add_reasons(terms: str, sentences: list[str]) -> str:
    return f"{terms}. {' '.join(sentences)}" if sentences else terms
