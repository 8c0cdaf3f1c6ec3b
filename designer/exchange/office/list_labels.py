"""The number of an item of a list, as the page shows it."""

from string import ascii_lowercase

# Enough for any number below 40. A later item gets figures.
_NUMERALS = {10: "x", 9: "ix", 5: "v", 4: "iv", 1: "i"}
_ROMAN_NUMBERS = range(1, 40)


def write_item_number(number: int, kind: str) -> str:
    """`kind` is how the list's first item is written: "1", "a", "A", "i" or "I"."""
    if kind in ("a", "A") and 1 <= number <= len(ascii_lowercase):
        label = ascii_lowercase[number - 1]
    elif kind in ("i", "I") and number in _ROMAN_NUMBERS:
        label = ""
        for value, numeral in _NUMERALS.items():
            times, number = divmod(number, value)
            label += numeral * times
    else:
        return str(number)
    return label.upper() if kind.isupper() else label
