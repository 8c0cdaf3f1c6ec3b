"""The library of characters."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent, QUndoStack

from designer.printing.character_sheet import character_look
from designer.rules import Character
from designer.rules.book.classes import LEVELS
from designer.rules.book.spelling import fold_text
from designer.rules.characters.copies import players_character
from designer.rules.characters.lessons import with_usual_hit_points
from designer.rules.characters.sample import sample_character
from designer.rules.characters.todo import breaks_rules
from designer.rules.combat.sheet import rank_of, usable_styles
from designer.storage.file_folder import new_id
from designer.ui.characters.open_character import OpenCharacter
from designer.ui.screen import Commands, StoreScreen
from designer.ui.widgets.basics import Title, button, heading, label
from designer.ui.widgets.fields import LineField
from designer.ui.widgets.layouts import Pages, column, put_in_frame, row, sidebar
from designer.ui.widgets.store_model import RowSummary
from designer.ui.workspace import Workspace

if TYPE_CHECKING:
    from designer.ui.characters.character_view import CharacterView


class CharactersScreen(StoreScreen[Character]):
    title = "Characters"
    context_menu = ("level-up", "odds", "duplicate", "save-as", "print", "delete")

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.characters, self._summarize)
        self.desk = OpenCharacter(workspace, self)
        # Undo follows the last thing done: to the list, or to the open character.
        self._list_changed_last = False
        self.search = LineField("Search", "Search by name, class or style")
        self.name = Title()
        self.message = label(role="muted", wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.pages = Pages()
        self.sample = button("See a sample character", self.add_sample)
        self.pages.addWidget(
            put_in_frame(column(None, self.message, row(None, self.sample, None), None, gap=1))
        )
        self.buttons = {
            "level-up": button("Level up…", self.level_up),
            "odds": button("Odds", self.show_odds, hint="The chances in a round of combat"),
            "duplicate": button("Duplicate", self.duplicate),
            "save-as": button("Save As…", self.save_as, hint="A copy, with its styles, to share"),
            "delete": button("Delete", self.delete),
            "print": button("Print…", self.print, "primary"),
        }
        make = row(
            button("Roll NPCs…", self.roll, hint="One character, or a master with students"),
            (button("New character", self.new, "primary"), 1),
            gap=0.35,
        )
        shelf = put_in_frame(
            column(heading(self.title), make, self.search, (self.list, 1), gap=0.4)
        )
        tools = row((self.name, 1), *self.buttons.values(), gap=0.35)
        self.setLayout(
            row(
                sidebar(shelf, 14, 17),
                (column(tools, (self.pages, 1), gap=0.1), 4),
                gap=1,
                margin=0.9,
            )
        )
        self.setFocusProxy(self.list)

        self.search.textChanged.connect(self._arrange)
        self.search.returnPressed.connect(self.list.setFocus)
        self.list.picked.connect(self._show_selection)
        self.desk.edited.connect(self._follow_desk)
        self.stack.indexChanged.connect(self._follow_list)
        workspace.styles.changed.connect(self._show_selection)
        workspace.rules_changed.connect(self._show_selection)
        self._arrange()

    @cached_property
    def view(self) -> "CharacterView":
        """Built when first needed, to keep the start quick."""
        from designer.ui.characters.character_view import CharacterView

        self.pages.addWidget(view := CharacterView(self.desk))
        return view

    def commands(self) -> Commands:
        found = super().commands() | {"new": self.new, "roll": self.roll, "find": self._find}
        if self.list.selected:
            found["print"] = self.print
        if self.current:
            found["odds"] = self.show_odds
        if self.current and self.current.level < LEVELS[-1]:
            found["level-up"] = self.level_up
        return found

    def undo_stack(self) -> QUndoStack:
        is_own = self.current and not self._list_changed_last and self.desk.stack.count()
        return self.desk.stack if is_own else self.stack

    def reveal(self, ids: Sequence[str]) -> None:
        if not set(ids) <= set(self.model.ids):
            self.search.clear()
        super().reveal(ids)

    def for_players(self, thing: Character) -> Character:
        return players_character(self.workspace.book, thing, self.workspace.styles.things)

    def new(self) -> None:
        novice = Character("New character", id=new_id())
        self.add("Add", [with_usual_hit_points(self.workspace.book, novice)])
        self.view.setCurrentIndex(0)
        self.view.sheet.form.name.setFocus()
        self.view.sheet.form.name.selectAll()

    def add_sample(self) -> None:
        self.add("Add", [replace(sample_character(self.workspace.printed), id=new_id())])

    def roll(self, master_of: str = "", then: Callable[[], object] = lambda: None) -> None:
        from designer.ui.characters.npc_dialog import NpcDialog

        dialog = NpcDialog(self.window(), self.workspace, master_of)
        dialog.rolled.connect(lambda _: then())
        dialog.rolled.connect(self._keep_rolled)
        dialog.open()

    def show_odds(self) -> None:
        self.workspace.odds_wanted.emit(self.desk.character.id, "")

    def level_up(self) -> None:
        from designer.ui.characters.level_up import LevelUpDialog

        LevelUpDialog(self, self.desk).open()

    def print(self) -> None:
        from designer.ui.studio.sources import CharacterSource
        from designer.ui.studio.studio import Studio

        workspace = self.workspace
        level = (
            self.view.sheet.slider.value() if self.current and not self.view.currentIndex() else 0
        )
        source = CharacterSource(
            workspace.book, self.list.selected, workspace.rule_set, self.for_players, level
        )
        Studio(self, workspace.settings, source).open()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_selection()

    def _keep_rolled(self, school: list[Character]) -> None:
        self.add("Roll", school)
        self.reveal([school[0].id])
        self._follow_list()
        self.workspace.announced.emit(f"Rolled {self.named(school)}. Undo takes that back.")

    def _follow_list(self) -> None:
        self._list_changed_last = True
        self.changed.emit()

    def _follow_desk(self) -> None:
        self._list_changed_last = False
        self.changed.emit()

    def _find(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _arrange(self) -> None:
        words = fold_text(self.search.text()).split()

        def matches(character: Character) -> bool:
            # The open one stays, or renaming it would close it.
            if not words or (character.id == self.desk.character.id and not self.search.hasFocus()):
                return True
            text = fold_text(f"{character.title} {self._about(character)}")
            return all(word in text for word in words)

        self.model.arrange([matches], _by_name)

    def _show_selection(self) -> None:
        if not self.isVisible():
            return
        character, commands = self.current, self.commands()
        for name, each in self.buttons.items():
            each.setEnabled(name in commands)
        self.name.setText(character.title if character else "")
        if character:
            if character.id != self.desk.character.id:
                self._list_changed_last = False
            self.pages.setCurrentWidget(self.view)
            self.desk.open(character)
            self.changed.emit()
            return
        if count := len(self.list.selected):
            self.message.setText(f"{count} characters are selected. Print puts them in one job.")
        elif self.store.things:
            self.message.setText("No character matches the search.")
        else:
            self.message.setText(
                "No characters yet.\n\n“New character” starts a player's sheet.\n"
                "“Roll NPCs” makes a master and students.\nOr drop a character's file here."
            )
        self.sample.setVisible(not self.store.things)
        self.pages.setCurrentIndex(0)

    def _about(self, character: Character) -> str:
        styles = ", ".join(style.title for style in usable_styles(character).values())
        return " · ".join(filter(None, (rank_of(self.workspace.book, character), styles)))

    def _summarize(self, character: Character) -> RowSummary:
        colour, emblem = character_look(self.workspace.book, character)
        broken = breaks_rules(self.workspace.book, character)
        return RowSummary(
            character.title, self._about(character), emblem, colour, "Check" * broken, broken
        )


def _by_name(character: Character) -> str:
    return fold_text(character.title)
