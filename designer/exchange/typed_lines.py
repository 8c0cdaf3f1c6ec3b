"""The lines of a stat block, without the markup of Markdown or of a forum."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from designer.exchange.escaping import split_at_quotes, unescape_markdown
from designer.rules.book.spelling import squash_text
from designer.rules.styles.secret_labels import split_at_later_label

MOST_TITLE_WORDS = 14
_LONGEST_TITLE = 199

# The start of "## Grey Heron".
_HEADING = re.compile(r"#{1,6}\s")
# The start of "## Grey Heron" or of "> Founded in 1201", with all of its spaces.
_HEADING_OR_QUOTE_MARK = re.compile(r"^#{1,6}\s+|^>\s*")
# The start of "- Feint" or "2) Feint".
_BULLET = re.compile(r"^\s*(?:[-*•+]|\d{1,3}[.)])\s+")
# Markdown's bold, or a forum's tag: "**", "[b]", "[/list]", "[color=red]".
_MARKUP = re.compile(
    r"\*\*|__|\[/?(?:b|i|u|list|\*|size|color|code|quote)(?:=[^]]{0,30})?\]", re.IGNORECASE
)


@dataclass(frozen=True)
class TypedLine:
    # Counted from 1.
    number: int
    # Without its markup.
    text: str
    # As it was typed.
    raw: str
    is_after_blank: bool

    @property
    def is_heading(self) -> bool:
        return bool(_HEADING.match(self.raw))

    @property
    def is_quotation(self) -> bool:
        return self.raw.startswith(">")

    @property
    def is_markdown(self) -> bool:
        return self.is_heading or "**" in split_at_quotes(self.raw)[0]

    @property
    def is_title(self) -> bool:
        """Whether it could be the name of a style."""
        if self.is_heading:
            return True
        is_short = len(self.text.split()) <= MOST_TITLE_WORDS and len(self.text) <= _LONGEST_TITLE
        return is_short and not self.text.endswith((".", ",", ";"))

    @property
    def is_prominent_title(self) -> bool:
        return self.is_title and (self.is_heading or self.is_after_blank)

    def unescape(self, text: str) -> str:
        """Return the text without Markdown's backslashes, if this line is in Markdown."""
        return unescape_markdown(text) if self.is_markdown else text


def list_typed_lines(numbered_lines: Iterable[tuple[int, str]]) -> list[TypedLine]:
    """Return the lines that say something. A rule such as "-----" counts as a blank line."""
    lines = []
    is_after_blank = True
    for number, raw in numbered_lines:
        is_blank = not raw.startswith((">", "#")) and not squash_text(raw)
        if not is_blank:
            first, secret = _split_off_secret(raw)
            lines.append(TypedLine(number, _strip_markup(first), first, is_after_blank))
            if secret:
                lines.append(TypedLine(number, _strip_markup(secret), secret, False))
        is_after_blank = is_blank
    return lines


def _split_off_secret(raw: str) -> tuple[str, str]:
    """Part "AC 7. DM only: it is 5" in two. Quoted text is left whole, as an export has it."""
    first, secret = split_at_later_label(raw)
    if not secret:
        return raw, ""
    is_quoted = raw.startswith(">") or ': "' in _MARKUP.sub("", first)
    # "Notes (DM only):" is one label.
    is_one_label = squash_text(_strip_markup(first)) in ("", "note", "notes")
    if is_quoted or is_one_label:
        return raw, ""
    return first, secret


def _strip_markup(raw: str) -> str:
    unquoted, quoted = split_at_quotes(raw)
    # A forum's bullet may be all that parts two items.
    text = unquoted.replace("[*]", "[*] ")
    text = _HEADING_OR_QUOTE_MARK.sub("", text)
    text = _BULLET.sub("", text)
    text = _MARKUP.sub("", text) + quoted
    return text.strip().strip("| ")
