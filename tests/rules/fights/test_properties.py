"""What is true of any fight, tried on seeded ones in which everyone acts at random."""

import json
from collections import Counter
from dataclasses import replace
from functools import partial
from random import Random

import pytest

from designer.rules import Scenario, fighter_of, round_odds
from designer.rules.combat.to_hit import Situation
from designer.rules.fights import dm, steps
from designer.rules.fights.live import LiveFight
from designer.rules.fights.options import list_options
from designer.rules.fights.record import ACTING, STYLES, Fight
from designer.rules.fights.table_dice import app_rolls
from designer.rules.text.log import take_step
from designer.storage.formats.fight_file import fight_from_json, fight_to_json
from tests.rules.fights.table import LIZARD, SWORDSMAN, TIGER, Table, artist
from tests.rules.strategies import BOOK

HOLDS = ("immobilizing", "choke-hold", "locking-block", "sticking-touch", "weapon-catch")
HANDS = {"immobilized": 1, "touched": 1, "choked": 2, "trapped": 2, "caught": 0}


def random_artist(rng, name):
    known = dict.fromkeys([*rng.sample(HOLDS, 3), *rng.sample(list(BOOK.maneuvers), 14)])
    if rng.random() < 0.7:
        known.pop("levitation", None)
    return artist(
        name,
        *known,
        part=rng.choice(["Hand", "Foot", "Body", "Hand & Foot"]),
        attacks=rng.randint(1, 3),
        weapons=("sai", "lajatang"),
        holding=rng.choice(["", "", "sai", "lajatang"]),
        hit_points=rng.choice([12, 60]),
    )


class RandomFight:
    """Each combatant's dice and choices come from streams of its own, whichever side it is on."""

    def __init__(self, seed, *, is_mirrored=False, is_saved=False):
        rng = Random(seed)
        self.seed = seed
        self.is_mirrored = is_mirrored
        self.is_saved = is_saved
        self.rules = rng.choice(["book", "myworld"])
        self.streams = {}
        self.fight = Fight()
        members = [random_artist(rng, name) for name in ("Ai", "Bo", "Cho", "Dai")]
        members.append(rng.choice([LIZARD, SWORDSMAN, TIGER]))
        sides = (1, 0) if is_mirrored else (0, 1)
        for index, member in enumerate(members):
            self.take(partial(dm.join, newcomer=member, side=sides[index % 2]))

    def stream(self, *key):
        return self.streams.setdefault(key, Random(repr((self.seed, key))))

    def take(self, step, actor=""):
        def roll(dice, purpose):
            if purpose.who.startswith("Side"):
                is_first = (purpose.who == "Side A") != self.is_mirrored
                # Two faces, so that half of the rounds are tied.
                return self.stream(is_first).randint(1, 2)
            is_fall = purpose.blow is not None and purpose.who != self.target
            roller = "" if is_fall else actor
            return dice.roll(self.stream(roller, purpose.who, str(dice), is_fall))

        self.fight = take_step(LiveFight(BOOK, self.rules, self.fight, roll), step)
        if self.is_saved:
            self.fight = fight_from_json(json.loads(json.dumps(fight_to_json(self.fight))))

    def play(self, rounds):
        """Yield the fight after each step."""
        while self.fight.round <= rounds:
            self.target = ""
            if self.fight.stage == STYLES:
                self.name_styles()
                self.take(steps.roll_initiative)
            elif self.fight.stage == ACTING:
                self.act()
            else:
                self.take(steps.end_round)
            yield self.fight

    def name_styles(self):
        for each in self.fight.participants:
            rng = self.stream("styles", each.id)
            live = LiveFight(BOOK, self.rules, self.fight)
            if each.character and rng.random() < 0.2 and not live.contender(each.id).held_by:
                style = rng.choice(["own", "own", "plain"])
                weapon = rng.choice(["", "sai", "lajatang"])
                self.take(partial(steps.name_style, who=each.id, style_id=style, weapon_id=weapon))
            elif not steps.why_no_speed(live, each.id):
                self.take(partial(steps.declare_speed, who=each.id))

    def act(self):
        actor = self.fight.actor
        rng = self.stream("choices", actor.id)
        foes = [each.id for each in self.fight.participants if each.side != actor.side]
        self.target = rng.choice(foes)
        live = LiveFight(BOOK, self.rules, self.fight)
        options = list_options(live, self.target, Situation())
        allowed = [option.id for option in options if not option.why_not]
        if allowed:
            choice = {"option_id": rng.choice(allowed), "target": self.target}
            self.take(partial(steps.act, **choice, situation=Situation()), actor.id)
        else:
            self.take(steps.end_turn)


def standings_between_rounds(game):
    standings = []
    for fight in game.play(6):
        if fight.stage == STYLES:
            standings.append([(each.hit_points, each.state) for each in fight.participants])
    return standings


@pytest.mark.parametrize("seed", range(25))
def test_swapping_the_sides_mirrors_the_result(seed):
    mirrored = standings_between_rounds(RandomFight(seed, is_mirrored=True))
    assert mirrored == standings_between_rounds(RandomFight(seed))


@pytest.mark.long
@pytest.mark.parametrize("seed", range(6))
def test_a_saved_fight_goes_on_as_the_unsaved_one_does(seed):
    assert list(RandomFight(seed, is_saved=True).play(3)) == list(RandomFight(seed).play(3))


@pytest.mark.parametrize("seed", range(25))
def test_no_one_holds_more_than_their_hands_allow(seed):
    for fight in RandomFight(seed).play(6):
        if fight.tie:
            continue
        for who in fight.participants:
            grips = [hold for hold in who.state.holds if hold.holder == who.id]
            on_each = {}
            for hold in grips:
                assert hold in fight.participant(hold.victim).state.holds
                on_each[hold.victim] = max(on_each.get(hold.victim, 0), HANDS[hold.kind.id])
            catches = [hold for hold in grips if hold.kind.id == "caught"]
            maimed = [each for each in who.state.conditions if each.kind.id.startswith("useless")]
            useless = {each.subject for each in maimed if each.kind.id != "useless-leg"}
            held = [
                hold for hold in who.state.holds if hold.victim == who.id and hold.part == "arm"
            ]
            assert len(catches) <= 1
            assert not grips or sum(on_each.values()) + len(catches) + len(useless) + len(held) <= 2


@pytest.mark.parametrize(
    "plan",
    [
        ("feint", "circle-kick", "attack"),
        ("flying-kick", "stunning-touch", "hurl"),
        ("locking-block", "attack", "pain-touch"),
        ("immobilizing", "great-throw", "choke-hold"),
        ("leap", "sticking-touch", "concentrated-push"),
    ],
)
def test_rounds_rolled_at_the_table_agree_with_the_exact_odds(plan):
    wu = artist("Wu", *(each for each in plan if each != "attack"), attacks=3)
    foe = replace(SWORDSMAN, hit_points=999)
    odds = round_odds(BOOK, Scenario(fighter_of(BOOK, wu), foe, plan))
    table = Table([wu], [foe])
    table.start(1, 6)
    table.end_turn()
    dice = app_rolls(Random(1))
    trials = 500
    seen = Counter()
    for _ in range(trials):
        fight = table.fight
        while fight.turns:
            live = LiveFight(BOOK, "book", fight, dice)
            planned = plan[live.battle.actor.state.spent.attacks]
            fight = take_step(
                live, partial(steps.act, option_id=planned, target="c2", situation=Situation())
            )
        attacker, target = fight.participants
        own = {trouble.kind.id for trouble in attacker.state.troubles_of(attacker.id)}
        theirs = {trouble.kind.id for trouble in target.state.troubles_of(target.id)}
        seen["damage"] += 999 - target.hit_points
        seen["attacker_prone"] += "prone" in own
        seen["attacker_hurt"] += attacker.hit_points < 30
        seen["target_prone"] += "prone" in theirs
        seen["held"] += bool(theirs & {"choked", "immobilized"})
        seen["in_pain"] += "pain" in theirs
    # Each is within four standard errors.
    mean = odds.mean_damage
    variance = sum(chance * (damage - mean) ** 2 for damage, chance in odds.damage.items())
    assert abs(seen.pop("damage") / trials - mean) <= 4 * (variance / trials) ** 0.5
    for event, times in seen.items():
        chance = odds.chance(event)
        assert abs(times / trials - chance) <= 4 * (chance * (1 - chance) / trials) ** 0.5
