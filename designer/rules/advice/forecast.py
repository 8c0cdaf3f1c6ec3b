"""How an encounter is likely to go, and what that forecast leaves out."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import repeat
from random import Random
from typing import NamedTuple

from designer.rules.advice.duels.duel import MOST_COMBATANTS, Duelist
from designer.rules.advice.duels.odds import STEADY_SEED, USUAL_RUNS, Tally, margin_of
from designer.rules.advice.duels.telling import tell_arms, tell_tactics, whole_percent
from designer.rules.advice.outlook import FightTactics
from designer.rules.advice.sampler.bouts import Bouts, Sampler, make_luck
from designer.rules.book.rulebook import MULTIVERSER, Rulebook, rules_for_odds
from designer.rules.characters.character import Character
from designer.rules.characters.costs import character_class
from designer.rules.combat.combatant import Arms
from designer.rules.errors import InputError, RuleError
from designer.rules.fighters.arming import as_fought
from designer.rules.fighters.foe import Foe
from designer.rules.fights.encounter import (
    list_groups,
    with_everyones_arms,
    with_everyones_tactics,
)
from designer.rules.fights.live import LiveFight
from designer.rules.fights.party import PARTY_SIDE
from designer.rules.fights.playing import play_to_the_end
from designer.rules.fights.policy import Tactics
from designer.rules.fights.record import SIDES, Fight, Participant
from designer.rules.fights.table_dice import app_rolls
from designer.rules.frozen import frozen
from designer.rules.names import shorten
from designer.rules.progress import Progress, Sharing, ignore_progress, work_alone
from designer.rules.text.log import take_step
from designer.rules.text.vocabulary import write_left_out
from designer.rules.words import count_noun, join_words, sentence_case

# Runs times combatants: for a whole forecast, and between two looks at whether it is still wanted.
_WORK = 60_000
_BATCH = 600
_NOTABLE_DRAWS = 0.025
_MOST_NAMED = 3
# Any class that attacks as one of these casts spells, from level 1 unless it is listed below.
_CASTERS_TABLES = ("cleric", "magic-user")
_CASTS_FROM = {"sohei": 6, "ranger": 8, "paladin": 9}


@frozen
class Forecast:
    runs: int
    # A chance for each side.
    wins: tuple[float, ...]
    rounds: float
    # The chance that one of the first side, who began the fight in it, is out at its end.
    someone_falls: float
    # Each of the rest is by a participant's id.
    falls: Mapping[str, float]
    # Only for those whose style and weapon the app has chosen.
    arms: Mapping[str, Arms]
    tactics: Mapping[str, Tactics]
    # How the first of each group fights, in words.
    ways: Mapping[str, str]

    @property
    def margin(self) -> float:
        return margin_of(self.wins[0], self.runs)

    def arm(self, fight: Fight) -> Fight:
        """Return the encounter with everyone's style, weapon and tactics as they were played."""
        return with_everyones_tactics(with_everyones_arms(fight, self.arms), self.tactics)


class Approaches(NamedTuple):
    """How everyone means to fight, by id."""

    # Only for those whose style and weapon the app has chosen.
    arms: Mapping[str, Arms]
    tactics: Mapping[str, Tactics]


def find_approaches(
    book: Rulebook, rules: str, fight: Fight, lists: FightTactics, progress: Progress
) -> Approaches:
    _require_playable(fight)
    arms = lists.choose_arms(LiveFight(book, rules, fight), progress)
    live = LiveFight(book, rules, with_everyones_arms(fight, arms))
    return Approaches(arms, lists.find_everyones(live, progress))


class Rehearsal:
    """An encounter that is played over and over, just as its fight would be."""

    def __init__(
        self, book: Rulebook, rules: str, fight: Fight, approaches: Approaches, progress: Progress
    ) -> None:
        self._progress = progress
        self.arms, self.tactics = approaches
        self.fight = with_everyones_arms(fight, self.arms)
        self._bouts = Bouts(Sampler(LiveFight(book, rules, self.fight).battle), self.tactics)
        self._luck = make_luck(Random(STEADY_SEED))
        self._at_risk = [
            each.id for each in fight.participants if each.side == PARTY_SIDE and each.is_in
        ]
        self._tally = Tally()
        self._bouts_with_a_fall = 0

    def play_up_to(self, runs: int) -> Forecast:
        tally = self._tally
        while (left := runs - tally.wins.total()) > 0:
            self._progress(1 - left / runs)
            size = min(left, _BATCH // len(self.tactics))
            endings = self._bouts.play(repeat(self._luck, size))
            tally.count(endings)
            for arena, _ in endings:
                self._bouts_with_a_fall += any(arena.stances[who].out_by for who in self._at_risk)
        outs: Counter[str] = Counter()
        for (who, _), times in tally.outs.items():
            outs[who] += times
        return Forecast(
            runs=runs,
            wins=(tally.wins[0] / runs, tally.wins[1] / runs),
            rounds=sum(length * times for length, times in tally.lengths.items()) / runs,
            someone_falls=self._bouts_with_a_fall / runs,
            falls={who: outs[who] / runs for who in self.tactics},
            arms=self.arms,
            tactics=self.tactics,
            ways={},
        )


def forecast_encounter(
    book: Rulebook,
    rules: str,
    fight: Fight,
    share: Sharing = work_alone,
    progress: Progress = ignore_progress,
) -> Iterator[Forecast]:
    """Yield a rough forecast, and then closer ones. Raises `RuleError` if it can't be played."""
    approaches = find_approaches(book, rules, fight, FightTactics(share), progress)
    rehearsal = Rehearsal(book, rules, fight, approaches, progress)
    ways = {}
    for side in range(len(SIDES)):
        for group in list_groups(fight, side):
            who = rehearsal.fight.participant(group.first.id)
            ways[who.id] = _tell_way(book, rules, who, rehearsal.tactics[who.id])
    runs = min(USUAL_RUNS, _WORK // len(fight.participants))
    for part in (16, 4, 1):
        yield replace(rehearsal.play_up_to(runs // part), ways=ways)


def watch_bout(book: Rulebook, rules: str, fight: Fight, forecast: Forecast, rng: Random) -> Fight:
    """Return the encounter fought to its end, as one of the forecast's bouts was."""
    live = LiveFight(book, rules, with_everyones_arms(fight, forecast.arms), app_rolls(rng))
    live.played = list(live.participants)
    live.find_tactics = forecast.tactics.__getitem__
    return take_step(live, play_to_the_end)


def tell_verdict(bout: Fight) -> str:
    # A bout that is decided only as a round ends has gone on to the next.
    rounds = count_noun(bout.round if bout.initiative else bout.round - 1, "round")
    if not bout.winners:
        return f"It is a draw, after {rounds}."
    return f"{sentence_case(bout.winners)} wins in {rounds}."


def tell_chance(fight: Fight, chance: float) -> str:
    return f"{sentence_case(fight.side_names[PARTY_SIDE])} wins {whole_percent(chance)}"


def tell_course(fight: Fight, forecast: Forecast) -> str:
    sentences = []
    if sum(each.side == PARTY_SIDE for each in fight.participants) > 1:
        chance = whole_percent(forecast.someone_falls)
        sentences.append(f"Someone in it goes down in {chance} of fights.")
    sentences.append(f"It takes about {count_noun(round(forecast.rounds), 'round')}.")
    if (draws := 1 - sum(forecast.wins)) >= _NOTABLE_DRAWS:
        sentences.append(f"No one wins {whole_percent(draws)} of them.")
    return " ".join(sentences)


def tell_what_is_left_out(book: Rulebook, rules: str, fight: Fight) -> str:
    everyone = [each.source for each in fight.participants]
    casters = [who for who in everyone if isinstance(who, Character) and _casts_spells(book, who)]
    noted = [each.foe for each in fight.participants if each.foe]
    noted = [foe for foe in noted if foe.notes or foe.secret_notes]
    sentences = []
    if casters:
        sentences.append(f"The spells of {_name_some(casters)} are not counted.")
    if noted:
        sentences.append(f"Anything in the notes on {_name_some(noted)} is left out.")
    known = [maneuver for who in everyone for maneuver in as_fought(book, who).known]
    sentences.append(write_left_out(book, known))
    if (fight.rules or rules) == MULTIVERSER:
        sentences.append("Multiverser has no numbers for hitting, so this is by the Book's rules.")
    sentences.append("All start face to face, and no one flees.")
    return " ".join(filter(None, sentences))


def _require_playable(fight: Fight) -> None:
    if (size := len(fight.participants)) > MOST_COMBATANTS:
        raise InputError(f"A forecast can have at most {MOST_COMBATANTS} combatants, not {size}.")
    for side, name in enumerate(fight.side_names):
        if not any(each.side == side and each.is_in for each in fight.participants):
            raise RuleError(f"{sentence_case(name)} has no one who is able to fight.")


def _tell_way(book: Rulebook, rules: str, who: Participant, tactics: Tactics) -> str:
    if not who.is_in:
        return "Is out of the fight already."
    told = tell_tactics(book, Duelist(who.source, tactics=tactics.actions), rules_for_odds(rules))
    arms = tell_arms(book, who.source) if who.character else ""
    # The tactics name the weapon, so it needs no sentence of its own.
    return f"{arms}. {told}" if arms and not arms.startswith("With ") else told


def _casts_spells(book: Rulebook, character: Character) -> bool:
    own_class = character_class(book, character)
    if own_class.id in _CASTS_FROM:
        return character.level >= _CASTS_FROM[own_class.id]
    return own_class.table in _CASTERS_TABLES


def _name_some(things: Sequence[Character | Foe]) -> str:
    names = list(dict.fromkeys(shorten(each.title, 30) for each in things))
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
    return join_words(names)
