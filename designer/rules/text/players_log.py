"""The player's copy of a fight's log.

It is made from the lines of text, since a saved fight has nothing else. The first release's had
other words: "Choke Hold: 11 against 11, hit", and then "  Lizard man: 7 hp, Prone".
"""

import re
from collections.abc import Iterator, Mapping, Sequence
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
# The other lines that say whose maneuver it is.
_USES = (
    re.compile(r"With (?P<maneuver>Speed), (?P<who>.+) goes again\."),
    re.compile(r" *(?P<who>.+)'s (?P<maneuver>Speed) ends\."),
    re.compile(r" *(?P<who>.+) (?:saves|fails the save) with (?P<maneuver>.+) \("),
)
# These name a school and no maneuver, though a school may be called after one.
_ABOUT_A_SCHOOL = re.compile(
    r"Round \d+\. .*|.+ (?:joins the fight for|goes over to) .+|.+ changes to .+ for round \d+\."
)
# The end of "Incapacitator: leg", or of "Distance Death (stun)".
_CHOICE = r"(?:: (?!\d)[^.:(]+?(?= on | and | \(|[.:]|$)| \((?!rolled |needed ).+?\)(?!\)))?"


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
            hidden.add(_read_title(deed))
    hidden = hidden.difference(*open_titles.values())
    for who in cast.values():
        secrets = book.in_learning_order(list_secret_maneuvers(book, who))
        hidden.update(drop_isolates(maneuver.title) for maneuver in secrets)

    # The open names are sought too, so that a combatant called Iron Fist Wu keeps his.
    names = sorted(hidden.union(cast, *open_titles.values()), key=len, reverse=True)
    pattern = re.compile(rf"(?<!\w)(?P<name>{'|'.join(map(re.escape, names))})(?!\w){_CHOICE}")
    lines = []
    for line, deed, shown in zip(log, deeds, _list_shown(log, open_titles), strict=True):
        told = _hide_hit_points(line, players)
        if deed or not _ABOUT_A_SCHOOL.fullmatch(line):
            told = pattern.sub(partial(_disguise, hidden - shown), told)
        lines.append(told)
    return lines


def _list_shown(log: Sequence[str], open_titles: Mapping[str, set[str]]) -> Iterator[set[str]]:
    """Yield what each line may name, since what is one school's secret, another may teach openly.

    A line that says of no one that it is theirs goes by the deed that it follows from, or else by
    all who have used that maneuver so far.
    """
    always_open: dict[str, bool] = {}
    in_this_deed: dict[str, bool] = {}
    for line in log:
        if not line.startswith(" "):
            in_this_deed = {}
        own: set[str] = set()
        if use := next(filter(None, (each.match(line) for each in (_DEED, *_USES))), None):
            own = open_titles.get(use["who"], set())
            title = _read_title(use)
            in_this_deed[title] = title in own
            always_open[title] = always_open.get(title, True) and title in own
        yield own | {title for title, is_open in (always_open | in_this_deed).items() if is_open}


def _read_title(use: re.Match[str]) -> str:
    return re.split(r": | \(", use["maneuver"])[0]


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
