"""One line of tactics for a fighter whose foe is not yet known."""

from dataclasses import replace

from designer.rules.advice.duels.duel import Duel, Duelist, as_armed, hit_points_of
from designer.rules.advice.duels.odds import DuelPlayer
from designer.rules.advice.duels.telling import tell_tactics
from designer.rules.book.creatures import SWORD, HitDice
from designer.rules.book.rule_sets import rules_for_odds
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import Character
from designer.rules.errors import InputError
from designer.rules.fighters.arming import as_fought, list_arms, with_arms
from designer.rules.fighters.foe import Foe
from designer.rules.fighters.sheet import arms_of, fighter_of, usable_styles

_USUAL_ARMOR_CLASS = 5
_TWO_ATTACKS_FROM = 7
_MOST_KEPT = 1024

_found: dict[tuple[object, ...], tuple[str, ...] | None] = {}


def tell_usual_tactics(book: Rulebook, who: Character | Foe, rules: str) -> str:
    """Return its best tactics, or nothing if it can't fight a duel."""
    if isinstance(who, Foe) and who.is_object:
        return ""
    try:
        duelist = find_usual_tactics(book, who, rules_for_odds(rules)).at((0, 0))
    except InputError:
        return ""
    tactics = tell_tactics(book, duelist, rules)
    if isinstance(duelist.who, Character) and (stance := _tell_stance(book, duelist.who)):
        return f"{stance}. {tactics}"
    return tactics


def find_usual_tactics(book: Rulebook, who: Character | Foe, rules: str) -> Duel:
    """Return its duel with the usual foe, with the style, weapon and tactics that suit it best."""
    duelist = Duelist(who, max(1, hit_points_of(book, Duelist(who))))
    level = who.level if isinstance(who, Character) else HitDice.parse(who.hit_dice).dice
    duel = Duel(((duelist,), (Duelist(_make_usual_foe(level), tactics=()),)), rules)
    if isinstance(who, Foe) and not who.style:
        return duel
    # Those who differ only in name, as a band of monsters does, need only one search.
    key = (book, rules, duelist.hit_points, *_list_numbers(book, who))
    if key not in _found:
        if len(_found) >= _MOST_KEPT:
            _found.clear()
        _found[key] = DuelPlayer(book, duel).settle().at((0, 0)).tactics
    duelist = replace(duelist, tactics=_found[key])
    return duel.with_duelist((0, 0), replace(duelist, who=as_armed(book, duelist)))


def _list_numbers(book: Rulebook, who: Character | Foe) -> list[object]:
    if isinstance(who, Foe):
        return [replace(who, name="", id="")]
    return [(arms, as_fought(book, with_arms(who, arms))) for arms in list_arms(book, who)]


def _tell_stance(book: Rulebook, character: Character) -> str:
    """Return words such as "Karate, unarmed", where it could fight in another way."""
    fighter = fighter_of(book, character)
    words = []
    if fighter.style and len(usable_styles(character)) > 1:
        words.append(fighter.style.title)
    if not fighter.weapon and arms_of(book, character, fighter.known):
        words.append("unarmed" if words else "Unarmed")
    return ", ".join(words)


def _make_usual_foe(level: int) -> Foe:
    """Ruling: a swordsman in AC 5, with a hit die for each of the fighter's levels."""
    return Foe(
        armor_class=_USUAL_ARMOR_CLASS,
        hit_dice=str(max(1, level)),
        weapon=SWORD,
        attacks=2 if level >= _TWO_ATTACKS_FROM else 1,
        damage="1d8",
    )
