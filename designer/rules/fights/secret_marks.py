"""Giving every copy of a style the marks of its secrets, so that each can be read by itself."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from designer.rules.book.house_rules import HouseRules, as_printed
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import Character
from designer.rules.fighters.foe import Foe
from designer.rules.fights.record import Fight
from designer.rules.names import CHANGED_ELSEWHERE, whole_title
from designer.rules.styles.secret_labels import move_secret_text

_STORY = ("master", "origin", "notes")


@dataclass
class Marks:
    """What is to be marked secret, or no longer so, wherever it is."""

    # The ids of the game's own styles, which are nobody's copies.
    built_in: Collection[str]
    # The ids of house maneuvers.
    house_secrets: set[str] = field(default_factory=set)
    house_revealed: set[str] = field(default_factory=set)
    # By a style's id, and by its name: the style, after what it was before it was changed.
    _originals: defaultdict[str, list[tuple[Style, Style]]] = field(
        default_factory=lambda: defaultdict(list)
    )

    def __bool__(self) -> bool:
        return bool(self._originals or self.house_secrets or self.house_revealed)

    def add(self, style: Style, before: Style | None = None) -> None:
        pair = (before or Style(), move_secret_text(style))
        for key in filter(None, (style.id, _name_family(style))):
            self._originals[key].append(pair)

    def mark(self, thing: Any) -> Any:
        """Return the thing with the marks, or the very same thing if it has them."""
        marked = thing
        if isinstance(thing, Style):
            marked = self._mark_style(thing, is_own=True)
        elif isinstance(thing, Character):
            marked = self._mark_character(thing)
        elif isinstance(thing, Foe) and thing.style:
            marked = replace(thing, style=self._mark_style(thing.style))
        elif isinstance(thing, Fight):
            everyone = [each.with_source(self.mark(each.source)) for each in thing.participants]
            marked = thing.with_participants(*everyone)
        elif isinstance(thing, HouseRules):
            marked = self._mark_house(thing)
        return thing if marked is thing or marked == thing else marked

    def _mark_house(self, house: HouseRules) -> HouseRules:
        maneuvers = []
        for each in house.entries.maneuvers:
            is_secret = each.secret or each.id in self.house_secrets
            maneuvers.append(replace(each, secret=is_secret and each.id not in self.house_revealed))
        return replace(house, entries=replace(house.entries, maneuvers=tuple(maneuvers)))

    def _mark_character(self, character: Character) -> Character:
        trainings = []
        # A combined style comes after those that it was made of.
        earlier: list[Style] = []
        for training in character.trainings:
            style = self._mark_style(training.style, parents=earlier)
            earlier.append(style)
            trainings.append(training if style == training.style else training.with_style(style))
        if trainings == list(character.trainings):
            return character
        return replace(character, trainings=tuple(trainings))

    def _mark_style(
        self, style: Style, parents: Sequence[Style] = (), *, is_own: bool = False
    ) -> Style:
        """A style that `is_own` is in the library, and keeps its own story."""
        originals = self._originals
        family = _name_family(style)
        is_related = style.id in originals or family in originals or style.combined_from
        has_house_marks = not (self.house_secrets | self.house_revealed).isdisjoint(style.maneuvers)
        if style.id in self.built_in or not (is_related or has_house_marks):
            return style
        secrets = set(style.secrets) - self.house_revealed
        for before, original in originals.get(style.id) or originals.get(family, []):
            if not (is_own and original.id == style.id):
                secrets -= _list_revealed(before, original)
                style = _retell(style, before, original, is_own=is_own)
        relatives = [style.id, family, *map(_name_key, style.combined_from)]
        marked = set(self.house_secrets)
        for key in relatives:
            marked.update(*(original.secrets for _, original in originals.get(key, ())))
        marked.update(
            *(each.secrets for each in parents if whole_title(each) in style.combined_from)
        )
        secrets |= marked.intersection(style.maneuvers)
        if secrets == set(style.secrets):
            return style
        in_order = dict.fromkeys((*style.secrets, *style.maneuvers))
        return replace(style, secrets=tuple(each for each in in_order if each in secrets))


def gather_marks(book: Rulebook, things: Sequence[Any]) -> Marks:
    """Return all that those things mark. A copy counts only if its style is not among them."""
    marks = Marks(as_printed(book).styles.keys())
    styles = [thing for thing in things if isinstance(thing, Style)]
    own_ids = {style.id for style in styles}
    orphans = {style for style in _list_copies(things) if style.id not in own_ids}
    originals = [each for each in (*styles, *sorted(orphans, key=repr)) if each.has_secrets]
    for style in originals:
        marks.add(style)
    for house in things:
        if isinstance(house, HouseRules):
            marks.house_secrets |= list_house_secrets(house)
    ticked = {maneuver for style in originals for maneuver in style.secrets}
    marks.house_secrets |= _find_house_secrets(book, ticked, map(marks.mark, styles))
    return marks


def read_changes(
    book: Rulebook, changes: Iterable[tuple[Any, Any]], styles: Iterable[Style]
) -> tuple[Marks, set[str]]:
    """Return the marks that come of those edits, each a thing before and after.

    With them come the maneuvers that a style has revealed. `styles` are all that there are.
    """
    marks = Marks(as_printed(book).styles.keys())
    ticked: set[str] = set()
    revealed: set[str] = set()
    for old, new in changes:
        if isinstance(new, Style):
            marks.add(new, old)
            ticked.update(new.secrets)
            revealed |= _list_revealed(old or Style(), new)
        else:
            secrets = list_house_secrets(new)
            told = {maneuver.id for maneuver in new.entries.maneuvers} - secrets
            marks.house_secrets |= secrets
            marks.house_revealed |= told & list_house_secrets(old or HouseRules())
    marks.house_secrets |= _find_house_secrets(book, ticked, map(marks.mark, styles))
    return marks, revealed


def _find_house_secrets(book: Rulebook, ticked: set[str], styles: Iterable[Style]) -> set[str]:
    """Return those that are house maneuvers, and that no style or class teaches openly."""
    secrets = ticked - as_printed(book).maneuvers.keys()
    for each_class in book.listed.classes.values():
        secrets -= set(each_class.innate_levels)
    for style in styles if secrets else ():
        secrets -= set(style.maneuvers) - set(style.secrets)
    return secrets


def list_house_secrets(house: HouseRules) -> set[str]:
    return {maneuver.id for maneuver in house.entries.maneuvers if maneuver.secret}


def _list_revealed(before: Style, after: Style) -> set[str]:
    """Return the secrets that it goes on teaching, but openly."""
    return set(before.secrets).intersection(after.maneuvers).difference(after.secrets)


def _list_copies(things: Iterable[Any]) -> Iterator[Style]:
    for thing in things:
        if isinstance(thing, Character):
            yield from (style for style in thing.styles.values() if style.has_secrets)
        elif isinstance(thing, Foe) and thing.style and thing.style.has_secrets:
            yield thing.style
        elif isinstance(thing, Fight):
            yield from _list_copies(each.source for each in thing.participants)


def _retell(copy: Style, before: Style, original: Style, *, is_own: bool) -> Style:
    """Return the copy without what the original has since made secret of its story."""
    secret_lines = _split(original.secret_notes)
    outdated = set() if is_own else set(_split(move_secret_text(before).secret_notes))
    own_lines = [line for line in _split(copy.secret_notes) if line not in outdated]
    is_current = move_secret_text(copy).secret_notes == original.secret_notes
    if is_current or not (secret_lines or outdated):
        return copy
    story: dict[str, Any] = {}
    if is_own:
        # Nothing of the DM's is lost, and what is no secret stays in the open.
        for name in _STORY:
            lines = getattr(copy, name).split("\n")
            told = [line for line in lines if not _gives_away(line, secret_lines)]
            own_lines += [line for line in lines if line not in told]
            story[name] = "\n".join(told)
    elif not set(secret_lines) <= set(own_lines):
        story = {name: getattr(original, name) for name in _STORY}
        # What only the copy had is kept for the DM, since it may be an older telling of the secret.
        known = {*_list_story(original), *_list_story(before)}
        own_lines = [
            *secret_lines,
            *own_lines,
            *(each for each in _list_story(copy) if each not in known),
        ]
    if not story and not outdated:
        return copy
    if own_lines == _split(copy.secret_notes):
        return replace(copy, **story)
    return replace(copy, **story, secret_notes="\n".join(dict.fromkeys(own_lines)))


def _gives_away(line: str, secret_lines: Sequence[str]) -> bool:
    return any(secret in line for secret in secret_lines)


def _list_story(style: Style) -> list[str]:
    return [line for name in _STORY for line in _split(getattr(style, name))]


def _split(text: str) -> list[str]:
    return [line for line in text.split("\n") if line.strip()]


def _name_family(style: Style) -> str:
    """A copy that a sync tool has made has another id, but the same name or nearly."""
    name, _, _ = style.name.partition(f" {CHANGED_ELSEWHERE}")
    return _name_key(name.strip())


def _name_key(name: str) -> str:
    """No id is like it."""
    return name and f" {name}"
