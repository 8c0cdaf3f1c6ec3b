"""What a run of words in a line was taken for. Each word is in a token, or is a filler."""

from dataclasses import dataclass
from enum import Enum, auto


class Kind(Enum):
    # `key` is "weapons" or "maneuvers", and `value` the id.
    NAME = auto()
    # "Lock 1-3". `key` is the method's id.
    RANKS = auto()
    # A method with no ranks, as in "Kick: Circle Kick". `key` is its id.
    METHOD = auto()
    # "AC 7". `key` is the field.
    SCALAR = auto()
    # "Weapons:", where `key` is the list. "No weapons" opens none.
    LIST_LABEL = auto()
    # "Taught by Old Po".
    MASTER = auto()
    # "(secret)".
    SECRET = auto()
    # What adds nothing to a maneuver: "(HM)", or the "They learn" before it.
    TAG = auto()
    # A small number on its own, perhaps after "Level". `key` is that word.
    NUMBER = auto()
    # "no Leap". `value` is what it denies.
    DENIAL = auto()
    # What is said about a fact, and is not one itself: "(5 with Ironskin)".
    ASIDE = auto()
    UNKNOWN = auto()


@dataclass(slots=True)
class Token:
    kind: Kind
    start: int
    end: int
    key: str = ""
    value: str = ""
    ranks: tuple[int, ...] = ()
    # The list that was open at it.
    among: str = ""
    is_labelled: bool = False
    # Whether it was read from an abbreviation.
    is_guess: bool = False

    @property
    def is_maneuver(self) -> bool:
        return self.kind is Kind.NAME and self.key == "maneuvers"
