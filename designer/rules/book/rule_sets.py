"""The three ways to count attacks."""

from designer.rules.errors import require_among

BOOK = "book"
MYWORLD = "myworld"
MULTIVERSER = "multiverser"
RULE_SETS = {BOOK: "Book", MYWORLD: "MyWorld", MULTIVERSER: "Multiverser"}


def require_rule_set(rules: str) -> None:
    require_among("The rules must be", rules, RULE_SETS)


def rules_for_odds(rules: str) -> str:
    """Ruling: Multiverser has no numbers for hitting, so where they are needed it is the Book."""
    return BOOK if rules == MULTIVERSER else rules
