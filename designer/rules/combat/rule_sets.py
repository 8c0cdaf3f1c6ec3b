"""The three ways to count attacks."""

BOOK = "book"
MYWORLD = "myworld"
MULTIVERSER = "multiverser"
RULE_SETS = {BOOK: "Book", MYWORLD: "MyWorld", MULTIVERSER: "Multiverser"}


def rules_for_odds(rules: str) -> str:
    """Ruling: Multiverser has no numbers for hitting, so where they are needed it is the Book."""
    return BOOK if rules == MULTIVERSER else rules
