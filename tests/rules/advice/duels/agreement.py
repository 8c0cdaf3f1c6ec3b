"""Made-up fights, forecast by the sampler and played out by the code of a fight at the table."""

from dataclasses import replace
from functools import partial
from math import sqrt
from random import Random
from typing import NamedTuple

from designer.rules import Duel, Duelist, house_ruled, roll_npc, roll_style, with_entries
from designer.rules.advice.duels.duel import enlist_duelist
from designer.rules.advice.sampler.bouts import Bouts, Sampler
from designer.rules.book.beyond_the_book import beyond_the_book
from designer.rules.book.entries import Entries
from designer.rules.fighters.foe import correct_stock_foes
from designer.rules.fights import playing
from designer.rules.fights.live import LiveFight
from designer.rules.fights.policy import list_tactics
from designer.rules.fights.record import TARGETING
from designer.rules.fights.table_dice import app_rolls
from designer.rules.progress import ignore_progress
from designer.rules.text.log import take_step
from tests.rules.advice.duels.duelists import make_fight
from tests.rules.combat.test_reactions import HOUSE
from tests.rules.fights.table import LIZARD, SWORDSMAN, artist
from tests.rules.strategies import BOOK as PRINTED

BOOK = with_entries(house_ruled(PRINTED, beyond_the_book()), Entries(maneuvers=HOUSE))
FOES = [*correct_stock_foes([]), SWORDSMAN, replace(LIZARD, regeneration=2)]
CLASSES = ("fighter", "monk", "samurai", "kensai", "sohei", "bushi")
WEAPONS = ("", "", "sai", "katana")


class Gap(NamedTuple):
    forecast: float
    played: float
    # In standard errors of the difference.
    errors: float


def make_up_duelist(rng):
    kind = rng.random()
    if kind < 0.25:
        who = rng.choice(FOES)
    elif kind < 0.55:
        style = replace(roll_style(BOOK, rng), id="rolled")
        who = roll_npc(BOOK, rng, style, rng.choice(CLASSES), rng.randint(3, 10))
    else:
        known = rng.sample(sorted(PRINTED.maneuvers), 3) + rng.sample(sorted(BOOK.maneuvers), 3)
        weapon = rng.choice(WEAPONS)
        who = artist(
            "Wu",
            *dict.fromkeys(known),
            part=rng.choice(("Hand", "Foot")),
            attacks=rng.randint(1, 3),
            weapons=(weapon,) if weapon else (),
            holding=weapon,
        )
    duelist = Duelist(who, rng.randint(10, 30), count=rng.choice((1, 1, 1, 2)))
    open_to_it = list(list_tactics(enlist_duelist(BOOK, duelist, "", "book")))
    return replace(duelist, tactics=tuple(rng.sample(open_to_it, min(4, len(open_to_it)))))


def make_up_fight(seed):
    """One in two is under way, and may be in the middle of a tie."""
    rng = Random(seed)
    size = rng.choice((1, 1, 2))
    duel = Duel(
        tuple(tuple(make_up_duelist(rng) for _ in range(size)) for _ in range(2)),
        rng.choice(("book", "myworld")),
        tuple(rng.choices(list(TARGETING), k=2)),
        rng.choice((None, None, None, 0, 1)),
    )
    fight = make_fight(BOOK, duel)
    if seed % 2:
        fight = take_step(LiveFight(BOOK, duel.rules, fight, app_rolls(rng)), partial(begin, rng))
    return fight


def begin(rng, live):
    live.played = list(live.participants)
    battle = live.battle
    player = playing.AppPlayer(battle, live.find_tactics, live.choose_reaction)
    player.declare(battle.sides)
    battle.begin_round(lambda side: rng.randint(1, 2))
    battle.advance()
    for _ in range(rng.randint(0, 4)):
        if battle.turns and not battle.is_decided:
            player.take_attack()


def play_to_the_end(book, fight, bouts):
    """Return the first side's share of so many fights, each played as F6 plays it."""
    roller = app_rolls(Random(1))
    wins = 0
    for _ in range(bouts):
        live = LiveFight(book, fight.rules, fight, roller)
        live.played = list(live.participants)
        if not live.battle.is_decided or live.battle.tie:
            playing.play_to_the_end(live)
        wins += live.battle.sides_in == {0}
    return wins / bouts


def measure_gap(book, fight, bouts):
    live = LiveFight(book, fight.rules, fight)
    sampled = Bouts(Sampler(live.battle), {who: live.find_tactics(who) for who in fight.names})
    forecast, _ = sampled.find_wins(4 * bouts, Random(1), ignore_progress)
    played = play_to_the_end(book, fight, bouts)
    chance = (4 * forecast + played) / 5
    error = sqrt(1.25 * (chance * (1 - chance) + 1 / bouts) / bouts)
    return Gap(forecast, played, abs(forecast - played) / error)
