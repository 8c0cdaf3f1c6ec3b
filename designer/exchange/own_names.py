"""A rank with a name beside it, as in "Kick 1 (Shin Scrape)". The name says what is meant."""

import re

from designer.exchange.phrases import is_like_name
from designer.exchange.tokens import Kind, Token

# What ties a name to the rank before it: "Kick 1 (", "Kick 1: ", 'Kick 1 "'.
_FIRM_TIE = re.compile(r"\s*+(?:[(\[:=]\s*+[\"“'\u2018]?|[\"“'\u2018])")
# These may as well part two items, so they tie only an unknown name: "Kick 1 - ", "Kick 1 ".
_LOOSE_TIE = re.compile(r"[ \t]*+(?:--?|[–—])?[ \t]*+")
_BETWEEN_NAMES = re.compile(r"[\"”'’]?\s*+(?:,|/|&|,? ?and)\s*+[\"“'\u2018]?")
# What ties a rank to the name before it: "Shin Scrape (", "Shin Scrape - ".
_OPENING_BRACKET = re.compile(r"[\"”]?\s*+[(\[]")
_CLOSING_BRACKET = re.compile(r"\s*+[)\]]")
_DASH = re.compile(r"\s++(?:--?|[–—=])\s++|\t++")
_END_OF_ITEM = re.compile(r"\s*+(?:[,;.]|$)")


def find_names_of_ranks(text: str, tokens: list[Token], index: int) -> list[Token]:
    """Return the known or unknown names that are tied to the ranks at that index."""
    return _find_name_before(text, tokens, index) or _find_names_after(text, tokens, index)


def _find_names_after(text: str, tokens: list[Token], index: int) -> list[Token]:
    ranks = tokens[index]
    following = tokens[index + 1 : index + 1 + len(ranks.ranks)]
    if not following or not _is_name(text, following[0]):
        return []
    first = following[0]
    tie = text[ranks.end : first.start]
    if not _FIRM_TIE.fullmatch(tie):
        is_own_name = first.kind is Kind.UNKNOWN and text[first.start].isupper()
        return [first] if is_own_name and _LOOSE_TIE.fullmatch(tie) else []
    names = [first]
    for token in following[1:]:
        is_joined = _BETWEEN_NAMES.fullmatch(text, names[-1].end, token.start)
        if not is_joined or not _is_name(text, token):
            break
        names.append(token)
    return names


def _find_name_before(text: str, tokens: list[Token], index: int) -> list[Token]:
    ranks = tokens[index]
    if not index or len(ranks.ranks) > 1 or not _is_name(text, tokens[index - 1]):
        return []
    name = tokens[index - 1]
    # In "Kick 1 - Shin Scrape - Kick 2" the name is the first rank's.
    if index > 1 and tokens[index - 2].kind is Kind.RANKS:
        is_taken = name in _find_names_after(text, tokens, index - 2)
        if is_taken:
            return []
    tie = text[name.end : ranks.start]
    if _OPENING_BRACKET.fullmatch(tie) and _CLOSING_BRACKET.match(text, ranks.end):
        return [name]
    # One word before a dash is more likely a heading: "Novice - Kick 1".
    is_own_name = name.kind is Kind.UNKNOWN and " " in text[name.start : name.end]
    is_tied = _DASH.fullmatch(tie) and _END_OF_ITEM.match(text, ranks.end)
    return [name] if is_own_name and is_tied else []


def _is_name(text: str, token: Token) -> bool:
    if token.is_maneuver:
        return True
    return token.kind is Kind.UNKNOWN and is_like_name(text[token.start : token.end])
