"""The player's copy of a fight's log.

It is made from the lines of text, since a saved fight has nothing else. The first release's had
other words: "Choke Hold: 11 against 11, hit", and then "  Lizard man: 7 hp, Prone".
"""

import re
from collections.abc import Mapping, Sequence
from functools import partial

from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import PLAYER, Character
from designer.rules.fighters.foe import Foe
from designer.rules.fighters.secrecy import list_secret_maneuvers
from designer.rules.names import drop_isolates
from designer.rules.text.sheet import make_sheet

# Everyone who is still in a fight, by the name that its log gives them.
Cast = Mapping[str, Character | Foe]

_UNNAMED = "special maneuver"
# Each way in which a line tells someone's hit points, and what is said in its place.
_HIT_POINTS = {
    r"(?P<who>.+) takes (?P<harm>\d+ damage(?: \(.*\))?).*, and (?:has|is at) \S+ hp.*": (
        r"\g<who> takes \g<harm>."
    ),
    r"(?P<who>.+) regains \d+ hp, and has .*": r"\g<who> regains some hit points.",
    r"(?P<who>.+) has \d+ (?P<rest>extra hit points.*)": r"\g<who> has \g<rest>",
    r"The DM sets (?P<who>.+) at \S+ hp\.": r"The DM changes \g<who>'s hit points.",
    r"DM: (?P<who>.+) has \S+ hp\.": r"The DM changes \g<who>'s hit points.",
    r"(?P<who>.+): -?\d+ hp(?P<rest>.*)": r"\g<who>: hurt\g<rest>",
}
# "Wu tries Feint on Kim and hits", "Wu declares Speed for round 2."
_DEED = re.compile(
    r" *(?P<who>.+?) (?:tries|uses(?! the other\.)|answers with|declares) "
    r"(?P<maneuver>.+(?= on )|.+?(?= and (?:lands|hits|misses) |, and can't | for round |\.$))"
)
# These name a school and no maneuver, though a school may be called after one.
_ABOUT_A_SCHOOL = re.compile(
    r"Round \d+\. .*|.+ (?:joins the fight for|goes over to) .+|.+ changes to .+ for round \d+\."
)
# The end of "Incapacitator: leg".
_CHOICE = r"(?:: (?!\d)[^.:(]+?(?= on | and | \(|[.:]|$))?"


def hide_from_log(book: Rulebook, log: Sequence[str], cast: Cast) -> list[str]:
    """Return the log, line for line, without secret maneuvers or the DM's side's hit points.

    Nothing is known of one who has left the fight, so it is taken for the DM's, and a maneuver
    keeps its name only if someone who is still there knows it openly.
    """
    cast = {drop_isolates(name): who for name, who in cast.items()}
    players = {name for name, who in cast.items() if _is_a_players(who)}
    open_titles = {name: _list_open_titles(book, who) for name, who in cast.items()}
    deeds = [_DEED.match(line) for line in log]

    hidden = {drop_isolates(maneuver.title) for maneuver in book.listed.maneuvers.values()}
    for deed in deeds:
        if deed and deed["who"] not in players:
            hidden.add(deed["maneuver"].partition(": ")[0])
    hidden = hidden.difference(*open_titles.values())
    for who in cast.values():
        secrets = book.in_learning_order(list_secret_maneuvers(book, who))
        hidden.update(drop_isolates(maneuver.title) for maneuver in secrets)

    # The open names are sought too, so that a combatant called Iron Fist Wu keeps his.
    names = sorted(hidden.union(cast, *open_titles.values()), key=len, reverse=True)
    pattern = re.compile(rf"(?<!\w)(?P<name>{'|'.join(map(re.escape, names))})(?!\w){_CHOICE}")
    lines = []
    for line, deed in zip(log, deeds, strict=True):
        # What is one school's secret, another may teach openly.
        own = open_titles.get(deed["who"], set()) if deed else set()
        told = _hide_hit_points(line, players)
        if deed or not _ABOUT_A_SCHOOL.fullmatch(line):
            told = pattern.sub(partial(_disguise, hidden - own), told)
        lines.append(told)
    return lines


def _is_a_players(who: Character | Foe) -> bool:
    return isinstance(who, Character) and who.played_by == PLAYER


def _list_open_titles(book: Rulebook, who: Character | Foe) -> set[str]:
    secrets = list_secret_maneuvers(book, who)
    known = [each.maneuver for group in make_sheet(book, who).groups for each in group.maneuvers]
    return {drop_isolates(maneuver.title) for maneuver in known if maneuver.id not in secrets}


def _hide_hit_points(line: str, players: set[str]) -> str:
    sentence = line.lstrip()
    for pattern, in_its_place in _HIT_POINTS.items():
        match = re.fullmatch(pattern, sentence)
        if match and match["who"] not in players:
            return line.removesuffix(sentence) + match.expand(in_its_place)
    return line


def _disguise(hidden: set[str], found: re.Match[str]) -> str:
    if found["name"] not in hidden:
        return found[0]
    before = found.string[: found.start()]
    if before.endswith("'s "):
        return _UNNAMED
    return f"a {_UNNAMED}" if before.strip() else f"A {_UNNAMED}"
