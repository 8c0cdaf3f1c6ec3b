"""A duel made into a battle, with a combatant for each head."""

from dataclasses import replace

from designer.rules.advice.duels.duel import (
    NO_NUMBERS,
    Duel,
    Duelist,
    Place,
    hit_points_of,
    title_of,
)
from designer.rules.book.creatures import SIZES
from designer.rules.book.rule_sets import MULTIVERSER
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import Character
from designer.rules.combat.action import WEAPON_ATTACK
from designer.rules.combat.combatant import Arms, Combatant
from designer.rules.combat.conditions import SURPRISED
from designer.rules.combat.contender import Contender
from designer.rules.combat.every_roll import EveryRoll
from designer.rules.combat.referee import Referee
from designer.rules.combat.state import Condition, State
from designer.rules.errors import InputError, RuleError, quote_input
from designer.rules.fighters.arming import (
    arms_in_use,
    as_fought,
    enlist_with_all_arms,
    list_arms,
    with_arms,
)
from designer.rules.fighters.fighter import Fighter, Profile, made_weapons
from designer.rules.fighters.foe import Foe
from designer.rules.fighters.input_checks import require_known, require_numbers
from designer.rules.fights.battle import Battle
from designer.rules.fights.policy import DROP_WEAPON, GET_UP, Tactics, list_tactics
from designer.rules.fights.scene import Scene
from designer.rules.odds.exact import most_damage, require_modest_blow, require_modest_count
from designer.rules.words import as_id, join_words

# With these, a list names the style and the weapon that its owner begins with.
_STYLE = "style:"
_WIELD = "wield:"
_EMPTY_HANDS = "empty-hands"


def start_battle(book: Rulebook, duel: Duel, referee: Referee | None = None) -> Battle:
    """Raises `InputError`, which names who is at fault and why, or `RuleError` for Multiverser."""
    if duel.rules == MULTIVERSER:
        raise RuleError(NO_NUMBERS)
    scene = Scene({}, {})
    sides = {}
    for place in duel.places():
        side, _ = place
        duelist = duel.at(place)
        state = State((Condition(SURPRISED, rounds=0),) if side == duel.surprised else ())
        try:
            _require_fit(book, duelist)
            for who in list_ids(duel, place):
                combatant = enlist_duelist(book, duelist, who, duel.rules)
                scene.contenders[who] = Contender(combatant, state)
                scene.hit_points[who] = hit_points_of(book, duelist)
                sides[who] = side
            _require_playable(combatant, duelist)
        except InputError as error:
            raise InputError(f"{title_of(book, duelist.who)}: {error}") from error
    referee = referee or Referee(EveryRoll())
    return Battle(referee, duel.rules, sides, scene, dict(scene.hit_points), targeting=duel.targets)


def list_ids(duel: Duel, place: Place) -> tuple[str, ...]:
    side, index = place
    return tuple(f"{side}.{index}.{number}" for number in range(duel.at(place).count))


def read_tactics(duel: Duel) -> dict[str, Tactics]:
    """Return each one's list, by its id. Those with none make plain attacks."""
    found: dict[str, Tactics] = {}
    for place in duel.places():
        found |= dict.fromkeys(list_ids(duel, place), Tactics(duel.at(place).tactics or ()))
    return found


def enlist_duelist(book: Rulebook, duelist: Duelist, combatant_id: str, rules: str) -> Combatant:
    return enlist_with_all_arms(book, as_armed(book, duelist), combatant_id, rules)


def as_armed(book: Rulebook, duelist: Duelist) -> Fighter | Foe | Character:
    return with_arms(duelist.who, read_arms(book, duelist))


def read_arms(book: Rulebook, duelist: Duelist) -> Arms:
    """Return what it begins with. A maneuver such as Steel Cloth names the weapon that it makes."""
    arms = arms_in_use(duelist.who)
    tactics = duelist.tactics or ()
    for weapon in reversed(made_weapons(book, tactics)):
        arms = arms._replace(weapon=weapon)
    for tactic in filter(_names_arms, tactics):
        named = _list_names_of_arms(book, duelist)
        if tactic not in named:
            choices = join_words(named, "or")
            raise InputError(f"It has no style or weapon {quote_input(tactic)}. Use {choices}.")
        arms = arms._replace(**named[tactic])
    return arms


def arm_duelist(book: Rulebook, duelist: Duelist, arms: Arms, actions: tuple[str, ...]) -> Duelist:
    """Return it with those arms, and a list that says so wherever they are not its own."""
    own = arms_in_use(duelist.who)
    names = []
    if arms.style != own.style:
        names.append(_STYLE + as_id(arms.style))
    if arms.weapon != own.weapon:
        names.append(_name_weapon(book, arms.weapon))
    return replace(duelist, who=with_arms(duelist.who, arms), tactics=(*names, *actions))


def _names_arms(tactic: str) -> bool:
    return tactic.startswith((_STYLE, _WIELD)) or tactic == _EMPTY_HANDS


def _name_weapon(book: Rulebook, weapon: str) -> str:
    if made_weapons(book, [weapon]):
        return weapon
    return _WIELD + weapon if weapon else _EMPTY_HANDS


def _list_names_of_arms(book: Rulebook, duelist: Duelist) -> dict[str, dict[str, str]]:
    names = {_EMPTY_HANDS: {"weapon": ""}}
    for style, weapon in list_arms(book, duelist.who):
        if style:
            names[_STYLE + as_id(style)] = {"style": style}
        names[_name_weapon(book, weapon)] = {"weapon": weapon}
    return names


def _require_fit(book: Rulebook, duelist: Duelist) -> None:
    who = as_fought(book, duelist.who)
    require_known(book, who)
    if isinstance(who, Fighter):
        require_numbers(Profile(book, who))
    if isinstance(duelist.who, Character) and hit_points_of(book, duelist) < 1:
        raise InputError("It takes at least 1 hit point to fight a duel.")


def _require_playable(combatant: Combatant, duelist: Duelist) -> None:
    """Refuse at once an unknown tactic, and numbers that no real play brings."""
    for tactic in duelist.tactics or ():
        if not _names_arms(tactic):
            _require_tactic(combatant, tactic)
    # An even round against a foe of level 0 is the usual worst case.
    require_modest_count(combatant.count_attacks(2, True).total)
    for action in (*combatant.actions.values(), *combatant.routine):
        for size in SIZES:
            require_modest_blow(most_damage(action, size))


def _require_tactic(combatant: Combatant, tactic: str) -> None:
    harmless = (*combatant.reactions, *combatant.known, *combatant.ki)
    if tactic in (*combatant.actions, *harmless, WEAPON_ATTACK, DROP_WEAPON, GET_UP):
        return
    useful = list_tactics(combatant)
    if tactic in useful:
        return
    choices = join_words(dict.fromkeys((*combatant.actions, *useful)), "or")
    if maneuver := combatant.book.find_maneuver(tactic):
        raise InputError(
            f'The tactic "{tactic}" needs {maneuver.title} to be known. Use {choices}.'
        )
    raise InputError(f"There is no tactic called {quote_input(tactic)}. Use {choices}.")
