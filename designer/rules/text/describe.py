"""A maneuver's declaration put into words, with a style's or a character's figures filled in."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from designer.rules.book.classes import KI
from designer.rules.book.maneuver import (
    PARALYZATION,
    SECRET,
    TRIGGERS,
    WEAPON_NEEDS,
    Choice,
    Effect,
    Maneuver,
    Measure,
    Requirement,
)
from designer.rules.book.rulebook import Phrase, Rulebook
from designer.rules.book.style import Style
from designer.rules.combat.action import BlowDice, damage_of_fall
from designer.rules.combat.effects import joins_basic_attacks, kind_of
from designer.rules.combat.effects.kind import fixed_feet
from designer.rules.combat.requirements import is_made_with_weapon
from designer.rules.combat.state import HoldKind
from designer.rules.dice import Dice
from designer.rules.fighters import fighter
from designer.rules.frozen import frozen
from designer.rules.names import write_name
from designer.rules.styles.fitness import lacks_weapon
from designer.rules.text.conditions import describe_modifiers
from designer.rules.words import join_sentences, join_words, sentence_case, write_signed

# The kinds of effect that change what another maneuver comes to.
_HELPS = ("stand", "fight-prone", "stand-firm", "soft-fall")
# Parts of the vocabulary's `effects` that are no kind of effect. "kind+this+that" is the wording
# for one of whom this and that are true, and "kind/note" and "kind/failure" go with a kind.
_GETTING_UP = "getting-up"
FOR_THE_DM = "The DM plays this"
_MULTIPLES = {1: "normal", 2: "double", 3: "triple"}
_SHORT_UNITS = {"foot": "ft", "inch": "in"}
_FRACTIONS = {Fraction(1, 4): "¼", Fraction(1, 2): "½", Fraction(3, 4): "¾"}


@frozen
class OwnFigures(BlowDice):
    """Plain `BlowDice` are for anyone, of whose other maneuvers nothing is known."""

    # Each of `_HELPS` that it has, with the title of the maneuver that gives it.
    helps: tuple[tuple[str, str], ...] = ()
    # The ids of the style's weapons. None where they don't matter or are not known.
    weapons: tuple[str, ...] | None = None
    # Whether the AC that is shown has the maneuvers' bonus in it, as a fighter's has.
    is_armor_counted: bool = False


def style_figures(book: Rulebook, style: Style) -> OwnFigures:
    """Return the figures of anyone who knows the whole style."""
    helps = _list_helps(book.in_learning_order(style.maneuvers))
    dice = fighter.find_style_dice(book, style)
    return OwnFigures(**vars(dice), helps=helps, weapons=style.weapons)


def fighter_figures(
    dice: BlowDice, usable: Iterable[Maneuver], style: Style | None = None
) -> OwnFigures:
    """Return the figures of a character or a monster that can use those maneuvers."""
    usable = list(usable)
    return OwnFigures(
        **vars(dice),
        helps=_list_helps(usable),
        weapons=style.weapons if style else None,
        is_armor_counted=any(maneuver.effect("armor") for maneuver in usable),
    )


def profile_figures(profile: fighter.Profile) -> OwnFigures:
    """A weapon that rules a maneuver out doesn't change its words."""
    unarmed = profile.unarmed() if profile.weapon else profile
    return fighter_figures(unarmed.figures, unarmed.usable, unarmed.style)


def _list_helps(maneuvers: Iterable[Maneuver]) -> tuple[tuple[str, str], ...]:
    helps: dict[str, str] = {}
    for maneuver in maneuvers:
        for effect in maneuver.success:
            if effect.kind in _HELPS:
                helps.setdefault(effect.kind, maneuver.title)
    return tuple(helps.items())


@frozen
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
    # The sentence that says what a reaction answers, and the one on unusual rolls and targets.
    when: str = ""
    rolls: str = ""
    # What comes of failing one's own save, where that is the maneuver's only roll.
    failed_save: str = ""

    @property
    def tag(self) -> str:
        """The cost as it stands beside the name in a list, where a reaction must stand out."""
        return tag_reaction(self.cost) if self.when else self.cost

    @property
    def terms(self) -> str:
        """All that comes before the outcome, as sentences."""
        return join_terms(self.when, self.needs, self.rolls)


@lru_cache(maxsize=2048)
def describe_maneuver(book: Rulebook, maneuver: Maneuver, figures: BlowDice) -> ManeuverText:
    writer = ManeuverWriter(book, maneuver, figures)
    vocabulary = book.vocabulary
    success = writer.write_success()
    note = writer.write_notes()
    hand_cost = writer.write_hand_cost()
    untold = vocabulary.costs[SECRET] if maneuver.is_secret else ""
    return ManeuverText(
        cost=hand_cost or vocabulary.costs.get(maneuver.cost, maneuver.cost),
        roll=untold or vocabulary.rolls.get(maneuver.roll, maneuver.roll),
        needs=writer.write_needs(),
        # A maneuver that is text only has its note for its rules.
        success=success or note,
        failure=writer.write_failure(),
        save=untold or writer.write_save(),
        duration=untold or writer.write_duration(),
        note=note if success else "",
        damage=writer.write_damage_dice(),
        is_rolled=maneuver.roll != "none" and not hand_cost,
        on_success="Hit" if maneuver.roll == "hit" else "Success",
        on_failure="Miss" if maneuver.roll == "hit" else "Failure",
        when=writer.write_moment(),
        rolls=writer.write_rolls(),
        failed_save=" ".join(writer.list_asides("failure")),
    )


def has_own_rules(book: Rulebook, maneuver: Maneuver) -> bool:
    """Return whether its note is for the DM to play. A printed one only explains what is played."""
    return bool(maneuver.note.strip()) and maneuver.note not in book.vocabulary.brief_notes


def tag_reaction(cost: str) -> str:
    return f"Reaction, {cost.lower()}"


def join_terms(when: str, needs: str, rolls: str) -> str:
    return join_sentences(when, f"Needs {needs}" if needs else "", rolls)


def lower_first(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:]


def write_save_modifier(modifier: int) -> str:
    return f" at {write_signed(modifier)}" if modifier else ""


@lru_cache(maxsize=8)
def _list_wordings(book: Rulebook) -> dict[str, list[tuple[set[str], Phrase]]]:
    """Return each kind's wordings, each after what must be true for it, the narrowest first."""
    wordings: dict[str, list[tuple[set[str], Phrase]]] = {}
    effects = book.vocabulary.effects
    for key in sorted(effects, key=lambda key: -key.count("+")):
        kind, *facts = key.split("+")
        wordings.setdefault(kind, []).append((set(facts), effects[key]))
    return wordings


class ManeuverWriter:
    """Writes each part of a maneuver's text, or nothing where the maneuver has no such part."""

    def __init__(self, book: Rulebook, maneuver: Maneuver, figures: BlowDice) -> None:
        if is_made_with_weapon(maneuver):
            # Its dice are those of whichever weapon is in hand.
            figures = replace(
                figures, damage=None, blow=None, hand_style=None, bonus=0, extra=Dice()
            )
        self.book = book
        self.maneuver = maneuver
        self.figures = figures
        own = figures if isinstance(figures, OwnFigures) else OwnFigures()
        self._helps = dict(own.helps)
        self._weapons = own.weapons
        self._on_a_hit = (*maneuver.success, *maneuver.if_all_hit)
        self._every_roll = "both" if maneuver.rolls == 2 else "all"

    def write_moment(self) -> str:
        trigger = self.maneuver.requirement(self.maneuver.trigger)
        return self._write_requirement(trigger) if trigger else ""

    def write_rolls(self) -> str:
        """Return what is unusual about its rolls to hit and its targets."""
        maneuver = self.maneuver
        at = write_save_modifier(maneuver.hit_bonus)
        if maneuver.targets > 1:
            foes = f"Up to {maneuver.targets} foes in reach"
            if maneuver.roll != "hit":
                return f"{foes}."
            if maneuver.rolls > 1:
                return f"{foes}, with a roll{at} for each."
            return f"{foes}, with one roll{at} against the best AC."
        if maneuver.rolls > 1:
            return f"Roll{at} for each of {maneuver.rolls} blows."
        return f"Roll{at}." if at else ""

    def write_needs(self) -> str:
        needs = []
        for need in self.maneuver.requires:
            if need.kind in WEAPON_NEEDS:
                needs.append(self._write_weapon_need(need))
            elif need.kind not in TRIGGERS:
                needs.append(self._write_requirement(need))
        needs = list(dict.fromkeys(needs))
        if self.maneuver.reach:
            needs.append(f"a target within {self._write_measure(self.maneuver.reach)}")
        return f"{join_words(needs)}." if needs else ""

    def write_success(self) -> str:
        maneuver = self.maneuver
        outcome = self._write_outcome(maneuver.success, maneuver.save)
        more = self._write_sequel(maneuver.if_all_hit, maneuver.save_if_all_hit)
        if more and maneuver.rolls > 1:
            more = f"If {self._every_roll} hit, {lower_first(more)}"
        choices = [self._write_choice(choice) for choice in maneuver.choices]
        return join_sentences(outcome, sentence_case(more), *choices)

    def write_failure(self) -> str:
        failure = self.write_effects(self.maneuver.failure)
        if failure and self.maneuver.rolls > 1:
            return f"If {self._every_roll} miss, {lower_first(failure)}"
        return failure

    def write_notes(self) -> str:
        notes = [*self.list_asides("note"), self._write_own_note()]
        return join_sentences(*dict.fromkeys(notes))

    def list_asides(self, part: str) -> list[str]:
        """Return the "note" or the "failure" that goes with each of its effects that has one."""
        effects = self.maneuver.every_success
        phrases = [self.book.vocabulary.effects.get(f"{each.kind}/{part}") for each in effects]
        return [self._pick_words(phrase) for phrase in phrases if phrase]

    def _write_own_note(self) -> str:
        maneuver = self.maneuver
        note = maneuver.note
        # A ki power's note is a part of its rules.
        is_for_the_dm = has_own_rules(self.book, maneuver) and maneuver.method != KI
        if not is_for_the_dm or note.startswith(FOR_THE_DM):
            return note
        return f"{FOR_THE_DM}. {note}" if maneuver.is_text_only else f"{FOR_THE_DM} part: {note}"

    def _write_weapon_need(self, need: Requirement) -> str:
        """Name those of the style's weapons that will do, if its weapons are known."""
        if need.kind == "martial-weapon" and self.book.options.any_weapon_catches:
            need = Requirement("weapon")
        if self._weapons is None:
            return self._write_requirement(need)
        # Without the weapon that serves only against one kind of foe.
        plain_needs = tuple(replace(each, weapon="") for each in self.maneuver.requires)
        plain = replace(self.maneuver, requires=plain_needs)
        suited = [each for each in self._weapons if not lacks_weapon(self.book, [each], plain)]
        names = [self.book.weapon_name(each).lower() for each in suited]
        if need.weapon in self._weapons and need.weapon not in suited:
            names.append(f"{self.book.weapon_name(need.weapon).lower()} (against a {need.against})")
        if names:
            return f"the {join_words(names, 'or')}"
        return f"{self._write_requirement(replace(need, weapon=''))} (the style has none)"

    def _write_outcome(self, effects: tuple[Effect, ...], save: int | None) -> str:
        text = self.write_effects(effects)
        if save is None or not text:
            return text
        clauses = self._list_clauses(effects)
        return f"On a failed save{self._write_save_terms(save)}, {', and '.join(clauses)}."

    def _write_sequel(self, effects: tuple[Effect, ...], save: int | None) -> str:
        """Return what a hit does as well, which has a save of its own."""
        if save is None or not effects:
            return self.write_effects(effects)
        clauses = self._list_clauses(effects)
        return f"a failed save{self._write_save_terms(save)} adds: {'; '.join(clauses)}."

    def _list_clauses(self, effects: tuple[Effect, ...]) -> list[str]:
        """They make one sentence, so that nobody takes a save to stop only the first of them."""
        sentences = [self.write_effects((effect,)) for effect in effects]
        return [lower_first(sentence).removesuffix(".") for sentence in sentences if sentence]

    def _write_save_terms(self, modifier: int) -> str:
        """Return words such as " against breath at −2". Paralyzation goes without saying."""
        danger = self.maneuver.save_against
        against = "" if danger == PARALYZATION else f" against {danger}"
        return against + write_save_modifier(modifier)

    def _write_until(self, effect: Effect) -> str:
        left = [kind for each in self._on_a_hit for kind in kind_of(each).leaves]
        has_hold = any(isinstance(kind, HoldKind) and not kind.is_contact for kind in left)
        if effect.duration:
            time = f"for {self._write_measure(effect.duration)}"
            return f"{time}, while you hold it" if has_hold else time
        return "while you hold it" if has_hold else "until the wound is bound"

    def write_effects(self, effects: tuple[Effect, ...]) -> str:
        told = [effect for effect in effects if self._can_apply(effect)]
        sentences = [self._fill(self._choose_template(effect), effect) for effect in told]
        return " ".join(sentence_case(sentence) for sentence in sentences)

    def _can_apply(self, effect: Effect) -> bool:
        """A bonus with a weapon that the style doesn't teach is never had."""
        if effect.kind != "weapon-bonus" or self._weapons is None:
            return True
        return effect.weapon in self._weapons

    def write_hand_cost(self) -> str:
        """Return what stands for the cost of a maneuver that is no action in a Hand style."""
        if not self.figures.hand_style or not joins_basic_attacks(self.maneuver):
            return ""
        cost = ""
        for effect in self.maneuver.success:
            if phrase := self._phrase_for(effect):
                cost += phrase.hand_cost
        return cost

    def write_save(self) -> str:
        maneuver = self.maneuver
        danger = maneuver.save_against.capitalize()
        if maneuver.save is not None:
            return f"{danger}{write_save_modifier(maneuver.save)} negates"
        if maneuver.if_all_hit and maneuver.save_if_all_hit is not None:
            return f"{danger}{write_save_modifier(maneuver.save_if_all_hit)}, in part"
        if any(choice.save is not None for choice in maneuver.choices):
            return f"{danger}, by effect"
        for effect in self._on_a_hit:
            phrase = self._phrase_for(effect)
            if phrase and (save := self._fill(phrase.save, effect)):
                return save
        return ""

    def write_duration(self) -> str:
        if self.maneuver.is_constant:
            return "Always"
        if self.maneuver.choices:
            return "By effect"
        for effect in self._on_a_hit:
            phrase = self._phrase_for(effect)
            template = "{duration}"
            if phrase and phrase.lasts is not None:
                template = phrase.lasts
            if lasts := self._fill(template, effect):
                return sentence_case(lasts)
        return ""

    def write_damage_dice(self) -> str:
        for effect in self.maneuver.success:
            if dice := self._write_dice(effect):
                return dice
        return ""

    def _write_requirement(self, need: Requirement) -> str:
        text = self.book.vocabulary.requirements.get(need.kind, need.kind)
        if need.weapon:
            text += f" (or a {self.book.weapon_name(need.weapon).lower()} against a {need.against})"
        return text.replace("{amount}", str(need.amount))

    def _write_choice(self, choice: Choice) -> str:
        save = "no save" if choice.save is None else f"save{self._write_save_terms(choice.save)}"
        effects = lower_first(self.write_effects(choice.success))
        return f"Or {write_name(choice.name).lower()} ({save}): {effects}"

    def _write_measure(self, measure: Measure | None) -> str:
        if measure is None:
            return ""
        unit = measure.unit
        dice = measure.dice or Dice()
        if not measure.per_level:
            return _add_unit(str(dice), unit)
        if self.figures.level is None:
            rate = f"{_add_unit(_write_number(measure.per_level), unit)} per level"
            return f"{_add_unit(str(dice), unit)} + {rate}" if measure.dice else rate
        from_level = measure.per_level * self.figures.level
        if dice.groups:
            return _add_unit(f"{dice} + {_write_number(from_level)}", unit)
        return _add_unit(_write_number(from_level + dice.constant), unit)

    def _write_dice(self, effect: Effect) -> str:
        """Return the damage of an effect as dice, if it does damage and the dice are known."""
        kind = kind_of(effect)
        if kind.adds_per_level:
            # The level's share is written apart, as the level may not be known.
            blow = kind.blow(effect, replace(self.figures, level=None), self.book.options)
            if blow and self.figures.level is not None and self.figures.added != Dice():
                # A fighter's bonus and its level are one number.
                return str(kind.blow(effect, self.figures, self.book.options))
            return f"{blow} + {self._write_level_bonus(effect.amount)}" if blow else ""
        blow = kind.blow(effect, self.figures, self.book.options)
        return str(blow) if blow else ""

    def _write_level_bonus(self, amount: int) -> str:
        if self.figures.level is not None:
            return str(amount * self.figures.level)
        return "level" if amount == 1 else f"{amount} per level"

    def _write_damage(self, effect: Effect) -> str:
        adds_per_level = kind_of(effect).adds_per_level
        if dice := self._write_dice(effect):
            if adds_per_level and self.figures.blow != self.figures.damage:
                return f"{dice} damage, with Iron Fist"
            return f"{dice} damage"
        if adds_per_level:
            return f"normal damage + {self._write_level_bonus(effect.amount)}"
        is_with_weapon = is_made_with_weapon(self.maneuver)
        if is_with_weapon and effect.amount == 1:
            return "weapon damage"
        multiple = _MULTIPLES.get(effect.amount, f"{effect.amount} times normal")
        return f"{multiple} weapon damage" if is_with_weapon else f"{multiple} damage"

    def _write_weapon(self, weapon_id: str) -> str:
        weapon = self.book.weapons.get(weapon_id)
        if weapon is None:
            return weapon_id
        return f"{weapon.title.lower()} ({weapon.damage}/{weapon.damage_large})"

    def _phrase_for(self, effect: Effect) -> Phrase | None:
        wordings = _list_wordings(self.book).get(effect.kind, [])
        facts = self._list_facts(effect) if len(wordings) > 1 else set()
        return next((phrase for needed, phrase in wordings if needed <= facts), None)

    def _list_facts(self, effect: Effect) -> set[str]:
        """Return what is true of whoever uses the effect, in the words of the vocabulary's keys."""
        figures = self.figures
        facts = set(self._helps)
        if not isinstance(figures, OwnFigures):
            facts.add("anyone")
        elif figures.is_armor_counted:
            facts.add("counted")
        elif figures.level is None:
            facts.add("style")
        if figures.level is not None:
            facts.add("early" if figures.level < effect.amount else "late")
            feet = fixed_feet(effect.distance, figures.level)
            facts.add("far" if feet > effect.amount else "near")
        return facts

    def _pick_words(self, phrase: Phrase, is_hand_style: bool | None = None) -> str:
        by_style = {True: phrase.hand_style, False: phrase.other_style, None: ""}
        return by_style[is_hand_style] or phrase.text

    def _write_getting_up(self) -> str:
        return self._choose_template(Effect(_GETTING_UP)).format(helps=self._helps)

    def _write_wall(self, effect: Effect) -> str:
        """Return a sentence, after a space, on being pushed into a wall. A short push has none."""
        if self.figures.level is None:
            return " From 5 ft, a wall does 1d6 per 10 ft."
        impact = damage_of_fall(fixed_feet(effect.distance, self.figures.level))
        return f" A wall does {impact}." if impact else ""

    def _choose_template(self, effect: Effect) -> str:
        phrase = self._phrase_for(effect)
        if phrase is None:
            return ""
        if phrase.with_more and not joins_basic_attacks(self.maneuver):
            return phrase.with_more
        return self._pick_words(phrase, self.figures.hand_style)

    def _fill(self, template: str, effect: Effect) -> str:
        untimed = "the rest of the fight" if effect.modifiers else ""
        return template.format(
            helps=self._helps,
            getting_up=self._write_getting_up() if "{getting_up}" in template else "",
            wall=self._write_wall(effect) if "{wall}" in template else "",
            to_hit=f", at {write_signed(effect.amount)} to hit" if effect.amount else "",
            amount=effect.amount,
            signed=write_signed(effect.amount),
            minus=write_signed(-effect.amount),
            damage=self._write_damage(effect),
            duration=self._write_measure(effect.duration) or untimed,
            distance=self._write_measure(effect.distance),
            weapon=self._write_weapon(effect.weapon),
            weapon_name=self.book.weapon_name(effect.weapon).lower(),
            dice=effect.dice,
            until=self._write_until(effect),
            modifiers=describe_modifiers(effect.modifiers) if effect.modifiers else "",
        )


def _add_unit(amount: str, unit: str) -> str:
    """Return words such as "3 ft", "1 round" or "1d4 rounds"."""
    if unit in _SHORT_UNITS:
        return f"{amount} {_SHORT_UNITS[unit]}"
    return f"1 {unit}" if amount == "1" else f"{amount} {unit}s"


def _write_number(value: Fraction) -> str:
    """Return a number such as "2", "½", "1¼" or "0.3"."""
    whole, part = divmod(value, 1)
    if not part:
        return str(whole)
    if part not in _FRACTIONS:
        return f"{float(value):.1f}"
    return f"{whole}{_FRACTIONS[part]}" if whole else _FRACTIONS[part]
