"""Noticing that notes use Beyond the book while it is switched off."""

import re
from functools import cache
from string import digits

from designer.exchange.reading import Findings
from designer.rules.book.beyond_the_book import beyond_the_book, find_namesake
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.spelling import squash_text
from designer.rules.words import join_words

_MOST_NAMES_TOLD = 3


def tell_ready_made_names(book: Rulebook, text: str, findings: Findings) -> str:
    """Return a sentence on the text's names that only Beyond the book has, or nothing.

    “Balance” and “a heavy blow” are plain words too. So a name counts where the reader took it for
    one and didn't know it, or else where it is of several words and has its capitals.
    """
    met = {squash_text(name) for name in _long_names().findall(text)}
    for reading in findings.readings:
        # The rank "Block 1" names its method.
        met.update(squash_text(doubt.text).rstrip(digits) for doubt in reading.doubts)
    names = []
    for table, entry in beyond_the_book().entries.items():
        is_met = squash_text(entry.name) in met
        if is_met and not find_namesake(getattr(book, table).values(), entry):
            names.append(entry.name)
    if not names:
        return ""
    verb = "is" if len(names) == 1 else "are"
    if len(names) > _MOST_NAMES_TOLD:
        names[_MOST_NAMES_TOLD:] = [f"{len(names) - _MOST_NAMES_TOLD} more"]
    return f"{join_words(names)} {verb} in {beyond_the_book().title}, our ready-made house rules."


@cache
def _long_names() -> re.Pattern[str]:
    patterns = []
    for maneuver in beyond_the_book().entries.maneuvers:
        words = re.split("[ -]", maneuver.name)
        if len(words) > 1:
            patterns.append("[ -]".join(words))
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")
