"""A fight as it is kept between steps. It holds copies of its combatants."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from designer.rules.book.rulebook import require_rule_set
from designer.rules.characters.character import Character
from designer.rules.combat.conditions import SURPRISED
from designer.rules.combat.state import ROUNDS, State
from designer.rules.errors import InputError, quote_input, require_within
from designer.rules.fighters.foe import Foe
from designer.rules.fights.order import Turn
from designer.rules.frozen import Extra, extra_keys, frozen
from designer.rules.names import HasTitle
from designer.rules.words import join_words

# What the sides are called when they have no better name. Their dice always go by these.
SIDES = ("Side A", "Side B")
CURRENT_HIT_POINTS = range(-9999, 10_000)
# How a side that the app plays chooses its foes.
SPREAD = "spread"
GANG_UP = "gang-up"
TARGETING = {SPREAD: "Spread out", GANG_UP: "Gang up"}

# The stages of a round.
STYLES = "styles"
ACTING = "acting"
ENDING = "ending"
# Who chooses a combatant's actions, and who rolls for it.
TYPED = "typed"
ROLLED = "rolled"
PLAYED = "played"
CONTROLS = {TYPED: "Real dice", ROLLED: "The app rolls", PLAYED: "The app plays"}


@frozen
class Participant(HasTitle):
    id: str
    name: str
    side: int
    hit_points: int
    # One or the other.
    character: Character | None = None
    foe: Foe | None = None
    state: State = State()
    # The id of the last one that it attacked.
    target: str = ""
    extra: Extra = extra_keys()
    # One of `CONTROLS`, where it differs from its side's.
    control: str = ""
    # None leaves them to the app.
    tactics: tuple[str, ...] | None = None
    # It is the character of its sheet, which takes its wounds if that is in the party.
    from_sheet: bool = False
    # The DM has changed its numbers for this fight, so they no longer follow the sheet.
    has_own_numbers: bool = False
    # The ids of the style and the weapon that it began with, once it has named others.
    first_arms: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if len(self.first_arms) not in (0, 2):
            raise InputError('"first_arms" needs a style and a weapon.')
        if self.control:
            _require_control(self.control)
        require_within("A side", self.side, range(len(SIDES)))
        require_within("Hit points", self.hit_points, CURRENT_HIT_POINTS)
        if (self.character is None) == (self.foe is None):
            raise InputError('A combatant needs either a "character" or a "foe".')

    @property
    def is_in(self) -> bool:
        """Whether it is up, and neither helpless nor gone."""
        return self.hit_points > 0 and not self.state.is_out

    @property
    def is_student(self) -> bool:
        """Whether it stands for any student of its style, and has no sheet."""
        character = self.character
        return character is not None and not character.id and len(character.styles) == 1

    @property
    def is_of_the_party(self) -> bool:
        return self.character is not None and self.from_sheet and self.character.is_in_party

    @property
    def source(self) -> Character | Foe:
        source = self.character or self.foe
        assert source
        return source

    def with_source(self, source: Character | Foe) -> "Participant":
        if isinstance(source, Foe):
            return replace(self, foe=source)
        return replace(self, character=source)

    @property
    def full_hit_points(self) -> int:
        if self.character:
            return self.character.hit_points
        return self.foe.full_hit_points if self.foe else 0


@frozen
class KeptScene:
    """A `Scene` between steps. Each mapping is by a participant's id."""

    states: Mapping[str, State]
    hit_points: Mapping[str, int]
    got_up: tuple[str, ...] = ()
    moved: tuple[str, ...] = ()


@frozen
class KeptTie:
    phase: int
    before: KeptScene
    # One for each side.
    views: tuple[KeptScene, ...]


@frozen
class Fight(HasTitle):
    UNTITLED = "Fight"

    name: str = ""
    round: int = 1
    # Each has all that has been done to it so far, by both sides of a tie.
    participants: tuple[Participant, ...] = ()
    # Each side's d6, once rolled.
    initiative: tuple[int, ...] = ()
    # Those still to come, the present one first.
    turns: tuple[Turn, ...] = ()
    tie: KeptTie | None = None
    log: tuple[str, ...] = ()
    id: str = ""
    extra: Extra = extra_keys()
    # One of `CONTROLS` for each side.
    controls: tuple[str, ...] = (ROLLED, ROLLED)
    # The rule set that it began with. Until it begins, it follows the campaign's.
    rules: str = ""
    # How everyone stood when the first initiative was rolled.
    opening: KeptScene | None = None
    # How each side chooses its foes where the app plays it.
    targeting: tuple[str, ...] = (SPREAD, SPREAD)
    # The app puts no ki, and nothing with a daily limit, in the tactics that it chooses.
    saves_daily_powers: bool = False
    # Its wounds go to the party's sheets only if the DM says so.
    is_what_if: bool = False
    # The DM has started it, though the first initiative may be yet to roll.
    is_started: bool = False
    # What the two sides were called as it began, and so are called throughout its log.
    sides: tuple[str, ...] = SIDES

    def __post_init__(self) -> None:
        if len(self.controls) != len(SIDES):
            raise InputError('"controls" needs one word for each of the two sides.')
        for control in self.controls:
            _require_control(control)
        if len(set(self.sides)) != len(SIDES) or len(self.sides) != len(SIDES):
            raise InputError('"sides" needs a different name for each of the two sides.')
        require_targeting(self.targeting)
        if self.rules:
            require_rule_set(self.rules)
        require_within("The round", self.round, ROUNDS)
        ids = {participant.id for participant in self.participants}
        if len(ids) < len(self.participants) or any(turn.who not in ids for turn in self.turns):
            raise InputError('Each combatant needs an "id" of its own, and each turn one of them.')
        if len(self.initiative) not in (0, len(SIDES)):
            raise InputError("The initiative needs a roll for each of the two sides.")
        if self.tie:
            scenes = (self.tie.before, *self.tie.views)
            has_everyone = all(scene.states.keys() == ids for scene in scenes)
            if len(self.tie.views) != len(SIDES) or not has_everyone:
                raise InputError("A tie needs a view for each side, with every combatant in it.")

    @property
    def stage(self) -> str:
        if self.turns:
            return ACTING
        return ENDING if self.initiative else STYLES

    @property
    def is_unbegun(self) -> bool:
        return self.round == 1 and not self.initiative

    @property
    def is_encounter(self) -> bool:
        """Whether it is still being prepared."""
        return self.is_unbegun and not self.is_started

    @property
    def actor(self) -> Participant:
        return self.participant(self.turns[0].who)

    @property
    def names(self) -> dict[str, str]:
        return {participant.id: participant.title for participant in self.participants}

    @property
    def side_names(self) -> tuple[str, ...]:
        """Each is "the party", a school's name or else one of `SIDES`."""
        if not self.is_unbegun:
            return self.sides
        party = [each.side for each in self.participants if each.is_of_the_party]
        names = []
        for side, plain_name in enumerate(SIDES):
            if party and side == max(party, key=party.count):
                names.append("the party")
            else:
                members = [each for each in self.participants if each.side == side]
                names.append(_find_school(members) or plain_name)
        return tuple(names) if len(set(names)) == len(SIDES) else SIDES

    @property
    def has_two_sides(self) -> bool:
        return len({participant.side for participant in self.participants}) == len(SIDES)

    @property
    def has_surprise(self) -> bool:
        """Whether the coming round has a surprised side, and so no initiative."""
        is_anyone = any(each.state.has(SURPRISED) for each in self.participants)
        return is_anyone and self.stage == STYLES

    @property
    def winners(self) -> str:
        """The side that is left standing, once the other is all out and no tie is under way."""
        standing = {each.side for each in self.participants if each.is_in}
        if self.has_two_sides and len(standing) == 1 and not self.tie:
            return self.side_names[standing.pop()]
        return ""

    @property
    def is_over(self) -> bool:
        """Whether it has begun, and one side at most is left standing."""
        standing = {each.side for each in self.participants if each.is_in}
        return not self.is_unbegun and not self.tie and len(standing) < len(SIDES)

    def control_of(self, participant: Participant) -> str:
        return participant.control or self.controls[participant.side]

    def participant(self, who: str) -> Participant:
        return next(each for each in self.participants if each.id == who)

    def with_participants(self, *changed: Participant) -> "Fight":
        by_id = {each.id: each for each in (*self.participants, *changed)}
        return replace(self, participants=tuple(by_id.values()))


def _find_school(members: Sequence[Participant]) -> str:
    """Return the title of the one style that several characters, outside the party, all have."""
    styles = {
        each.character.name: {style.title for style in each.character.styles.values()}
        for each in members
        if each.character and not each.is_of_the_party
    }
    shared = set.intersection(*styles.values()) if len(styles) > 1 else set()
    return shared.pop() if len(shared) == 1 else ""


def require_targeting(ways: Sequence[str]) -> None:
    """Raises `InputError` unless there is a known way to choose targets for each of two sides."""
    choices = join_words(map(quote_input, TARGETING), "or")
    if len(ways) != 2:
        raise InputError(f'"targets" needs one word for each of the two sides: {choices}.')
    for way in ways:
        if way not in TARGETING:
            raise InputError(f"A side's targets must be {choices}, not {quote_input(way)}.")


def _require_control(control: str) -> None:
    if control not in CONTROLS:
        raise InputError(
            f"Who rolls must be {join_words(CONTROLS, 'or')}, not {quote_input(control)}."
        )
