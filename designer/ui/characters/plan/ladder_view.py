"""Each of a character's styles as a ladder of maneuvers, and a panel for the selected one."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRect, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QMenu,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from designer.rules import Style, style_numbers
from designer.rules.advice.plans.gains import Gain
from designer.rules.characters.character import Lesson
from designer.rules.characters.lessons import forget, grant, learn_soonest, without_style
from designer.rules.characters.planner import is_reached, toggle_goal
from designer.rules.characters.steps import LearningStep
from designer.rules.fighters.fighter import Profile
from designer.rules.fighters.sheet import fighter_in
from designer.rules.frozen import frozen
from designer.rules.names import shorten
from designer.rules.words import join_words
from designer.ui.characters.open_character import OpenCharacter, ShowsCharacter
from designer.ui.characters.plan.plan_advice import GainFinder
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.basics import (
    Prose,
    button,
    current_of,
    escape_markup,
    label,
    make_tooltip,
    menu_button,
)
from designer.ui.widgets.emblem import draw_emblem
from designer.ui.widgets.fields import NameField
from designer.ui.widgets.layouts import column, keep_place_when_hidden, put_in_frame, row
from designer.ui.widgets.maneuver_rules import rules_html
from designer.ui.widgets.store_view import Index, paint_highlight

_SIGNS = {"learned": "tick", "ready": "dot", "locked": "locked"}
# More than a row can show. Measuring all of a very long text would be slow.
_MOST_LETTERS = 300


@frozen
class LadderRow:
    step: LearningStep
    colour: str
    is_goal: bool
    # The level that the plan has it at.
    planned_level: int | None
    # What learning it would add, once that is worked out.
    gain: Gain | None


class _RowPainter(QStyledItemDelegate):
    def __init__(self, view: "LadderView") -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        ladder_row = self._view.ladder_rows[index.row()]
        colours = theme()
        area = option.rect.adjusted(3, 1, -3, 0)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        # A line parts each style from the one above.
        if not ladder_row.step.maneuver and index.row() > 0:
            painter.setPen(QColor(colours.line))
            painter.drawLine(option.rect.topLeft(), option.rect.topRight())
        paint_highlight(painter, area, option.state)
        _draw_row(painter, ladder_row, area)
        painter.restore()


def _draw_row(painter: QPainter, ladder_row: LadderRow, area: QRect) -> None:
    """Draw from left to right: the state's sign, the rank, the name, the gain and the note."""
    step = ladder_row.step
    colours = theme()
    state_inks = {"learned": colours.good, "ready": colours.accent, "locked": colours.muted}
    state_ink = state_inks[step.state]
    small_font = scaled_font(0.9)
    _draw_sign(painter, _SIGNS[step.state], state_ink, area.adjusted(em(0.35), 0, 0, 0))

    # What is still free. Each part that is drawn takes some from its left.
    room = area.adjusted(em(1.7), 0, -em(0.4), 0)
    if step.maneuver:
        draw_text(painter, str(step.maneuver.rank), small_font, colours.muted, room)
        room.setLeft(room.left() + em(1))
        name_font = scaled_font(bold=step.state != "locked")
        name_ink = colours.text
    else:
        name_font = scaled_font(1.15, heading=True)
        name_ink = colours.tint(ladder_row.colour)
    two_thirds = room.adjusted(0, 0, -room.width() // 3, 0)
    name_width = draw_text(painter, step.marked_name, name_font, name_ink, two_thirds)
    room.setLeft(room.left() + name_width + em(0.35))

    if ladder_row.is_goal:
        _draw_sign(painter, "goal", colours.accent, room)
        room.setLeft(room.left() + em(1.2))
    if ladder_row.gain and ladder_row.gain.brief:
        gain_width = draw_text(painter, ladder_row.gain.brief, small_font, colours.good, room)
        room.setLeft(room.left() + gain_width + em(0.5))

    note = step.note[:_MOST_LETTERS]
    if ladder_row.planned_level:
        note = f"Planned for level {ladder_row.planned_level}"
    elif step.state == "locked" and QFontMetrics(small_font).horizontalAdvance(note) > room.width():
        # The tooltip and the panel below say in full what it waits for.
        note = "Not yet"
    draw_text(painter, note, small_font, state_ink, room, Qt.AlignmentFlag.AlignRight)


def _draw_sign(painter: QPainter, sign: str, colour: str, room: QRect) -> None:
    """Draw the sign at the left of `room`."""
    square = QRect(room.left(), room.center().y() - em(0.5) + 1, em(1), em(1))
    draw_emblem(painter, sign, colour, square)


def draw_text(
    painter: QPainter,
    text: str,
    font: QFont,
    colour: str,
    room: QRect,
    side: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
) -> int:
    """Draw as much of the text as fits, and return the width that it took."""
    metrics = QFontMetrics(font)
    shown = metrics.elidedText(text[:_MOST_LETTERS], Qt.TextElideMode.ElideRight, room.width())
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(room, side | Qt.AlignmentFlag.AlignVCenter, shown)
    return metrics.horizontalAdvance(shown)


class LadderView(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.ladder_rows: list[LadderRow] = []
        self.setAccessibleName("Styles and their maneuvers")
        self.setItemDelegate(_RowPainter(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)

    @property
    def current(self) -> LadderRow | None:
        return current_of(self, self.ladder_rows)

    def show_rows(self, rows: list[LadderRow]) -> None:
        """Show the rows, and select a style that is new to them. Otherwise the selection stays."""
        selected = self.current
        old_rows = self.ladder_rows
        if [each.step.goal for each in rows] != [each.step.goal for each in old_rows]:
            with QSignalBlocker(self):
                self.clear()
        self.ladder_rows = rows
        for at, each in enumerate(rows):
            _describe_step(self.item(at) or QListWidgetItem(self), each.step)
        self.viewport().update()
        if rows and self.currentRow() < 0:
            self.setCurrentRow(_find_row_to_select(rows, old_rows, selected))
            if not rows[self.currentRow()].step.maneuver:
                self.scrollToItem(self.currentItem(), self.ScrollHint.PositionAtTop)


def _describe_step(item: QListWidgetItem, step: LearningStep) -> None:
    description = f"{step.marked_name}: {step.note}"
    item.setText(step.name)
    item.setData(Qt.ItemDataRole.AccessibleTextRole, description)
    item.setToolTip(make_tooltip(description))
    item.setSizeHint(QSize(em(10), em(1.75) if step.maneuver else em(2.3)))


def _find_row_to_select(
    rows: list[LadderRow], old_rows: list[LadderRow], selected: LadderRow | None
) -> int:
    old_styles = {each.step.style for each in old_rows}
    for at, each in enumerate(rows):
        if each.step.style not in old_styles:
            return at
    for at, each in enumerate(rows):
        if selected and each.step.goal == selected.step.goal:
            return at
    return 0


class StepPanel(QWidget, ShowsCharacter):
    """The selected style or maneuver: its rules, and what can be done about it."""

    # The lesson as it has been dated.
    learned = Signal(Lesson)
    # A button has been pressed that hides itself, and so can't keep the focus.
    acted = Signal()

    def __init__(self, open_character: OpenCharacter, gain_finder: GainFinder) -> None:
        super().__init__()
        self._gain_finder = gain_finder
        self._open_character = open_character
        # The panel is hidden until it has one.
        self._step: LearningStep
        self.rules = Prose("Rules")
        self.master = NameField("Master", "Who teaches it")
        self._style_row = put_in_frame(row(label("Master"), (self.master, 1)))
        self.learn = button("Learn", self._learn, "small")
        self.goal = button("Aim for it", self._toggle_goal, "small")
        self.goal.setCheckable(True)
        self.menu = QMenu(self)
        self.grant = self.menu.addAction("Grant it, free of slots and rules", self._grant)
        self.forget = self.menu.addAction("Forget it", self._forget)
        self.menu.addAction("Remove the style", self._remove_style)
        more = menu_button("More", self.menu)
        # It keeps its place, so that a second click never lands on another button.
        keep_place_when_hidden(self.learn)
        self.learn.clicked.connect(self.acted)
        actions = row(self.learn, self.goal, None, more, gap=0.25)
        self.setLayout(column(actions, (self.rules, 1), self._style_row, gap=0.3))
        self.master.textEdited.connect(self._name_master)

    def show_row(self, ladder_row: LadderRow) -> None:
        step = ladder_row.step
        self._step = step
        style = self.character.styles[step.style]
        why_locked = f"{step.note}." if step.state == "locked" else ""
        if step.maneuver:
            figures = Profile(self.book, fighter_in(self.book, self.character, style)).figures
            markup = rules_html(self.book, step.maneuver, figures, why_locked, brief=True)
            heading, body = markup.split("<br>", 1)
        else:
            heading = f"<b>{escape_markup(style.title)}</b>"
            body = escape_markup(self._describe_style(style, why_locked))
            self.master.show_text(self.character.training(style.id).master)
        self.rules.show_markup(f"{heading}{_write_gain(ladder_row.gain)}<br>{body}")
        has_master = not self.character.is_yet_to_combine(style.id)
        self._style_row.setVisible(has_master and not step.maneuver)
        self._offer_actions(is_goal=ladder_row.is_goal)

    def _describe_style(self, style: Style, why_locked: str) -> str:
        facts = f"{style_numbers(self.book, style).summary}. {why_locked}"
        if self.character.is_yet_to_combine(style.id):
            # Its ladder doesn't list them yet.
            maneuvers = join_words(map(self.book.maneuver_name, style.maneuvers))
            facts += f" It will have {maneuvers or 'no maneuvers'}."
        weapons = [self.book.weapons[each] for each in style.weapons if each in self.book.weapons]
        if weapons:
            names = join_words(weapon.title.lower() for weapon in weapons)
            facts += f" It teaches the {names}. Weapons are added on the Edit tab."
        return facts

    def _offer_actions(self, *, is_goal: bool) -> None:
        step = self._step
        is_maneuver = step.maneuver is not None
        is_recorded = step.lesson in self.character.lessons
        is_new = not is_recorded and step.state != "learned"
        self.learn.setVisible(is_new)
        self.grant.setEnabled(is_new)
        self.forget.setEnabled(is_recorded)
        level = self.character.level
        is_now = self.character.first_open_level == level
        when = f"now, at level {level}" if is_now else "at the earliest level that has room for it"
        self.learn.setToolTip(make_tooltip(f"Learn it {when}, with all that it needs."))
        aim = "it" if is_maneuver else "all of the style's maneuvers"
        self.goal.setToolTip(make_tooltip(f"Plan the earliest way to {aim}"))
        self.goal.setChecked(is_goal)
        is_ahead = is_new if is_maneuver else not is_reached(self.book, self.character, step.goal)
        self.goal.setEnabled(is_goal or is_ahead)

    def _learn(self) -> None:
        step = self._step
        edit = partial(learn_soonest, self.book, self.character, step.lesson)
        self._open_character.attempt(f"Learn {shorten(step.name)}", edit)
        for lesson in self.character.lessons:
            if lesson.key == step.lesson.key:
                self.learned.emit(lesson)

    def _grant(self) -> None:
        after = grant(self.book, self.character, self._step.lesson)
        self._open_character.change(f"Grant {shorten(self._step.name)}", after)

    def _forget(self) -> None:
        after = forget(self.character, self._step.lesson)
        self._open_character.change(f"Forget {shorten(self._step.name)}", after)

    def _toggle_goal(self) -> None:
        goal = self._step.goal
        # Undo the click's own toggle, as the edit may be refused.
        self.goal.setChecked(goal in self.character.plan.goals)
        plan = partial(toggle_goal, self.book, self.character, goal)
        self._gain_finder.aim("Change the goals", plan)

    def _remove_style(self) -> None:
        after = without_style(self.character, self._step.style)
        self._open_character.change(f"Remove {shorten(self._step.name)}", after)

    def _name_master(self, name: str) -> None:
        training = replace(self.character.training(self._step.style), master=name)
        after = self.character.with_training(training)
        self._open_character.change("Type the master", after, typing=True)


def _write_gain(gain: Gain | None) -> str:
    if gain is None:
        return ""
    ink = theme().good if gain.points else theme().muted
    return f'<br><span style="color:{ink}">{escape_markup(str(gain))}</span>'
