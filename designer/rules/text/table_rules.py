"""The rules that belong to no one maneuver, for the DM's screen and the end of a card."""

from collections.abc import Iterable

from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook

_DAMAGED = "A damaged foe"
_HOLDS = {"choke", "trap", "immobilize", "catch"}
_FELLS_SOMEONE = {"throw", "push", "knock-down", "fall", "knocked-down"}
_REACTION = "A reaction spends this round's attacks or, with none left, next round's."


def tell_natural_20(book: Rulebook, *, is_brief: bool = False) -> str:
    text = book.vocabulary.brief_natural_20 if is_brief else book.vocabulary.natural_20
    if book.options.natural_20_on_any_hit:
        return text.replace(_DAMAGED, "Any foe hit")
    return text


def list_stunning(book: Rulebook) -> dict[str, str]:
    """Return the natural 20 step by step, each step under its label."""
    steps = dict(book.vocabulary.stunning)
    if book.options.natural_20_on_any_hit:
        steps["When"] = steps["When"].replace("does damage to", "hits")
    return steps


def list_situations(book: Rulebook) -> dict[str, str]:
    situations = dict(book.vocabulary.situations)
    if book.options.multiply_bonuses:
        situations["Double, triple"] = "Roll the damage once, add bonuses, and then multiply."
    else:
        situations["Double, triple"] = "Roll the damage once, multiply, and then add bonuses."
    situations["A weapon's save"] = f"Against crushing blow: {_tell_weapon_saves(book)}."
    if any(maneuver.trigger for maneuver in book.listed.maneuvers.values()):
        situations["Reactions"] = _REACTION
    return situations


def tell_reminders(book: Rulebook, maneuvers: Iterable[Maneuver]) -> str:
    """Return what a round with those maneuvers will ask, and their own words don't answer."""
    maneuvers = list(maneuvers)
    kinds = {effect.kind for each in maneuvers for effect in (*each.every_success, *each.failure)}
    sentences = []
    if any(maneuver.roll == "hit" for maneuver in maneuvers):
        sentences.append("A maneuver does only the damage shown.")
    sentences.append("The stunned can't act, and are attacked at +4.")
    if kinds & _FELLS_SOMEONE:
        sentences.append("The prone are attacked at +4, and take a round to get up.")
    helpless = "out or paralyzed" if "paralyze" in kinds else "out"
    sentences.append(f"One who is {helpless} is hit with no roll.")
    if kinds & _HOLDS:
        sentences.append("Escape is against your AC.")
    sentences += [text for kind, text in book.vocabulary.reminders.items() if kind in kinds]
    if "break-weapon" in kinds:
        sentences.append(f"Weapons' saves: {_tell_weapon_saves(book)}.")
    if any(maneuver.trigger for maneuver in maneuvers):
        sentences.append(_REACTION)
    return " ".join(sentences)


def _tell_weapon_saves(book: Rulebook) -> str:
    return ", ".join(f"{stuff} {save}" for stuff, save in book.tables.weapon_saves.items())
