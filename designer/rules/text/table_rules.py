"""The rules that belong to no one maneuver, for the DM's screen and the end of a card."""

from collections.abc import Iterable

from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook

_DAMAGED = "A damaged foe"
_HOLDS = {"choke", "trap", "immobilize", "catch"}
_FELLS_SOMEONE = {"throw", "push", "knock-down", "fall", "knocked-down"}
# By the kind of effect that raises the question.
_REMINDERS = {
    "trap": "Kicks in a trap do the style's damage; other attacks let go.",
    "immobilize": "The immobilized are no easier to hit.",
    "disarmed": "Picking up a weapon takes a round.",
    "rest": "Resting, you can't act.",
}

HOLDS = {
    "Escape": (
        "Each try costs an attack, and is a roll to hit the holder's AC with the hold's modifier. "
        "One who gets free makes the rest of its attacks at once."
    ),
    "Choked or immobilized": "The victim can only try to escape, and is no easier to hit.",
    "Trapped or caught": (
        "That weapon or limb can't attack, and a monster loses its first attack. "
        "A caught weapon can be dropped."
    ),
    "A hold ends": "When either one is thrown or pushed, or the holder can't act.",
    "Hands": (
        "A choke, a Locking Block or a throw takes both. Immobilizing, Sticking Touch or a shield "
        "takes one. With no limb free for the style, one attacks once a round for 1d2."
    ),
}
_SITUATIONS = {
    "Prone": "Attacks on it are at +4. Getting up takes its next turn.",
    "Stunned": "It can't act, and attacks on it are at +4. Being prone as well adds nothing.",
    "From behind": (
        "+2 to hit. Like the prone and the stunned, the target loses its shield and Dexterity, "
        "but keeps a style's AC."
    ),
    "Helpless": (
        "One who is paralyzed, knocked out or incapacitated is hit with no roll, and still saves."
    ),
    "Unseen foe": "−4 to hit.",
    "Missiles": "−2 to hit at medium range, and −5 at long.",
    "Falls and walls": "Nothing under 5 ft. From there, 1d6 for each full 10 ft, and at least 1d6.",
    "Disarmed": "Picking the weapon up takes a round. A disarmed monster does 1d2.",
    "Lost initiative": "One acts after both sides.",
    "Untaught weapon": "The style's AC and attacks are lost. Constant maneuvers and Speed work.",
}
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
    situations = dict(_SITUATIONS)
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
    sentences += [sentence for kind, sentence in _REMINDERS.items() if kind in kinds]
    if "break-weapon" in kinds:
        sentences.append(f"Weapons' saves: {_tell_weapon_saves(book)}.")
    if any(maneuver.trigger for maneuver in maneuvers):
        sentences.append(_REACTION)
    return " ".join(sentences)


def _tell_weapon_saves(book: Rulebook) -> str:
    return ", ".join(f"{stuff} {save}" for stuff, save in book.tables.weapon_saves.items())
