"""The one gate for secrets. Whatever is made for a player is made from what comes out of it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar, cast

from designer.rules.book.entries import Entries
from designer.rules.book.house_rules import HouseRules, as_printed
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import (
    DM,
    MANEUVER,
    PLAYER,
    Character,
    Goal,
    Lesson,
    Training,
)
from designer.rules.characters.costs import character_class
from designer.rules.characters.rewriting import rewrite_history
from designer.rules.styles.rollable import unlist_maneuvers
from designer.rules.styles.secret_labels import cut_secret_text
from designer.rules.styles.secrets import choose_stand_ins, players_copy

Shared = TypeVar("Shared", Style, Character, HouseRules)
# How a rolled master's notes begin. In an old file nothing else says that it is the DM's.
MASTER_OF = "Master of "


@dataclass(frozen=True)
class Secrets:
    """All that the DM keeps from the players. It keeps what it works out, so make one for a job."""

    book: Rulebook
    # The DM's own, by their ids.
    styles: Mapping[str, Style]
    characters: Mapping[str, Character]
    # The ids of house maneuvers that were marked by a style which may no longer be here.
    remembered: frozenset[str] = frozenset()

    @staticmethod
    def among(book: Rulebook, styles: Iterable[Style]) -> "Secrets":
        """Return the gate for styles that are in no library, whose ids may be missing or alike."""
        return Secrets(book, {f"#{number}": style for number, style in enumerate(styles)}, {})

    def hide_from(self, thing: Shared) -> Shared:
        """Return the player's copy. It equals the thing if there is nothing to hide."""
        copy: object = thing
        if isinstance(copy, Character):
            copy = self._hide_from_character(copy)
        elif isinstance(copy, Style):
            copy = players_copy(self.book, self._mark_secrets(copy))
        elif isinstance(copy, HouseRules):
            copy = self._hide_from_house(copy)
        return cast(Shared, copy)

    def mark_copies(self, character: Character, style_ids: Collection[str]) -> Character:
        """Return the DM's character with all that is secret by now marked in those of its styles.

        That is for a character who is parted from the library's style, which has the latest marks.
        """
        trainings = []
        for training in character.trainings:
            if training.style.id in style_ids:
                training = _give_style(training, self._mark_secrets(training.style))
            trainings.append(training)
        return replace(character, trainings=tuple(trainings))

    @cached_property
    def house_maneuvers(self) -> frozenset[str]:
        """The ids of added maneuvers that some style marks secret, and none teaches openly."""
        marked = set(self.remembered)
        for style in self.styles.values():
            marked.update(style.secrets)
        for copies in self._copies.values():
            for style in copies:
                marked.update(style.secrets)
        for style in self.styles.values():
            marked -= _find_open_maneuvers(style)
        for each_class in self.book.classes.values():
            marked -= set(each_class.innate_levels)
        return frozenset(marked - set(as_printed(self.book).maneuvers))

    @cached_property
    def players_book(self) -> Rulebook:
        """The rules for a print that lists every maneuver. It is `book` if none is secret."""
        return unlist_maneuvers(self.book, self.house_maneuvers)

    @cached_property
    def _copies(self) -> dict[str, list[Style]]:
        """The characters' copies that have secrets, by their style's id."""
        copies = defaultdict(list)
        for character in self.characters.values():
            for style in character.styles.values():
                if style.has_secrets:
                    copies[style.id].append(style)
        return dict(copies)

    def _mark_secrets(self, style: Style) -> Style:
        """Return a copy of a style, which may be an old one, with what has become secret since."""
        latest = self.styles.get(style.id)
        # Without the library's, there is no telling which copy is the latest, so all of them count.
        versions = [latest] if latest else self._copies.get(style.id, [])
        marked = self.house_maneuvers.intersection(style.maneuvers).union(style.secrets)
        for version in versions:
            marked = marked.union(version.secrets)
            if version.secret_notes.strip():
                style = _retell(style, version, is_latest=version is latest)
        return replace(style, secrets=(*style.secrets, *sorted(marked - set(style.secrets))))

    def _hide_from_house(self, house: HouseRules) -> HouseRules:
        entries = _drop_maneuvers(house.entries, self.house_maneuvers)
        if entries is house.entries:
            return house
        return replace(house, entries=entries, extra={})

    def _hide_from_character(self, character: Character) -> Character:
        shown = self._list_shown(character)
        hidden = set(self.house_maneuvers - shown)
        # What is hidden of each style. Another style may teach the same printed maneuver openly.
        hidden_in: dict[str, set[str]] = {}
        stand_ins: dict[str, dict[str, str]] = {}
        trainings = []
        for training in character.trainings:
            style = self._mark_secrets(training.style)
            hidden_in[style.id] = hidden | (set(style.secrets) - shown)
            stand_ins[style.id] = choose_stand_ins(self.book, style, shown)
            trainings.append(_give_style(training, players_copy(self.book, style, shown)))
        all_hidden = hidden.union(*hidden_in.values())

        def disguise(style_id: str, maneuver: str) -> str | None:
            """Return the id to show. A secret that the style doesn't teach has none."""
            if maneuver not in hidden_in.get(style_id, all_hidden):
                return maneuver
            return stand_ins.get(style_id, {}).get(maneuver)

        def hide_lesson(lesson: Lesson) -> Lesson | None:
            if lesson.kind != MANEUVER:
                return lesson
            subject = disguise(lesson.style, lesson.subject)
            return None if subject is None else replace(lesson, subject=subject)

        def hide_goal(goal: Goal) -> Goal | None:
            maneuver = disguise(goal.style, goal.maneuver)
            return None if maneuver is None else replace(goal, maneuver=maneuver)

        skills = replace(
            character.skills,
            levels=_drop_keys(character.skills.levels, all_hidden),
            repeats=_drop_keys(character.skills.repeats, all_hidden),
        )
        is_players = character.played_by == PLAYER
        return replace(
            rewrite_history(character, hide_lesson, hide_goal),
            trainings=tuple(trainings),
            skills=skills,
            notes=character.notes if is_players else cut_secret_text(character.notes),
            custom=_drop_maneuvers(character.custom, all_hidden),
        )

    def _list_shown(self, character: Character) -> set[str]:
        """Return the maneuvers that are no secret to the character's player, if it has one."""
        if is_the_dms(character):
            return set()
        return {
            *character_class(self.book, character).innate_at(character.level),
            *character.knows(MANEUVER),
        }


def is_the_dms(character: Character) -> bool:
    if character.played_by:
        return character.played_by == DM
    return any(line.startswith(MASTER_OF) for line in character.notes.splitlines())


def _find_open_maneuvers(style: Style) -> set[str]:
    return set(style.maneuvers) - set(style.secrets)


def _retell(style: Style, version: Style, *, is_latest: bool) -> Style:
    """Return the style with no story but the version's, which may have made some of it secret."""

    def choose(own: str, other: str) -> str:
        if is_latest:
            return other
        open_lines = set(other.split("\n"))
        return "\n".join(line for line in own.split("\n") if line in open_lines)

    return replace(
        style,
        master=choose(style.master, version.master),
        origin=choose(style.origin, version.origin),
        notes=choose(style.notes, version.notes),
        secret_notes=version.secret_notes,
    )


def _give_style(training: Training, style: Style) -> Training:
    """Return the training in that copy. A teacher who was named by the old one follows it."""
    if training.master and training.master == training.style.master:
        return replace(training, style=style, master=style.master)
    return replace(training, style=style)


def _drop_maneuvers(entries: Entries, hidden: Collection[str]) -> Entries:
    kept = tuple(maneuver for maneuver in entries.maneuvers if maneuver.id not in hidden)
    if len(kept) == len(entries.maneuvers):
        return entries
    return replace(entries, maneuvers=kept, extra={})


def _drop_keys(by_skill: Mapping[str, int], hidden: Collection[str]) -> dict[str, int]:
    return {skill: number for skill, number in by_skill.items() if skill not in hidden}
