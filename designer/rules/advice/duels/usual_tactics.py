"""One line of tactics for a fighter whose foe is not yet known."""

from dataclasses import replace
from functools import lru_cache

from designer.rules.advice.duels.duel import Duel, Duelist, as_fought, hit_points_of
from designer.rules.advice.duels.lineup import Recruiter, require_playable, tactics_to_try
from designer.rules.advice.duels.search import ROUGH, TacticsSearch
from designer.rules.advice.duels.steps import Steps
from designer.rules.advice.duels.telling import tell_tactics
from designer.rules.book.creatures import SWORD
from designer.rules.book.rule_sets import rules_for_odds
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import Character
from designer.rules.errors import InputError
from designer.rules.fighters.enlisting import enlist
from designer.rules.fighters.fighter import Fighter
from designer.rules.fighters.foe import Foe
from designer.rules.fighters.sheet import arms_of, fighter_of, usable_styles

_USUAL_ARMOR_CLASS = 5
_TWO_ATTACKS_FROM = 7


def tell_usual_tactics(book: Rulebook, who: Character | Foe, rules: str) -> str:
    """Return its best tactics as it is armed, or nothing if it can't fight a duel."""
    if isinstance(who, Foe) and who.is_object:
        return ""
    hit_points = max(1, hit_points_of(book, Duelist(who)))
    fighter = as_fought(book, who)
    if isinstance(fighter, Foe):
        # A band of monsters who differ only in name needs only one search.
        fighter = replace(fighter, name="", id="")
    tactics = _find_tactics(book, fighter, hit_points, rules_for_odds(rules))
    if tactics and isinstance(who, Character) and (stance := _tell_stance(book, who)):
        return f"{stance}. {tactics}"
    return tactics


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


@lru_cache(maxsize=1024)
def _find_tactics(book: Rulebook, fighter: Fighter | Foe, hit_points: int, rules: str) -> str:
    combatant = enlist(book, fighter, "", rules)
    duelist = Duelist(fighter, hit_points, tactics=())
    duel = Duel(((duelist,), (Duelist(_make_usual_foe(combatant.level), tactics=()),)), rules)
    try:
        require_playable(book, duel)
    except InputError:
        return ""
    if tactics_to_try(combatant):
        search = TacticsSearch(Recruiter(book), Steps(), ROUGH)
        duelist = replace(duelist, tactics=search.find_list(duel, (0, 0)))
    return tell_tactics(book, duelist, rules)
