"""The words with which a DM marks text as secret, such as "DM only:". In doubt, it is secret."""

import re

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
_WHOLE_LABEL = re.compile(_DRESSED_LABEL, re.IGNORECASE)
# A label at the start of a line: alone, before a colon or a dash, or in brackets.
_LEADING_LABEL = re.compile(
    rf"{_DRESSED_LABEL}(?:[:=\t|–—]|(?<= )-|(?<=[)\]] )|[.!]?$)", re.IGNORECASE
)
# Any few words with a mark among them, before a colon and more: "The master's secret: he is a fox".
_LOOSE_LABEL = re.compile(
    rf"(?:[\w'’]{{1,20}} ){{0,4}}{_MARK}(?: [\w'’]{{1,20}}){{0,4}}:(?= *\S)", re.IGNORECASE
)
# A label after other text: "Founded in 1201. DM only: it was 1202".
_LATER_LABEL = re.compile(rf"(?:(?<=[.!?;,] )|(?<= )(?=[(\[])){_DRESSED_LABEL}:", re.IGNORECASE)
_ANY_MARK = re.compile(rf"\b{_MARK}(?!\w)", re.IGNORECASE)
# What may stand before a label: the signs of a heading, a quotation or a bullet.
_LINE_SIGNS = "#>-*•+= \t"


def is_secret_label(text: str) -> bool:
    """Return whether the text is such a label, and nothing more."""
    return bool(_WHOLE_LABEL.fullmatch(text.strip(' "')))


def mentions_secrecy(text: str) -> bool:
    return bool(_ANY_MARK.search(text))


def read_after_label(line: str) -> str | None:
    """Return the secret text of a line that starts with such a label, or else None."""
    if label := _LEADING_LABEL.match(line):
        return line[label.end() :].strip()
    # Its words say something, so they are kept.
    return line if ":" in line and _LOOSE_LABEL.match(line) else None


def split_at_later_label(line: str) -> tuple[str, str]:
    """Return what comes before a label in the middle of the line, and the rest."""
    label = _LATER_LABEL.search(line) if ":" in line else None
    if not label:
        return line, ""
    return line[: label.start()].rstrip(), line[label.start() :]


def cut_secret_text(text: str) -> str:
    """Return the text as far as its first such label."""
    lines = text.split("\n")
    for index, line in enumerate(lines):
        if read_after_label(line.lstrip(_LINE_SIGNS).rstrip()) is not None:
            return "\n".join(lines[:index]).rstrip()
        before, secret = split_at_later_label(line)
        if secret:
            return "\n".join([*lines[:index], before])
    return text
