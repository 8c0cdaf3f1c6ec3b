"""What a class can do beside its numbers: its ki powers, and its other features."""

from dataclasses import dataclass

from designer.rules.book.maneuver import Effect, Maneuver
from designer.rules.errors import require_within
from designer.rules.extra import Extra, extra_keys
from designer.rules.names import write_name

KI = "ki"
DAILY_USES = range(1, 100)


@dataclass(frozen=True)
class KiPower:
    id: str
    name: str
    from_level: int = 1
    # How many times a day. None is once for each level.
    uses: int | None = None
    # A power with no effects is not played, and is only its note.
    effects: tuple[Effect, ...] = ()
    note: str = ""
    # The id of a power of which it spends a use as well or, with `spends_all`, all of them.
    draws_on: str = ""
    spends_all: bool = False
    # It is one of the round's attacks. Any other is called on, and costs none.
    is_attack: bool = False
    at_round_start: bool = False
    # It works only with a kensai's chosen weapon or style.
    needs_choice: bool = False
    extra: Extra = extra_keys()

    def __post_init__(self) -> None:
        require_within("The daily uses of a ki power", self.uses, DAILY_USES)

    @property
    def title(self) -> str:
        return write_name(self.name)

    def uses_at(self, level: int) -> int:
        return self.uses or level

    def as_maneuver(self) -> Maneuver:
        return Maneuver(
            id=self.id,
            name=self.name,
            method=KI,
            rank=1,
            form="",
            cost="attack" if self.is_attack else "free",
            roll="hit" if self.is_attack else "none",
            success=self.effects,
            note=self.note,
        )


@dataclass(frozen=True)
class Feature:
    """A line on the sheet, which the app doesn't play."""

    name: str
    text: str
    from_level: int = 1
    # A later line takes its place from this level.
    until_level: int | None = None
    # The text's "{amount}" at its first level, and what each later level adds.
    amount: int = 0
    per_level: int = 0
    extra: Extra = extra_keys()

    def text_at(self, level: int) -> str:
        amount = self.amount + self.per_level * (level - self.from_level)
        return self.text.replace("{amount}", str(amount))

    def applies_at(self, level: int) -> bool:
        return self.from_level <= level and (self.until_level is None or level < self.until_level)
