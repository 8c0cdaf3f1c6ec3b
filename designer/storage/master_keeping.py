"""Keeping the name on each master's sheet on its style, and on the pupils' copies of that style.

The names follow from the sheets, so their changes are no part of any step: undoing a new name on
the sheet is one more change to follow.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from designer.rules.book.style import Style
from designer.rules.characters.character import Character
from designer.rules.characters.school import is_master_of, with_master
from designer.storage.collection import Collection
from designer.storage.upgrades.masters_1 import link_masters


class MasterKeeper:
    def __init__(self, styles: Collection[Style], characters: Collection[Character]) -> None:
        self._styles = styles
        self._characters = characters
        styles.edited.listen(self._follow_styles)
        characters.edited.listen(self._follow_sheets)
        styles.found.listen(self._follow_all)
        characters.found.listen(self._follow_all)

    def _follow_all(self) -> None:
        self._follow_styles(self._styles.things)

    def _follow_styles(self, ids: Iterable[str]) -> None:
        if self._styles.is_loading or self._characters.is_loading:
            return
        if styles := [each for each in self._find_styles(ids) if each.master or each.master_id]:
            self._name_masters(link_masters(styles, self._characters.things.values()))

    def _follow_sheets(self, before: Mapping[str, Character | None]) -> None:
        self._styles.finish_loading()
        arrived: set[str] = set()
        edited: set[str] = set()
        for key, old in before.items():
            if sheet := self._characters.things.get(key):
                (edited if old else arrived).update(sheet.styles)
        self._follow_styles(arrived)
        # These make no new link, or a student's name could match the master's as it is typed.
        self._name_masters(self._find_styles(edited))

    def _find_styles(self, ids: Iterable[str]) -> list[Style]:
        things = self._styles.things
        return [things[key] for key in ids if key in things]

    def _name_masters(self, styles: Iterable[Style]) -> None:
        changed: dict[str, Style] = {}
        pupils: dict[str, Character] = {}
        for style in styles:
            master = self._characters.things.get(style.master_id)
            if not (master and is_master_of(master, style)):
                continue
            old = self._styles.things[style.id]
            new = with_master(style, master)
            if new != old:
                changed[new.id] = new
            if new.master != old.master:
                pupils |= self._rename_in_copies(old, new, pupils)
        with self._styles.history.outside_any_step():
            if changed:
                self._styles.put(changed)
            if pupils:
                self._characters.put(pupils)

    def _rename_in_copies(
        self, old: Style, new: Style, renamed: Mapping[str, Character]
    ) -> dict[str, Character]:
        """Return the sheets whose copy had the old name. Some may have been `renamed` already."""
        pupils = {}
        for key, pupil in {**self._characters.things, **renamed}.items():
            for training in pupil.trainings:
                if training.style.id == old.id and training.style.master == old.master:
                    copy = replace(training.style, master=new.master)
                    pupils[key] = pupil.with_training(training.with_style(copy))
        return pupils
