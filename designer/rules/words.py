"""Small pieces of English that the rules' sentences share."""

from collections.abc import Container, Iterable
from typing import SupportsFloat


def join_words(items: Iterable[object], last: str = "and") -> str:
    """Return a list in words: "a", "a and b" or "a, b and c"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def join_sentences(*sentences: str) -> str:
    """Return those that aren't empty, with a space between them."""
    return " ".join(sentence for sentence in sentences if sentence)


def count_noun(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def one_line(text: str) -> str:
    return " ".join(text.split())


def unused_name(name: str, taken: Container[str], *, numbered: bool = False, gap: str = " ") -> str:
    """Return "Bandit", or else "Bandit 2" and so on. `numbered` starts from "Bandit 1"."""
    number = 1
    candidate = f"{name}{gap}1" if numbered else name
    while candidate in taken:
        number += 1
        candidate = f"{name}{gap}{number}"
    return candidate


def write_number(number: int | str) -> str:
    return str(number).replace("-", "−")


def write_signed(amount: int) -> str:
    return write_number(f"{amount:+}")


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def as_id(name: str) -> str:
    """Return "eagle-claw" for "Eagle Claw"."""
    return "-".join(name.lower().replace("_", " ").split())


def write_percent(chance: SupportsFloat) -> str:
    """Return a percentage, which is 0% or 100% only if the chance is exactly that."""
    share = float(chance) * 100
    if chance in (0, 1):
        return f"{share:.0f}%"
    if share < 0.1:
        return "<0.1%"
    if share > 99.9:
        return ">99.9%"
    return f"{share:.1f}".removesuffix(".0") + "%"
