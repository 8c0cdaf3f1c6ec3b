"""How a long sum reports how far it has come."""

from collections.abc import Callable

# Told what share of the work is done. It may raise, to stop the work.
Progress = Callable[[float], None]


def ignore_progress(share: float) -> None:
    """Do nothing, for work that nobody watches."""
