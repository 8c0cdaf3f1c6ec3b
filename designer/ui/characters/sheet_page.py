"""The sheet: the character's details beside its numbers, its maneuvers and what is left to do."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QSlider, QWidget

from designer.rules import Character
from designer.rules.characters.house_marks import house_marks
from designer.rules.characters.lessons import at_level
from designer.rules.characters.planner import LAST_PLANNED_LEVEL
from designer.rules.characters.todo import Task, list_tasks
from designer.rules.combat.fighter import Profile
from designer.rules.combat.figures import BlowDice
from designer.rules.combat.sheet import (
    SHOWN_ARMOR_CLASSES,
    arms_of,
    fighter_of,
    sheet_figures,
    style_titles,
    to_hit_row,
)
from designer.rules.text.describe import describe
from designer.rules.words import shorten
from designer.ui.characters.details_form import DetailsForm
from designer.ui.characters.open_character import OpenCharacter
from designer.ui.text_size import em
from designer.ui.theme import theme
from designer.ui.widgets.basics import Prose, caption, label
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.figures import FigureRow
from designer.ui.widgets.layouts import change_role, column, put_in_scroll_area, row
from designer.ui.widgets.maneuver_rules import rules_html
from designer.ui.widgets.notes import Note, NoteList, NotePanel
from designer.ui.widgets.plain_text import escape_markup, make_tooltip

_ALL_DONE = Note("tick", "Nothing is left to do, and every rule is kept.")
_MOST_TASKS = 30
# Stands in the list of styles for one to be added.
_ANOTHER = "\0"


class SheetPage(QWidget):
    style_wanted = Signal()

    def __init__(self, desk: OpenCharacter) -> None:
        super().__init__()
        self._desk = desk
        self._opened = ("", 0)
        self.form = DetailsForm(desk)
        self.in_use, self.in_hand = DropDown("Style in use"), DropDown("In hand")
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMinimum(1)
        self.slider.setPageStep(1)
        self.slider.setAccessibleName("Show the sheet at level")
        self.when = label()
        self.when.setMinimumWidth(em(11))
        self.figures = FigureRow(5)
        self.needed = {armor: label(bold=True) for armor in SHOWN_ARMOR_CLASSES}
        self.maneuvers = Prose("Maneuvers")
        self.todo = NoteList()

        side = put_in_scroll_area(column(self.form))
        self.form.setContentsMargins(0, 0, em(0.3), 0)
        side.setFixedWidth(em(20))
        todo = NotePanel(self.todo, 5, caption("To do"))
        play = column(
            row(label("Style"), (self.in_use, 3), label("In hand"), (self.in_hand, 2)),
            self.figures,
            self._to_hit_table(),
            (self.maneuvers, 3),
            row(self.when, (self.slider, 1)),
            (todo, 2),
            gap=0.45,
        )
        self.setLayout(row(side, (play, 1), gap=0.7))
        self.in_use.activated.connect(self._switch_style)
        self.in_hand.activated.connect(
            lambda: desk.set("Change weapon", weapon_in_hand=self.in_hand.chosen)
        )
        self.slider.valueChanged.connect(self._show_numbers)

    def refresh(self) -> None:
        desk, character = self._desk, self._desk.character
        self.form.refresh()
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(max(LAST_PLANNED_LEVEL, character.level))
            if self._opened != (character.id, character.level):
                self._opened = (character.id, character.level)
                self.slider.setValue(character.level)
        self._show_numbers()
        found = list_tasks(desk.book, character, desk.workspace.styles.things)[:_MOST_TASKS]
        marks = house_marks(desk.book, character)
        house = [Note("book", f"House rules: {', '.join(marks)}.")] * bool(marks)
        self.todo.show_notes([*([self._note(task) for task in found] or [_ALL_DONE]), *house])

    def _switch_style(self) -> None:
        if self.in_use.chosen == _ANOTHER:
            self._show_numbers()
            self.style_wanted.emit()
        else:
            self._desk.set("Switch style", style_in_use=self.in_use.chosen)

    def _to_hit_table(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(0)
        grid.addWidget(label("Foe's AC", "muted"), 0, 0)
        grid.addWidget(label("To hit", bold=True), 1, 0)
        for at, (armor, needed) in enumerate(self.needed.items(), 1):
            for line, each in enumerate((label(str(armor), "muted"), needed)):
                each.setAlignment(Qt.AlignmentFlag.AlignCenter)
                grid.addWidget(each, line, at)
            grid.setColumnStretch(at, 1)
        return grid

    def _show_numbers(self) -> None:
        book, real, level = self._desk.book, self._desk.character, self.slider.value()
        character = at_level(book, real, level)
        if level == real.level:
            self.when.setText(f"Shown as it is, at level {level}")
        elif level > real.level:
            self.when.setText(f"Shown at level {level}, by {real.plan.name[:20]}")
        else:
            self.when.setText(f"Shown as it was at level {level}")
        change_role(self.when, "muted" if level == real.level else "caption")

        profile = Profile(book, fighter := fighter_of(book, character))
        styles = style_titles(character)
        offered = (styles or {"": "None"}) | {_ANOTHER: "Add a style…"}
        self.in_use.show_choices(offered, fighter.style.id if fighter.style else "")
        weapons = arms_of(book, character, fighter.known)
        self.in_hand.show_choices({"": "Nothing", **weapons}, fighter.weapon)
        self.figures.show_figures(sheet_figures(profile, self._desk.workspace.rule_set))
        for armor, total in to_hit_row(profile).items():
            self.needed[armor].setText(str(total.value))
            self.needed[armor].setToolTip(make_tooltip(f"To hit AC {armor}: {total}"))
        self.maneuvers.show_markup(_maneuvers_html(profile, character))

    def _note(self, task: Task) -> Note:
        desk = self._desk
        remedies: list[tuple[str, Callable[[], object]]] = [
            (text, partial(desk.change, text, after)) for text, after in task.remedies
        ]
        if task.code == "no-style":
            remedies.append(("Add a style…", self.style_wanted.emit))
        elif task.code == "style-missing":
            style = desk.character.styles[task.style]
            keep = partial(desk.shelve, f"Add {shorten(style.title)}", style, desk.character)
            remedies.append(("Add it to the library", keep))
        return Note(task.severity, task.message, tuple(remedies))


def _maneuvers_html(profile: Profile, character: Character) -> str:
    book, entries = profile.book, []
    granted = {lesson.subject for lesson in character.lessons if lesson.granted}
    for maneuver in sorted(profile.known, key=lambda each: each.is_constant):
        general = escape_markup(describe(book, maneuver, BlowDice()).success)
        terms = f"At level {profile.level}, from: {general}"
        tag = "granted by the DM" if maneuver.id in granted else ""
        rules = rules_html(
            book, maneuver, profile.figures, profile.why_idle(maneuver), tag, brief=True
        )
        entries.append(f'<p style="margin:0 0 {em(0.45)}px" title="&lt;qt&gt;{terms}">{rules}</p>')
    none = f'<span style="color:{theme().muted}">No maneuvers yet. The Planner tab has them.</span>'
    return "".join(entries) or none
