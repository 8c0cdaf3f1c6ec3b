"""Work out the exact odds of one round."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from designer.cli.arguments import add_json_flag
from designer.cli.output import say, say_json
from designer.rules import (
    InputError,
    Rulebook,
    Scenario,
    best_round,
    round_attacks,
    round_odds,
    standard_rulebook,
    with_entries,
)
from designer.rules.combat.fighter import Profile
from designer.rules.combat.multiverser import NO_ODDS, list_caps
from designer.rules.combat.odds.endings import EVENTS
from designer.rules.combat.odds.scenario import check_multiverser_plan, matchup_of
from designer.rules.combat.rule_sets import MULTIVERSER
from designer.rules.words import write_percent
from designer.storage import FileError, read_scenario


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("scenario", type=Path, metavar="SCENARIO.json")
    parser.add_argument("--best", action="store_true", help="find the plan with the most damage")
    add_json_flag(parser)


def run(arguments: Namespace) -> int:
    book = standard_rulebook()
    scenario = read_scenario(arguments.scenario, book)
    if style := scenario.attacker.style:
        book = with_entries(book, style.custom)
    try:
        advice = best_round(book, scenario) if arguments.best else None
        scenario = replace(scenario, plan=advice.best.plan) if advice else scenario
        report = _minute if scenario.rules == MULTIVERSER else _round
        keys, lines = report(book, scenario)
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


def _round(book: Rulebook, scenario: Scenario) -> tuple[dict[str, object], list[str]]:
    odds = round_odds(book, scenario)
    actions = matchup_of(book, scenario).actions
    chances = {event: odds.chance(event) for event in EVENTS}
    keys: dict[str, object] = {
        "plan": list(odds.plan),
        "mean_damage": str(odds.mean_damage),
        "no_damage": str(odds.no_damage),
        "damage": {str(total): str(chance) for total, chance in odds.damage.items()},
        **{event: str(chance) for event, chance in chances.items()},
    }
    lines = [
        f"  {number}. {actions[action].name}: "
        + (f"needs {attack.rolls[0][0].working}" if attack.rolls else "no roll")
        for number, (action, attack) in enumerate(zip(odds.plan, odds.attacks, strict=True), 1)
    ]
    lines += [
        f"Mean damage: {float(odds.mean_damage):.2f}",
        f"No damage: {write_percent(odds.no_damage)}",
    ]
    lines += [
        f"{e.replace('_', ' ').capitalize()}: {write_percent(c)}" for e, c in chances.items() if c
    ]
    return keys, lines


def _minute(book: Rulebook, scenario: Scenario) -> tuple[dict[str, object], list[str]]:
    check_multiverser_plan(book, scenario)
    every = list_caps(Profile(book, scenario.attacker))
    keys: dict[str, object] = {
        "plan": list(scenario.plan),
        "caps": {cap.action: cap.uses_in(scenario.minutes) for cap in every},
        "modifiers": {cap.action: cap.modifiers for cap in every},
        "no_odds": NO_ODDS,
    }
    return keys, [*(f"  {cap.name}: {cap.why}. {cap.modifiers}" for cap in every), NO_ODDS]
