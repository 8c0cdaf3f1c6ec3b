"""One line of a character's To do list."""

from dataclasses import dataclass

from designer.rules.characters.character import Character
from designer.rules.styles.problems import Severity

# A name in a remedy's label has to fit on a button.
LONGEST_LABEL = 30


@dataclass(frozen=True)
class Task:
    code: str
    severity: Severity
    message: str
    # A label, and the character as it is afterwards.
    remedies: tuple[tuple[str, Character], ...] = ()
    # The id of the style that it is about, if one.
    style: str = ""
