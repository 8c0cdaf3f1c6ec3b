"""The house maneuvers that are secret, remembered for when their school is gone."""

from collections.abc import Container, Iterable

from designer.rules import Character, Style
from designer.storage.settings import Settings

KEY = "secret-maneuvers"


class RememberedSecrets:
    def __init__(self, settings: Settings, printed_maneuvers: Container[str]) -> None:
        self._settings = settings
        self._printed = printed_maneuvers

    @property
    def maneuvers(self) -> frozenset[str]:
        stored: list[object] = self._settings.get(KEY, [])
        return frozenset(map(str, stored))

    def add(self, maneuvers: Iterable[str]) -> None:
        self._store(self.maneuvers.union(maneuvers))

    def note_styles(self, styles: Iterable[Style]) -> None:
        """A maneuver stops being secret once a style that teaches it no longer marks it."""
        taught: set[str] = set()
        marked: set[str] = set()
        for style in styles:
            taught.update(style.maneuvers)
            marked.update(style.secrets)
        self._store((self.maneuvers - taught) | marked)

    def note_characters(self, characters: Iterable[Character]) -> None:
        marked: set[str] = set()
        for character in characters:
            for style in character.styles.values():
                marked.update(style.secrets)
        self.add(marked)

    def _store(self, maneuvers: Iterable[str]) -> None:
        added_ones = {each for each in maneuvers if each not in self._printed}
        if added_ones != self.maneuvers:
            self._settings.set(KEY, sorted(added_ones))
