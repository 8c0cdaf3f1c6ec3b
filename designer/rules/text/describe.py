"""A maneuver's declaration put into words, with a style's or a character's figures filled in."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from designer.rules.book.maneuver import SECRET, Choice, Effect, Maneuver, Measure, Requirement
from designer.rules.book.rulebook import Rulebook
from designer.rules.combat.effects import kind_of
from designer.rules.combat.figures import BlowDice
from designer.rules.combat.requirements import MARTIAL_WEAPON
from designer.rules.dice import Dice
from designer.rules.words import join_words, sentence_case, write_signed

_MULTIPLES = {1: "normal", 2: "double", 3: "triple"}
_SHORT_UNITS = {"foot": "ft", "inch": "in"}
_FRACTIONS = {Fraction(1, 4): "¼", Fraction(1, 2): "½", Fraction(3, 4): "¾"}


@dataclass(frozen=True)
class ManeuverText:
    """Each field is empty where the maneuver has nothing to say."""

    cost: str
    roll: str
    needs: str
    success: str
    failure: str
    save: str
    duration: str
    note: str
    # The damage alone, such as "1d8 × 2".
    damage: str
    is_rolled: bool
    # What to call the two outcomes of the roll.
    on_success: str
    on_failure: str


@lru_cache(maxsize=2048)
def describe(book: Rulebook, maneuver: Maneuver, figures: BlowDice) -> ManeuverText:
    if MARTIAL_WEAPON.of(maneuver):
        # Its dice are those of whichever weapon is in hand.
        figures = BlowDice(level=figures.level)
    say, words = _Teller(book, figures), book.vocabulary
    needs = [say.requirement(need) for need in maneuver.requires]
    if maneuver.reach:
        needs.append(f"a target within {say.measure(maneuver.reach)}")
    success = say.effects(maneuver.success)
    if maneuver.save is not None:
        success = f"On a failed save{_save_modifier(maneuver.save)}, {_run_on(success)}"
    success = " ".join([success, *map(say.choice, maneuver.choices)])
    damage = next(filter(None, map(say.dice, maneuver.success)), "")
    phrases = (words.effects[e.kind] for e in maneuver.success if e.kind in words.effects)
    hand_cost = "".join(phrase.hand_cost for phrase in phrases) if figures.hand_style else ""
    untold = words.costs[SECRET] if maneuver.is_secret else ""
    return ManeuverText(
        cost=hand_cost or words.costs.get(maneuver.cost, maneuver.cost),
        roll=untold or words.rolls.get(maneuver.roll, maneuver.roll),
        needs=f"{join_words(needs)}." if needs else "",
        # A maneuver that is text only has its note for its rules.
        success=success or maneuver.note,
        failure=say.effects(maneuver.failure),
        save=untold or say.save(maneuver),
        duration=untold or say.duration(maneuver),
        note=maneuver.note if success else "",
        damage=damage,
        is_rolled=maneuver.roll != "none" and not hand_cost,
        on_success="Hit" if maneuver.roll == "hit" else "Success",
        on_failure="Miss" if maneuver.roll == "hit" else "Failure",
    )


def _run_on(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:]


def _save_modifier(modifier: int) -> str:
    return f" at {write_signed(modifier)}" if modifier else ""


@dataclass(frozen=True)
class _Teller:
    book: Rulebook
    figures: BlowDice

    def requirement(self, need: Requirement) -> str:
        text = self.book.vocabulary.requirements.get(need.kind, need.kind)
        if need.weapon:
            text += f" (or a {self.book.weapon_name(need.weapon).lower()} against a {need.against})"
        return text.replace("{amount}", str(need.amount))

    def effects(self, effects: tuple[Effect, ...]) -> str:
        return " ".join(sentence_case(self._fill(self._template(e), e)) for e in effects)

    def choice(self, choice: Choice) -> str:
        save = "no save" if choice.save is None else f"save{_save_modifier(choice.save)}"
        return f"Or {choice.name.lower()} ({save}): {_run_on(self.effects(choice.success))}"

    def save(self, maneuver: Maneuver) -> str:
        if maneuver.save is not None:
            return f"Paralyzation{_save_modifier(maneuver.save)} negates"
        if any(choice.save is not None for choice in maneuver.choices):
            return "Paralyzation, by effect"
        phrases = self.book.vocabulary.effects
        saves = (self._fill(phrases[e.kind].save, e) for e in maneuver.success if e.kind in phrases)
        return next(filter(None, saves), "")

    def duration(self, maneuver: Maneuver) -> str:
        if maneuver.is_constant:
            return "Always"
        if maneuver.choices:
            return "By effect"
        for effect in maneuver.success:
            phrase = self.book.vocabulary.effects.get(effect.kind)
            template = "{duration}" if not phrase or phrase.lasts is None else phrase.lasts
            if lasts := self._fill(template, effect):
                return lasts
        return ""

    def measure(self, measure: Measure | None) -> str:
        if measure is None:
            return ""
        unit = _SHORT_UNITS.get(measure.unit) or f"{measure.unit}s"
        dice, per_level, level = measure.dice, measure.per_level, self.figures.level
        if not per_level:
            return f"1 {unit.removesuffix('s')}" if dice == Dice(constant=1) else f"{dice} {unit}"
        if level is None:
            return f"{f'{dice} {unit} + ' if dice else ''}{_number(per_level)} {unit} per level"
        if dice and dice.groups:
            return f"{dice} + {_number(per_level * level)} {unit}"
        return f"{_number(per_level * level + (dice.constant if dice else 0))} {unit}"

    def dice(self, effect: Effect) -> str:
        """The damage of an effect as dice, if it does damage and the dice are known."""
        kind = kind_of(effect)
        if kind.adds_per_level:
            # The level's share is written apart, as the level may not be known.
            blow = kind.blow(effect, replace(self.figures, level=None), self.book.options)
            return f"{blow} + {self._by_level(effect.amount)}" if blow else ""
        return str(kind.blow(effect, self.figures, self.book.options) or "")

    def _by_level(self, amount: int) -> str:
        if self.figures.level is not None:
            return str(amount * self.figures.level)
        return "level" if amount == 1 else f"{amount} per level"

    def _damage(self, effect: Effect) -> str:
        if dice := self.dice(effect):
            raised = kind_of(effect).adds_per_level and self.figures.blow != self.figures.damage
            return f"{dice} damage" + (", with Iron Fist" if raised else "")
        if kind_of(effect).adds_per_level:
            return f"normal damage + {self._by_level(effect.amount)}"
        return f"{_MULTIPLES.get(effect.amount) or f'{effect.amount} times normal'} damage"

    def _template(self, effect: Effect) -> str:
        phrase = self.book.vocabulary.effects.get(effect.kind)
        if phrase is None:
            return ""
        by_style = {True: phrase.hand_style, False: phrase.other_style, None: ""}
        return by_style[self.figures.hand_style] or phrase.text

    def _fill(self, template: str, effect: Effect) -> str:
        weapon = self.book.weapons.get(effect.weapon)
        return template.format(
            amount=effect.amount,
            signed=write_signed(effect.amount),
            minus=write_signed(-effect.amount),
            damage=self._damage(effect),
            duration=self.measure(effect.duration),
            distance=self.measure(effect.distance),
            weapon=f"{weapon.name.lower()} ({weapon.damage}/{weapon.damage_large})"
            if weapon
            else effect.weapon,
        )


def _number(value: Fraction) -> str:
    whole, part = divmod(value, 1)
    if not part:
        return str(whole)
    return f"{whole or ''}{_FRACTIONS[part]}" if part in _FRACTIONS else f"{float(value):.1f}"
