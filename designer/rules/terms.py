"""Numbers that carry their reasons."""

from designer.rules.frozen import frozen


@frozen
class Term:
    amount: int
    reason: str = ""


@frozen
class Total:
    """A sum of labelled terms: `str` gives "6 = 10 - 3 soft - 1 lock"."""

    terms: tuple[Term, ...] = ()

    @staticmethod
    def of(amount: int, reason: str = "") -> "Total":
        return Total((Term(amount, reason),))

    def plus(self, *terms: Term) -> "Total":
        """Return the total with those of the terms added that aren't zero."""
        added = [term for term in terms if term.amount]
        return Total((*self.terms, *added)) if added else self

    @property
    def value(self) -> int:
        return sum([term.amount for term in self.terms])

    @property
    def working(self) -> str:
        """The terms alone: "10 - 3 soft - 1 lock"."""
        if not self.terms:
            return "0"
        first, *rest = self.terms
        parts = [f"{first.amount} {first.reason}"]
        for term in rest:
            sign = "-" if term.amount < 0 else "+"
            parts.append(f"{sign} {abs(term.amount)} {term.reason}")
        return " ".join(part.strip() for part in parts)

    def __str__(self) -> str:
        return f"{self.value} = {self.working}" if len(self.terms) > 1 else self.working


@frozen
class SheetFigure:
    """A number as it is shown, with a sentence on how it comes about."""

    label: str
    value: str
    terms: str
