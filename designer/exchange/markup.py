"""Taking off the markup of Markdown, of a forum and of a wiki."""

import re

from designer.exchange.escaping import split_at_quotes

# The start of "## Grey Heron" or of ">> Founded in 1201", with all of its spaces.
_HEADING_OR_QUOTE_MARK = re.compile(r"^#{1,6}\s+|^(?:>\s*+)+")
# "== Grey Heron ==", or "*** Grey Heron ***" and the like.
_FRAMED = re.compile(r"(?:[=*+-]{2,}+\s++|==++)(?P<text>[^=*~]*?[^\s=*~+-])\s*+[=*+-]{2,}+\s*+")
# The start of "- Feint" or "2) Feint".
_BULLET = re.compile(r"^\s*(?:[-*•+·◦▪■●○‣–—o\uf0a7\uf0b7]|\d{1,3}[.)]|\(?[a-z]\))\s+")
# Most lines are plain, and one look is enough to show it.
_HAS_NO_MARKUP = re.compile(r"[A-Z][^*_\[|`]*+")
# A line whose only double star is a footnote's: "Kick 1*, 2**".
_TWO_STAR_FOOTNOTE = re.compile(r"(?:[^*\[]|\*(?!\*))*+(?<=\w)\*\*(?:[^*\[]|\*(?!\*))*+")
# The italics of "*AC:* 7" or "_Feint_".
_ITALICS = re.compile(r"(?<![\w*\\])([*_])(?P<text>[^\W_][^*_]{0,200}+)(?<![\s\\])\1(?![\w*])")
# Bold, code, or a forum's tag: "**", "`", "[b]", "[/list]", "[color=red]".
_TAG = re.compile(
    r"\*\*|__|(?<!\\)`|\[/?(?:b|i|u|list|li|ul|ol|\*|size|color|font|center|indent|h[1-6]"
    r"|url|code|quote)(?:=[^]]{0,200})?\]",
    re.IGNORECASE,
)
# A wiki's bold or italics, on a label or a name. Later in a line the marks may be the user's own.
_WIKI_EMPHASIS = re.compile(r"^'{2,5}(?P<text>.{1,200}?)'{2,5}")
# "[Ox](#ox)", "[[Ox]]" or "[[Ox style|Ox]]".
_LINK = re.compile(
    r"(?<!\\)\[(?P<text>[^][]++)\]\((?:[#/.]|http|[\w%-]++\.(?:md|htm))[^()\s]*+\)"
    r"|\[\[(?:[^][|]*+\|)?(?P<page>[^][|]++)\]\]"
)
# A forum's way to strike words out. Markdown's is the one that is read.
_STRUCK_OUT = re.compile(r"\[(?:s|strike)\](?P<text>[^][]*+)\[/(?:s|strike)\]", re.IGNORECASE)


def strip_markup(raw: str) -> str:
    """Return the words of a line."""
    if _HAS_NO_MARKUP.fullmatch(raw):
        return raw.strip()
    unquoted, quoted = split_at_quotes(raw)
    # A forum's bullet may be all that parts two items.
    text = unquoted.replace("[*]", "[*] ")
    text = _HEADING_OR_QUOTE_MARK.sub("", text)
    if framed := _FRAMED.fullmatch(text):
        text = framed["text"]
    text = strip_inline_markup(_BULLET.sub("", text)) + quoted
    return text.strip().strip("| ")


def strip_inline_markup(text: str) -> str:
    """Return the text without its links, bold and italics."""
    text = _WIKI_EMPHASIS.sub(r"\g<text>", text)
    if "[" in text:
        text = _LINK.sub(r"\g<text>\g<page>", text)
        text = _STRUCK_OUT.sub(r"~~\g<text>~~", text)
    if not _TWO_STAR_FOOTNOTE.fullmatch(text):
        text = _TAG.sub("", text)
    return _ITALICS.sub(r"\g<text>", text)
