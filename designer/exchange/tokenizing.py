"""Taking each word of a line for something, by its meaning and in any order."""

import re

from designer.exchange import fact_patterns
from designer.exchange.asides import DENIAL_STARTS, find_aside, find_denial
from designer.exchange.labels import FIELDS, LINEAGE, LISTS, SCALARS
from designer.exchange.phrases import PROSE_WORDS, Phrase, Word, split_words
from designer.exchange.ranks import (
    ALL_BEFORE_METHOD,
    NOUN_AFTER_METHOD,
    read_ranks,
    read_ranks_after_method,
)
from designer.exchange.tokens import Kind, Token
from designer.exchange.vocabulary import BLOCK, Vocabulary
from designer.rules.book.maneuver import RANKS
from designer.rules.styles.secret_labels import is_secret_label

# "?3" is a secret maneuver of rank 3. Its id needs the style's, which may not have been read yet.
SECRET_MARK = "?"
# Words that only join facts, and are passed over without a doubt.
FILLERS = frozenset(
    {
        *("a", "an", "and", "the", "is", "it", "its", "has", "with", "of", "as", "style", "none"),
        *("nil", "teaches", "taught", "uses", "using", "does", "gives", "plus", "also"),
        *("based", "on"),
    }
)
_MOST_RANK_DIGITS = 3
_MOST_LETTERS_BEFORE_LINEAGE = len("centered around the ")
# The first word of each pattern that is tried for its own sake, squashed.
_PATTERN_STARTS = frozenset(
    {
        *DENIAL_STARTS,
        *fact_patterns.BODY_PART_WORDS,
        *("a", "all", "every", "one", "two", "three", "four", "level", "lvl", "rank", "unarmed"),
        *("taught", "master", "sensei", "teacher", "founder", "kicking", "locking", "pushing"),
        *("striking", "throwing", "blocking"),
    }
)
# What parts one unknown name from the next: the comma of "Tiger Leap, Ox Kick".
_PUNCTUATION = re.compile(r"[,;:.()\[\]|\t\n•·!?\"“”]|\s[-–—/]\s|[–—]")
# A few words in brackets: the inside of "(DM only)".
_IN_BRACKETS = re.compile(r"(?<=[(\[])[^()\[\]]{1,30}(?=[)\]])")
# What parts the ranks of "Kick 1 (Circle Kick), 2 (Flying Kick)".
_BETWEEN_NAMED_RANKS = re.compile(r"\s*+\([^()]*+\)\s*+(?:,|&|,? ?and)?\s*+")
# What parts the methods of "all Kick and Strike maneuvers".
_BETWEEN_METHODS = re.compile(r"\s*+(?:, ?and|,|&|/|and)\s*+", re.IGNORECASE)
_COLON = re.compile(r"\s*+[:=]")
_CAPITAL_NEXT = re.compile(r" [A-Z]")


class Tokenizer:
    """Each way of reading returns the token that starts at the present word, or None."""

    def __init__(self, vocabulary: Vocabulary, text: str, open_list: str) -> None:
        self._vocabulary = vocabulary
        self._text = text
        self._words = split_words(text)
        self._index = 0
        self._tokens: list[Token] = []
        self._last_ranks: Token | None = None
        # Where the last method of "all Kick and Strike" ends.
        self._end_of_all: int | None = None
        self._follows_unknown = False
        # The list whose label or item was seen last.
        self.open_list = open_list

    def list_tokens(self) -> list[Token]:
        position = 0
        for index, word in enumerate(self._words):
            if word.start < position:
                continue
            self._index = index
            self._follows_unknown = self._is_after_unknown(word, position)
            if token := self._read_token(word):
                self._add(token)
                position = self._tokens[-1].end
                continue
            position = word.end
            if self._follows_unknown:
                self._tokens[-1].end = word.end
            elif not self._is_filler(word):
                self._tokens.append(Token(Kind.UNKNOWN, word.start, word.end, among=self.open_list))
        return self._tokens

    def _is_filler(self, word: Word) -> bool:
        # A style teaches all of "sai or jitte", but "Feint or Leap" is a choice.
        return word.squashed in FILLERS or (word.squashed == "or" and self.open_list == "weapons")

    def _is_after_unknown(self, word: Word, position: int) -> bool:
        """Return whether the word follows unknown ones, with no punctuation between."""
        if not self._tokens:
            return False
        last = self._tokens[-1]
        if last.kind is not Kind.UNKNOWN or last.end < position:
            return False
        gap = self._text[last.end : word.start]
        # The stop of "2.5" or "p.2" parts nothing.
        return gap in (" ", ".") or not _PUNCTUATION.search(gap)

    def _add(self, token: Token) -> None:
        token.among = self.open_list
        starts_line = not self._tokens or (
            len(self._tokens) == 1 and self._tokens[0].kind is Kind.NUMBER
        )
        self._tokens.append(token)
        if token.kind is Kind.NAME:
            self.open_list = self.open_list or token.key
        elif token.kind is Kind.LIST_LABEL:
            self.open_list = token.key
        elif token.kind is Kind.RANKS:
            self.open_list = "maneuvers"
            self._last_ranks = token
        elif token.kind is Kind.SCALAR and token.is_labelled:
            self.open_list = ""
        is_fact = token.kind in (Kind.NAME, Kind.RANKS, Kind.SCALAR)
        if is_fact and (aside := find_aside(self._text, token, starts_line=starts_line)):
            is_secret = is_secret_label(self._text[aside.start : aside.end])
            if not is_secret:
                self._tokens.append(aside)

    def _read_token(self, word: Word) -> Token | None:
        text = self._text
        if word.start and text[word.start - 1] in "([~" and (token := self._read_marked(word)):
            return token
        squashed = word.squashed
        if squashed[:1].isdigit() or squashed[1:2].isdigit():
            return self._read_figures(word)
        token = None
        if squashed in self._vocabulary.beginnings.all:
            token = self._read_known_words(word)
        if not token and squashed in _PATTERN_STARTS:
            token = self._read_pattern(word)
        if not token and not self._follows_unknown and squashed not in FILLERS:
            token = self._read_abbreviation(word) or self._read_more_ranks(word)
        return token

    def _read_marked(self, word: Word) -> Token | None:
        """Read "(secret)", "(HM)" or "~~Leap~~"."""
        text = self._text
        if text.endswith("~~", 0, word.start):
            return find_denial(text, word.start, is_after_ranks=False)
        inside = _IN_BRACKETS.match(text, word.start)
        if not inside or not self._tokens:
            return None
        if self._tokens[-1].kind in (Kind.SCALAR, Kind.LIST_LABEL):
            return None
        if is_secret_label(inside[0]):
            return Token(Kind.SECRET, *inside.span())
        if self.open_list == "maneuvers" and fact_patterns.MANEUVER_TAG.fullmatch(inside[0]):
            return Token(Kind.TAG, *inside.span())
        return None

    def _read_figures(self, word: Word) -> Token | None:
        """Read "2 attacks", "d6", "3 Piece Rod", or a number on its own."""
        text = self._text
        token = self._read_name(word, self._list_phrases()) or self._read_unlabelled_number(word)
        token = token or self._read_more_ranks(word) or self._read_shorthand_number(word)
        if token or self._follows_unknown:
            return token
        if number := fact_patterns.LONE_NUMBER.match(text, word.start):
            return Token(Kind.NUMBER, *number.span(), value=number["number"])
        return None

    def _read_known_words(self, word: Word) -> Token | None:
        phrases = self._list_phrases()
        return (
            self._read_name(word, phrases)
            or self._read_ranks(word, phrases)
            or self._read_label_and_value(word, phrases)
            or self._read_method_heading(word, phrases)
            or self._read_bare_lineage(word, phrases)
        )

    def _read_pattern(self, word: Word) -> Token | None:
        text = self._text
        start = word.start
        if secret := fact_patterns.SECRET_STAND_IN.match(text, start):
            written_rank = int(secret["rank"][:_MOST_RANK_DIGITS])
            rank = min(max(written_rank, 1), RANKS[-1])
            return Token(Kind.NAME, *secret.span(), "maneuvers", f"{SECRET_MARK}{rank}")
        if nothing := fact_patterns.NOTHING_TAUGHT.match(text, start):
            return Token(Kind.LIST_LABEL, *nothing.span())
        if master := fact_patterns.MASTER.match(text, start):
            return Token(Kind.MASTER, *master.span(), value=master["name"])
        if level := fact_patterns.LEVEL.match(text, start):
            return Token(Kind.NUMBER, *level.span(), "level", level["number"])
        if word.squashed in DENIAL_STARTS:
            is_after_ranks = bool(self._tokens) and self._tokens[-1].kind is Kind.RANKS
            return find_denial(text, start, is_after_ranks=is_after_ranks)
        return (
            self._read_all_of_method(word)
            or self._read_unlabelled_number(word)
            or self._read_method_as_verb(word)
            or self._read_bare_body_part(word)
        )

    def _list_phrases(self) -> list[Phrase]:
        return self._vocabulary.beginnings.list_phrases(self._text, self._words, self._index)

    def _list_phrases_at(self, start: int) -> list[Phrase]:
        words = split_words(self._text, start, start + fact_patterns.MOST_LINEAGE_LETTERS)
        return self._vocabulary.beginnings.list_phrases(self._text, words, 0)

    def _read_name(self, word: Word, phrases: list[Phrase]) -> Token | None:
        """Read a weapon or a maneuver by its name: "tonfas", "Iron Fist"."""
        for phrase in phrases:
            for key in LISTS:
                entry_id = self._find_entry(key, phrase.squashed)
                if entry_id and not self._is_end_of_unknown_name(word, phrase):
                    return Token(Kind.NAME, word.start, phrase.end, key, entry_id)
        return None

    def _find_entry(self, key: str, squashed: str) -> str | None:
        spellings = self._vocabulary.spellings[key]
        if key == "maneuvers":
            return spellings.get(squashed)
        weapon = spellings.get(squashed) or spellings.get(squashed.removesuffix("s"))
        # Outside a list of weapons, "Kung Fu" and "Hammer Fist" name none.
        is_likely = self.open_list == key or weapon in self._vocabulary.style_weapons
        return weapon if is_likely else None

    def _is_end_of_unknown_name(self, word: Word, phrase: Phrase) -> bool:
        """Return whether the name is only part of one: "Death Leap" is no Leap."""
        if not self._follows_unknown:
            return False
        before = self._words[self._index - 1]
        if before.squashed in FILLERS or before.squashed[-1:].isdigit():
            return False
        is_one_word = phrase.end == word.end
        if before.squashed in PROSE_WORDS:
            # "They fall" is no Fall.
            return is_one_word and self._text[word.start].islower() and not self.open_list
        if self._text[before.start].isupper():
            return self._text[word.start].isupper() or bool(self.open_list)
        return self._text[word.start].islower() and (is_one_word or bool(self.open_list))

    def _read_abbreviation(self, word: Word) -> Token | None:
        found = self._vocabulary.find_abbreviated(self._text, self._words, self._index)
        if not found:
            return None
        return Token(Kind.NAME, word.start, found.end, "maneuvers", found.squashed, is_guess=True)

    def _read_ranks(self, word: Word, phrases: list[Phrase]) -> Token | None:
        """Read maneuvers by their method and ranks: "Lock 1, 2, 3", "Lock 1-3"."""
        # "Tiger Kick 1" is a name and its rank.
        if self._follows_unknown and self.open_list:
            before = self._words[self._index - 1]
            if self._text[before.start].isupper() and before.squashed not in PROSE_WORDS:
                return None
        for phrase in phrases:
            method = self._vocabulary.methods.get(phrase.squashed)
            # "Stat block 2" has no rank.
            if not method or (method == BLOCK and self._follows_unknown and not self.open_list):
                continue
            all_ranks = self._vocabulary.list_all_ranks(method)
            ranks = read_ranks_after_method(self._text, phrase.end, all_ranks)
            if ranks and ranks.numbers and not self._is_label_of_weapons(phrase, ranks.end):
                return Token(Kind.RANKS, word.start, ranks.end, method, ranks=ranks.numbers)
        end = self._end_of_all
        if end and _BETWEEN_METHODS.fullmatch(self._text, end, word.start):
            return self._read_whole_method(word, phrases)
        return None

    def _is_label_of_weapons(self, label: Phrase, end_of_ranks: int) -> bool:
        """Return True for "Weapon: 3 Piece Rod" and "Weapon: 1 (sai)", which give no ranks."""
        if FIELDS.get(label.squashed) != "weapons":
            return False
        phrases = self._list_phrases_at(label.end)
        if self._text.startswith((" ", "("), end_of_ranks):
            phrases += self._list_phrases_at(end_of_ranks)
        return any(each.squashed in self._vocabulary.spellings["weapons"] for each in phrases)

    def _read_more_ranks(self, word: Word) -> Token | None:
        """Read the 2 of "Kick 1 (Circle Kick), 2 (Flying Kick)"."""
        last = self._last_ranks
        if not last or not _BETWEEN_NAMED_RANKS.fullmatch(self._text, last.end, word.start):
            return None
        ranks = read_ranks(self._text, word.start)
        if not ranks:
            return None
        return Token(Kind.RANKS, word.start, ranks.end, last.key, ranks=ranks.numbers)

    def _read_all_of_method(self, word: Word) -> Token | None:
        """Read "all Strike maneuvers"."""
        lead_in = ALL_BEFORE_METHOD.match(self._text, word.start)
        if not lead_in:
            return None
        return self._read_whole_method(word, self._list_phrases_at(lead_in.end()))

    def _read_whole_method(self, word: Word, phrases: list[Phrase]) -> Token | None:
        for phrase in phrases:
            method = self._vocabulary.methods.get(phrase.squashed, "")
            ranks = self._vocabulary.list_all_ranks(method)
            noun = NOUN_AFTER_METHOD.match(self._text, phrase.end)
            # "All weapons" are not the Weapon method's maneuvers.
            if ranks and (noun or phrase.squashed not in FIELDS):
                self._end_of_all = None if noun else phrase.end
                end = noun.end() if noun else phrase.end
                return Token(Kind.RANKS, word.start, end, method, ranks=ranks)
        return None

    def _read_label_and_value(self, word: Word, phrases: list[Phrase]) -> Token | None:
        """Read "AC 7" or "Form: Hard", or a label such as "Weapons" that opens a list."""
        for label in phrases:
            key = FIELDS.get(label.squashed, "")
            if key in LISTS and self._is_list_label(label):
                return Token(Kind.LIST_LABEL, word.start, label.end, key)
            if key in SCALARS and (value := self._find_value(label.end, key)):
                return Token(
                    Kind.SCALAR, word.start, value.end, key, value.squashed, is_labelled=True
                )
        return None

    def _is_list_label(self, label: Phrase) -> bool:
        """Return False for the "Weapon" of a name: "Secret Weapon", "Weapon Mastery"."""
        if not self.open_list or _COLON.match(self._text, label.end):
            return True
        if self._follows_unknown:
            return False
        if not _CAPITAL_NEXT.match(self._text, label.end):
            return True
        return bool(self._list_phrases_at(label.end))

    def _find_value(self, start: int, key: str) -> Phrase | None:
        if key not in LINEAGE:
            match = fact_patterns.VALUE_AFTER_LABEL[key].match(self._text, start)
            return Phrase(match["value"], match.end()) if match else None
        gap = fact_patterns.AFTER_A_LABEL.match(self._text, start)
        start = gap.end() if gap else start
        if not self._text[start : start + 1].isalnum():
            return None
        for phrase in self._list_phrases_at(start):
            if entry_id := self._vocabulary.find_lineage(key, phrase.squashed):
                return Phrase(entry_id, phrase.end)
        return None

    def _read_method_heading(self, word: Word, phrases: list[Phrase]) -> Token | None:
        """Read the method of "Movement: Feint" or "Feint (Movement)". It isn't the style's."""
        if self._follows_unknown:
            return None
        for phrase in phrases:
            method = self._vocabulary.find_lineage("method", phrase.squashed)
            if not method:
                continue
            heading = fact_patterns.REST_OF_METHOD_HEADING.match(self._text, phrase.end)
            is_after_form = bool(self._tokens) and self._tokens[-1].key == "form"
            if heading and not is_after_form:
                self.open_list = "maneuvers"
                return Token(Kind.METHOD, word.start, heading.end(), method)
            if self.open_list and self._text.startswith(")", phrase.end) and not is_after_form:
                return Token(Kind.METHOD, word.start, phrase.end, method)
        return None

    def _read_bare_lineage(self, word: Word, phrases: list[Phrase]) -> Token | None:
        """Read a form or a principal method with no label before it: "(H/S, Lock)"."""
        for phrase in phrases:
            for key in LINEAGE:
                entry_id = self._vocabulary.find_lineage(key, phrase.squashed)
                if key == "method" and entry_id not in self._vocabulary.principal_methods:
                    continue
                label = fact_patterns.LABEL_AFTER_LINEAGE[key].match(self._text, phrase.end)
                if entry_id and (label or self._may_be_lineage(key, word, phrase)):
                    end = label.end() if label else phrase.end
                    return Token(Kind.SCALAR, word.start, end, key, entry_id)
        return None

    def _may_be_lineage(self, key: str, word: Word, phrase: Phrase) -> bool:
        """In a list, or in an unknown name such as "Tiger Kick", "Kick" is not the method."""
        before = self._text[max(0, word.start - _MOST_LETTERS_BEFORE_LINEAGE) : word.start]
        if fact_patterns.BASED_ON.search(before):
            return True
        if key == "method" and self._tokens and self._tokens[-1].key == "form":
            return True
        if key == "form":
            methods = self._vocabulary.spellings["methods"]
            if any(each.squashed in methods for each in self._list_phrases_at(phrase.end)):
                return not self.open_list or not _CAPITAL_NEXT.match(self._text, phrase.end)
        return not self._follows_unknown and not self.open_list

    def _read_method_as_verb(self, word: Word) -> Token | None:
        """Read the method of "a hard kicking style"."""
        match = fact_patterns.METHOD_AS_VERB.match(self._text, word.start)
        if not match:
            return None
        stem = match["stem"].lower()
        for method in (stem, f"{stem}e"):
            if method in self._vocabulary.principal_methods:
                return Token(Kind.SCALAR, *match.span(), "method", method)
        return None

    def _read_unlabelled_number(self, word: Word) -> Token | None:
        for key, pattern in fact_patterns.VALUE_BEFORE_LABEL:
            if match := pattern.match(self._text, word.start):
                return Token(Kind.SCALAR, *match.span(), key, match["value"])
        return None

    def _read_shorthand_number(self, word: Word) -> Token | None:
        """Read the "2/1" and the "1-6" of "AC 7, 2/1, 1-6". Only among facts are they sure."""
        if self.open_list or not self._tokens or self._tokens[-1].kind is not Kind.SCALAR:
            return None
        # "1d6 x2" may be double damage.
        if self._tokens[-1].key == "damage" and self._tokens[-1].end + 1 >= word.start:
            return None
        for key, pattern in fact_patterns.SHORTHAND_VALUES:
            if match := pattern.match(self._text, word.start):
                return Token(Kind.SCALAR, *match.span(), key, match[0])
        return None

    def _read_bare_body_part(self, word: Word) -> Token | None:
        if self._follows_unknown or self.open_list:
            return None
        match = fact_patterns.BARE_BODY_PART.match(self._text, word.start)
        return Token(Kind.SCALAR, *match.span(), "body_part", match["value"]) if match else None
