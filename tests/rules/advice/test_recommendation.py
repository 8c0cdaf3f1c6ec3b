from dataclasses import replace

import pytest

from designer.rules import Aim, Fighter, Foe, Scenario, Style, best_round, fighter_of
from designer.rules.advice.rounds.recommendation import RoundQuestion, recommend
from designer.rules.book.style import Stats
from designer.rules.combat.to_hit import FACE_TO_FACE
from tests.samples import adept

OGRE = Foe(5, "4+1", "L", damage="1d10")
# A level-5 fighter hits it three times in 20.
TURTLE = replace(OGRE, armor_class=-2, damage="1d3")


def knowing(maneuver, attacks=1, weapons=()):
    stats = Stats(8, attacks, "1d6", "Foot")
    style = Style("Test", maneuvers=(maneuver,), stats=stats, weapons=weapons)
    return Fighter("fighter", 5, style, (maneuver,))


def ask(book, fighter, foe=OGRE, aim=Aim(), character=None, situation=FACE_TO_FACE):
    scenario = Scenario(fighter, foe, situation=situation)
    return recommend(book, RoundQuestion(scenario, 19, character), aim)


def test_a_student_is_told_to_take_up_the_styles_best_weapon(book):
    found = ask(book, knowing("feint", weapons=("sai", "lajatang")))
    assert found.choice.scenario.attacker.weapon == "lajatang"
    # It needs 11.
    assert found.choice.value == pytest.approx(book.weapons["lajatang"].damage_large.mean / 2)
    assert {"", "sai"} <= {each.scenario.attacker.weapon for each in found.runners_up}
    assert found.tell(Aim()).endswith("It carries no risk.")


def test_the_answer_is_the_same_whichever_style_is_in_use(book):
    both = adept("fighter", 5, "tae-kwon-do", "karate")
    # Two fists of 5.5 and a kick of 7, against one Flying Kick of 13.5, each at even odds.
    for style_id in both.styles:
        found = ask(book, fighter_of(book, both, style_id), character=both)
        assert found.choice.scenario.attacker.style.id == "karate"
        assert found.choice.value >= 9
        words = [each.words for each in (found.choice, *found.runners_up)]
        assert len(set(words)) == len(words)


def test_an_archer_is_not_told_to_kick(book):
    found = ask(book, knowing("flying-kick").holding("daikyu"))
    assert (found.choice.scenario.attacker.weapon, found.runners_up) == ("daikyu", ())


def test_a_kick_that_loses_fights_is_passed_over(book):
    # Each miss leaves the kicker on the ground.
    kicker = knowing("flying-kick", attacks=2)
    assert "flying-kick" in best_round(book, Scenario(kicker, TURTLE)).best.plan
    found = ask(book, kicker, TURTLE)
    assert found.choice.odds.plan == ("attack", "attack")
    assert "flying-kick" in found.runners_up[0].odds.plan
    assert "A riskier plan does 1.7, but" in found.tell(Aim())


def test_whole_fights_dont_count_where_the_round_is_unlike_theirs(book):
    behind = replace(FACE_TO_FACE, behind=True)
    found = ask(book, knowing("flying-kick", attacks=2), TURTLE, situation=behind)
    assert "flying-kick" in found.choice.odds.plan


def test_a_risk_that_pays_is_recommended_and_told(book):
    # It needs 6, and does three times 1d6.
    found = ask(book, knowing("flying-kick"), replace(OGRE, armor_class=10))
    assert found.tell(Aim()) == (
        "It does 7.9 damage on average. The risk is that you fall in 25% of rounds."
    )


def test_no_choice_breaks_the_limit_on_ending_prone(book):
    found = ask(book, knowing("flying-kick"), aim=Aim(most_prone=0.1))
    assert [each.odds.plan for each in (found.choice, *found.runners_up)] == [("attack",)]


def test_with_speed_running_no_style_that_lacks_it_is_offered(book):
    swift = Style("Swift", maneuvers=("speed",), stats=Stats(8, 1, "1d4", "Foot"), id="swift")
    both = adept("fighter", 5, swift, "karate")
    scenario = Scenario(fighter_of(book, both, "swift"), OGRE, speed=True, situation=FACE_TO_FACE)
    found = recommend(book, RoundQuestion(scenario, 19, both), Aim())
    styles = {each.scenario.attacker.style.id for each in (found.choice, *found.runners_up)}
    assert styles == {"swift"}
