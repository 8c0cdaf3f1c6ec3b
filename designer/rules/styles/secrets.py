"""The player's copy of a style, which tells of each secret its rank and nothing more."""

from collections.abc import Collection
from dataclasses import replace
from itertools import count

from designer.rules.book.entries import TABLES, Entries
from designer.rules.book.house_rules import is_house_ruled, with_entries
from designer.rules.book.maneuver import secret_id
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Rolls, Style
from designer.rules.frozen import cache_by_identity
from designer.rules.styles.numbers import as_stated, style_numbers
from designer.rules.styles.secret_labels import without_secret_text


def choose_stand_ins(book: Rulebook, style: Style, shown: Collection[str] = ()) -> dict[str, str]:
    """Return the id that takes the place of each secret maneuver, but for those to be `shown`."""
    found: dict[str, str] = {}
    for maneuver in book.in_learning_order(list_hidden(book, style, shown)):
        ids = (secret_id(maneuver.rank, number, style.id) for number in count(1))
        taken = {*found.values(), *style.maneuvers}
        found[maneuver.id] = next(each for each in ids if each not in taken)
    return found


def players_copy(book: Rulebook, style: Style, shown: Collection[str] = ()) -> Style:
    """Return the style with a stand-in for each secret, but for those to be `shown`.

    The dice go too, since they tell which pool a secret is from. So do unknown keys, and
    open text from a label such as "DM only:" on.
    """
    hidden = list_hidden(book, style, shown)
    told = [maneuver for maneuver in style.maneuvers if maneuver not in hidden]
    maneuvers = (*told, *choose_stand_ins(book, style, shown).values())
    copy = replace(without_secret_text(style), maneuvers=maneuvers, secrets=())
    method = book.methods.get(style.method or "")
    if method and method.secret:
        copy = replace(copy, method=None, stats=as_stated(style_numbers(book, style)))
    methods = {copy.method, *(each.method for each in copy.custom.maneuvers if each.id in told)}
    copy = replace(copy, custom=keep_entries(copy.custom, told, methods))
    if hidden or style.has_secrets or copy.method != style.method:
        copy = replace(copy, rolls=Rolls(), extra={})
    return copy


def keep_entries(
    entries: Entries, maneuvers: Collection[str], methods: Collection[str | None]
) -> Entries:
    """Return them with only those maneuvers and methods, and with no secret text."""
    kept = {"maneuvers": maneuvers, "methods": methods}
    told = []
    for table, entry in entries.items():
        if table not in kept or entry.id in kept[table]:
            told.append((table, without_secret_text(entry)))
    return entries if told == list(entries.items()) else Entries.of(told)


@cache_by_identity
def make_players_book(book: Rulebook) -> Rulebook:
    """Return the rules for a player's print. It is `book` if nothing in it is secret."""
    changed = []
    for table in TABLES if book.printed else ():
        for entry in getattr(book, table).values():
            if is_house_ruled(book, table, entry.id) and without_secret_text(entry) != entry:
                changed.append((table, without_secret_text(entry)))
    secrets = {("maneuvers", each) for each in book.maneuvers if is_kept_secret(book, each)}
    secrets |= {("methods", key) for key, each in book.methods.items() if each.secret}
    if not changed and secrets <= book.guests:
        return book
    return replace(with_entries(book, Entries.of(changed)), guests=book.guests | secrets)


def is_kept_secret(book: Rulebook, maneuver_id: str) -> bool:
    """Return whether it is a house maneuver that is marked secret, or whose method is."""
    maneuver = book.maneuvers.get(maneuver_id)
    if maneuver is None:
        return False
    method = book.methods.get(maneuver.method)
    return maneuver.secret or (method is not None and method.secret)


def find_given_away(book: Rulebook, style: Style) -> list[str]:
    """Return the names of secret maneuvers that the style's open text mentions."""
    text = " ".join((style.name, style.master, style.origin, style.notes)).casefold()
    secret = book.in_learning_order(list_hidden(book, style))
    return [maneuver.name for maneuver in secret if maneuver.name.casefold() in text]


def list_hidden(book: Rulebook, style: Style, shown: Collection[str] = ()) -> list[str]:
    unshown = [each for each in style.maneuvers if each not in shown]
    return [each for each in unshown if each in style.secrets or is_kept_secret(book, each)]
