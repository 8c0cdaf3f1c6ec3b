"""The player's copy of a style, which tells of each secret its rank and nothing more."""

from collections.abc import Collection
from dataclasses import replace
from itertools import count

from designer.rules.book.entries import Entries
from designer.rules.book.maneuver import secret_id
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Rolls, Style
from designer.rules.styles.secret_labels import cut_secret_text


def choose_stand_ins(book: Rulebook, style: Style, shown: Collection[str] = ()) -> dict[str, str]:
    """Return the id that takes the place of each secret maneuver, but for those to be `shown`."""
    found: dict[str, str] = {}
    for maneuver in book.in_learning_order(_list_hidden(style, shown)):
        ids = (secret_id(maneuver.rank, number, style.id) for number in count(1))
        taken = {*found.values(), *style.maneuvers}
        found[maneuver.id] = next(each for each in ids if each not in taken)
    return found


def players_copy(book: Rulebook, style: Style, shown: Collection[str] = ()) -> Style:
    """Return the style with a stand-in for each secret, but for those to be `shown`.

    The dice go too, since they tell which pool a secret is from. So do unknown keys, and
    open text from a label such as "DM only:" on.
    """
    style = replace(
        style,
        master=cut_secret_text(style.master),
        origin=cut_secret_text(style.origin),
        notes=cut_secret_text(style.notes),
    )
    hidden = _list_hidden(style, shown)
    told = [maneuver for maneuver in style.maneuvers if maneuver not in hidden]
    maneuvers = (*told, *choose_stand_ins(book, style, shown).values())
    copy = replace(style, maneuvers=maneuvers, secrets=(), secret_notes="")
    if style.secrets or style.has_secrets:
        copy = replace(copy, custom=_keep_what_is_used(copy))
    if style.has_secrets:
        copy = replace(copy, rolls=Rolls(), extra={})
    return copy


def _keep_what_is_used(copy: Style) -> Entries:
    """Return the copy's house entries without the secrets, or the methods that only they had."""
    maneuvers = tuple(each for each in copy.custom.maneuvers if each.id in copy.maneuvers)
    used_methods = {copy.method, *(maneuver.method for maneuver in maneuvers)}
    methods = tuple(each for each in copy.custom.methods if each.id in used_methods)
    return replace(copy.custom, maneuvers=maneuvers, methods=methods, extra={})


def find_given_away(book: Rulebook, style: Style) -> list[str]:
    """Return the names of secret maneuvers that the style's open text mentions."""
    text = " ".join((style.name, style.master, style.origin, style.notes)).casefold()
    secret = book.in_learning_order(_list_hidden(style))
    return [maneuver.name for maneuver in secret if maneuver.name.casefold() in text]


def _list_hidden(style: Style, shown: Collection[str] = ()) -> list[str]:
    return [each for each in style.maneuvers if each in style.secrets and each not in shown]
