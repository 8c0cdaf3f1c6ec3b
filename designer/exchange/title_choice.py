"""Which of the lines before a style's facts is its name."""

from collections.abc import Sequence

from designer.exchange.labels import field_of
from designer.exchange.phrases import is_like_name
from designer.exchange.titles import is_byline, names_a_collection, read_title
from designer.exchange.typed_lines import TypedLine
from designer.rules.book.spelling import squash_text


def choose_title(lines: Sequence[TypedLine]) -> int | None:
    """Return the index of the likeliest, and of the last among equals."""
    titles = [index for index, line in enumerate(lines) if line.is_title]

    def rate(index: int) -> tuple[bool, bool, bool, int]:
        line = lines[index]
        is_of_one_style = not names_a_collection(line.text)
        return is_of_one_style, line.is_prominent_title, is_likely_title(lines, index), index

    return max(titles, key=rate, default=None)


def is_likely_title(lines: Sequence[TypedLine], index: int) -> bool:
    """Return False for a phrase, and for the value under a label such as "Stance:"."""
    line = lines[index]
    if line.is_heading:
        return True
    is_under_label = index and lines[index - 1].text.endswith(":") and not line.is_after_blank
    if not line.is_title or (is_under_label and not names_a_collection(lines[index - 1].text)):
        return False
    if line.text.endswith(":") and index + 1 < len(lines) and not line.is_after_blank:
        return False
    name = read_title(line.text).name
    if field_of(name.partition(":")[0]):
        return False
    return name[:1].isalnum() and is_like_name(name.lstrip("0123456789 "))


def find_rival_title(lines: Sequence[TypedLine], chosen: int) -> TypedLine | None:
    """Return a line next to the chosen one that could as well be the name."""
    if len(lines) == 1 or lines[chosen].is_heading:
        return None
    above = chosen - 1
    if above > 0 and is_byline(lines[above].text):
        above -= 1
    for index in (above, chosen + 1):
        if not 0 <= index < len(lines) or not is_likely_title(lines, index):
            continue
        line = lines[index]
        is_other = squash_text(line.text) not in squash_text(lines[chosen].text)
        if is_other and not line.is_heading and not names_a_collection(line.text):
            return line
    return None
