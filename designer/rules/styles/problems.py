"""What a check finds."""

from dataclasses import dataclass
from typing import Literal

from designer.rules.book.style import Style

Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True)
class Fix:
    label: str
    # The style as it is after the fix.
    style: Style


@dataclass(frozen=True)
class Problem:
    code: str
    severity: Severity
    message: str
    fixes: tuple[Fix, ...] = ()
    # The part of the style that it is about: form, method, weapons, maneuvers or stats.
    part: str = ""

    @property
    def is_error(self) -> bool:
        return self.severity == "error"
