"""The School tab: a style's master, students and players, and its story and secrets."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QTimer
from PySide6.QtGui import QFont, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from designer.printing.fighter_parts import character_look
from designer.rules.book.spelling import fold_text
from designer.rules.book.style import Style
from designer.rules.characters.character import PLAYER, Character
from designer.rules.characters.npc import list_outdated
from designer.rules.characters.school import School, tell_progress, with_master
from designer.rules.fighters.sheet import rank_of
from designer.rules.names import shorten, write_name
from designer.rules.styles.secret_labels import move_secret_text
from designer.rules.styles.secrets import find_given_away
from designer.rules.words import count_noun, join_words, sentence_case
from designer.ui.keys import list_keys
from designer.ui.styles import school_edits
from designer.ui.styles.picker import PickDialog
from designer.ui.text_size import em, scaled_font
from designer.ui.widgets.basics import Remark, button, caption, current_of, label, table_list
from designer.ui.widgets.fields import LineField, TickMenu
from designer.ui.widgets.layouts import column, row, with_role
from designer.ui.widgets.notes import Note, NoteList
from designer.ui.widgets.notes_fields import MOVE_STEP, NotesField, SecretNotesField
from designer.ui.widgets.store_view import RowSummary
from designer.ui.workspace import Workspace

_MOST_SCHOOLS = 50
# The story goes to each NPC's file too, so it is not saved at every letter.
_TYPING_PAUSE_MS = 1500
_BUILT_IN = (
    "A style that comes with the game has no master, story or secrets. "
    "A school that you found on it gets a copy of its own."
)


class _Row(NamedTuple):
    school: School
    # None for a school's heading, and for a master who has no sheet.
    person: Character | None


class SchoolPage(QWidget):
    def __init__(self, workspace: Workspace, found: Callable[[str, list[str]], None]) -> None:
        """`found` opens the founding dialog, with a title, on the styles of those ids."""
        super().__init__()
        self._workspace = workspace
        self._found = found
        self._style_ids: list[str] = []
        self._schools: list[School] = []
        self._rows: list[_Row] = []
        self.notes = NoteList()
        headings = ["Place", "Name", "Level", "Learning"]
        self.table = with_role(table_list("The school's people", headings), "roomy")
        self.table.setHeaderHidden(True)
        self.table.header().setStretchLastSection(True)
        self.table.setMinimumHeight(em(6))
        self.story = _Story(workspace)
        self.about = label(role="muted", wrap=True)
        self.roll_button = button("", self.roll)
        self.add_button = button("Add…", self._add, hint="A character who has a sheet already")
        self.sheet_button = button("Open the sheet", self._open_sheet)
        self.master_button = button("Make master", self._toggle_master)
        self.delete_button = button("Delete the sheet", self._delete_sheet)
        for_one = (self.sheet_button, self.master_button, self.delete_button)
        tools = row(self.roll_button, self.add_button, None, *for_one, gap=0.35)
        self.setLayout(column(self.notes, (self.table, 5), tools, self.about, (self.story, 4)))

        self.table.itemSelectionChanged.connect(self._offer_buttons)
        self.table.activated.connect(self._open_sheet)
        self.table.installEventFilter(self)
        # A step changes the style and then its people, and needs showing only once.
        self._refreshing = QTimer(self, singleShot=True, interval=0)
        self._refreshing.timeout.connect(self._refresh)
        workspace.characters.changed.connect(self._refresh_soon)
        workspace.rules_changed.connect(self._refresh_soon)

    def show_styles(self, styles: Sequence[Style]) -> None:
        style_ids = [style.id for style in styles]
        if style_ids == self._style_ids:
            self._refresh_soon()
            return
        self.story.save()
        self._style_ids = style_ids
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def roll(self) -> None:
        title = "Roll more students" if self._has_masters else "Found a school"
        self._found(title, self._style_ids)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The table takes the Delete key for itself, which would otherwise delete the style."""
        if not isinstance(event, QKeyEvent):
            return False
        is_delete = QKeySequence(event.keyCombination()) in list_keys("delete")
        if is_delete:
            event.accept()
            if event.type() == QEvent.Type.KeyPress:
                self.delete_button.click()
        return is_delete

    @property
    def _has_masters(self) -> bool:
        return bool(self._schools) and all(school.master for school in self._schools)

    def _refresh_soon(self) -> None:
        if self.isVisible():
            self._refreshing.start()

    def _refresh(self) -> None:
        self._refreshing.stop()
        store = self._workspace.styles
        styles = [store.things[key] for key in self._style_ids if key in store.things]
        self._schools = school_edits.find_schools(self._workspace, styles[:_MOST_SCHOOLS])
        outdated = {
            (school.style.id, npc.id)
            for school in self._schools
            for npc in list_outdated(self._workspace.book, school)
        }
        self._show_people(outdated)
        self._show_outdated(len({npc_id for _, npc_id in outdated}))

        is_own = len(styles) == 1 and styles[0].id not in store.built_in
        self.story.show_style(styles[0] if is_own else None)
        self.about.setVisible(not is_own)
        if len(styles) == 1:
            self.about.setText(_BUILT_IN)
        elif len(styles) > _MOST_SCHOOLS:
            self.about.setText(f"These are the first {_MOST_SCHOOLS} of the selected schools.")
        elif styles:
            self.about.setText("Print makes one folio of them all. Select one to write its story.")
        else:
            self.about.setText("Select a style to see its school.")
        self.roll_button.setText("Roll more…" if self._has_masters else "Found a school…")
        self.add_button.setVisible(len(styles) == 1)

    def _show_people(self, outdated: set[tuple[str, str]]) -> None:
        selected = self._selected
        self._rows = []
        with QSignalBlocker(self.table):
            self.table.clear()
            for school in self._schools:
                self._add_school(school, outdated)
        keys = [_identify(each) for each in self._rows]
        key = _identify(selected) if selected else None
        if item := self.table.topLevelItem(keys.index(key) if key in keys else 0):
            self.table.setCurrentItem(item)
        self._offer_buttons()

    def _add_school(self, school: School, outdated: set[tuple[str, str]]) -> None:
        book = self._workspace.book
        style = school.style
        if len(self._schools) > 1:
            heading_font = scaled_font(1.17, heading=True)
            self._add_row(_Row(school, None), [shorten(style.title)], heading_font)
        groups: dict[str, Sequence[Character | None]] = {
            "Master": [school.master],
            "Students": school.students,
            "Players": school.players,
        }
        for role, people in groups.items():
            for index, person in enumerate(people):
                if person:
                    progress = sentence_case(tell_progress(book, person, style))
                    if (style.id, person.id) in outdated:
                        progress += " (out of date)"
                    cells = [shorten(person.title, 30), rank_of(book, person), progress]
                elif name := write_name(style.master):
                    cells = [shorten(name, 30), "No sheet yet", "“Found a school” rolls one."]
                else:
                    cells = ["Nobody yet", "", "“Found a school” rolls a master and students."]
                cells.insert(0, "" if index else role)
                self._add_row(_Row(school, person), cells, scaled_font(bold=True))

    def _add_row(self, listed: _Row, cells: list[str], first_font: QFont) -> None:
        # A change to a row that is in the table would measure all the others again.
        item = QTreeWidgetItem(cells)
        item.setFont(0, first_font)
        self.table.addTopLevelItem(item)
        if len(cells) == 1:
            item.setFirstColumnSpanned(True)
        self._rows.append(listed)

    def _show_outdated(self, count: int) -> None:
        text = f"The style has changed since {count_noun(count, 'NPC')} learned it."
        remedy = ("Bring them up to date", self._update_npcs)
        self.notes.show_notes([Note("warning", text, (remedy,))] if count else [])
        self.notes.setVisible(bool(count))

    @property
    def _selected(self) -> _Row | None:
        return current_of(self.table, self._rows)

    def _offer_buttons(self) -> None:
        selected = self._selected
        person = selected.person if selected else None
        for each in (self.sheet_button, self.master_button, self.delete_button):
            each.setVisible(any(listed.person for listed in self._rows))
            each.setEnabled(person is not None)
        if selected and person:
            is_built_in = selected.school.style.id in self._workspace.styles.built_in
            is_master = person is selected.school.master
            self.master_button.setText("Step down" if is_master else "Make master")
            self.master_button.setEnabled(not is_built_in)
            self.delete_button.setEnabled(person.played_by != PLAYER)

    def _open_sheet(self) -> None:
        selected = self._selected
        if selected and selected.person:
            self._workspace.sheet_wanted.emit(selected.person.id)
        elif selected and not selected.school.master:
            self.roll()

    def _toggle_master(self) -> None:
        selected = self._selected
        if not (selected and selected.person):
            return
        style = self._workspace.styles.things[selected.school.style.id]
        name = shorten(selected.person.title)
        is_master = selected.person is selected.school.master
        step = f"Have {name} step down" if is_master else f"Make {name} the master"
        after = with_master(style, None if is_master else selected.person)
        school_edits.save_story(self._workspace, step, after)

    def _delete_sheet(self) -> None:
        selected = self._selected
        if selected and selected.person:
            school_edits.delete_sheet(self._workspace, selected.school.style, selected.person)

    def _add(self) -> None:
        _EnrolDialog(self, self._workspace, self._schools[0]).open()

    def _update_npcs(self) -> None:
        self._refresh()
        school_edits.update_npcs(self._workspace, self._schools)


def _identify(listed: _Row) -> tuple[str, str]:
    return listed.school.style.id, listed.person.id if listed.person else ""


class _Story(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._style_id = ""
        self._has_typed = False
        self.origin = LineField("Origin", "Where it comes from")
        self.notes = NotesField("Notes", "History, customs, rivals: these print on the handout")
        self.secrets = TickMenu("Secret techniques", "No secret technique")
        self.secret_notes = SecretNotesField()
        self.leak = Remark("error")
        story = column(caption("The story"), self.origin, (self.notes, 1), gap=0.3)
        secrets = column(caption("The DM's secrets"), self.secrets, (self.secret_notes, 1), gap=0.3)
        self.setLayout(column((row((story, 1), (secrets, 1), gap=0.8), 1), self.leak))

        # It runs while there is typing that is not saved.
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._save_typing)
        self.origin.textEdited.connect(lambda: self._pause.start())
        for field in (self.notes, self.secret_notes):
            field.textChanged.connect(self._pause.start)
            field.typing_interrupted.connect(self._stop_waiting)
        self.origin.editingFinished.connect(self.save)
        self.notes.editingFinished.connect(self.save)
        self.secrets.changed.connect(self._mark_secrets)

    @property
    def _style(self) -> Style | None:
        return self._workspace.styles.things.get(self._style_id)

    def show_style(self, style: Style | None) -> None:
        self._style_id = style.id if style else ""
        self.setVisible(style is not None)
        if style is None:
            return
        book = self._workspace.book
        if not self._pause.isActive():
            self.origin.show_text(style.origin)
            self.notes.show_text(style.notes)
            self.secret_notes.show_text(style.secret_notes)
        taught = book.in_learning_order(style.maneuvers)
        markable = {each.id: each.title for each in taught if not each.is_secret}
        self.secrets.show_ticks(markable, style.secrets)
        leaks = find_given_away(book, style)
        self.leak.setText(f"The open story gives away {join_words(leaks)}." if leaks else "")

    def save(self) -> None:
        """Save what has been typed, and move any text after a label such as "DM only:"."""
        self._stop_waiting()
        style = self._style
        if style and self._has_typed and move_secret_text(style) != style:
            school_edits.save_story(self._workspace, MOVE_STEP, move_secret_text(style))
        self._has_typed = False

    def _stop_waiting(self) -> None:
        if self._pause.isActive():
            self._pause.stop()
            self._save_typing()

    def _save_typing(self) -> None:
        if style := self._style:
            typed = replace(
                style,
                origin=self.origin.text(),
                notes=self.notes.toPlainText(),
                secret_notes=self.secret_notes.toPlainText(),
            )
            if typed != style:
                self._has_typed = True
                step = f"Type the story of {shorten(style.title)}"
                school_edits.save_story(self._workspace, step, typed, typing=True)

    def _mark_secrets(self) -> None:
        ticked = self.secrets.ticked
        self.save()
        if style := self._style:
            subject = f"of {shorten(style.title)}"
            marked = replace(style, secrets=ticked)
            self._workspace.styles.save("Change the secrets", [marked], subject)


class _EnrolDialog(PickDialog[Character]):
    def __init__(self, parent: QWidget, workspace: Workspace, school: School) -> None:
        title = f"Add to {shorten(school.style.title, 30)}"
        members = {person.id for person in school.people}
        super().__init__(parent, title, workspace.characters, members)
        self._workspace = workspace
        self._style = school.style
        self.list.setMinimumHeight(em(16))
        self.lay_out(self.search, (self.list, 1))
        self.accepted.connect(self._enrol)
        self.arrange_list()

    def summarize(self, character: Character) -> RowSummary:
        book = self._workspace.book
        colour, emblem = character_look(book, character)
        tag = "Player" if character.played_by == PLAYER else ""
        return RowSummary(character.title, rank_of(book, character), emblem, colour, tag)

    def sort_key(self, character: Character) -> tuple[bool, str]:
        return character.played_by != PLAYER, fold_text(character.title)

    def _enrol(self) -> None:
        for character in self.list.selected:
            school_edits.enrol(self._workspace, self._style, character)
