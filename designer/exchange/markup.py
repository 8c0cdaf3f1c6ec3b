"""Text in Markdown, BBCode and chat posts: guarding it, marking it up, and undoing both."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from designer.rules.errors import InputError

MOST_CHARACTERS = 2_000_000
TOO_LONG = f"It is longer than {MOST_CHARACTERS:,} characters."
_DOS_END_OF_FILE = "\x1a"
# Any system's line ending, and the "\r\r\n" of a file that was converted twice.
_LINE_ENDING = re.compile(r"\r\r\n|\r\n|\r|\n")
# Words with mild punctuation, and no space at the end: "Wing Chun", "Crane & Tiger".
_PLAIN_WORDS = re.compile(r"[^\W_](?:[^\W_]|[ '’&.!?/-])*(?<! )")
# What the reader might take for a fact, or for the end of a name: "7", "Ox - hard", "Ox is a".
_LOOKS_LIKE_FACTS = re.compile(r"\d|\. | - | is an? ")
# What JSON leaves bare but an editor would drop, or take for the end of a line.
_CONTROL_CHARACTER = re.compile(r"[\x7f-\x9f\u2028\u2029]")
# A label and its value in quotes, as an export has them: 'Name: "Ox_2"', '- **Name:** "Ox"'.
_QUOTED_FIELD = re.compile(
    r'(?P<label>(?:- \*\*)?[A-Z][a-z ]{1,20}:(?:\*\*)? )(?:[^":]*, )?".*"'
    r'(?:,|, [^":]*| \\?\(stated\\?\))?\s*'
)
# Spaces and marks that come unseen with text from a web page or a word processor.
_ODD_CHARACTERS = str.maketrans(
    {
        "\N{NO-BREAK SPACE}": " ",
        "\N{NARROW NO-BREAK SPACE}": " ",
        "\N{HYPHEN}": "-",
        "\N{NON-BREAKING HYPHEN}": "-",
        "\N{FIGURE DASH}": "-",
        "\N{SOFT HYPHEN}": None,
        "\N{BYTE ORDER MARK}": None,
        "\N{ZERO WIDTH SPACE}": None,
    }
)
# One item of a list, in quotes or up to the next comma or semicolon: 'Karate, "A, B"'.
# It may be empty, so that a long run of spaces is crossed once and not tried at every space.
_LIST_ITEM = re.compile(r'\s*+("(?:[^"\\]|\\.)*+"|[^,;]*)')
_MARKDOWN_SIGN = re.compile(
    r"[\\`*_\[\]<>#|&~]"  # a sign that has a meaning anywhere
    r"|^[-+=]"  # a bullet or an underline
    r"|:(?=//)"  # the colon of "https://"
)
# The start of "1. Ox" or "1) Ox".
_NUMBERED_ITEM = re.compile(r"^(\d+)([.)])(?!\S)")
# A backslash before any ASCII punctuation: "\*".
_MARKDOWN_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
TEXT = "text"
MARKDOWN = "markdown"
BBCODE = "bbcode"
MARKUPS = {TEXT: "Plain text", MARKDOWN: "Markdown", BBCODE: "BBCode"}
CHAT_LIMIT = 2000

# Forums share no way to escape a tag, but none takes a bracket with this after it for one.
_IDLE_BRACKET = "[\N{ZERO WIDTH SPACE}"
# It ends a part that stops in mid-line, and starts the next.
_GOES_ON = "\N{MIDLINE HORIZONTAL ELLIPSIS}"
ON_SAVES = "In these rules"
# A line with the rules of a maneuver, or on saves, as a post has it in any markup.
_RULES_LINE = re.compile(rf"(?:- \*\*|\[b\])?(?:Rank \d+ · .+? \(.+?\):|{ON_SAVES}:\S* Saves )")
_BBCODE_LABEL = re.compile(r"\[b\](?P<label>[A-Z][A-Za-z ]+:)\[/b\]")


def split_lines(text: str) -> list[str]:
    return _LINE_ENDING.split(text)


def is_plain(text: str) -> bool:
    """Return whether the text can follow a label and be read back just as it is."""
    return bool(_PLAIN_WORDS.fullmatch(text)) and not _LOOKS_LIKE_FACTS.search(text)


def quote(text: str) -> str:
    """Return plain text as it is, and any other as a JSON string."""
    if is_plain(text):
        return text
    return _CONTROL_CHARACTER.sub(_write_unicode_escape, json.dumps(text, ensure_ascii=False))


def unquote(text: str) -> str:
    """Return what a JSON string holds, and any other text as it is."""
    if len(text) > 1 and text.startswith('"') and text.endswith('"'):
        with suppress(ValueError):
            # JSON can spell half of a surrogate pair, which could never be saved.
            return str(json.loads(text)).encode(errors="replace").decode()
    return text


def split_items(text: str) -> list[str]:
    items = [item.strip() for item in _LIST_ITEM.findall(text)]
    return [unquote(item) for item in items if item]


def split_at_quotes(line: str) -> tuple[str, str]:
    """Return the line as far as a value in quotes, and the rest, which must be left as it is."""
    match = _QUOTED_FIELD.fullmatch(line) if '"' in line else None
    if not match:
        return line, ""
    return match["label"], line[match.end("label") :]


def drop_odd_characters(line: str) -> str:
    """Return the line without unseen characters, but for those in a user's quoted words."""
    if line.isascii() or line.startswith(">"):
        return line
    unquoted, quoted = split_at_quotes(line)
    return unquoted.translate(_ODD_CHARACTERS) + quoted


def unescape_markdown(markdown: str) -> str:
    return _MARKDOWN_ESCAPE.sub(r"\1", markdown)


def _write_unicode_escape(character: re.Match[str]) -> str:
    return f"\\u{ord(character[0]):04x}"


# The start of "## Grey Heron" or of ">> Founded in 1201", with all of its spaces.
_HEADING_OR_QUOTE_MARK = re.compile(r"^#{1,6}\s+|^(?:>\s*+)+")
# "== Grey Heron ==", or "*** Grey Heron ***" and the like.
_FRAMED = re.compile(r"(?:[=*+-]{2,}+\s++|==++)(?P<text>[^=*~]*?[^\s=*~+-])\s*+[=*+-]{2,}+\s*+")
# The start of "- Feint" or "2) Feint".
_BULLET = re.compile(r"^\s*(?:[-*•+·◦▪■●○‣–—o\uf0a7\uf0b7]|\d{1,3}[.)]|\(?[a-z]\))\s+")
# The items of a checklist: "[x] Feint", "[ ] Leap", "Leap ✗".
_TICK = re.compile(r"^(?:\[[xX]\]|[☑☒])\s+")
_UNTICKED = re.compile(r"^(?:\[ \]|[☐✗✘❌])\s+(?P<text>.+)|^(?P<crossed>[\w -]+) [✗✘❌]$")
# Most lines are plain, and one look is enough to show it.
_HAS_NO_MARKUP = re.compile(r"[A-Z][^*_\[|`✗✘❌]*+")
# A line whose only double star is a footnote's: "Kick 1*, 2**".
_TWO_STAR_FOOTNOTE = re.compile(r"(?:[^*\[]|\*(?!\*))*+(?<=\w)\*\*(?:[^*\[]|\*(?!\*))*+")
# The italics of "*AC:* 7" or "_Feint_".
_ITALICS = re.compile(r"(?<![\w*\\])([*_])(?P<text>[^\W_][^*_]{0,200}+)(?<![\s\\])\1(?![\w*])")
# Bold, code, or a forum's tag: "**", "`", "[b]", "[/list]", "[color=red]".
_TAG = re.compile(
    r"\*\*|__|(?<!\\)`|\[/?(?:b|i|u|list|li|ul|ol|\*|size|color|font|center|indent|h[1-6]"
    r"|url|code|quote)(?:=[^]]{0,200})?\]",
    re.IGNORECASE,
)
# A wiki's bold or italics, on a label or a name. Later in a line the marks may be the user's own.
_WIKI_EMPHASIS = re.compile(r"^'{2,5}(?P<text>.{1,200}?)'{2,5}")
# "[Ox](#ox)", "[[Ox]]" or "[[Ox style|Ox]]".
_LINK = re.compile(
    r"(?<!\\)\[(?P<text>[^][]++)\]\((?:[#/.]|http|[\w%-]++\.(?:md|htm))[^()\s]*+\)"
    r"|\[\[(?:[^][|]*+\|)?(?P<page>[^][|]++)\]\]"
)
# A forum's way to strike words out. Markdown's is the one that is read.
_STRUCK_OUT = re.compile(r"\[(?:s|strike)\](?P<text>[^][]*+)\[/(?:s|strike)\]", re.IGNORECASE)
_WORDS_OF_A_LINE = re.compile(r"\S(?:.*\S)?")


def strike_out(text: str) -> str:
    """Mark the words as Markdown does, or they would be read as if they still stood."""
    return _WORDS_OF_A_LINE.sub(r"~~\g<0>~~", text)


def strip_markup(raw: str) -> str:
    """Return the words of a line."""
    if _HAS_NO_MARKUP.fullmatch(raw):
        return raw.strip()
    unquoted, quoted = split_at_quotes(raw)
    # A forum's bullet may be all that parts two items.
    text = unquoted.replace("[*]", "[*] ")
    text = _HEADING_OR_QUOTE_MARK.sub("", text)
    if framed := _FRAMED.fullmatch(text):
        text = framed["text"]
    text = _UNTICKED.sub(r"~~\g<text>\g<crossed>~~", _BULLET.sub("", text))
    text = strip_inline_markup(_TICK.sub("", text)) + quoted
    return text.strip().strip("| ")


def strip_inline_markup(text: str) -> str:
    """Return the text without its links, bold and italics."""
    if _HAS_NO_MARKUP.fullmatch(text):
        return text
    text = _WIKI_EMPHASIS.sub(r"\g<text>", text)
    if "[" in text:
        text = _LINK.sub(r"\g<text>\g<page>", text)
        text = _STRUCK_OUT.sub(r"~~\g<text>~~", text)
    if not _TWO_STAR_FOOTNOTE.fullmatch(text):
        text = _TAG.sub("", text)
    return _ITALICS.sub(r"\g<text>", text)


def escape(markup: str, text: str) -> str:
    """Return a line that the markup shows just as it is."""
    if markup == MARKDOWN:
        escaped = _MARKDOWN_SIGN.sub(r"\\\g<0>", text)
        return _NUMBERED_ITEM.sub(r"\1\\\2", escaped)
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


def split_post(post: str, limit: int = CHAT_LIMIT) -> list[str]:
    """Return the post as messages of at most `limit` characters, each as full as it can be."""
    parts = [""]
    for whole_line in post.rstrip("\n").split("\n"):
        for line in _break_line(whole_line, limit - 1):
            if _measure(parts[-1] + line) > limit:
                parts.append("")
            parts[-1] += f"{line}\n"
    return [part.strip("\n") for part in parts if part.strip()]


def unwrap_post(text: str) -> list[str]:
    """Return all its lines, with broken ones joined, rules left blank, and our BBCode as text.

    The rules are the rulebook's to say, and their dice would be taken for the style's own.
    Raises `InputError` for too long a text.
    """
    if len(text) > MOST_CHARACTERS:
        raise InputError(TOO_LONG)
    lines = split_lines(text.replace(_DOS_END_OF_FILE, ""))
    _join_broken_lines(lines)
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


def _join_broken_lines(lines: list[str]) -> None:
    last = 0
    for index, line in enumerate(lines):
        if index and line.startswith(_GOES_ON) and lines[last].endswith(_GOES_ON):
            lines[last] = lines[last].removesuffix(_GOES_ON) + line.removeprefix(_GOES_ON)
            lines[index] = ""
        elif line.strip():
            last = index
