"""Small pieces of English that the rules' sentences share."""

from collections.abc import Container, Iterable
from itertools import count
from typing import SupportsFloat


def join_words(items: Iterable[object], last: str = "and") -> str:
    """ "a", "a and b", "a, b and c"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def count_noun(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def one_line(text: str) -> str:
    return " ".join(text.split())


def shorten(name: str, longest: int = 60) -> str:
    """A user's name for something, cut short enough for a sentence or a button."""
    return name if len(name) <= longest else f"{name[: longest - 1]}…"


def unused_name(name: str, taken: Container[str], *, numbered: bool = False) -> str:
    """ "Bandit", or else "Bandit 2" and so on. `numbered` starts from "Bandit 1"."""
    names = (name if n == 1 and not numbered else f"{name} {n}" for n in count(1))
    return next(each for each in names if each not in taken)


def write_signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def as_id(name: str) -> str:
    """ "Eagle Claw" as "eagle-claw"."""
    return "-".join(name.lower().replace("_", " ").split())


def write_percent(chance: SupportsFloat) -> str:
    """Never rounded to 0% or 100% unless it is just that."""
    share = float(chance) * 100
    if chance in (0, 1):
        return f"{share:.0f}%"
    if share < 0.1:
        return "<0.1%"
    return ">99.9%" if share > 99.9 else f"{share:.1f}".removesuffix(".0") + "%"
