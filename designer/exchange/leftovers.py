"""Words that were not used: a name is flagged on its own, and prose with its whole sentence."""

import re
from itertools import groupby

from designer.exchange.phrases import FILLERS, JOINING_WORDS, count_prose_words, is_like_name
from designer.exchange.scan import Scan, Unread
from designer.exchange.tokens import Kind, Token

# What may stand between the words of one name: " ", " of ", " of the ".
_WITHIN_A_NAME = re.compile(r"[ -]|(?: of(?: the)?) ")
_END_OF_SENTENCE = re.compile(r"[.!?]\s|[;\t]")
_PARTLY_READ = "was read only in part, so check what was taken from it"
_SECOND_VALUE = "differs from what was given before, so it was not used"


def tidy_unknown_names(text: str, tokens: list[Token]) -> list[Token]:
    """Join "Leap" to the "of Faith" after it, and take "and" off the end of "Ox Kick and"."""
    tidy: list[Token] = []
    for token in tokens:
        if token.kind is Kind.UNKNOWN:
            token.end = token.start + len(_trim_fillers(text[token.start : token.end]))
            if tidy and _is_rest_of_name(text, tidy[-1], token):
                start = tidy.pop()
                token = Token(Kind.UNKNOWN, start.start, token.end, among=start.among)
        tidy.append(token)
    return tidy


def _trim_fillers(phrase: str) -> str:
    words = phrase.split(" ")
    while len(words) > 1 and words[-1].lower() in FILLERS:
        words.pop()
    return " ".join(words)


def _is_rest_of_name(text: str, known: Token, unknown: Token) -> bool:
    # After "Hard" or "Body" the next word is of a name, too: "Body Slam".
    is_bare_word = known.kind is Kind.SCALAR and not known.is_labelled and known.key != "form"
    if known.kind is not Kind.NAME and not (is_bare_word and known.value.isalpha()):
        return False
    word = text[unknown.start : unknown.end]
    if not word.isalpha() or not is_like_name(word) or word.lower() in JOINING_WORDS:
        return False
    is_same_case = text[known.start].isupper() == word[0].isupper()
    return is_same_case and bool(_WITHIN_A_NAME.fullmatch(text, known.end, unknown.start))


def add_leftovers(
    scan: Scan, text: str, tokens: list[Token], leftovers: list[Token], causes: dict[int, str]
) -> None:
    """Flag each of the leftovers. `causes` has what is known of them, by where they start."""
    if not leftovers:
        return
    first_words = [token for token in tokens[:3] if token.kind is not Kind.NUMBER]
    scan.starts_unread = leftovers[0] is tokens[0]
    if len(first_words) > 1 and first_words[0].is_maneuver and first_words[1].kind is Kind.ASIDE:
        scan.is_description = not text.endswith("(", 0, first_words[1].start)
    left_length = sum(token.end - token.start for token in leftovers)
    scan.share_read = 1 - left_length / len(text)
    loose = [token for token in leftovers if token.kind not in (Kind.ASIDE, Kind.DENIAL)]
    scan.loose_text = " ; ".join(text[token.start : token.end] for token in loose)
    scan.prose_word_count = count_prose_words(scan.loose_text)

    names = _find_names(scan, text, tokens, leftovers)
    # Names in a line of maneuvers are of that list, though they come before the first known one.
    usual_list = "maneuvers" if scan.lists["maneuvers"] and not scan.scalars else ""
    unread: dict[int, Unread] = {}
    scraps = []
    for token in leftovers:
        words = scan.text[token.start : token.end]
        cause = causes.get(token.start, "")
        if token.kind is Kind.SCALAR:
            cause = _SECOND_VALUE
        if token.start in names or (cause and token.kind is Kind.UNKNOWN):
            unread[token.start] = Unread(words, token.among or usual_list, cause, is_name=True)
        elif cause and not scan.is_prose:
            unread[token.start] = Unread(words, cause=cause)
            scan.says_more = True
        else:
            scraps.append(token)
            scan.says_more = True
    if scan.is_prose and len(scraps) > 1:
        unread[scraps[0].start] = Unread(scan.text, cause=_PARTLY_READ)
    else:
        unread |= _join_scraps(scan.text, scraps)
    scan.unread += [unread[start] for start in sorted(unread)]


def _find_names(scan: Scan, text: str, tokens: list[Token], leftovers: list[Token]) -> set[int]:
    """Return where each leftover starts that is a whole item, and not part of a clause."""
    unknown_starts = {token.start for token in leftovers if token.kind is Kind.UNKNOWN}
    starts = set()
    for index, token in enumerate(tokens):
        words = text[token.start : token.end]
        if token.start not in unknown_starts or not is_like_name(words):
            continue
        is_sure_name = token.among and " " in words and words.istitle()
        if scan.is_prose and not is_sure_name:
            continue
        before = tokens[index - 1] if index else None
        after = tokens[index + 1] if index + 1 < len(tokens) else None
        is_run_into = before and _is_run_together(text, before, token)
        is_heading = text.startswith(":", token.end)
        if (
            not is_run_into
            and not is_heading
            and not (after and _is_run_together(text, token, after))
        ):
            starts.add(token.start)
    return starts


def _is_run_together(text: str, first: Token, second: Token) -> bool:
    if first.kind in (Kind.NUMBER, Kind.LIST_LABEL):
        return False
    return text[first.end : second.start] == " "


def _join_scraps(text: str, scraps: list[Token]) -> dict[int, Unread]:
    """Return one flag for each sentence that has any, by where it starts."""
    stops = [0, *(stop.end() for stop in _END_OF_SENTENCE.finditer(text)), len(text)]
    stops.reverse()

    def find_sentence(token: Token) -> tuple[int, int]:
        while stops[-2] <= token.start:
            stops.pop()
        return stops[-1], stops[-2]

    unread = {}
    for (start, end), group in groupby(scraps, find_sentence):
        first, *others = group
        if others:
            sentence = text[start : max(end, others[-1].end)].strip().rstrip(";")
            unread[first.start] = Unread(sentence, cause=_PARTLY_READ)
        else:
            unread[first.start] = Unread(text[first.start : first.end])
    return unread
