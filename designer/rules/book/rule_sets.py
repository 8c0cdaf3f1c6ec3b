"""The three ways to count attacks."""

from designer.rules.errors import InputError, quote_input
from designer.rules.words import join_words

BOOK = "book"
MYWORLD = "myworld"
MULTIVERSER = "multiverser"
RULE_SETS = {BOOK: "Book", MYWORLD: "MyWorld", MULTIVERSER: "Multiverser"}


def require_rule_set(rules: str) -> None:
    if rules not in RULE_SETS:
        choices = join_words(RULE_SETS, "or")
        raise InputError(f"The rules must be {choices}, not {quote_input(rules)}.")


def rules_for_odds(rules: str) -> str:
    """Ruling: Multiverser has no numbers for hitting, so where they are needed it is the Book."""
    return BOOK if rules == MULTIVERSER else rules
