"""Accounting for the tokens of one line or cell. Each is used, or else it is flagged."""

import re
from functools import lru_cache

from designer.exchange.notes.scan import (
    RENUMBERED,
    Rank,
    Scan,
    Unread,
    add_leftovers,
    hide_marks,
    is_plain_prose,
    join_unknown_names,
)
from designer.exchange.notes.tokenizing import tokenize
from designer.exchange.notes.tokens import Kind, Token
from designer.exchange.notes.values import is_same_value, read_ranks
from designer.exchange.notes.vocabulary import (
    COMMENT_SIGN,
    LINEAGE,
    NUMBERS,
    PROSE_WORDS,
    TEACHING_WORDS,
    Lexicon,
    is_like_name,
    speaks_of_others,
    speaks_of_teaching,
)
from designer.rules import Rulebook
from designer.rules.book.maneuver import Maneuver
from designer.rules.names import shorten
from designer.rules.progress import Progress

_LONGEST_LINE = 5000
_TAUGHT_KINDS = (Kind.NAME, Kind.RANKS)
# What leaves a name in the clause of the word before it: "Only with Leap", "Foes: the Iron Fist".
_WITHIN_A_CLAUSE = re.compile(r":? *+(?:(?:an?|the|with|of|on|also|is|has|uses|using) )*")
# What opens a sentence that may be a condition: "With Leap.", "On a Hurl."
_OPENING_CONDITION = re.compile(r"(?:^|[.!] +)(?:With|On|Of|Is|It is) (?:an? |the )?$")
# A label and its list: "Weak against: Leap, Fall".
_LABEL_AND_LIST = re.compile(
    r"(?:^|(?<=[:;.,(]))(?P<label>[^:;.,()]{1,60}+):(?=(?P<list>[^:;.)]*))"
)
# Maneuvers whose names also label a distance, as in "Speed 30 ft".
_NAMES_OF_RATES = ("speed", "leap", "fall")
_WORDS_OF_A_RATE = 3
_INCHES_OR_FEET = tuple("\"”″'’")
# The rest of "1. Feint" or "2) Leap".
_END_OF_NUMBERING = re.compile(r"[.)]\s")
# What ends the item before: ", ", a tab, or a wide space.
_BEFORE_AN_ITEM = re.compile(r"^$|[,;:\t\n] ?$|\s\s$")
# The 3 of "3; Strike 1" numbers no item. It may be a rank from the line above.
_REST_OF_ITEM = re.compile(r"[^,;]*?[^\W\d_]")
# What ties a name to the rank before it: "Kick 1 (", "Kick 1: ", 'Kick 1 "'.
_FIRM_TIE = re.compile(r"\s*+(?:[(\[:=]\s*+[\"“'\u2018]?|[\"“'\u2018])")
# These may as well part two items, so they tie only an unknown name: "Kick 1 - ", "Kick 1 ".
_LOOSE_TIE = re.compile(r"[ \t]*+(?:--?|[–—])?[ \t]*+")
_BETWEEN_NAMES = re.compile(r"[\"”'’]?\s*+(?:,|/|&|,? ?and)\s*+[\"“'\u2018]?")
# What ties a rank to the name before it: "Shin Scrape (", "Shin Scrape - ".
_OPENING_BRACKET = re.compile(r"[\"”]?\s*+[(\[]")
_CLOSING_BRACKET = re.compile(r"\s*+[)\]]")
_DASH_OR_TAB = re.compile(r"\s++(?:--?|[–—=])\s++|\t++")
_END_OF_ITEM = re.compile(r"\s*+(?:[,;.]|$)")


class Scanner:
    def __init__(self, book: Rulebook, progress: Progress) -> None:
        self.vocabulary = Lexicon(book)
        self._progress = progress
        # A line is looked at by the lines around it too, and "Form: Hard" comes again and again.
        self._scan_once = lru_cache(maxsize=4096)(self._scan)

    def scan(self, text: str, open_list: str = "") -> Scan:
        """Return the facts of the text, which may carry on a list. The scan must not be changed."""
        # This gives the caller a chance to cancel.
        self._progress(0)
        return self._scan_once(text, open_list)

    def fits_field(self, key: str, value: str) -> bool:
        """Return whether all of the value reads as that field's, as "2/1" does for "attacks"."""
        scan = self.scan(f"{key}: {value}")
        return key in scan.scalars and not scan.unread

    def _scan(self, text: str, open_list: str) -> Scan:
        if len(text) > _LONGEST_LINE:
            cause = f"is longer than {_LONGEST_LINE:,} characters, so it was not read"
            unread = [Unread(text, cause=cause)]
            return Scan(text, unread=unread, says_more=True, open_list=open_list, share_read=0)
        return _Accounts(self.vocabulary, text, open_list).make_scan()


class _Accounts:
    """Each way of using a token returns whether it did. Any other token is left over."""

    def __init__(self, vocabulary: Lexicon, text: str, open_list: str) -> None:
        self._vocabulary = vocabulary
        self._text, marks = hide_marks(text)
        line = tokenize(vocabulary, self._text, open_list)
        self._tokens = join_unknown_names(self._text, line.tokens)
        self._scan = Scan(text, open_list=line.open_list, marks=marks)
        # Why a token is left over, by where it starts.
        self._causes: dict[int, str] = {}
        self._untaught = _find_untaught(self._text, line.tokens)

    def make_scan(self) -> Scan:
        leftovers = []
        is_talk = False
        for index, token in enumerate(self._tokens):
            is_talk = token.kind in _TAUGHT_KINDS and self._is_talked_of(index, goes_on=is_talk)
            if is_talk or self._is_everyday_word(index, token):
                self._note_mention(token)
                leftovers.append(token)
            elif token.kind is Kind.UNKNOWN or not self._use(index, token):
                leftovers.append(token)
        if leftovers:
            add_leftovers(self._scan, self._text, self._tokens, leftovers, self._causes)
        if self._scan.says_more and is_plain_prose(self._scan, self._tokens, leftovers):
            self._keep_without_flag()
        if self._scan.marks:
            self._keep_for_marks()
        return self._scan

    def _is_talked_of(self, index: int, *, goes_on: bool) -> bool:
        """Return True for the names of "Rivals: Leap, Fall" and "immune to Choke Hold"."""
        start = self._tokens[index].start
        if self._untaught and any(start in span for span in self._untaught):
            return True
        gap_start = self._tokens[index - 1].end if index else 0
        gap = self._text[gap_start:start]
        if goes_on:
            return gap.strip(", ") in ("", "and", "or", "&")
        if gap[1:].strip() and _OPENING_CONDITION.search(self._text, gap_start, start):
            return True
        if not index:
            if gap.startswith("with "):
                self._scan.remarks += (ask_about_list("with"),)
            return False
        before = self._tokens[index - 1]
        if before.kind is not Kind.UNKNOWN or not _WITHIN_A_CLAUSE.fullmatch(gap):
            return False
        words = self._quote(before)
        if speaks_of_teaching(words):
            return False
        if gap.strip() == ":" and self._is_plain_list(words, self._tokens[index:]):
            self._scan.remarks += (ask_about_list(words),)
            return False
        return True

    def _is_plain_list(self, label: str, rest: list[Token]) -> bool:
        """Return True for "Options: Feint, Leap", but not for "Nickname: Iron Fist"."""
        items = [each for each in rest if each.kind is not Kind.UNKNOWN]
        are_names = all(self._text[each.start].isupper() for each in rest if each not in items)
        is_of_maneuvers = rest[0].is_maneuver or rest[0].kind is Kind.RANKS
        is_several = len(items) > 1 or len(rest[0].ranks) > 1 or label.endswith("s")
        return is_of_maneuvers and are_names and is_several

    def _is_everyday_word(self, index: int, token: Token) -> bool:
        """Return True for the facts of "Push 3 feet", "Speed: 30" or "based on Leap"."""
        if token.key == "movement" and self._text.startswith(_INCHES_OR_FEET, token.end):
            return True
        if token.kind is Kind.NAME and self._text[: token.start].lower().endswith("based on "):
            return True
        if index + 1 == len(self._tokens):
            return False
        after = self._tokens[index + 1]
        if after.kind is Kind.NUMBER and not index and len(self._tokens) <= _WORDS_OF_A_RATE:
            maneuver = self._find_maneuver(index)
            is_rank = maneuver and maneuver.rank == int(after.value) and ":" not in self._text
            return token.value in _NAMES_OF_RATES and not is_rank
        if after.kind is Kind.SCALAR and token.key == "movement" and len(token.ranks) == 1:
            return bool(index) and self._tokens[index - 1].key in NUMBERS
        if after.kind is not Kind.UNKNOWN or self._text[token.end : after.start] != " ":
            return False
        word = self._quote(after).partition(" ")[0]
        is_bare = token.kind is Kind.SCALAR and token.key in LINEAGE and not token.is_labelled
        is_its_noun = word.islower() and word not in PROSE_WORDS and word not in TEACHING_WORDS
        return is_its_noun and (is_bare or len(token.ranks) == 1)

    def _note_mention(self, token: Token) -> None:
        self._causes[token.start] = "may mean something else here, so it was not taken"
        if token.kind is Kind.NAME:
            self._scan.mentioned += (token.value,)
        self._scan.mentioned += tuple(Rank(token.key, number) for number in token.ranks)

    def _keep_without_flag(self) -> None:
        """The line is still one of facts, however much prose comes after them."""
        scan = self._scan
        scan.unread = [unread._replace(is_plain=True) for unread in scan.unread]
        scan.loose_text = ""
        scan.prose_word_count = 0
        scan.share_read = 1

    def _keep_for_marks(self) -> None:
        """A footnote's mark means nothing without its line, unless it is part of a house name."""
        scan = self._scan
        names = [self._find_maneuver(index) for index in range(len(self._tokens))]
        known_text = "".join(maneuver.name for maneuver in names if maneuver)
        scan.marks = tuple(mark for mark in scan.marks if mark not in known_text)
        scan.says_more = scan.says_more or bool(scan.marks)
        if "?" in scan.marks and scan.fact_count:
            scan.remarks += ("A fact has a question mark, and is taken all the same.",)

    def _use(self, index: int, token: Token) -> bool:
        scan = self._scan
        match token.kind:
            case Kind.NAME:
                self._use_name(token)
            case Kind.RANKS:
                self._use_ranks(index, token)
            case Kind.LIST_LABEL:
                self._count_label(token)
            case Kind.TAG:
                pass
            case Kind.SCALAR:
                return self._use_scalar(token)
            case Kind.MASTER if not scan.master:
                scan.master = token.value
            case Kind.SECRET:
                return self._use_secret(index)
            case Kind.METHOD:
                return any(each.method == token.key for each in self._list_neighbours(index))
            case Kind.NUMBER:
                return self._use_number(index, token)
            case Kind.ASIDE if token.key:
                self._causes[token.start] = "is not taken as the style's own number"
                return False
            case Kind.DENIAL:
                self._note_denied(index, token)
                return False
            case _:
                return False
        return True

    def _use_name(self, token: Token) -> None:
        self._scan.lists[token.key].append(token.value)
        if token.is_guess:
            name = self._vocabulary.book.maneuver_name(token.value)
            self._scan.remarks += (f'"{self._quote(token)}" is taken as {name}.',)

    def _quote(self, token: Token) -> str:
        return self._text[token.start : token.end]

    def _use_ranks(self, index: int, token: Token) -> None:
        """Add each rank, but for those that a name beside them takes the place of."""
        ranks = [Rank(token.key, number) for number in token.ranks]
        strangers = []
        place = (self._text, self._tokens, index)
        for name in _find_name_before(*place) or _find_names_after(*place):
            if own_rank := self._find_rank_of(name, ranks):
                ranks.remove(own_rank)
            else:
                strangers.append(name)
        for name in reversed(strangers):
            self._explain_replacement(ranks.pop(), name)
        self._scan.lists["maneuvers"] += ranks

    def _find_rank_of(self, name: Token, ranks: list[Rank]) -> Rank | None:
        maneuver = self._vocabulary.book.maneuvers.get(name.value)
        if not maneuver:
            return None
        for rank in ranks:
            if rank == (maneuver.method, maneuver.rank):
                return rank
            if RENUMBERED.get(rank) == maneuver.id:
                self._scan.is_second_edition = True
                return rank
        return None

    def _explain_replacement(self, rank: Rank, name: Token) -> None:
        written = f"{self._vocabulary.name_method(rank.method)} {rank.number}"
        self._scan.says_more = True
        if name.kind is Kind.UNKNOWN:
            name.among = "maneuvers"
            self._scan.has_own_names = True
            self._causes[name.start] = f"is given as {written}, but the rules have no such maneuver"
        else:
            remark = f"{self._quote(name)} is not {written}. The name is taken, and not the number."
            self._scan.remarks += (remark,)

    def _use_scalar(self, token: Token) -> bool:
        scan = self._scan
        if token.is_labelled and token.key == "form" and "form" in scan.scalars:
            scan.remarks += ("One line gives the form twice. Are these styles side by side?",)
        given = scan.scalars.setdefault(token.key, token.value)
        if not is_same_value(token.key, given, token.value):
            scan.conflicts |= {token.key}
            return False
        if token.key not in LINEAGE and any(scan.lists.values()):
            scan.has_late_number = True
        if token.is_labelled:
            self._count_label(token)
        return True

    def _count_label(self, token: Token) -> None:
        self._scan.label_count += 1
        if token.start == 0:
            self._scan.starts_with_label = True

    def _use_secret(self, index: int) -> bool:
        """Mark what stands before "(secret)", known or not."""
        before = self._tokens[index - 1]
        if before.kind is Kind.UNKNOWN:
            self._scan.secrets += (self._quote(before),)
        elif self._scan.lists["maneuvers"]:
            self._scan.secrets += (self._scan.lists["maneuvers"][-1],)
        else:
            return False
        return True

    def _find_maneuver(self, index: int) -> Maneuver | None:
        if 0 <= index < len(self._tokens) and self._tokens[index].is_maneuver:
            return self._vocabulary.book.maneuvers.get(self._tokens[index].value)
        return None

    def _list_neighbours(self, index: int) -> list[Maneuver]:
        found = (self._find_maneuver(index - 1), self._find_maneuver(index + 1))
        return [maneuver for maneuver in found if maneuver]

    def _use_number(self, index: int, token: Token) -> bool:
        """A number may count the maneuvers, be the rank of one, or number an item."""
        number = int(token.value)
        if any(maneuver.rank == number for maneuver in self._list_neighbours(index)):
            return True
        if token.key == "level":
            self._scan.says_more = True
            return True
        before = self._tokens[index - 1] if index else None
        is_followed = bool(_REST_OF_ITEM.match(self._text, token.end))
        if is_followed and (not token.start or _END_OF_NUMBERING.match(self._text, token.end)):
            starts_item = bool(_BEFORE_AN_ITEM.search(self._text, 0, token.start))
            if starts_item and (token.among or not before):
                return True
        if before and before.kind is Kind.LIST_LABEL and before.key == "maneuvers":
            self._scan.maneuver_count = number
            return True
        return False

    def _note_denied(self, index: int, token: Token) -> None:
        """Note the maneuvers of "except Hurl", or of the "not 2" in "Kick 1-3 (not 2)"."""
        self._causes[token.start] = "says what the style lacks, so nothing was taken from it"
        denied: list[str | Rank] = []
        before = self._tokens[index - 1]
        if index and before.kind is Kind.RANKS and (ranks := read_ranks(token.value, 0)):
            denied += [Rank(before.key, number) for number in ranks.numbers]
        for each in tokenize(self._vocabulary, token.value, "maneuvers").tokens:
            if each.is_maneuver:
                denied.append(each.value)
            denied += [Rank(each.key, number) for number in each.ranks]
        self._scan.denied += tuple(denied)


def ask_about_list(label: str) -> str:
    return f'What follows "{shorten(label)}" is taken as taught by the style. Is it?'


def _find_untaught(text: str, tokens: list[Token]) -> list[range]:
    """Return the places of a comment, and of each list under a label such as "Rivals:"."""
    spans = []
    # A sign that comes again only parts the items: "Hard // Kick // Feint".
    if (comment := COMMENT_SIGN.search(text)) and text.count(comment[0]) == 1:
        spans.append(range(comment.end(), len(text)))
    colon = text.rfind(":")
    if colon > 0 and any(each.start < colon and each.kind is Kind.UNKNOWN for each in tokens):
        lists = _LABEL_AND_LIST.finditer(text)
        spans += [range(*each.span("list")) for each in lists if speaks_of_others(each["label"])]
    return spans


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
    follows_ranks = index > 1 and tokens[index - 2].kind is Kind.RANKS
    if follows_ranks and name in _find_names_after(text, tokens, index - 2):
        return []
    tie = text[name.end : ranks.start]
    if _OPENING_BRACKET.fullmatch(tie) and _CLOSING_BRACKET.match(text, ranks.end):
        return [name]
    # One word before a dash is more likely a heading: "Novice - Kick 1".
    is_own_name = name.kind is Kind.UNKNOWN and " " in text[name.start : name.end]
    is_tied = _DASH_OR_TAB.fullmatch(tie) and _END_OF_ITEM.match(text, ranks.end)
    return [name] if is_own_name and is_tied else []


def _is_name(text: str, token: Token) -> bool:
    if token.is_maneuver:
        return True
    return token.kind is Kind.UNKNOWN and is_like_name(text[token.start : token.end])
