"""One bout, played as a fight at the table is, so that it can be told blow by blow."""

from collections.abc import Iterator
from random import Random

from designer.rules.advice.duels.battles import list_ids, read_tactics, start_battle
from designer.rules.advice.duels.duel import Duel, title_of
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import Character
from designer.rules.combat.referee import Referee
from designer.rules.fighters.fighter import Fighter
from designer.rules.fighters.foe import Foe
from designer.rules.fights.battle import SIDES, Battle
from designer.rules.fights.playing import MOST_ROUNDS, AppPlayer
from designer.rules.fights.table_dice import TableDice, app_rolls
from designer.rules.text.conditions import ConditionWords
from designer.rules.text.log import LogWriter
from designer.rules.text.players_log import Cast
from designer.rules.words import count_noun, unused_name


def watch_one(book: Rulebook, duel: Duel, rng: Random) -> list[str]:
    """Return the log of one bout of a settled duel."""
    names = _name_combatants(book, duel)
    lines: list[str] = []
    told = 0
    for number, battle in enumerate(play_rounds(book, duel, rng), start=1):
        events = battle.referee.events
        lines += LogWriter(ConditionWords(book, names), number).write(events[told:])
        told = len(events)
    rounds = count_noun(number, "round")
    if battle.winner is None:
        verdict = f"It is a draw, after {rounds}."
    else:
        verdict = f"{SIDES[battle.winner]} wins in {rounds}."
    if not lines[0]:
        del lines[0]
    return [*lines, "", verdict]


def list_cast(book: Rulebook, duel: Duel) -> Cast:
    """Return the characters and monsters of the duel, by their names in its log."""
    names = _name_combatants(book, duel)
    cast: dict[str, Character | Foe] = {}
    for place in duel.places():
        who = duel.at(place).who
        if not isinstance(who, Fighter):
            cast |= {names[each]: who for each in list_ids(duel, place)}
    return cast


def _name_combatants(book: Rulebook, duel: Duel) -> dict[str, str]:
    names: dict[str, str] = {}
    for place in duel.places():
        duelist = duel.at(place)
        title = title_of(book, duelist.who)
        for who in list_ids(duel, place):
            names[who] = unused_name(title, names.values(), numbered=duelist.count > 1)
    return names


def play_rounds(book: Rulebook, duel: Duel, rng: Random) -> Iterator[Battle]:
    """Yield the battle of one bout, as each of its rounds ends."""
    dice = TableDice(app_rolls(rng))
    battle = start_battle(book, duel, Referee(dice))
    player = AppPlayer(battle, read_tactics(duel).__getitem__)
    for _ in range(MOST_ROUNDS):
        player.play_turns(dice.roll_initiative)
        player.end_round()
        yield battle
        if battle.is_decided:
            return
