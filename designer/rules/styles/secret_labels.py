"""The words with which a DM marks text as secret, such as "DM only:". In doubt, it is secret."""

import operator
import re
from collections.abc import Iterator
from dataclasses import fields, is_dataclass, replace
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeVar, cast

# A style, a character, a foe or an entry of the rules. A form or a class has no notes.
Noted = TypeVar("Noted")
# The fields that hold the user's own words, and that a player may see.
OPEN_FIELDS = ("master", "origin", "notes", "summary", "note", "credit", "about")
# Each part takes a look at the rest of its line. After this many, all the rest is secret.
_MOST_PARTS = 100
OPENING_TAG = "[secret]"
CLOSING_TAG = "[/secret]"

_MARK = (
    r"(?:secrets?|hidden|private|spoilers?|confidential|[dg]\.?m\.?s?|referee|judge"
    r"|(?:dungeon|game)[ -]?masters?|(?:not|never) for (?:the )?players?"
    r"|(?:don['’]?t|do not) (?:tell|show)(?: the)? players?)(?:['’]s?)?"
)
_FILLER = r"(?:notes?|only|for|to|the|top|eyes|info|information|history|lore|background|section)"
_GAP = r"[ /_-]{1,3}"
# "Secret", "DM's notes", "For the GM's eyes only".
_LABEL = rf"(?:{_FILLER}{_GAP}){{0,3}}{_MARK}(?:{_GAP}(?:{_FILLER}|{_MARK})){{0,4}}"
# "Notes (DM only)", "[Secret]", "**GM notes**".
_DRESSED_LABEL = rf"(?:notes? ?)?[(\[*_ ]{{0,4}}{_LABEL}[)\]*_ ]{{0,4}}"
_ANY_MARK = re.compile(rf"(?<![^\W_])(?:{_MARK}|hide(?=[\]=]))(?![^\W_])", re.IGNORECASE)

# Where a line or a clause starts, with the signs of a heading, a quotation or a bullet.
_LINE_START = r"^[#>*•+=\s-]{0,12}?(?:\(?\w{1,2}[.)] )?"
_CLAUSE_START = r"(?:(?<=[.!?;,:)|–—] )|(?<= - )|(?<=[.!?][\"”’] )|(?<=[\t;|–—]))"
_COLON = r"[:\uff1a](?:[*_]{1,3}(?!\S)|[)\]])?"
# These words are often just words: "the door (hidden)", "Dave (DM)".
_PLAIN_WORD = r"(?:hidden|private|judge|referee|[dg]m)"
# "Hidden Hand" and "Judge Bao" are names, but "Hidden Agenda" is a label.
_TELLING_WORD = (
    r"(?:agenda|truth|motive|weakness|flaw|plot|twist|identity|purpose|goal|past|origin|master"
    r"|technique|maneuver|move|power|rule|fact|detail)"
)
_NAME = rf"(?:hidden|private|judge) (?!(?:{_TELLING_WORD}s?|{_LABEL}|{_FILLER})\b)(?-i:[A-Z][a-z])"
# "The DM plays this part:" and "DM's call:" are rules for all to read.
_RULING = r"[dg]m(?: (?:plays|decides|chooses|rolls|may)|['’]s (?:call|choice|option))\b"
_TAG_NAME = rf"(?:{_LABEL}|hide)"
# The ways to write a label. Of two that start at the same place, the first counts.
_WAYS = (
    # "[spoiler]", "[spoiler=The truth]", "<secret>".
    rf"[\[<]{_TAG_NAME}(?:=[^\]>]{{0,80}})?[\]>](?:{_COLON})?",
    # At the start of a line: before a colon or a dash, in brackets, or alone.
    rf"{_LINE_START}{_DRESSED_LABEL}(?:{_COLON}|[=\t|–—]|(?<= )-|(?<=[)\]] )|[.!]?\s*$)",
    # "Founded in 1201. Secret: it was 1202", "Ferry. (DM only) It sinks".
    rf"{_CLAUSE_START}{_DRESSED_LABEL}(?:{_COLON}|(?<=[)\]] ))",
    # "Ferry. DM only - it sinks".
    rf"{_CLAUSE_START}{_LABEL}(?:(?<=only)|(?<=notes)|(?<=players)) ?(?:[–—]|- |\s*$)",
    # "Old Wu (secret: a fox)", "Old Wu (DM only) is a fox".
    rf"(?=[(\[*]){_DRESSED_LABEL}{_COLON}",
    rf"\((?!{_PLAIN_WORD}\)){_LABEL}\)",
    # "By the river DM only: it floods".
    rf"(?<!\w)(?-i:(?=[A-Z])|(?=[dg]m only)){_LABEL}{_COLON}",
)
# A mark shortly before a colon and more: "The master's secret: he is a fox".
_LOOSE_LABEL = (
    rf"(?<![^\W_])(?!{_NAME}|{_RULING}){_MARK}"
    r"(?: [\w'’]{1,20}){0,4}[*_]{0,3}:(?= *\S)"
)
# The spoilers of chats and forums: "||he is a fox||", ">!he is a fox!<".
_CHAT_SPOILER = re.compile(r"\|\|(?=[^\s|])[^|]+(?<=\S)\|\||>![^<>]+!<")
_OPENING_TAG = _WAYS[0]
_CLOSING_TAG = rf"[\[<]/{_TAG_NAME}[\]>]"
# "Note:" may well be part of the secret, and so may "he stole her notes: they are in the well".
_OPEN_LABEL = re.compile(
    rf"(?:^[#*_ \t]{{0,6}}|(?<=[.!?;] )(?-i:(?![a-z]))[*_]{{0,3}})"
    rf"(?:(?:open |public )?notes|description)[*_]{{0,3}}{_COLON}",
    re.IGNORECASE | re.MULTILINE,
)
_ENDS_IN_A_WORD = re.compile(r"[\w*]$|[^\W\d][)\]]$")
_STOP = re.compile(r"[.!?;] +|\t")
_LINE = re.compile(r"[^\n]+")
# What is left hanging when the label after it has gone: "By the river -", "1)".
_HANGING_SIGNS = re.compile(r"(?:^[#>*•+= \t-]{0,12}(?:\(?\d{1,2}[.)])?|[,;|–—]| -)$", re.MULTILINE)


class Label(NamedTuple):
    """Where a label starts, and where the secret text does. If its words are kept, they agree."""

    start: int
    end: int


class SecretPart(NamedTuple):
    """Where it starts and ends, with its label and whatever closes it, and its text without."""

    start: int
    end: int
    text: str


@cache
def _compile(pattern: str) -> re.Pattern[str]:
    """The long patterns would add 20 ms to each start, and most text needs none of them."""
    return re.compile(pattern, re.IGNORECASE)


def is_secret_label(text: str) -> bool:
    """Return whether the text is such a label, and nothing more."""
    return bool(_compile(_DRESSED_LABEL).fullmatch(text.strip(' "')))


# The reader of notes asks this of each line twice, and of the same lines again and again.
@lru_cache(maxsize=4096)
def mentions_secrecy(text: str) -> bool:
    return bool(_ANY_MARK.search(text))


def find_label(line: str, *, is_of_facts: bool = False) -> Label | None:
    """Return the line's first secret label. Among facts, "Feint (secret)" marks only the item."""
    spoiler = _CHAT_SPOILER.search(line)
    labels = [Label(spoiler.start(), spoiler.start() + 2)] if spoiler else []
    if mentions_secrecy(line):
        ways = map(_compile, _WAYS)
        labels += [Label(*found.span()) for way in ways if (found := way.search(line))]
        loose = _compile(_LOOSE_LABEL).search(line)
        # A plain label among its words says better where the secret starts.
        if loose and not any(label.start < loose.end() <= label.end for label in labels):
            labels.append(_take_sentence(line, loose.start()))
    if not labels:
        return None
    if is_of_facts:
        labels = [label for label in labels if not _is_part_of_a_fact(line, label)]
    label = min(labels, key=lambda each: each.start, default=None)
    # "He is a fox (DM only)." has its secret before the label.
    if label and _is_aside(line, label) and line[label.end - 1 :].rstrip(". \r") == ")":
        return _take_sentence(line, label.start)
    return label


def _take_sentence(line: str, place: int) -> Label:
    """Return a label for the whole sentence around that place, whose words are all kept."""
    start = max((stop.end() for stop in _STOP.finditer(line, 0, place)), default=0)
    return Label(start, start)


def _is_aside(line: str, label: Label) -> bool:
    """Return whether it is in brackets after a word, and no tag closes it."""
    is_in_brackets = line[label.start : label.end].rstrip("*_ ").endswith((")", "]"))
    is_after_word = _ENDS_IN_A_WORD.search(line[: label.start].rstrip()[-2:])
    is_tag = line[label.end : label.end + 1].isalnum() or _compile(_CLOSING_TAG).search(line)
    return is_in_brackets and bool(is_after_word) and not is_tag


def _is_part_of_a_fact(line: str, label: Label) -> bool:
    """Return True for "Feint (secret)", "Master: (secret)" and "Name: Secret Fist AC: 7"."""
    if label.start == label.end:
        return not mentions_secrecy(line[label.start :].partition(":")[0])
    is_last = label.start > 0 and line[label.end - 1 :].rstrip() == ")"
    return is_last or _is_aside(line, label)


def read_after_label(line: str) -> str | None:
    """Return the secret text of a line of facts that starts with a label, or else None."""
    label = find_label(line, is_of_facts=True)
    return line[label.end :].strip() if label and label.start == 0 else None


def split_at_closing_tags(line: str) -> list[str]:
    """Return the stretches between tags such as "[/spoiler]", with a chat's spoilers as tags."""
    first, *others = _compile(_CLOSING_TAG).split(tag_chat_spoilers(line))
    return [first, *(stretch.lstrip() for stretch in others)]


def tag_chat_spoilers(line: str) -> str:
    return _CHAT_SPOILER.sub(lambda spoiler: tag_as_secret(spoiler[0][2:-2]), line)


def count_opening_tags(text: str) -> int:
    return len(_compile(_OPENING_TAG).findall(text))


def split_at_open_label(text: str) -> tuple[str, str]:
    """Return the text as far as a later label "Notes:", and the rest."""
    label = _OPEN_LABEL.search(text, 1)
    return (text[: label.start()].rstrip(), text[label.start() :]) if label else (text, "")


def tag_as_secret(text: str) -> str:
    return f"{OPENING_TAG}{text}{CLOSING_TAG}" if text else ""


def untag(text: str) -> str:
    """Return the text without the tags of `tag_as_secret`, if they are around all of it."""
    if OPENING_TAG not in text:
        return text
    inside = text.removeprefix(OPENING_TAG).removesuffix(CLOSING_TAG)
    return inside if text == tag_as_secret(inside) and CLOSING_TAG not in inside else text


def find_secret_parts(text: str) -> Iterator[SecretPart]:
    """Yield each part from a label to a closing tag, a label "Notes:", or the end of the text."""
    place = 0
    count = 0
    while line := _LINE.search(text, place):
        label = find_label(line[0])
        if not label:
            place = line.end()
            continue
        start = line.start() + label.start
        text_start = line.start() + label.end
        written = text[start:text_start]
        text_end, place = _find_end(text, text_start, written)
        count += 1
        if count > _MOST_PARTS:
            text_end = place = len(text)
        secret = text[text_start:text_end].strip()
        if written.count("(") > written.count(")") and secret.count(")") > secret.count("("):
            secret = secret.removesuffix(")")
        # With nothing after it, "The Judge" is no label.
        if secret:
            yield SecretPart(start, place, secret)


def _find_end(text: str, start: int, label: str) -> tuple[int, int]:
    """Return where the secret text that starts there ends, and where open text starts again."""
    if label in ("||", ">!"):
        end = text.index("||" if label == "||" else "!<", start)
        return end, end + 2
    if label.startswith(("[", "<")):
        # A spoiler may have another within it, and whatever it holds is secret.
        name = re.escape(re.split(r"[=\]>]", label[1:])[0])
        depth = 1
        for tag in re.compile(rf"[\[<](/?){name}[=\]>]", re.IGNORECASE).finditer(text, start):
            depth += -1 if tag[1] else 1
            if depth == 0:
                return tag.span()
    # One letter on, so that a label whose words are kept can't end itself.
    reopening = _OPEN_LABEL.search(text, start + 1)
    closing = _compile(_CLOSING_TAG).search(
        text, start, reopening.start() if reopening else len(text)
    )
    # A spoiler within the secret closes only itself.
    if closing and not _compile(_OPENING_TAG).search(text, start, closing.start()):
        return closing.span()
    return reopening.span() if reopening else (len(text), len(text))


def split_secret_text(text: str) -> tuple[str, str]:
    """Return the open text and the secret text. Only the labels are in neither."""
    parts = list(find_secret_parts(text))
    if not parts:
        return text, ""
    told = text[: parts[0].start]
    ends = [*(part.start for part in parts[1:]), len(text)]
    for part, end in zip(parts, ends, strict=True):
        told = _close_gap(told, text[part.start : part.end], text[part.end : end])
    # What has come together may be a label now.
    told, more = split_secret_text(told.strip())
    return told, join_notes(*(part.text for part in parts), more)


def _close_gap(before: str, taken: str, after: str) -> str:
    """Return the text on both sides of what was taken out, as one."""
    lines, newline, line = before.rpartition("\n")
    line = _HANGING_SIGNS.sub("", line.rstrip()).rstrip()
    after = after.lstrip(" \t")
    if not line:
        return lines + newline + after.removeprefix("\n")
    gap = "\n" if "\n" in taken else " "
    if after.startswith(("\n", ".", ",", ";")):
        gap = ""
    return lines + newline + line + gap + after


def join_notes(*notes: str) -> str:
    return "\n".join(each for each in notes if each)


def tell_notes(notes: str, secret_notes: str) -> str:
    """Return both as one text for the DM, with the secret ones marked."""
    if not secret_notes.strip():
        return notes.strip()
    return f"{notes.strip()} Secret notes: {secret_notes.strip()}".lstrip()


def move_secret_text(thing: Noted) -> Noted:
    """Return the thing with the labelled text of its own open fields in its secret notes."""
    if not hasattr(thing, "secret_notes"):
        return thing
    changes, secrets = _split_open_fields(thing)
    if not secrets:
        return thing
    noted: Any = thing
    secret_notes = join_notes(noted.secret_notes, *secrets)
    return cast(Noted, replace(noted, secret_notes=secret_notes, **changes))


def move_secret_text_within(thing: Noted) -> Noted:
    """Return the thing with the text moved in all that it holds too, such as its styles."""
    whole: Any = thing
    if isinstance(whole, tuple):
        items = tuple(map(move_secret_text_within, whole))
        is_same = all(map(operator.is_, items, whole))
        return thing if is_same else cast(Noted, items)
    if not is_dataclass(whole):
        return thing
    changes = {}
    for field in fields(whole):
        part = getattr(whole, field.name)
        if (moved := move_secret_text_within(part)) is not part:
            changes[field.name] = moved
    return move_secret_text(replace(cast(Any, thing), **changes) if changes else thing)


def without_secret_text(thing: Noted) -> Noted:
    """Return the thing with no labelled text, and with no secret notes if it can have any."""
    changes, _ = _split_open_fields(thing)
    if getattr(thing, "secret_notes", ""):
        changes["secret_notes"] = ""
    return cast(Noted, replace(cast(Any, thing), **changes)) if changes else thing


def _split_open_fields(thing: object) -> tuple[dict[str, str], list[str]]:
    """Return what stays in each field that has secret text, and those secret texts."""
    changes = {}
    secrets = []
    for name in OPEN_FIELDS:
        text = getattr(thing, name, "")
        told, secret = split_secret_text(text) if text else ("", "")
        if secret:
            changes[name] = told
            secrets.append(secret)
    return changes, secrets
