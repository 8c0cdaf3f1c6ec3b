"""What the core raises. A broken game rule in a style is a `Problem`, never an exception."""

_LONGEST_QUOTE = 40


class InputError(ValueError):
    """A value makes no sense. The message names the cause, in words for a player."""


class RuleError(Exception):
    """What was asked for is against the rules. The message says why."""


def require_within(what: str, value: int | None, allowed: range) -> None:
    if value is not None and value not in allowed:
        raise InputError(f"{what} must be from {allowed[0]} to {allowed[-1]}, not {value}.")


def quote_input(text: str) -> str:
    """Return what was typed in quotation marks, cut short enough for a message."""
    return f'"{text[:_LONGEST_QUOTE]}"'
