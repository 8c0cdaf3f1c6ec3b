"""The maneuvers that a block teaches, once its ranks are looked up and its denials heeded."""

from designer.exchange.block import Block, Doubt
from designer.exchange.scan import Rank
from designer.exchange.second_edition import RENUMBERED, Edition, has_moved
from designer.exchange.vocabulary import Vocabulary
from designer.rules.words import join_words

_MAY_HAVE_MOVED = "may be numbered as in the second edition, so give the maneuver's name"
_NO_SUCH_RANK = "is no rank that the rules in force have"


class RankFinder:
    def __init__(self, vocabulary: Vocabulary, edition: Edition) -> None:
        self._vocabulary = vocabulary
        self._edition = edition

    def find_ids(self, maneuvers: list[str | Rank]) -> list[str]:
        """Return the id of each, without the ranks that are not just one maneuver."""
        ids = []
        for maneuver in maneuvers:
            if isinstance(maneuver, str):
                ids.append(maneuver)
            elif len(found := self._list_candidates(maneuver)) == 1:
                ids += found
        return ids

    def list_taught(self, block: Block) -> list[str]:
        """Return the block's maneuvers, without the Hurl of "all Throw maneuvers but Hurl"."""
        denied = set()
        for source in block.sources:
            denied.update(self.find_ids(source.scan.denied))
        return [each for each in self.find_ids(block.lists["maneuvers"]) if each not in denied]

    def list_doubts(self, block: Block) -> list[Doubt]:
        """Return a doubt for each rank that is not just one maneuver."""
        doubts = []
        for source in block.sources:
            for rank in source.scan.lists["maneuvers"]:
                if isinstance(rank, Rank) and len(self._list_candidates(rank)) != 1:
                    text = f"{self._vocabulary.name_method(rank.method)} {rank.number}"
                    doubts.append(Doubt(source.number, text, cause=self._explain(rank)))
        return doubts

    def _is_in_doubt(self, rank: Rank) -> bool:
        return self._edition is not Edition.FIRST and has_moved(rank)

    def _list_candidates(self, rank: Rank) -> list[str]:
        if not self._is_in_doubt(rank):
            return self._vocabulary.list_at_rank(*rank)
        if self._edition is Edition.SECOND and rank in RENUMBERED:
            return [RENUMBERED[rank]]
        return []

    def _explain(self, rank: Rank) -> str:
        if self._is_in_doubt(rank):
            return _MAY_HAVE_MOVED
        names = [self._vocabulary.book.maneuver_name(each) for each in self._list_candidates(rank)]
        return f"may be {join_words(names, 'or')}, so give its name" if names else _NO_SUCH_RANK
