"""The three ways to count attacks."""

BOOK, MYWORLD, MULTIVERSER = "book", "myworld", "multiverser"
RULE_SETS = {BOOK: "Book", MYWORLD: "MyWorld", MULTIVERSER: "Multiverser"}
