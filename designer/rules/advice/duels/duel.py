"""Who fights in a duel, with what arms and tactics, and the battle that is made of it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from designer.rules.book.creatures import FOE_HIT_POINTS, SIZES
from designer.rules.book.rulebook import BOOK, MULTIVERSER, Rulebook, require_rule_set
from designer.rules.characters.character import Character
from designer.rules.characters.lessons import average_hit_points
from designer.rules.characters.students import student_title
from designer.rules.combat.action import WEAPON_ATTACK
from designer.rules.combat.combatant import Arms, Combatant
from designer.rules.combat.conditions import SURPRISED
from designer.rules.combat.contender import Contender
from designer.rules.combat.referee import EveryRoll, Referee
from designer.rules.combat.state import Condition, State
from designer.rules.errors import InputError, RuleError, quote_input, require_within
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
from designer.rules.fights.battle import Battle, Scene
from designer.rules.fights.policy import DROP_WEAPON, GET_UP, Tactics, list_tactics
from designer.rules.fights.record import SIDES, SPREAD, require_targeting
from designer.rules.frozen import frozen
from designer.rules.odds.exact import most_damage, require_modest_blow, require_modest_count
from designer.rules.words import as_id, join_words

MOST_COMBATANTS = 100
RUNS = range(1, 10_000_001)
NO_NUMBERS = (
    "Multiverser's source gives no numbers to fight with. Use the Book or the MyWorld rules."
)

# A duelist's side, and its place in that side's list.
Place = tuple[int, int]
# With these, a list names the style and the weapon that its owner begins with.
_STYLE = "style:"
_WIELD = "wield:"
_EMPTY_HANDS = "empty-hands"


@frozen
class Duelist:
    """One entry of a side. It stands for `count` combatants who are alike."""

    who: Fighter | Foe | Character
    # None is a character's own, and the average for anyone else.
    hit_points: int | None = None
    # The ids of actions, the most wanted first. None leaves the choice to the app.
    tactics: tuple[str, ...] | None = None
    count: int = 1

    def __post_init__(self) -> None:
        require_within("Hit points", self.hit_points, FOE_HIT_POINTS)
        require_within("The count of combatants", self.count, range(1, MOST_COMBATANTS + 1))


@frozen
class Duel:
    sides: tuple[tuple[Duelist, ...], ...]
    rules: str = BOOK
    # How each side chooses its foes: "spread" or "gang-up".
    targets: tuple[str, ...] = (SPREAD, SPREAD)
    # The index of the side that does nothing in the first round.
    surprised: int | None = None
    # The app puts no ki, and nothing with a daily limit, in the tactics that it chooses.
    saves_daily_powers: bool = False

    def __post_init__(self) -> None:
        if len(self.sides) != len(SIDES):
            raise InputError(f"A duel has two sides, not {len(self.sides)}.")
        for name, side in zip(SIDES, self.sides, strict=True):
            if not side:
                raise InputError(f"{name} has no one on it.")
        if self.size > MOST_COMBATANTS:
            raise InputError(
                f"A duel can have at most {MOST_COMBATANTS} combatants, not {self.size}."
            )
        require_rule_set(self.rules)
        require_targeting(self.targets)
        require_within("The surprised side", self.surprised, range(len(SIDES)))

    @property
    def size(self) -> int:
        return sum(duelist.count for duelist in chain.from_iterable(self.sides))

    @property
    def is_mirror(self) -> bool:
        is_alike = self.sides[0] == self.sides[1] and self.targets[0] == self.targets[1]
        return is_alike and self.surprised is None

    def places(self) -> Iterator[Place]:
        for side, duelists in enumerate(self.sides):
            for index in range(len(duelists)):
                yield side, index

    def at(self, place: Place) -> Duelist:
        side, index = place
        return self.sides[side][index]

    def with_duelist(self, place: Place, duelist: Duelist) -> "Duel":
        side, index = place
        sides = [list(each) for each in self.sides]
        sides[side][index] = duelist
        return replace(self, sides=tuple(map(tuple, sides)))


def hit_points_of(book: Rulebook, duelist: Duelist) -> int:
    who = duelist.who
    if duelist.hit_points is not None:
        return duelist.hit_points
    if isinstance(who, Foe):
        return who.full_hit_points
    if isinstance(who, Character):
        return who.hit_points
    constitution = who.abilities.constitution
    return average_hit_points(book, who.character_class, who.level, who.second_class, constitution)


def title_of(book: Rulebook, who: Fighter | Foe | Character) -> str:
    """Return its name or, for a bare fighter, "Level 5 fighter of Karate"."""
    if not isinstance(who, Fighter):
        return who.title
    return student_title(book, who.style, who.character_class, who.level, who.second_class)


def start_battle(book: Rulebook, duel: Duel) -> Battle:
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
    referee = Referee(EveryRoll())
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
