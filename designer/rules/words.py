"""Small pieces of English that the rules' sentences share."""

from collections.abc import Iterable
from typing import SupportsFloat


def listed(items: Iterable[object], last: str = "and") -> str:
    """ "a", "a and b", "a, b and c"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def as_id(name: str) -> str:
    """ "Eagle Claw" as "eagle-claw"."""
    return "-".join(name.lower().replace("_", " ").split())


def percent(chance: SupportsFloat) -> str:
    """Never rounded to 0% or 100% unless it is just that."""
    share = float(chance) * 100
    if chance in (0, 1):
        return f"{share:.0f}%"
    return (
        "<0.1%"
        if share < 0.1
        else ">99.9%"
        if share > 99.9
        else f"{share:.1f}".removesuffix(".0") + "%"
    )
