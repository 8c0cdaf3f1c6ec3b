"""A character's slots, and what it will learn next, as sentences for a sheet."""

from designer.rules.book.classes import LEVELS
from designer.rules.characters.character import Lesson
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.todo import ready_lessons
from designer.rules.words import count_noun, join_words

_MOST_LEVELS_TOLD = 3


def tell_slots(ledger: Ledger) -> str:
    """Return "4 spent of 5 slots. The next comes at level 7." """
    level = ledger.character.level
    slots = ledger.slots(level)
    sentence = f"{ledger.spent(level)} spent of {count_noun(slots, 'slot')}."
    for later in range(level + 1, LEVELS.stop):
        if ledger.slots(later) > slots:
            return f"{sentence} The next comes at level {later}."
    return sentence


def tell_next_lessons(ledger: Ledger) -> str:
    """Return the plan's next lessons or, with none, what can be learned now. It may be nothing."""
    character = ledger.character
    by_level: dict[int, list[Lesson]] = {}
    for lesson in character.pending(character.plan):
        by_level.setdefault(max(lesson.level, character.level), []).append(lesson)
    sentences = []
    for level in sorted(by_level)[:_MOST_LEVELS_TOLD]:
        when = "now" if level == character.level else f"at level {level}"
        sentences.append(f"{join_words(map(ledger.name, by_level[level]))} {when}.")
    if sentences:
        return " ".join(sentences)
    if ready := ready_lessons(ledger.book, character):
        return f"You can learn {join_words(map(ledger.name, ready), 'or')} now."
    return ""
