from dataclasses import replace
from random import Random

import pytest

from designer.rules import Dice, Foe, InputError, Lesson, RuleError, Situation, Stats, Style
from designer.rules.combat.fight import referee, rounds
from designer.rules.combat.fight.actions import Acting
from designer.rules.combat.fight.conditions import Condition
from designer.rules.combat.fight.state import Fight
from designer.rules.combat.fight.table import RollWanted, app_rolls, typed_rolls
from designer.storage.fight_file import fight_from_json, fight_to_json
from tests.rules.strategies import BOOK
from tests.samples import adept

# It is hit on 11, saves on 13, and hits the master's AC 6 on 10.
LIZARD = Foe(5, "2+1", name="Lizard man", hit_points=40, damage="1d8")
EVERYTHING = [m for m in BOOK.maneuvers if m not in ("iron-fist", "ironskin", "immovability")]


class Game:
    def __init__(self, known=EVERYTHING, foe=LIZARD, foes=1, rules="book", **more):
        style = Style("All", maneuvers=known, stats=Stats(6, 2, "1d6", "Hand"), id="all")
        master = adept("fighter", 5, style, hit_points=30, **more)
        self.fight = referee.joining(referee.joining(Fight(), master, 0), foe, 1, foes)
        self.rules = rules

    def start(self, *initiative):
        if self.fight.initiative:
            self.end()
        self.fight = rounds.roll_initiative(BOOK, self.fight, self.rules, typed_rolls(initiative))
        return self

    def end(self, *rolls):
        self.fight = rounds.end_round(self.fight, typed_rolls(rolls))

    def acting(self, target=None):
        target = target or rounds.usual_target(self.fight, self.fight.actor).id
        return Acting(BOOK, self.fight, self.rules, target, Situation())

    def do(self, action, *rolls, target=None):
        before = len(self.fight.log)
        self.fight = self.acting(target).act(action, typed_rolls(rolls))
        return [line.strip() for line in self.fight.log[before:]]

    def state(self, who):
        return [self.fight.describe(each) for each in self.fight.combatant(who).conditions]

    def needs(self):
        return {
            o.action: o.check and o.check.needed for o in self.acting().options() if not o.why_not
        }


def test_the_log_shows_each_roll():
    game = Game(hit_bonus=1, damage_bonus=1).start(5, 2)
    assert game.do("circle-kick", 14, 5) == [
        "Kenji against Lizard man",
        "Circle Kick: 14 + 1 against 11, hit, 2 x 5 + 1 = 11",
        "Lizard man: 29 hp",
    ]


@pytest.mark.parametrize(
    ("save", "time", "condition"),
    [(2, 4, "Stunned (4 more rounds)"), (6, 2, "Incapacitated (2 h)")],
)
def test_the_lizard_man_of_the_source(save, time, condition):
    game = Game().start(5, 2)
    game.do("attack", 20, 3, save, time)
    assert game.state("c2") == [condition]


def test_real_dice_are_asked_for_one_at_a_time():
    acting = Game().start(5, 2).acting()
    for rolls, wanted in (([], "needing 11: roll 1d20"), ([11], "damage: roll 3d10")):
        with pytest.raises(RollWanted, match=wanted):
            acting.act("eagle-claw", typed_rolls(rolls))
    with pytest.raises(InputError, match="from 3 to 30, not 31"):
        acting.act("eagle-claw", typed_rolls([11, 31]))


def test_a_choke_holds_through_the_next_round_and_then_the_victim_faints():
    game = Game().start(5, 2)
    game.do("choke-hold", 11)
    assert game.needs() == {"escape:0": 12}
    assert game.do("escape:0", 11)[0].endswith("11 - 2 against 10, still held")
    game.start(5, 2)
    assert "Keeps up the choke" in game.fight.log[-1]
    game.do("escape:0", 3)
    game.end(3)
    assert game.state("c2") == ["Unconscious (2 more rounds)"]
    assert game.start(5, 2).needs()["attack"] is None


def test_an_escape_from_immobilizing():
    game = Game(foe=replace(LIZARD, attacks=2)).start(5, 2)
    game.do("immobilizing", 11)
    game.do("attack", 1)
    assert game.needs() == {"escape:0": 16}
    game.do("escape:0", 16)
    assert (game.state("c2"), game.needs()) == ([], {"attack": 10})


def test_failures_carry_into_the_next_round():
    game = Game(["circle-kick", "hurl", "flying-kick"]).start(5, 2)
    game.do("attack", 1)
    game.do("circle-kick", 1)
    game.start(5, 2)
    assert game.fight.log[-1] == "Kenji loses an attack."
    assert game.acting().heading.startswith("Kenji: attack 2 of")
    game.do("hurl", 1)
    assert game.start(6, 1).fight.actor.name == "Lizard man"
    game.do("attack", 1)
    game.do("flying-kick", 1)
    assert game.start(1, 6).needs() == {"attack": 6}
    assert game.do("attack", 1)[-1] == "Kenji spends the round getting up."


def test_pain_and_sticking_touch_work_both_ways():
    game = Game().start(5, 2)
    game.do("pain-touch", 11, 1)
    game.do("sticking-touch", 9)
    assert game.needs() == {"attack": 10 + 2 + 2}
    assert game.start(5, 2).needs()["attack"] == 11 - 2 - 2
    game.end()
    assert game.state("c2") == ["Touched by Kenji"]


def test_a_failed_block_meets_the_weapon_and_a_failed_push_leaves_an_opening():
    game = Game(foe=replace(LIZARD, weapon="sword")).start(5, 2)
    game.do("locking-block", 1, 7)
    game.do("concentrated-push", 1)
    assert (game.fight.combatant("c1").hit_points, game.needs()) == (23, {"attack": 8})


def test_incapacitator_ruins_the_chosen_limb():
    game = Game().start(5, 2)
    game.do("incapacitator@leg", 11, 12, 4)
    assert game.state("c2") == ["Useless leg (24 h)"]


def test_speed_lasts_five_rounds_and_is_followed_by_rest():
    game = Game()
    game.fight = rounds.declaring_speed(BOOK, game.fight, game.fight.combatant("c1"))
    for _ in range(5):
        assert [turn.who for turn in game.start(2, 5).fight.turns] == ["c2", "c1", "c1"]
    game.end(2)
    assert game.state("c1") == ["Speed used today", "Resting (1 more round)"]
    with pytest.raises(RuleError, match="once a day"):
        rounds.declaring_speed(BOOK, game.fight, game.fight.combatant("c1"))


@pytest.mark.parametrize(("rules", "strikes_back"), [("book", True), ("myworld", False)])
def test_on_a_tie_only_myworld_puts_the_first_half_of_speed_ahead(rules, strikes_back):
    game = Game(foe=replace(LIZARD, hit_points=3), rules=rules)
    game.fight = rounds.declaring_speed(BOOK, game.fight, game.fight.combatant("c1"))
    game.start(3, 3).do("eagle-claw", 11, 20)
    game.do("eagle-claw", 1)
    assert bool(game.fight.turns) == strikes_back


def test_levitation_has_its_timers():
    game = Game().start(5, 2)
    game.do("levitation")
    assert game.state("c1") == ["Concentrating (9 more rounds)"]
    for _ in range(10):
        game.end()
    master = game.fight.combatant("c1")
    assert game.state("c1") == ["Levitating"]
    game.fight = referee.lifting(game.fight, master, master.conditions[0], typed_rolls([]))
    assert game.state("c1") == ["Resting (1 more round)"]


def test_the_dm_changes_values():
    game = Game(foes=2).start(2, 5)
    first = game.fight.actor
    assert first.name == "Lizard man 1"
    fight = rounds.advanced(BOOK, referee.setting_hit_points(game.fight, first, 0), "book")
    assert fight.actor.name == "Lizard man 2"
    fight = referee.imposing(fight, fight.actor, Condition("stunned"), 3)
    assert fight.describe(fight.actor.conditions[0]) == "Stunned (3 more rounds)"
    fight = referee.dropping(BOOK, fight, fight.combatant("c1"), 30, typed_rolls([11]))
    assert fight.log[-2] == "Kenji falls 30 ft: 11, halved = 5"


@pytest.mark.parametrize("seed", range(15))
def test_any_fight_can_be_played_on_and_saved(seed):
    rng = Random(seed)
    fight, dice, rules = Fight(), app_rolls(rng), rng.choice(["book", "myworld"])
    for side in (0, 1, 0, 1):
        style = Style("S", "hard", "weapon", ("sai",), rng.sample(list(BOOK.maneuvers), 20), id="s")
        character = adept("monk", 9, style, hit_points=90, lessons=[Lesson("weapon", "sai")])
        fight = referee.joining(
            fight, replace(character, weapon_in_hand=rng.choice(["", "sai"])), side
        )
    fight = referee.joining(fight, replace(LIZARD, weapon="sword"), 1)
    while fight.round < 7:
        fight = rounds.roll_initiative(BOOK, fight, rules, dice)
        while fight.turns:
            acting = Acting(
                BOOK, fight, rules, rounds.usual_target(fight, fight.actor).id, Situation()
            )
            open_to_it = [option.action for option in acting.options() if not option.why_not]
            fight = acting.act(rng.choice(open_to_it), dice)
        assert fight_from_json(fight_to_json(fight)) == fight
        fight = rounds.end_round(fight, dice)


def test_a_holder_who_is_held_lets_go():
    game = Game()
    game.fight = referee.joining(game.fight, game.fight.combatant("c1").character, 1)
    game.start(5, 2).do("choke-hold", 11, target="c2")
    game.do("escape:0", 1)
    game.do("immobilizing", 19, target="c1")
    game.do("attack", 1)
    assert (game.state("c1"), game.state("c2")) == (["Immobilized by Kenji 2"], [])


def test_a_prone_fighter_can_spend_a_round_getting_up():
    game = Game(["flying-kick", "prone-fighting"]).start(5, 2)
    game.do("flying-kick", 1)
    assert list(game.needs()) == ["attack"]
    game.start(5, 2).do("get-up")
    assert (game.state("c1"), game.fight.actor.id) == ([], "c2")


@pytest.mark.parametrize("typed", ["15", " 4 5 6", "4+5+6", "4, 5, 6"])
def test_several_dice_are_typed_as_a_total_or_one_by_one(typed):
    assert RollWanted(Dice.parse("3d10"), "").read(typed) == 15


@pytest.mark.parametrize("typed", ["", "2", "4 5", "4 5 11", "4 - 5 6", "x"])
def test_what_the_dice_cannot_show_is_refused(typed):
    with pytest.raises(InputError, match="from"):
        RollWanted(Dice.parse("3d10"), "").read(typed)
