"""The library of characters.

The sheet, the planner, the dialogs and the print studio are imported when first needed, as they
would hold up the first sight of this screen.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QTabBar

from designer.printing.fighter_parts import character_look
from designer.rules import Character
from designer.rules.book.classes import LEVELS
from designer.rules.book.spelling import fold_text
from designer.rules.characters.character import DM, PLAYER
from designer.rules.characters.lessons import with_usual_hit_points
from designer.rules.characters.sample import make_sample_character
from designer.rules.characters.school import School
from designer.rules.characters.todo import breaks_rules
from designer.rules.fighters.sheet import rank_of, usable_styles
from designer.storage.file_folder import new_id
from designer.ui.characters.filters import CharacterFilters, PlayedByField
from designer.ui.characters.level_up import LevelUpDialog
from designer.ui.characters.open_character import OpenCharacter
from designer.ui.screen import Commands, StoreScreen
from designer.ui.text_size import em
from designer.ui.widgets import dialogs
from designer.ui.widgets.basics import Title, button, heading, label
from designer.ui.widgets.layouts import PageStack, change_role, column, put_in_frame, row
from designer.ui.widgets.store_view import RowSummary
from designer.ui.workspace import Workspace

if TYPE_CHECKING:
    from designer.ui.characters.character_view import CharacterView

_OWNERS = {"A player's": PLAYER, "The DM's": DM}
_WHY_ASK = "Only a player's character goes into the players' files, with what it has learned."
_SHOWS_LIST = "character-list"
# In ems. A narrower window has no room for the list beside a sheet.
_LEAST_WIDTH_WITH_LIST = 84
_TAGS = {PLAYER: "Player", DM: "DM"}


class CharactersScreen(StoreScreen[Character]):
    title = "Characters"
    context_menu = (
        "level-up",
        "odds",
        "to-encounter",
        "duplicate",
        "copy-to",
        "move-to",
        "share",
        "print",
        "delete",
    )

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.characters, self._summarize)
        self.open_character = OpenCharacter(workspace, self)
        # What is selected stays listed until the filters change, or an edit could close it.
        self._ids_kept_listed: set[str] = set()
        self._is_drawer = False
        self.filters = CharacterFilters()
        self.search = self.filters.search
        self.name = Title()
        self.fold = button("", self._toggle_list, "small")
        self.message = label(role="muted", wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.pages = PageStack()
        self.sample_button = button("See a sample character", self.add_sample)
        self.played_by = PlayedByField()
        self.played_by.setMinimumContentsLength(10)
        self._played_by_row = put_in_frame(row(None, label("Played by"), self.played_by, None))
        self.encounter_button = button("Add them to the encounter", self._send_to_encounter)
        sample_row = row(None, self.sample_button, self.encounter_button, None)
        empty_page = column(None, self.message, self._played_by_row, sample_row, None, gap=1)
        self.pages.addWidget(put_in_frame(empty_page))
        self.buttons = {
            "level-up": button("Level up…", self.level_up),
            "odds": button("Odds", self.show_odds, hint="The chances in a round of combat"),
            "duplicate": button("Duplicate", self.duplicate),
            "delete": button("Delete", self.delete),
            "share": button("Share…", self.share, hint="As a picture, a post or a file"),
            "print": button("Print…", self.print, "primary"),
        }
        self._lay_out()
        self._show_list(is_shown=True)

        self.filters.changed.connect(self._arrange_list)
        self.played_by.activated.connect(self._change_played_by)
        self.store.changed.connect(self._offer_filters)
        self.search.returnPressed.connect(self.list.setFocus)
        self.list.picked.connect(self._show_selection)
        self.list.clicked.connect(self._shut_drawer)
        self.list.activated.connect(self._shut_drawer)
        self.pages.currentChanged.connect(self._fit_list)
        workspace.styles.changed.connect(self._show_selection)
        workspace.rules_changed.connect(self._show_selection)
        self._offer_filters()
        self._arrange_list()

    @cached_property
    def view(self) -> "CharacterView":
        from designer.ui.characters.character_view import CharacterView

        view = CharacterView(self.open_character)
        self.pages.addWidget(view)
        return view

    @property
    def tab(self) -> int:
        return self.view.currentIndex() if self._has_view else 0

    @property
    def _has_view(self) -> bool:
        return self.pages.count() > 1

    def tab_bar(self) -> QTabBar:
        return self.view.tabBar()

    def commands(self) -> Commands:
        commands = super().commands()
        commands |= {"new": self.new, "roll": self.roll, "find": self._focus_search}
        if self.list.selected:
            commands["print"] = self.print
            commands["to-encounter"] = self._send_to_encounter
        if character := self.current:
            commands["odds"] = self.show_odds
            if character.level < LEVELS[-1]:
                commands["level-up"] = self.level_up
        return commands

    def show_tab(self, tab: int) -> None:
        if self._has_view:
            super().show_tab(tab)

    def reveal(self, ids: Sequence[str]) -> None:
        if not set(ids) <= set(self.model.ids):
            self.filters.clear()
        super().reveal(ids)
        self._shut_drawer()

    def new(self) -> None:
        answer = dialogs.choose(self, "Whose character is it?", _WHY_ASK, list(_OWNERS))
        if answer is not None:
            self.add_novice(list(_OWNERS.values())[answer])

    def add_novice(self, played_by: str = PLAYER) -> None:
        novice = Character("New character", id=new_id(), played_by=played_by)
        self.add("Add", [with_usual_hit_points(self.workspace.book, novice)])
        self.view.setCurrentWidget(self.view.edit)
        self.view.edit.form.name.setFocus()
        self.view.edit.form.name.selectAll()

    def add_sample(self) -> None:
        self.add("Add", [replace(make_sample_character(self.workspace.printed), id=new_id())])

    def roll(self) -> None:
        """Start on the school that is in sight, and otherwise on the first of the styles."""
        from designer.ui.styles.founding_dialog import FoundingDialog

        styles = self.workspace.styles
        in_sight = [self.filters.school.chosen, self.current.style_in_use if self.current else ""]
        listed = sorted(styles.titles(), key=lambda key: key in styles.built_in)
        style_id = next(key for key in (*in_sight, *listed) if key in styles.things)
        dialog = FoundingDialog(self.window(), self.workspace, "Roll NPCs", [style_id])
        dialog.founded.connect(self._show_rolled)
        dialog.open()

    def _send_to_encounter(self) -> None:
        self.workspace.encounter_wanted.emit(self.list.selected)

    def show_odds(self) -> None:
        self.workspace.odds_wanted.emit(self.open_character.character.id, "")

    def level_up(self) -> None:
        LevelUpDialog(self, self.open_character).open()

    def print(self) -> None:
        from designer.ui.studio.sources import CharacterSource
        from designer.ui.studio.studio import Studio

        workspace = self.workspace
        # A sheet is printed at the level that it is shown at. With 0, each has its own level.
        level = 0
        if self.current and self.view.is_on_edit:
            level = self.view.edit.slider.value()
        source = CharacterSource(workspace.book, self.list.selected, workspace.rule_set, level)
        Studio(self, workspace.settings, source).open()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_selection()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_list()

    def _lay_out(self) -> None:
        ways_to_add = row(
            button("Roll NPCs…", self.roll, hint="A master, students, or a whole school"),
            (button("New character", self.new, "primary"), 1),
            gap=0.35,
        )
        library = column(heading(self.title), ways_to_add, self.filters, (self.list, 1), gap=0.4)
        library.setContentsMargins(0, 0, em(0.6), 0)
        self._library = put_in_frame(library)
        self._library.setFixedWidth(em(17))
        tools = row(self.fold, (self.name, 1), *self.buttons.values(), gap=0.35)
        self._grid = QGridLayout()
        self._grid.setSpacing(em(0.3))
        self._grid.addWidget(self._library, 0, 0, 2, 1)
        self._grid.addLayout(tools, 0, 1)
        self._grid.addWidget(self.pages, 1, 1)
        self._grid.setColumnStretch(1, 1)
        self._grid.setRowStretch(1, 1)
        self.setLayout(column(self._grid, margin=0.7))

    def _fit_list(self) -> None:
        """Where there is no room for both, the list is a drawer that opens over the character."""
        is_narrow = self.window().width() < em(_LEAST_WIDTH_WITH_LIST)
        is_drawer = is_narrow and self.pages.currentIndex() > 0
        if is_drawer != self._is_drawer:
            self._is_drawer = is_drawer
            first_column = 0 if is_drawer else 1
            self._grid.removeWidget(self.pages)
            self._grid.addWidget(self.pages, 1, first_column, 1, 2 - first_column)
            self._library.raise_()
            change_role(self._library, "drawer" if is_drawer else "")
            if not is_narrow:
                self._show_list(is_shown=self.workspace.settings.get(_SHOWS_LIST, True))
            self._shut_drawer()

    def _shut_drawer(self) -> None:
        # Not while the user is searching, or picking several.
        is_picking = self.list.hasFocus() and QApplication.keyboardModifiers()
        is_in_use = self.search.hasFocus() or is_picking
        if self._is_drawer and not is_in_use:
            had_focus = self.list.hasFocus()
            self._show_list(is_shown=False)
            if had_focus:
                self.view.currentWidget().setFocus()

    def _show_rolled(self, schools: list[School]) -> None:
        self.reveal([person.id for person in schools[0].people[:1]])

    def _toggle_list(self) -> None:
        is_shown = self._library.isHidden()
        if not self._is_drawer:
            self.workspace.settings.set(_SHOWS_LIST, is_shown)
        self._show_list(is_shown=is_shown)
        if is_shown:
            self.list.setFocus()
        elif self.current:
            self.view.play.setFocus()

    def _show_list(self, *, is_shown: bool) -> None:
        self._library.setVisible(is_shown)
        self.setFocusProxy(self.list if is_shown else self.fold)
        self.fold.setText("« List" if is_shown else "List »")
        hint = "Fold the list away" if is_shown else "Show the list of characters"
        self.fold.setToolTip(hint)
        self.fold.setAccessibleName(hint)

    def _focus_search(self) -> None:
        self._show_list(is_shown=True)
        self.search.setFocus()
        self.search.selectAll()

    def _change_played_by(self) -> None:
        chosen = self.played_by.chosen
        others = [each for each in self.list.selected if each.played_by != chosen]
        if chosen and others:
            selected_ids = self.list_selected_ids()
            changed = [replace(each, played_by=chosen) for each in others]
            self.store.save(f"Change who plays {self.store.name(others)}", changed)
            self.reveal(selected_ids)

    def _offer_filters(self) -> None:
        self.filters.offer_choices(self.store.things.values())

    def _arrange_list(self) -> None:
        self._ids_kept_listed = set()
        words = fold_text(self.search.text()).split()

        def matches(character: Character) -> bool:
            if character.id in self._ids_kept_listed:
                return True
            if not self.filters.admits(character):
                return False
            if not words:
                return True
            text = fold_text(f"{character.title} {self._describe(character)}")
            return all(word in text for word in words)

        self.model.arrange([matches], _sort_key)

    def _show_selection(self) -> None:
        self._ids_kept_listed = set(self.list_selected_ids())
        if not self.isVisible():
            return
        character = self.current
        commands = self.commands()
        for name, command_button in self.buttons.items():
            command_button.setEnabled(name in commands)
        self.name.setText(character.title if character else "")
        if character:
            self._show_character(character)
        else:
            self._show_empty_page()

    def _show_character(self, character: Character) -> None:
        if self.pages.currentWidget() is not self.view and len(self.store.things) == 1:
            self._show_list(is_shown=self.workspace.settings.get(_SHOWS_LIST, True))
        self.pages.setCurrentWidget(self.view)
        if character.id != self.open_character.character.id and self.view.is_on_edit:
            self.view.setCurrentWidget(self.view.play)
        self.open_character.open(character)
        self.changed.emit()

    def _show_empty_page(self) -> None:
        self._show_list(is_shown=True)
        selected = self.list.selected
        if count := len(selected):
            self.message.setText(f"{count} characters are selected. Press Print to print them all.")
        elif self.store.things:
            self.message.setText("No character matches the search and the filters.")
        else:
            self.message.setText(
                "No characters yet.\n\n“New character” starts a player's sheet.\n"
                "“Roll NPCs” makes a master and students.\nOr drop a character's file here."
            )
        self.played_by.show_characters(selected)
        self._played_by_row.setVisible(bool(selected))
        self.encounter_button.setVisible(bool(selected))
        self.sample_button.setVisible(not self.store.things)
        self.pages.setCurrentIndex(0)

    def _describe(self, character: Character) -> str:
        styles = ", ".join(style.title for style in usable_styles(character).values())
        rank = rank_of(self.workspace.book, character)
        return " · ".join(part for part in (rank, styles) if part)

    def _summarize(self, character: Character) -> RowSummary:
        colour, emblem = character_look(self.workspace.book, character)
        is_broken = breaks_rules(self.workspace.book, character)
        tags = []
        if character.played_by:
            tags.append(_TAGS[character.played_by])
        if is_broken:
            tags.append("Check")
        return RowSummary(
            title=character.title,
            detail=self._describe(character),
            emblem=emblem,
            colour=colour,
            tag=" · ".join(tags),
            tag_is_error=is_broken,
        )


def _sort_key(character: Character) -> str:
    return fold_text(character.title)
