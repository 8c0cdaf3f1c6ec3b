"""Posts for a chat or a forum: their markup, their parts, and taking both off again.

No markup runs over a line's end, so a post can be split between any two lines.
"""

import re
from collections.abc import Iterator

from designer.exchange.escaping import escape_markdown
from designer.rules.book.maneuver import Maneuver
from designer.rules.names import drop_isolates
from designer.rules.text.brief import BriefText
from designer.rules.words import one_line

TEXT = "text"
MARKDOWN = "markdown"
BBCODE = "bbcode"
MARKUPS = {TEXT: "Plain text", MARKDOWN: "Markdown", BBCODE: "BBCode"}
CHAT_LIMIT = 2000

# Forums share no way to escape a tag, but none takes a bracket with this after it for one.
_IDLE_BRACKET = "[\N{ZERO WIDTH SPACE}"
# It ends a part that stops in mid-line, and starts the next.
_GOES_ON = "\N{MIDLINE HORIZONTAL ELLIPSIS}"
_SAVES = "In these rules"
# What `write_rules` writes, in any markup.
_RULES_LINE = re.compile(rf"(?:- \*\*|\[b\])?(?:Rank \d+ · .+? \(.+?\):|{_SAVES}:\S* Saves )")
_BBCODE_LABEL = re.compile(r"\[b\](?P<label>[A-Z][A-Za-z ]+:)\[/b\]")


def escape(markup: str, text: str) -> str:
    """Return a line that the markup shows just as it is."""
    if markup == MARKDOWN:
        return escape_markdown(text)
    if markup == BBCODE:
        return text.replace("[", _IDLE_BRACKET)
    return text


def write_bold(markup: str, text: str) -> str:
    escaped = escape(markup, text)
    if markup == MARKDOWN:
        return f"**{escaped}**"
    if markup == BBCODE:
        return f"[b]{escaped}[/b]"
    return escaped


def write_field(markup: str, label: str, value: str) -> str:
    bullet = "- " if markup == MARKDOWN else ""
    return f"{bullet}{write_bold(markup, f'{label}:')} {escape(markup, value)}"


def write_rules(markup: str, rules: list[tuple[Maneuver, BriefText]], saves: str) -> list[str]:
    """Return a line for each maneuver. `saves` is what the brief wording means by a save."""
    lines = []
    for maneuver, brief in rules:
        name = one_line(drop_isolates(maneuver.title))
        label = f"Rank {maneuver.rank} · {name} ({brief.cost.lower()})"
        lines.append(write_field(markup, label, one_line(drop_isolates(brief.rules))))
    if any("save" in brief.rules.lower() for _, brief in rules):
        lines.append(write_field(markup, _SAVES, saves))
    return lines


def split_post(post: str, limit: int = CHAT_LIMIT) -> list[str]:
    """Return the post as messages of at most `limit` characters, each as full as it can be."""
    parts = [""]
    for whole_line in post.rstrip("\n").split("\n"):
        for line in _break_line(whole_line, limit - 1):
            if _measure(parts[-1] + line) > limit:
                parts.append("")
            parts[-1] += f"{line}\n"
    return [part.strip("\n") for part in parts if part.strip()]


def unwrap_post(lines: list[str]) -> list[str]:
    """Return as many lines, with broken ones joined, rules left blank, and our BBCode as text.

    The rules are the rulebook's to say, and their dice would be taken for the style's own.
    """
    lines = _join_broken_lines(lines)
    is_bbcode = False
    for index, line in enumerate(lines):
        label = _BBCODE_LABEL.match(line)
        if _RULES_LINE.match(line):
            lines[index] = ""
        elif label and (is_bbcode or label["label"] == "Name:"):
            is_bbcode = True
            lines[index] = label["label"] + line[label.end() :].replace(_IDLE_BRACKET, "[")
        elif is_bbcode:
            lines[index] = line.replace(_IDLE_BRACKET, "[")
    return lines


def _measure(text: str) -> int:
    """A chat may count an emoji as two."""
    return len(text.encode("utf-16-le", errors="replace")) // 2


def _break_line(line: str, limit: int) -> Iterator[str]:
    while _measure(line) > limit:
        end = limit - len(_GOES_ON)
        while (excess := _measure(line[:end] + _GOES_ON) - limit) > 0:
            end -= (excess + 1) // 2
        # After a space if one is near, and never between a sign and its escape.
        start = line[:end]
        space = start.rfind(" ", end // 2)
        if space > 0:
            start = start[: space + 1]
        elif start.endswith("[") or (len(start) - len(start.rstrip("\\"))) % 2:
            start = start[:-1]
        yield start + _GOES_ON
        line = _GOES_ON + line[len(start) :]
    yield line


def _join_broken_lines(lines: list[str]) -> list[str]:
    joined = list(lines)
    last = 0
    for index, line in enumerate(lines):
        if index and line.startswith(_GOES_ON) and joined[last].endswith(_GOES_ON):
            joined[last] = joined[last].removesuffix(_GOES_ON) + line.removeprefix(_GOES_ON)
            joined[index] = ""
        elif line.strip():
            last = index
    return joined
