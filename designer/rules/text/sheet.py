"""A fighter's one sheet of figures, and the sentences on its slots and its next lessons."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field, replace

from designer.rules.book.classes import ABILITIES, LEVELS
from designer.rules.book.creatures import SIZES
from designer.rules.book.maneuver import PARALYZATION, SAVE_FIELDS
from designer.rules.book.rulebook import BOOK, MULTIVERSER, Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import MANEUVER, Character, Lesson
from designer.rules.characters.costs import character_class
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.todo import ready_lessons
from designer.rules.combat.requirements import NO_ARMOR
from designer.rules.dice import Dice
from designer.rules.fighters.attack_lines import (
    AttackLine,
    list_attack_lines,
    list_foes_attack_lines,
    make_foes_armor_class,
    make_save_figure,
    tell_rate,
)
from designer.rules.fighters.enlisting import enlist
from designer.rules.fighters.fighter import Profile
from designer.rules.fighters.foe import Foe
from designer.rules.fighters.multiverser import list_caps
from designer.rules.fighters.sheet import fighter_of, rank_of, usable_styles
from designer.rules.fights.record import Participant
from designer.rules.frozen import frozen
from designer.rules.names import write_name
from designer.rules.terms import SheetFigure, Total
from designer.rules.text.abilities import (
    ClassLine,
    KnownManeuver,
    ManeuverGroup,
    list_class_lines,
    list_known_maneuvers,
    list_maneuver_groups,
    make_foes_group,
    tell_foes_traits,
)
from designer.rules.words import count_noun, join_words, one_line, sentence_case

_MOST_LEVELS_TOLD = 3


@frozen
class Sheet:
    rank: str
    hit_points: Total
    # With what is in hand.
    armor_class: SheetFigure
    # By what they are against, as in `SAVE_FIELDS`.
    saves: Mapping[str, Total]
    # The chief figures with what is in hand: AC, attacks, to hit, damage and the usual save.
    figures: Sequence[SheetFigure]
    styles: Sequence[Style]
    style_in_use: Style | None
    # Each way to be armed in the style in use, with empty hands first.
    arms: Sequence[AttackLine]
    # What is in hand, then each style's attacks, and then those in no style. An object has none.
    attacks: Sequence[AttackLine]
    # The maneuvers of the style in use, and those that work in any.
    maneuvers: Sequence[KnownManeuver]
    # Every maneuver by its style, whatever a character has in hand.
    groups: Sequence[ManeuverGroup]

    # In inches. A monster's may not be known.
    movement: Total | None = None

    # A monster has none of these.
    # By their short names, such as "Str".
    scores: Mapping[str, str] = field(default_factory=dict)
    ki: Sequence[ClassLine] = ()
    features: Sequence[ClassLine] = ()
    # The name of each thing that is worn, and what they do to the style in use.
    armor: Sequence[str] = ()
    armor_in_style: str = ""
    why_style_is_idle: str = ""
    # Only under Multiverser: the strike value, and each skill's level and uses in a minute.
    skills: Sequence[SheetFigure] = ()

    # Only a monster has these: the damage of each attack in its order, and what else is special.
    routine: Sequence[str] = ()
    traits: str = ""
    # Only for one who is in a fight: what it has lost, and an id for each daily use that is gone.
    wounds: int = 0
    used_today: Sequence[str] = ()

    @property
    def in_hand(self) -> AttackLine:
        return self.attacks[0]

    @property
    def actions(self) -> list[KnownManeuver]:
        return [each for each in self.maneuvers if not each.maneuver.is_constant]

    @property
    def always_at_work(self) -> list[KnownManeuver]:
        """The constant maneuvers. One that armor spoils says so."""
        return [each for each in self.maneuvers if each.maneuver.is_constant]

    @property
    def is_martial(self) -> bool:
        """Whether its natural 20s can stun, in one of its styles."""
        return bool(self.styles)


def make_sheet(book: Rulebook, who: Character | Foe, rules: str = BOOK) -> Sheet:
    if isinstance(who, Foe):
        return _make_foes_sheet(book, who)
    return _make_characters_sheet(book, who, rules)


def make_sheet_in_fight(
    book: Rulebook, who: Character | Foe, rules: str, participant: Participant | None
) -> Sheet:
    """Return the sheet with the participant's hit points and uses. With none, it is fresh."""
    sheet = make_sheet(book, who, rules)
    if participant is None:
        return sheet
    full = max(sheet.hit_points.value, participant.hit_points)
    return replace(
        sheet,
        hit_points=Total.of(full, "when unhurt"),
        wounds=full - participant.hit_points,
        used_today=participant.state.used_today,
    )


def write_rank(book: Rulebook, who: Character | Foe) -> str:
    """Return words such as "Level 3 korobokuru bushi" or "Large, HD 5+5"."""
    if isinstance(who, Foe):
        return f"{SIZES[who.size]}, HD {one_line(who.hit_dice)}"
    if race := write_name(who.race):
        return f"Level {who.level} {race} {character_class(book, who).title.lower()}"
    return rank_of(book, who)


def list_armor(book: Rulebook, character: Character) -> list[str]:
    names = []
    if character.armor is not None:
        names.append(f"AC {character.armor} armor")
    for armor_id in character.worn:
        armor = book.armor.get(armor_id)
        names.append(armor.title.lower() if armor else write_name(armor_id))
    return names


def name_armor(names: Sequence[str]) -> str:
    """Return words such as "Chain mail and shield", "AC 5 armor", or nothing."""
    return sentence_case(join_words(names))


def list_improvements(book: Rulebook, before: Character, after: Character, rules: str) -> list[str]:
    """Return a sentence for each figure of the sheet that has changed."""
    old_sheet = make_sheet(book, before, rules)
    new_sheet = make_sheet(book, after, rules)
    sentences = []
    for old, new in zip(old_sheet.figures, new_sheet.figures, strict=True):
        if old.value == new.value:
            continue
        if new is new_sheet.in_hand.attacks:
            sentences.append(f"You now make {tell_rate(new.value)}.")
        else:
            sentences.append(f"{old.label} goes from {old.value} to {new.value}.")
    old_movement = _find_movement(book, before).value
    new_movement = _find_movement(book, after).value
    if old_movement != new_movement:
        sentences.append(f"Movement goes from {old_movement} to {new_movement}.")
    for maneuver, level in character_class(book, after).innate_levels.items():
        if before.level < level <= after.level and maneuver not in before.knows(MANEUVER):
            sentences.append(f"{book.maneuver_name(maneuver)} comes free.")
    return sentences


def _make_characters_sheet(book: Rulebook, character: Character, rules: str) -> Sheet:
    profile = Profile(book, fighter_of(book, character))
    styles = usable_styles(character)
    style_in_use = profile.fighter.style
    arms = list_attack_lines(book, character, rules)
    # With a weapon that the rules lack, the hands are as good as empty.
    in_hand = next((line for line in arms if line.weapon == profile.fighter.weapon), arms[0])
    lines = []
    for style_id, style in styles.items():
        if style is style_in_use:
            lines += arms
        else:
            lines += list_attack_lines(book, replace(character, style_in_use=style_id), rules)
    styled_first = sorted(lines or arms, key=lambda line: not line.style)
    class_lines = list_class_lines(book, character)
    return Sheet(
        rank=write_rank(book, character),
        skills=_list_skills(profile) if rules == MULTIVERSER else (),
        hit_points=Total.of(character.hit_points, "when unhurt"),
        armor_class=in_hand.armor_class,
        saves={danger: profile.save_against(danger) for danger in SAVE_FIELDS},
        figures=[*in_hand.figures, make_save_figure(profile)],
        styles=list(styles.values()),
        style_in_use=style_in_use,
        arms=arms,
        attacks=_drop_repeats([in_hand, *styled_first]),
        maneuvers=list_known_maneuvers(profile, character),
        groups=list_maneuver_groups(book, character),
        movement=_find_movement(book, character),
        scores={each[:3].title(): character.abilities.written(each) for each in ABILITIES},
        ki=[line for line in class_lines if line.uses],
        features=[line for line in class_lines if not line.uses],
        armor=list_armor(book, character),
        armor_in_style=_describe_armor_in_style(profile),
        why_style_is_idle=profile.why_style_is_idle,
    )


def _make_foes_sheet(book: Rulebook, foe: Foe) -> Sheet:
    monster = enlist(book, foe, "")
    for_hit_dice = f"for HD {one_line(foe.hit_dice)}"
    why_hit_points = "when unhurt" if foe.hit_points else f"on average {for_hit_dice}"
    saves = {danger: Total.of(save, for_hit_dice) for danger, save in monster.saves.items()}
    if foe.save:
        saves[PARALYZATION] = Total.of(foe.save, "as typed")
    save = saves[PARALYZATION]
    armor_class = make_foes_armor_class(monster)
    lines = list_foes_attack_lines(foe, monster)
    figures = lines[0].figures if lines else (armor_class,)
    group = make_foes_group(book, foe, monster)
    return Sheet(
        rank=write_rank(book, foe),
        hit_points=Total.of(foe.full_hit_points, why_hit_points),
        armor_class=armor_class,
        saves=saves,
        figures=[*figures, SheetFigure("Save", str(save.value), f"Save {save}")],
        styles=[foe.style] if foe.style else [],
        style_in_use=foe.style,
        arms=lines,
        attacks=lines,
        maneuvers=group.maneuvers,
        groups=[group] if group.maneuvers else [],
        movement=Total.of(foe.movement, "as typed") if foe.movement else None,
        routine=[str(Dice.parse(attack.damage)) for attack in foe.every_attack],
        traits=tell_foes_traits(foe),
    )


def _list_skills(profile: Profile) -> list[SheetFigure]:
    skills = profile.fighter.skills
    why = "The strike value multiplies the uses of every skill."
    figures = [SheetFigure("Strike value", str(skills.strike_value), why)]
    for cap in list_caps(profile):
        value = f"SAL {skills.levels.get(cap.skill, 1)}, {cap.uses} a minute"
        figures.append(SheetFigure(cap.name, value, f"{cap.why}. {cap.modifiers}"))
    return figures


def _find_movement(book: Rulebook, character: Character) -> Total:
    if character.movement:
        return Total.of(character.movement, "as typed")
    inches = character_class(book, character).movement_at(character.level)
    return Total.of(inches, f"for a {rank_of(book, character).lower()}")


def _drop_repeats(lines: Iterable[AttackLine]) -> list[AttackLine]:
    """A weapon that no style teaches is found once for each style, with other reasons."""
    distinct: dict[tuple[str, ...], AttackLine] = {}
    for line in lines:
        values = [figure.value for figure in line.figures]
        distinct.setdefault((line.name, line.style, *values), line)
    return list(distinct.values())


def _describe_armor_in_style(profile: Profile) -> str:
    """Return what the armor and the shield do to the style, or nothing if there is none."""
    unarmed = profile.unarmed()
    style = unarmed.fighter.style
    outfit = unarmed.outfit
    if style is None or not (outfit.is_armored or outfit.shield):
        return ""
    if unarmed.is_barred_by_armor:
        return f"By your house rules, {style.title} can't be used in armor."

    sentences = []
    if of_style := unarmed.defences.style:
        sentences.append(_compare_armor_classes(unarmed, style.title, of_style.amount))
    idle = [maneuver for maneuver in unarmed.known if unarmed.why_idle(maneuver)]
    if spoiled := [each.title for each in idle if NO_ARMOR.of(each)]:
        sentences.append(f"{join_words(spoiled)} can't be used in armor.")
    if two_handed := [each.title for each in idle if not NO_ARMOR.of(each)]:
        sentences.append(f"The shield takes a hand, which rules out {join_words(two_handed)}.")
    if not idle:
        sentences.append("The style's attacks and maneuvers work as usual.")
    return " ".join(sentences)


def _compare_armor_classes(profile: Profile, style_name: str, of_style: int) -> str:
    outfit = profile.outfit
    of_armor = outfit.armor_class().value
    if outfit.shield:
        of_armor -= outfit.shield.bonus
    gear = "armor" if outfit.is_armored else "shield"
    if of_armor < of_style:
        return f"The {gear}'s AC {of_armor} is used in place of {style_name}'s {of_style}."
    return f"{style_name}'s AC {of_style} is used, as the {gear}'s {of_armor} is no better."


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
