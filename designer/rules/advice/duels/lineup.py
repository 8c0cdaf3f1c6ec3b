"""A duel's entries made into combatants, one for each head."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from designer.rules.advice.duels.duel import (
    NO_NUMBERS,
    Duel,
    Duelist,
    Place,
    as_fought,
    hit_points_of,
    title_of,
)
from designer.rules.advice.duels.tactics import Tactics
from designer.rules.book.creatures import SIZES
from designer.rules.book.rule_sets import MULTIVERSER
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import Character
from designer.rules.combat.action import BASIC_ATTACK, WEAPON_ATTACK
from designer.rules.combat.combatant import Combatant
from designer.rules.combat.ki import list_calls
from designer.rules.combat.state import State
from designer.rules.errors import InputError, RuleError, quote_input
from designer.rules.fighters.enlisting import enlist
from designer.rules.fighters.fighter import Fighter, Profile, made_weapons
from designer.rules.fighters.foe import Foe
from designer.rules.fighters.input_checks import require_known, require_numbers
from designer.rules.fights.order import Turn
from designer.rules.odds.exact import most_damage, require_modest_blow, require_modest_count
from designer.rules.words import join_words


class Entrant(NamedTuple):
    combatant: Combatant
    place: Place
    hit_points: int
    tactics: Tactics
    # One who is taken from a fight under way starts as it stands there.
    state: State = State()
    wounds: int = 0

    @property
    def side(self) -> int:
        side, _ = self.place
        return side


@dataclass(frozen=True)
class Resumption:
    """Where bouts take up a fight."""

    round: int = 1
    # What is left of that round. With None it has yet to begin.
    turns: tuple[Turn, ...] | None = None
    # The id of the foe that each is on, where it has one.
    foes: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Lineup:
    rules: str
    # Allies are in the order in which they act.
    entrants: tuple[Entrant, ...]
    start: Resumption = field(default_factory=Resumption)

    def with_tactics(self, place: Place, tactics: Tactics) -> "Lineup":
        entrants = []
        for entrant in self.entrants:
            if entrant.place == place:
                entrants.append(entrant._replace(tactics=tactics))
            else:
                entrants.append(entrant)
        return replace(self, entrants=tuple(entrants))

    def first_foes(self) -> dict[str, str]:
        """Return the id of each one's first foe. They are dealt as cards are."""
        foes = {}
        for side in (0, 1):
            others = self.ids_on(1 - side)
            for index, who in enumerate(self.ids_on(side)):
                foes[who] = others[index % len(others)]
        return {**foes, **self.start.foes}

    def ids_on(self, side: int) -> list[str]:
        return [entrant.combatant.id for entrant in self.entrants if entrant.side == side]

    def foes_after(self) -> dict[str, list[str]]:
        """Return, for each id, those of its side in the order in which a foe turns from it."""
        found = {}
        for side in (0, 1):
            ids = self.ids_on(side)
            for index, who in enumerate(ids):
                found[who] = [*ids[index + 1 :], *ids[:index]]
        return found


class Recruiter:
    """It enlists each combatant once, so that all that is known of its states is found again."""

    def __init__(self, book: Rulebook) -> None:
        self.book = book
        # Each key has the identity of a value, which is kept so that no other can take it.
        self._enlisted: dict[tuple[object, ...], tuple[object, Combatant]] = {}

    def line_up(self, duel: Duel) -> Lineup:
        """Those with no tactics make plain attacks."""
        entrants = []
        for place in duel.places():
            side, index = place
            duelist = duel.at(place)
            hit_points = hit_points_of(self.book, duelist)
            tactics = Tactics(duelist.tactics or ())
            for number in range(duelist.count):
                combatant = self.enlist(duelist, f"{side}.{index}.{number}", duel.rules)
                entrants.append(Entrant(combatant, place, hit_points, tactics))
        return Lineup(duel.rules, tuple(entrants))

    def enlist(self, duelist: Duelist, combatant_id: str, rules: str) -> Combatant:
        wielded = tuple(made_weapons(self.book, duelist.tactics or ()))
        key = (id(duelist.who), wielded, combatant_id, rules)
        if key not in self._enlisted:
            combatant = enlist_duelist(self.book, duelist, combatant_id, rules)
            self._enlisted[key] = (duelist.who, combatant)
        _, combatant = self._enlisted[key]
        return combatant


def enlist_duelist(book: Rulebook, duelist: Duelist, combatant_id: str, rules: str) -> Combatant:
    return enlist(book, arm_duelist(book, duelist), combatant_id, rules)


def require_playable(book: Rulebook, duel: Duel) -> None:
    """Raises `InputError`, which names who is at fault and why, or `RuleError` for Multiverser."""
    if duel.rules == MULTIVERSER:
        raise RuleError(NO_NUMBERS)
    for place in duel.places():
        duelist = duel.at(place)
        try:
            _require_fit(book, duelist, duel.rules)
        except InputError as error:
            raise InputError(f"{title_of(book, duelist.who)}: {error}") from error


def tactics_open_to(combatant: Combatant) -> dict[str, str]:
    """Return the name of everything that a list of its tactics can usefully hold, by its id."""
    names = {}
    if speed := combatant.traits.speed:
        names[speed.id] = speed.title
    for action in combatant.actions.values():
        if action.maneuver and not action.why_idle:
            names[action.id] = action.name
    if combatant.weapon and WEAPON_ATTACK in combatant.actions and combatant.is_martial:
        names[BASIC_ATTACK] = combatant.actions[BASIC_ATTACK].name
    for reaction in combatant.reactions.values():
        if not reaction.why_idle:
            names[reaction.id] = reaction.name
    for power in list_calls(combatant):
        names[power.id] = power.title
    return names


def tactics_to_try(combatant: Combatant) -> list[str]:
    """Return the ids that the app may put in a list. Ki is used only when it is called on."""
    return [each for each in tactics_open_to(combatant) if each not in combatant.ki]


def arm_duelist(book: Rulebook, duelist: Duelist) -> Fighter | Foe:
    """A maneuver such as Steel Cloth, named in the tactics, puts its weapon in hand."""
    who = as_fought(book, duelist.who)
    wielded = list(made_weapons(book, duelist.tactics or ()))
    if isinstance(who, Foe) or not wielded:
        return who
    return who.holding(wielded[0])


def _require_fit(book: Rulebook, duelist: Duelist, rules: str) -> None:
    who = as_fought(book, duelist.who)
    require_known(book, who)
    if isinstance(who, Fighter):
        require_numbers(Profile(book, who))
    if isinstance(duelist.who, Character) and hit_points_of(book, duelist) < 1:
        raise InputError("It takes at least 1 hit point to fight a duel.")
    combatant = enlist(book, who, "", rules)
    for tactic in duelist.tactics or ():
        _require_tactic(combatant, tactic)
    _require_modest(combatant)


def _require_tactic(combatant: Combatant, tactic: str) -> None:
    if tactic in (
        *combatant.actions,
        *combatant.reactions,
        *combatant.known,
        *combatant.ki,
        WEAPON_ATTACK,
    ):
        return
    choices = join_words(dict.fromkeys((*combatant.actions, *tactics_open_to(combatant))), "or")
    if maneuver := combatant.book.find_maneuver(tactic):
        raise InputError(
            f'The tactic "{tactic}" needs {maneuver.title} to be known. Use {choices}.'
        )
    raise InputError(f"There is no tactic called {quote_input(tactic)}. Use {choices}.")


def _require_modest(combatant: Combatant) -> None:
    """Refuse at once what no real play brings."""
    # An even round against a foe of level 0 is the usual worst case.
    require_modest_count(combatant.count_attacks(2, True).total)
    for action in (*combatant.actions.values(), *combatant.routine):
        for size in SIZES:
            require_modest_blow(most_damage(action, size))
