"""A style's notes and secrets, from all that its block holds besides facts."""

from dataclasses import replace

from designer.exchange.block import Block, Doubt, ProseLine
from designer.exchange.escaping import split_items
from designer.exchange.taught import RankFinder
from designer.rules import Rulebook, Style
from designer.rules.book.spelling import list_spellings, to_id
from designer.rules.styles.secret_labels import join_notes, mentions_secrecy


def add_secrets(book: Rulebook, ranks: RankFinder, block: Block, style: Style) -> Style:
    """Return the style with its secrets. A line of them that is more than names is a note too."""
    if not block.marked_secret and block.texts.keys().isdisjoint(("secrets", "secret_notes")):
        return style
    spellings = list_spellings(book)["maneuvers"]
    secrets = []
    notes = [block.texts.get("secret_notes", "")]
    for line in block.texts.get("secrets", "").split("\n"):
        named = [to_id(spellings, item) for item in split_items(line)]
        known = [each for each in named if book.find_maneuver(each)]
        secrets += known
        if known != named:
            notes.append(line)
            for maneuver in book.in_learning_order(style.maneuvers):
                if not maneuver.is_secret and maneuver.name.casefold() in line.casefold():
                    secrets.append(maneuver.id)
    secrets += [each for each in ranks.find_ids(block.marked_secret) if each in style.maneuvers]
    return replace(style, secrets=tuple(dict.fromkeys(secrets)), secret_notes=join_notes(*notes))


def add_notes(
    ranks: RankFinder, block: Block, style: Style, doubts: list[Doubt], assumptions: list[str]
) -> Style:
    """Return the style with its notes: whole lines, and then the doubts that are in none of those.

    What was not understood is secret if a secret names it, and so is a line that gives one away.
    """
    marked = [each for each in block.marked_secret if isinstance(each, str)]
    secret_text = join_notes(style.secret_notes, *marked).casefold()

    def is_secret(text: str) -> bool:
        return text.casefold() in secret_text or mentions_secrecy(text)

    def gives_secret_away(line: ProseLine) -> bool:
        taught = ranks.find_ids(line.scan.lists["maneuvers"])
        if not set(style.secrets).isdisjoint(taught) or line.scan.secrets:
            return True
        return any(is_secret(unread.text) for unread in line.scan.unread)

    open_lines = list(block.prose)
    secret_lines: list[ProseLine] = []
    kept_texts = set()
    for line in block.sources:
        if line.scan.says_more:
            kept_texts.add((line.number, line.text))
            kept_texts.update((line.number, unread.text) for unread in line.scan.unread)
            (secret_lines if gives_secret_away(line) else open_lines).append(line)
    open_lines.sort(key=lambda line: line.number)
    others = [doubt.text for doubt in doubts if (doubt.line, doubt.text) not in kept_texts]
    notes = [
        block.texts.get("notes", ""),
        *(line.text for line in open_lines),
        _write_doubts([text for text in others if not is_secret(text)]),
        *assumptions,
    ]
    secret_notes = [
        style.secret_notes,
        *(line.text for line in secret_lines),
        _write_doubts([text for text in others if is_secret(text)]),
    ]
    return replace(style, notes=join_notes(*notes), secret_notes=join_notes(*secret_notes))


def _write_doubts(texts: list[str]) -> str:
    return f"Not understood: {'; '.join(texts)}" if texts else ""
