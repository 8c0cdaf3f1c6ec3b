"""What the core raises. A broken game rule in a style is a `Problem`, never an exception."""

from collections.abc import Collection

from designer.rules.words import join_words

_LONGEST_QUOTE = 40


class InputError(ValueError):
    """A value makes no sense. The message names the cause, in words for a player."""


class RuleError(Exception):
    """What was asked for is against the rules. The message says why."""


def require_within(what: str, value: int | None, allowed: range) -> None:
    if value is not None and value not in allowed:
        raise InputError(f"{what} must be from {allowed[0]} to {allowed[-1]}, not {value}.")


def require_among(opening: str, value: str, allowed: Collection[str]) -> None:
    """`opening` starts the message, as in "The rules must be"."""
    if value not in allowed:
        raise InputError(f"{opening} {join_words(allowed, 'or')}, not {quote_input(value)}.")


def quote_input(text: str) -> str:
    """Return what was typed in quotation marks, cut short enough for a message."""
    return f'"{text[:_LONGEST_QUOTE]}"'
