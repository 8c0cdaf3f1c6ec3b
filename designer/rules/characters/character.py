"""A character: the player's choices, legal or not, and rewriting the lessons among them."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import field, replace
from typing import TypeVar

from designer.rules.book.classes import BONUSES, LEVELS, MOVEMENTS, Abilities
from designer.rules.book.entries import Entries
from designer.rules.book.maneuver import ALL_SAVES, SAVE_FIELDS
from designer.rules.book.style import ARMOR_CLASSES, Style
from designer.rules.errors import InputError, quote_input, require_among, require_within
from designer.rules.frozen import Extra, extra_keys, frozen
from designer.rules.names import HasTitle, whole_title

SKILL_LEVELS = range(1, 11)
REPEAT_FACTORS = range(1, 21)
STYLE = "style"
MANEUVER = "maneuver"
WEAPON = "weapon"
SPECIALIZATION = "specialization"
OTHER = "other"
LESSON_KINDS = (STYLE, MANEUVER, WEAPON, SPECIALIZATION, OTHER)

HIT_POINTS = range(1000)
# They can be more than the hit points.
WOUNDS = range(10_000)
OTHER_SLOTS = range(1, 51)
PLAYER = "player"
DM = "dm"
T = TypeVar("T")


@frozen
class Skills:
    strike_value: int = 1
    # Skill ability levels and repeat factors, by "style", a weapon or a maneuver. Absent is 1.
    levels: Mapping[str, int] = field(default_factory=dict, hash=False)
    repeats: Mapping[str, int] = field(default_factory=dict, hash=False)
    extra: Extra = extra_keys()

    def __post_init__(self) -> None:
        require_within("The strike value's level", self.strike_value, SKILL_LEVELS)
        for level in self.levels.values():
            require_within("A skill ability level", level, SKILL_LEVELS)
        for repeat in self.repeats.values():
            require_within("A repeat factor", repeat, REPEAT_FACTORS)


@frozen
class Lesson:
    """Something learned, or planned, at a level."""

    kind: str
    # An id or, for `other`, the player's own words.
    subject: str
    level: int = 1
    # The id of the style that teaches this maneuver.
    style: str = ""
    # The DM's gift: it costs nothing, and no rule is checked.
    granted: bool = False
    # It has first claim on what the class gives free.
    free: bool = False
    # What an `other` lesson costs.
    slots: int = 1
    extra: Extra = extra_keys()

    def __post_init__(self) -> None:
        if self.kind not in LESSON_KINDS:
            raise InputError(f"{quote_input(self.kind)} is not one of {', '.join(LESSON_KINDS)}.")
        require_within("A lesson's level", self.level, LEVELS)
        require_within("A lesson's slots", self.slots, OTHER_SLOTS)

    @property
    def key(self) -> tuple[str, str, int]:
        """A value that is the same for two lessons that teach the same thing."""
        level = self.level if self.kind == OTHER else 0
        return self.kind, self.subject, level

    @property
    def school(self) -> str:
        """The id of the style that it is spent on, if any."""
        if self.kind == STYLE:
            return self.subject
        if self.kind == MANEUVER:
            return self.style
        return ""


@frozen
class Training:
    """A style that is open to the character, who keeps a copy of it."""

    style: Style
    master: str = ""
    # The character made it by combining, and knows it without a slot.
    founder: bool = False
    extra: Extra = extra_keys()

    def with_style(self, style: Style) -> "Training":
        """Return it in that copy. A teacher who was named by the old one follows the new."""
        is_followed = self.master and self.master == self.style.master
        return replace(self, style=style, master=style.master if is_followed else self.master)


@frozen
class Goal:
    """A maneuver to use in a style or, with none named, the whole style."""

    style: str
    maneuver: str = ""
    extra: Extra = extra_keys()


@frozen
class Plan(HasTitle):
    name: str = "Plan A"
    goals: tuple[Goal, ...] = ()
    lessons: tuple[Lesson, ...] = ()
    extra: Extra = extra_keys()


@frozen
class Injury:
    """A useless limb, with the keys that it has in a fight."""

    kind: str
    # The side of the body.
    subject: str = ""
    # The last round of the next fight in which it lasts. None is until it is ended.
    until: int | None = None
    extra: Extra = extra_keys()


@frozen
class Character(HasTitle):
    UNTITLED = "Unnamed character"

    name: str = ""
    character_class: str = "bushi"
    level: int = 1
    # A ninja's other class.
    second_class: str = ""
    abilities: Abilities = field(default_factory=Abilities)
    hit_points: int = 8
    # The AC of the armor worn. None is no armor.
    armor: int | None = None
    # From magic and the like.
    hit_bonus: int = 0
    damage_bonus: int = 0
    armor_bonus: int = 0
    trainings: tuple[Training, ...] = ()
    lessons: tuple[Lesson, ...] = ()
    # A kensai's choice: one or the other. A sohei or a wu jen chooses a weapon.
    chosen_style: str = ""
    chosen_weapon: str = ""
    style_in_use: str = ""
    weapon_in_hand: str = ""
    plans: tuple[Plan, ...] = (Plan(),)
    plan_in_use: int = 0
    # Used only by the Multiverser rules.
    skills: Skills = field(default_factory=Skills)
    notes: str = ""
    # Its own house-ruled class and weapons, as its file had them.
    custom: Entries = field(default=Entries(), compare=False, repr=False)
    id: str = ""
    extra: Extra = extra_keys()
    # `PLAYER`, `DM`, or nothing if no one has said.
    played_by: str = ""
    # In inches. None is the class's.
    movement: int | None = None
    # The ids of a suit or of pieces, and of a shield. A typed `armor` is in place of the first two.
    worn: tuple[str, ...] = ()
    # The plus of each magic weapon, by its id.
    weapon_bonuses: Mapping[str, int] = field(default_factory=dict, hash=False)
    # The id of the arrowhead that its bows shoot. Nothing is the usual one.
    arrows: str = ""
    # What a player's copy leaves out.
    secret_notes: str = ""
    race: str = ""
    # By what the save is against. The one under `ALL_SAVES` adds to each.
    save_bonuses: Mapping[str, int] = field(default_factory=dict, hash=False)
    # The hit points that it has lost.
    wounds: int = 0
    # A maneuver's or a ki power's id for each of its daily uses that is gone.
    used_today: tuple[str, ...] = ()
    conditions: tuple[Injury, ...] = ()
    # None leaves it to who plays it. Ask `is_in_party`.
    in_party: bool | None = None
    # The level that it last went up to in play. None if its level has only been typed.
    risen_to: int | None = None

    def __post_init__(self) -> None:
        require_save_bonuses(self.save_bonuses)
        require_within("Wounds", self.wounds, WOUNDS)
        for bonus in self.weapon_bonuses.values():
            require_within("A weapon's plus", bonus, BONUSES)
        require_within("The level", self.level, LEVELS)
        require_within("The level risen to", self.risen_to, LEVELS)
        require_within("Movement", self.movement, MOVEMENTS)
        require_within("Hit points", self.hit_points, HIT_POINTS)
        require_within("The armor's AC", self.armor, ARMOR_CLASSES)
        require_within("The hit bonus", self.hit_bonus, BONUSES)
        require_within("The damage bonus", self.damage_bonus, BONUSES)
        require_within("The armor bonus", self.armor_bonus, BONUSES)
        object.__setattr__(self, "plans", self.plans or (Plan(),))
        require_within("The plan in use", self.plan_in_use, range(len(self.plans)))
        if len(self.styles) < len(self.trainings) or "" in self.styles:
            raise InputError('Each of a character\'s styles needs an "id" of its own.')
        played_by = self.played_by.strip().lower()
        if played_by not in (PLAYER, DM, ""):
            written = quote_input(self.played_by)
            raise InputError(f'"played_by" must be "{PLAYER}" or "{DM}", not {written}.')
        object.__setattr__(self, "played_by", played_by)

    @property
    def hit_points_left(self) -> int:
        return self.hit_points - self.wounds

    @property
    def is_in_party(self) -> bool:
        return self.played_by == PLAYER if self.in_party is None else self.in_party

    @property
    def first_open_level(self) -> int:
        """The earliest date for a new lesson. The past of one who has leveled up is settled."""
        return self.level if self.risen_to == self.level else 1

    @property
    def styles(self) -> dict[str, Style]:
        return {training.style.id: training.style for training in self.trainings}

    @property
    def plan(self) -> Plan:
        return self.plans[self.plan_in_use]

    def training(self, style_id: str) -> Training:
        return next(each for each in self.trainings if each.style.id == style_id)

    def is_founder_of(self, style_id: str) -> bool:
        return any(each.founder and each.style.id == style_id for each in self.trainings)

    def is_yet_to_combine(self, style_id: str) -> bool:
        """Return whether it is a combined style of the character's own that is not yet learned."""
        return self.is_founder_of(style_id) and style_id not in self.list_subjects(STYLE)

    def list_subjects(self, kind: str) -> list[str]:
        """Return the subjects of one kind, even of lessons above the character's level."""
        return [lesson.subject for lesson in self.lessons if lesson.kind == kind]

    def sources_of(self, combined: Style) -> list[Style]:
        """Return the character's styles that this one names as those it is combined from."""
        return [
            style
            for style in self.styles.values()
            if style.id != combined.id
            and whole_title(style) in combined.combined_from
            and set(style.maneuvers) <= set(combined.maneuvers)
        ]

    def knows(self, kind: str) -> list[str]:
        """Return the subjects of one kind. Lessons above the character's level don't count."""
        return [
            lesson.subject
            for lesson in self.lessons
            if lesson.kind == kind and lesson.level <= self.level
        ]

    def with_plan(self, plan: Plan) -> "Character":
        """Return a copy with this plan in place of the one in use."""
        plans = list(self.plans)
        plans[self.plan_in_use] = plan
        return replace(self, plans=tuple(plans))

    def with_training(self, training: Training) -> "Character":
        """Return a copy with this training added, or in place of the one in the same style."""
        by_id = {each.style.id: each for each in (*self.trainings, training)}
        return replace(self, trainings=tuple(by_id.values()))

    def list_due(self, level: int) -> list[Lesson]:
        """Return what the plan in use has by that level, and is not yet learned."""
        return [lesson for lesson in self.pending(self.plan) if lesson.level <= level]

    def pending(self, plan: Plan) -> tuple[Lesson, ...]:
        """Return the plan's lessons that are not yet learned, overdue or not."""
        learned = {lesson.key for lesson in self.lessons}
        planned = {lesson.key: lesson for lesson in plan.lessons}
        return tuple(lesson for key, lesson in planned.items() if key not in learned)


def require_save_bonuses(bonuses: Mapping[str, int]) -> None:
    for danger, bonus in bonuses.items():
        require_among("A save bonus must be for", danger, (*SAVE_FIELDS, ALL_SAVES))
        require_within("A save bonus", bonus, BONUSES)


def rewrite_history(
    character: Character,
    rewrite_lesson: Callable[[Lesson], Lesson | None],
    rewrite_goal: Callable[[Goal], Goal | None],
) -> Character:
    """Put every lesson and goal, planned or learned, through a function. None drops it."""
    plans = []
    for plan in character.plans:
        lessons = _rewrite_each(plan.lessons, rewrite_lesson)
        goals = _rewrite_each(plan.goals, rewrite_goal)
        plans.append(replace(plan, lessons=lessons, goals=goals))
    learned = _rewrite_each(character.lessons, rewrite_lesson)
    return replace(character, lessons=learned, plans=tuple(plans))


def rename_in_combinations(
    character: Character, renames: Mapping[str, str], secrets: Collection[str] = ()
) -> Character:
    """Give maneuvers new ids in the styles that are yet to be combined, as in their sources.

    Those of the new ids that are among `secrets` are marked so.
    """
    for training in character.trainings:
        style = training.style
        if character.is_yet_to_combine(style.id):
            maneuvers = dict.fromkeys(renames.get(each, each) for each in style.maneuvers)
            marked = [each for each in maneuvers if each in secrets or each in style.secrets]
            renamed = replace(style, maneuvers=tuple(maneuvers), secrets=tuple(marked))
            character = character.with_training(training.with_style(renamed))
    return character


def _rewrite_each(items: Iterable[T], rewrite: Callable[[T], T | None]) -> tuple[T, ...]:
    rewritten = [rewrite(item) for item in items]
    return tuple(item for item in rewritten if item is not None)
