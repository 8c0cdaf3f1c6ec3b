"""What the studio has been asked to print.

Each `Source` has the `kinds` on offer, the usual one first, and the `kind_setting` that remembers
the last one printed, unless it is empty. Its scopes are the sets of things that can be printed,
each with its label.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from designer.printing.folio import hide_schools_secrets, make_folio
from designer.printing.layout.piece import Piece
from designer.printing.options import (
    CHARACTER_KINDS,
    FIGHTER_KINDS,
    FOLIO,
    KINDS,
    SCHOOL_KINDS,
    PrintKind,
)
from designer.printing.pieces import make_pieces
from designer.rules import Character, Foe, Rulebook, Style
from designer.rules.characters.character import DM
from designer.rules.characters.lessons import foresee
from designer.rules.characters.school import School, gather_schools
from designer.rules.fighters.secrecy import hide_secrets
from designer.rules.fights.record import SIDES, Fight, Participant
from designer.rules.frozen import frozen
from designer.rules.names import shorten, write_name
from designer.rules.styles.secrets import make_players_book
from designer.rules.words import sentence_case

# A scope is "selected", "library", "rules", a character's level or a side of a fight.
# The DM's copy ends with this.
_WITH_SECRETS = "-with-secrets"


@frozen
class StyleSource:
    book: Rulebook
    selected: Sequence[Style]
    library: Sequence[Style]
    # The campaign's, who people the schools.
    characters: Sequence[Character] = ()
    starts_with_folio: bool = False

    @property
    def kinds(self) -> Mapping[str, PrintKind]:
        return SCHOOL_KINDS | KINDS if self.starts_with_folio else KINDS | SCHOOL_KINDS

    @property
    def kind_setting(self) -> str:
        return "" if self.starts_with_folio else "print-kind"

    def list_scopes(self, kind: str) -> Mapping[str, str]:
        if kind == FOLIO:
            return self._list_folio_scopes()
        if not KINDS[kind].subject:
            has_secrets = make_players_book(self.book) is not self.book
            rules = {"rules": "The rules in force"}
            is_the_dms = kind != "all-maneuvers"
            return _add_secret_scopes(rules, lambda _: has_secrets, is_the_dms=is_the_dms)
        scopes = self._list_selected("styles")
        scopes["library"] = f"The whole library ({len(self.library)})"
        if KINDS[kind].is_for_players:
            return scopes
        return _add_secret_scopes(
            scopes, lambda scope: _has_secrets(self.book, self._styles_in(scope))
        )

    def make_pieces(self, kind: str, scope: str) -> list[Piece]:
        book = self.book
        with_secrets = scope.endswith(_WITH_SECRETS)
        if kind == FOLIO:
            schools = self._schools_in(scope)
            return make_folio(book, schools, book.options.rule_set, with_secrets=with_secrets)
        return make_pieces(kind, book, self._styles_in(scope), with_secrets=with_secrets)

    def make_title(self, kind: str, scope: str) -> str:
        styles = self._styles_in(scope)
        print_kind = self.kinds[kind]
        if len(styles) == 1 and print_kind.subject:
            return f"{shorten(styles[0].title)}: {print_kind.label}"
        return print_kind.label

    def _list_selected(self, plural: str) -> dict[str, str]:
        count = len(self.selected)
        if count == 1:
            return {"selected": shorten(self.selected[0].title)}
        return {"selected": f"The {count} selected {plural}"} if count else {}

    def _list_folio_scopes(self) -> Mapping[str, str]:
        scopes = self._list_selected("schools")
        count = len(self._schools_in("library"))
        if count or not scopes:
            scopes["library"] = f"Every school ({count})"

        def has_secrets(scope: str) -> bool:
            schools = self._schools_in(scope)
            return any(hide_schools_secrets(self.book, each) != each for each in schools)

        # Even with no secrets it has the DM's page, so it is no player's copy.
        return _add_secret_scopes(scopes, has_secrets, is_the_dms=True, hidden="No secrets")

    def _schools_in(self, scope: str) -> list[School]:
        schools = gather_schools(self._styles_in(scope), self.characters)
        return [each for each in schools if each.is_founded or scope.startswith("selected")]

    def _styles_in(self, scope: str) -> Sequence[Style]:
        return self.selected if scope.startswith("selected") else self.library


@frozen
class CharacterSource:
    book: Rulebook
    selected: Sequence[Character]
    rule_set: str
    # The level that the sheet's slider shows, if one character is selected.
    shown_level: int = 0

    @property
    def kinds(self) -> Mapping[str, PrintKind]:
        if self._are_npcs:
            return FIGHTER_KINDS | CHARACTER_KINDS
        return CHARACTER_KINDS

    @property
    def kind_setting(self) -> str:
        return "print-kind-npcs" if self._are_npcs else "print-kind-characters"

    def list_scopes(self, kind: str) -> Mapping[str, str]:
        has_secrets = _has_secrets(self.book, self.selected)
        scopes = {"selected": self._name}
        if len(self.selected) == 1:
            levels = self._list_other_levels(self.selected[0])
            level_scopes = {str(level): f"{self._name} at level {level}" for level in levels}
            # The first scope is the default, so the level that is on screen leads.
            scopes = level_scopes | scopes if self.shown_level in levels else scopes | level_scopes
        return _add_secret_scopes(scopes, lambda _: has_secrets, is_the_dms=self._are_npcs)

    def make_pieces(self, kind: str, scope: str) -> list[Piece]:
        characters = self.selected
        # This comes first, or a secret that is only planned would count as learned.
        with_secrets = scope.endswith(_WITH_SECRETS)
        if not with_secrets:
            characters = [hide_secrets(self.book, each) for each in characters]
        level = name_players_scope(scope)
        if level.isdecimal() and kind != "plan":
            characters = [foresee(self.book, each, int(level)) for each in characters]
        return make_pieces(kind, self.book, characters, self.rule_set, with_secrets=with_secrets)

    def make_title(self, kind: str, scope: str) -> str:
        return f"{self._name}: {CHARACTER_KINDS[kind].label}"

    @property
    def _are_npcs(self) -> bool:
        return all(each.played_by == DM for each in self.selected)

    @property
    def _name(self) -> str:
        count = len(self.selected)
        return shorten(self.selected[0].title) if count == 1 else f"{count} characters"

    def _list_other_levels(self, character: Character) -> list[int]:
        """Return the level on screen and the plan's last, but not the character's own."""
        levels = []
        if self.shown_level not in (0, character.level):
            levels.append(self.shown_level)
        planned_lessons = character.pending(character.plan)
        last_planned = max((lesson.level for lesson in planned_lessons), default=0)
        if last_planned > character.level:
            levels.append(last_planned)
        return levels


@frozen
class FightSource:
    """The combatants of a fight, each with the name, hit points and tactics that it has there."""

    book: Rulebook
    fight: Fight
    rule_set: str
    kinds = FIGHTER_KINDS
    kind_setting = "print-kind-fights"

    def list_scopes(self, kind: str) -> Mapping[str, str]:
        scopes = {"selected": f"Everyone in the fight ({len(self.fight.participants)})"}
        if self.fight.has_two_sides:
            for side, name in zip(SIDES, self.fight.side_names, strict=True):
                scopes[side] = f"{sentence_case(shorten(name))} ({len(self._fighters_in(side))})"
        return _add_secret_scopes(
            scopes, lambda scope: _has_secrets(self.book, self._fighters_in(scope)), is_the_dms=True
        )

    def make_pieces(self, kind: str, scope: str) -> list[Piece]:
        fighters = self._fighters_in(name_players_scope(scope))
        with_secrets = scope.endswith(_WITH_SECRETS)
        rules = self.fight.rules or self.rule_set
        participants = self._participants_in(name_players_scope(scope))
        return make_pieces(
            kind, self.book, fighters, rules, with_secrets=with_secrets, participants=participants
        )

    def make_title(self, kind: str, scope: str) -> str:
        name = shorten(write_name(self.fight.name)) or "Fight"
        return f"{name}: {FIGHTER_KINDS[kind].label}"

    def _fighters_in(self, scope: str) -> list[Character | Foe]:
        return [replace(each.source, name=each.name) for each in self._participants_in(scope)]

    def _participants_in(self, scope: str) -> list[Participant]:
        return [each for each in self.fight.participants if scope in ("selected", SIDES[each.side])]


Source = StyleSource | CharacterSource | FightSource


def name_players_scope(scope: str) -> str:
    return scope.removesuffix(_WITH_SECRETS)


def _has_secrets(book: Rulebook, things: Sequence[Style | Character | Foe]) -> bool:
    return any(hide_secrets(book, each) != each for each in things)


def _add_secret_scopes(
    scopes: Mapping[str, str],
    has_secrets: Callable[[str], bool],
    *,
    is_the_dms: bool = False,
    hidden: str = "Player's copy",
) -> dict[str, str]:
    """Return the scopes, with two copies of each that has secrets. Whose it is comes first."""
    result: dict[str, str] = {}
    for scope, name in scopes.items():
        if has_secrets(scope):
            copies = [
                (scope, f"{hidden}: {name}"),
                (scope + _WITH_SECRETS, f"DM's copy: {name}"),
            ]
            result.update(reversed(copies) if is_the_dms else copies)
        else:
            result[scope] = name
    return result
