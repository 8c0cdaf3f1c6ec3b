"""A line that is being cut into tokens, and how far that has come."""

from dataclasses import dataclass, field

from designer.exchange.fact_patterns import MOST_LINEAGE_LETTERS
from designer.exchange.phrases import Phrase, Word, split_words
from designer.exchange.tokens import Token
from designer.exchange.vocabulary import Vocabulary


@dataclass(slots=True)
class WordCursor:
    vocabulary: Vocabulary
    text: str
    words: list[Word]
    # The list whose label or item was seen last.
    open_list: str
    # Of the present word.
    index: int = 0
    tokens: list[Token] = field(default_factory=list)
    last_ranks: Token | None = None
    # Where the last method of "all Kick and Strike" ends.
    end_of_all: int | None = None
    # Whether the present word follows unknown ones, with no punctuation between.
    follows_unknown: bool = False

    def list_phrases(self) -> list[Phrase]:
        """Return the runs of words, from the present one on, that begin a known name."""
        return self.vocabulary.beginnings.list_phrases(self.text, self.words, self.index)

    def list_phrases_at(self, start: int) -> list[Phrase]:
        words = split_words(self.text, start, start + MOST_LINEAGE_LETTERS)
        return self.vocabulary.beginnings.list_phrases(self.text, words, 0)
