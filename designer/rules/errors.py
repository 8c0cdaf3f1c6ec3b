"""What the core raises. A broken game rule in a style is a `Problem`, never an exception."""


class InputError(ValueError):
    """A value makes no sense. The message names the cause, in words for a player."""


class RuleError(Exception):
    """What was asked for is against the rules. The message says why."""
