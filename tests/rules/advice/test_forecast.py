"""An encounter's forecast, the changes that prepare one, and making it easy, hard or even."""

from dataclasses import replace
from random import Random
from unittest.mock import patch

import pytest

from designer.rules import Character, Foe, RuleError, roll_npc
from designer.rules.advice import difficulty
from designer.rules.advice.difficulty import adjust_encounter, list_dials
from designer.rules.advice.forecast import forecast_encounter, tell_what_is_left_out, watch_bout
from designer.rules.book.style import Style
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.npc import bring_up_to_date
from designer.rules.characters.students import make_student
from designer.rules.fights import dm, encounter
from designer.rules.fights.live import LiveFight
from designer.rules.fights.party import follow_library
from designer.rules.fights.record import Fight
from tests.samples import adept

# It hits AC 10 on any roll, and one blow fells anyone here.
SURE = Foe(10, "16", name="Oni", hit_points=5, hit_bonus=9, damage="10")
BANDIT = Foe(7, "1", name="Bandit", hit_points=5)
KENJI = adept("fighter", 5, "karate", id="k", hit_points=30, played_by="player")


def prepare(book, *sides):
    live = LiveFight(book, "book", Fight())
    for side, members in enumerate(sides):
        for who in members:
            dm.join(live, who, side)
    return live.keep()


def forecast(book, fight):
    *_, last = forecast_encounter(book, "book", fight)
    return last


def test_a_surprised_side_loses_and_otherwise_the_initiative_decides(book):
    fight = prepare(book, [SURE], [SURE])
    # Of the 36 rolls of the initiative, 15 go to each side, and 6 are ties that fell both.
    assert forecast(book, fight).wins == pytest.approx((15 / 36, 15 / 36), abs=0.015)
    assert forecast(book, encounter.with_surprise(fight, 1)).wins == (1, 0)


def test_someone_goes_down_unless_the_party_acts_first(book):
    found = forecast(book, prepare(book, [SURE, SURE], [SURE]))
    assert found.wins[0] == 1
    assert found.someone_falls == pytest.approx(21 / 36, abs=0.015)


@pytest.mark.long
def test_wounds_count_and_one_who_is_down_already_does_not_go_down(book):
    foes = [BANDIT] * 4
    fresh = forecast(book, prepare(book, [KENJI], foes)).wins[0]
    assert forecast(book, prepare(book, [replace(KENJI, wounds=26)], foes)).wins[0] < fresh - 0.2
    fallen = replace(KENJI, wounds=30)
    fight = encounter.with_surprise(prepare(book, [SURE, fallen], [SURE]), 1)
    assert forecast(book, fight).someone_falls == 0
    with pytest.raises(RuleError, match="has no one who is able to fight"):
        forecast(book, prepare(book, [fallen], foes))


@pytest.mark.long
def test_the_forecast_is_what_its_bouts_come_to(book):
    rivals = [roll_npc(book, Random(n), book.styles["jujutsu"], "samurai", 2) for n in range(2)]
    fight = prepare(book, [KENJI], rivals)
    found = forecast(book, fight)
    rng = Random(1)
    bouts = [watch_bout(book, "book", fight, found, rng) for _ in range(300)]
    wins = sum(bout.winners == bout.side_names[0] for bout in bouts)
    assert wins / 300 == pytest.approx(found.wins[0], abs=0.08)


@pytest.mark.parametrize(
    ("class_id", "level", "casts"),
    [("wu-jen", 1, True), ("shukenja", 1, True), ("sohei", 5, False), ("sohei", 6, True)],
)
def test_a_casters_spells_are_said_to_be_left_out(book, class_id, level, casts):
    fight = prepare(book, [Character("Wu", class_id, level)], [replace(BANDIT, notes="Poison.")])
    told = tell_what_is_left_out(book, "book", fight)
    assert ("The spells of Wu are not counted." in told) == casts
    assert "Anything in the notes on Bandit is left out." in told


@pytest.mark.long
@pytest.mark.parametrize("wanted", [0.95, 0.75, 0.5])
def test_the_number_of_bandits_is_set_for_the_chance_that_is_wanted(book, wanted):
    fight = prepare(book, [KENJI, replace(KENJI, id="j")], [BANDIT])
    (dial,) = list_dials(fight)
    adjusted = adjust_encounter(book, "book", fight, dial, wanted).fight
    first, *_ = forecast_encounter(book, "book", adjusted)
    assert first.wins[0] == pytest.approx(wanted, abs=0.12)


def test_a_group_is_renumbered_in_its_place(book):
    fight = prepare(book, [], [BANDIT, SURE])
    fight = encounter.with_count(fight, encounter.list_groups(fight, 1)[0], 3)
    assert list(fight.names.values()) == ["Bandit 1", "Bandit 2", "Bandit 3", "Oni"]
    fight = encounter.with_count(fight, encounter.list_groups(fight, 1)[0], 1)
    assert list(fight.names.values()) == ["Bandit", "Oni"]


def test_a_higher_level_brings_average_hit_dice_and_an_npc_goes_on_learning(book):
    npc = replace(roll_npc(book, Random(1), book.styles["karate"], "fighter", 1), id="n")
    fight = prepare(book, [], [npc])
    (later,) = encounter.with_level(book, fight, *encounter.list_groups(fight, 1), 11).participants
    # Eight more dice and two levels of 3 take the average from 6 to 56.
    assert later.hit_points == npc.hit_points + 50
    # The first four slots went on the style, a maneuver and two weapons. Three more have come.
    assert len(later.character.knows("maneuver")) == 4
    assert not Ledger(book, later.character).faults


def test_a_student_who_gains_levels_is_not_told_the_schools_secret(book):
    style = replace(book.styles["karate"], id="mine", secrets=("eagle-claw",))
    for student in (
        replace(roll_npc(book, Random(1), style, "monk", 1), id="n"),
        make_student(book, style, "monk", 1),
    ):
        fight = prepare(book, [], [student])
        fight = encounter.with_level(book, fight, *encounter.list_groups(fight, 1), 15)
        known = fight.participants[0].character.knows("maneuver")
        assert ("crushing-blow" in known, "eagle-claw" in known) == (True, False)


def test_a_changed_level_is_all_that_stops_following_the_library(book):
    hard = Style("Stag", "hard", "kick", maneuvers=("circle-kick", "choke-hold"), id="stag")
    soft = replace(hard, name="Doe", form="soft")
    npc = replace(roll_npc(book, Random(1), hard, "fighter", 1), id="n")
    fight = prepare(book, [], [npc, make_student(book, hard, "fighter", 2)])
    fight = encounter.with_level(book, fight, encounter.list_groups(fight, 1)[0], 6)
    hit_points = [each.hit_points for each in fight.participants]

    sheet = replace(bring_up_to_date(book, npc, soft), name="Old Crane")
    fight = follow_library(book, fight, {"n": sheet}, {"stag": soft})
    assert list(fight.names.values()) == ["Old Crane", "Level 2 fighter of Doe"]
    assert [each.character.level for each in fight.participants] == [6, 2]
    assert [each.hit_points for each in fight.participants] == hit_points
    assert {each.character.styles["stag"].form for each in fight.participants} == {"soft"}
    assert follow_library(book, fight, {"n": sheet}, {"stag": soft}) is fight


@pytest.mark.parametrize(
    ("wanted", "told"),
    [
        # With the master above them, 82% is as hard as it gets short of 44%.
        (0.75, "Pupil 0 goes from level 6 to 4, Pupil 1 from 1 to 3 and Pupil 2 from 1 to 3."),
        # Thirteen levels between the two students leave 61%.
        (0.62, "Pupil 0 goes from level 6 to 4, Pupil 1 from 1 to 7 and Pupil 2 from 1 to 6."),
        # Level 1 would give just that, but 96% is near enough.
        (1, "Pupil 0 goes from level 6 to 2."),
    ],
)
def test_where_the_masters_next_level_is_too_much_the_students_gain_theirs(book, wanted, told):
    def find_chance(adjuster, step, *_):
        master, *students = adjuster._find_values(step)
        if wanted == 1:
            return 1.04 - 0.04 * master
        return (0.5 if master > 4 else 1) - 0.03 * sum(students)

    school = [make_student(book, book.styles["karate"], "fighter", level) for level in (6, 1, 1)]
    fight = prepare(
        book, [KENJI], [replace(each, name=f"Pupil {at}") for at, each in enumerate(school)]
    )
    with (
        patch.object(difficulty._Adjuster, "_try", find_chance),
        patch.object(difficulty._Adjuster, "_find_approaches"),
    ):
        adjusted = adjust_encounter(book, "book", fight, next(iter(list_dials(fight))), wanted)
    assert adjusted.sentence == told


def test_a_forecast_is_the_same_in_whatever_order_the_lists_are_found(book):
    shared = []

    def share_backwards(work, items, progress):
        shared.append(len(items))
        return ((item, work(item, progress)) for item in reversed(list(items)))

    fight = prepare(book, [KENJI, adept("fighter", 3, "jujutsu", id="j")], [BANDIT, BANDIT])
    alone = next(forecast_encounter(book, "book", fight))
    assert next(forecast_encounter(book, "book", fight, share_backwards)) == alone
    assert max(shared) == 2


def test_a_whole_school_that_changes_level_is_told_in_one_short_line(book):
    school = [make_student(book, book.styles["karate"], "fighter", 1) for _ in range(5)]
    fight = prepare(
        book, [KENJI], [replace(each, name=f"Pupil {at}") for at, each in enumerate(school)]
    )
    with (
        patch.object(difficulty._Adjuster, "_try", lambda _, step, *__: 1 - 0.05 * step),
        patch.object(difficulty._Adjuster, "_find_approaches"),
    ):
        adjusted = adjust_encounter(book, "book", fight, next(iter(list_dials(fight))), 0.75)
    assert adjusted.sentence == "Pupil 0 goes from level 1 to 2 and 4 more change level too."
