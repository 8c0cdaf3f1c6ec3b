"""Play a duel many times, to find who would win."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from designer.cli.arguments import whole_number
from designer.cli.output import say, say_json
from designer.cores import share_out
from designer.rules import (
    Character,
    Duel,
    Duelist,
    DuelOdds,
    Fighter,
    InputError,
    Rulebook,
    duel_odds,
    with_entries,
)
from designer.rules.advice.duels.duel import RUNS, as_armed, hit_points_of, title_of
from designer.rules.advice.duels.odds import USUAL_RUNS
from designer.rules.advice.duels.telling import tell_arms, tell_fate, tell_left_out, tell_tactics
from designer.rules.characters.house_entries import carried_entries
from designer.rules.fighters.arming import as_fought
from designer.rules.fights.record import SIDES
from designer.rules.names import whole_title
from designer.rules.words import write_percent
from designer.storage import FileError, read_duel


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("duel", type=Path, metavar="DUEL.json")
    parser.add_argument(
        "--runs",
        type=whole_number(RUNS[0], RUNS[-1]),
        default=USUAL_RUNS,
        metavar="N",
        help=f"how many bouts to play ({USUAL_RUNS} if not given)",
    )
    parser.add_argument("--seed", type=int, metavar="N", help="repeat a result exactly")


def run(book: Rulebook, arguments: Namespace) -> int:
    duel = read_duel(arguments.duel, book)
    book = _add_carried_entries(book, duel)
    try:
        odds = duel_odds(book, duel, arguments.runs, arguments.seed, share=share_out)
    except InputError as error:
        raise FileError(arguments.duel, str(error)) from error
    if arguments.json:
        say_json(_make_keys(book, odds))
    else:
        say("\n".join(_write_lines(book, odds)))
    return 0


def _add_carried_entries(book: Rulebook, duel: Duel) -> Rulebook:
    for place in duel.places():
        who = duel.at(place).who
        if isinstance(who, Character):
            book = with_entries(book, carried_entries(who))
        elif who.style:
            book = with_entries(book, who.style.custom)
    return book


def _make_keys(book: Rulebook, odds: DuelOdds) -> dict[str, object]:
    arms = []
    for side in odds.duel.sides:
        arms.append([_make_arms(book, duelist) for duelist in side])
    return {
        "wins": odds.wins,
        "draws": odds.draws,
        "margin": odds.margin,
        "rounds": odds.rounds,
        "runs": odds.runs,
        "tactics": odds.tactics,
        "arms": arms,
    }


def _make_arms(book: Rulebook, duelist: Duelist) -> dict[str, str | None]:
    fighter = as_fought(book, as_armed(book, duelist))
    style = fighter.style if isinstance(fighter, Fighter) else None
    return {"style": whole_title(style) if style else None, "weapon": fighter.weapon or None}


def _write_lines(book: Rulebook, odds: DuelOdds) -> list[str]:
    lines = []
    for side, name in enumerate(SIDES):
        lines.append(f"{name} wins {write_percent(odds.wins[side])}.")
        for duelist, fate in zip(odds.duel.sides[side], odds.fates[side], strict=True):
            title = title_of(book, duelist.who)
            if duelist.count > 1:
                title = f"{title} ({duelist.count})"
            tactics = tell_tactics(book, duelist, odds.duel.rules)
            if isinstance(duelist.who, Character):
                tactics = f"{tell_arms(book, as_armed(book, duelist))}. {tactics}"
            lines.append(f"  {title}: {tactics}")
            lines += [f"    {line}" for line in tell_fate(fate, hit_points_of(book, duelist))]
    lines.append(
        f"It is a draw in {write_percent(odds.draws)}, and lasts {odds.rounds:.1f} rounds."
    )
    lines.append(f"From {odds.runs:,} bouts, give or take {100 * odds.margin:.1f} points.")
    if left_out := tell_left_out(book, odds.duel):
        lines.append(left_out)
    return lines
