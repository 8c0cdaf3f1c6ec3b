"""Work out the exact odds of one round."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from designer.cli.output import say, say_json
from designer.rules import (
    InputError,
    Rulebook,
    Scenario,
    best_round,
    round_attacks,
    round_odds,
    with_entries,
)
from designer.rules.book.rulebook import MULTIVERSER
from designer.rules.fighters.fighter import Profile
from designer.rules.fighters.multiverser import NO_ODDS, list_caps
from designer.rules.odds.endings import EVENTS
from designer.rules.odds.scenario import check_multiverser_plan, matchup_of
from designer.rules.text.vocabulary import write_left_out
from designer.rules.words import write_percent
from designer.storage import FileError, read_scenario

# The same findings twice: as keys for --json, and as lines for people.
_Report = tuple[dict[str, object], list[str]]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("scenario", type=Path, metavar="SCENARIO.json")
    parser.add_argument("--best", action="store_true", help="find the plan with the most damage")


def run(book: Rulebook, arguments: Namespace) -> int:
    scenario = read_scenario(arguments.scenario, book)
    for who in (scenario.target, scenario.attacker):
        if who.style:
            book = with_entries(book, who.style.custom)
    try:
        advice = best_round(book, scenario) if arguments.best else None
        if advice:
            scenario = replace(scenario, plan=advice.best.plan)
        if scenario.rules == MULTIVERSER:
            keys, lines = _report_multiverser_caps(book, scenario)
        else:
            keys, lines = _report_odds(book, scenario)
        count = round_attacks(book, scenario)
    except InputError as error:
        raise FileError(arguments.scenario, str(error)) from error
    if advice:
        keys["proven"] = advice.is_proven
        lines.insert(0, "The best plan:" if advice.is_proven else "The best plan found:")
    if arguments.json:
        limits = {"unarmed": count.unarmed, "weapon": count.weapon}
        say_json({"attacks": count.total, "limits": limits, "why": count.why, **keys})
    else:
        say("\n".join([f"Attacks: {count.why}", *lines]))
    return 0


def _report_odds(book: Rulebook, scenario: Scenario) -> _Report:
    odds = round_odds(book, scenario)
    matchup = matchup_of(book, scenario)
    actions = matchup.actions
    chances = {event: odds.chance(event) for event in EVENTS}
    keys: dict[str, object] = {
        "plan": list(odds.plan),
        "mean_damage": str(odds.mean_damage),
        "no_damage": str(odds.no_damage),
        "damage": {str(total): str(chance) for total, chance in odds.damage.items()},
        **{event: str(chance) for event, chance in chances.items()},
    }
    lines = []
    for number, (action, attack) in enumerate(zip(odds.plan, odds.attacks, strict=True), 1):
        needed = "no roll"
        if attack.rolls:
            first_roll, _ = attack.rolls[0]
            needed = f"needs {first_roll.working}"
        lines.append(f"  {number}. {actions[action].name}: {needed}")
    lines.append(f"Mean damage: {float(odds.mean_damage):.2f}")
    lines.append(f"No damage: {write_percent(odds.no_damage)}")
    for event, chance in chances.items():
        if chance:
            lines.append(f"{event.replace('_', ' ').capitalize()}: {write_percent(chance)}")
    if left_out := write_left_out(book, matchup.list_maneuvers_in(odds.plan)):
        lines.append(left_out)
    return keys, lines


def _report_multiverser_caps(book: Rulebook, scenario: Scenario) -> _Report:
    check_multiverser_plan(book, scenario)
    caps = list_caps(Profile(book, scenario.attacker))
    keys: dict[str, object] = {
        "plan": list(scenario.plan),
        "caps": {cap.action: cap.uses_in(scenario.minutes) for cap in caps},
        "modifiers": {cap.action: cap.modifiers for cap in caps},
        "no_odds": NO_ODDS,
    }
    lines = [f"  {cap.name}: {cap.why}. {cap.modifiers}" for cap in caps]
    lines.append(NO_ODDS)
    return keys, lines
