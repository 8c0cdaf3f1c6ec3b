"""The sheet to play from: the printed sheet, live."""

from collections.abc import Collection, Iterable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from designer.rules import Character, Rulebook
from designer.rules.book.rule_sets import RULE_SETS
from designer.rules.combat.action import BlowDice
from designer.rules.fighters.attack_lines import SHOWN_ARMOR_CLASSES
from designer.rules.fighters.sheet import fighter_of, make_fresh, style_titles
from designer.rules.fights import steps
from designer.rules.fights.alone import OWN, Solo
from designer.rules.text.abilities import ClassLine
from designer.rules.text.describe import describe_maneuver
from designer.rules.text.sheet import Sheet, make_sheet
from designer.rules.text.table_rules import tell_natural_20
from designer.rules.words import write_number
from designer.ui.characters.open_character import OpenCharacter
from designer.ui.characters.sheet.open_bout import OpenBout
from designer.ui.characters.sheet.turn_panel import TurnPanel
from designer.ui.characters.sheet.vitals import Vitals
from designer.ui.combat.fight.log_view import LogView
from designer.ui.combat.fight.roll_bar import RollBar
from designer.ui.text_size import em
from designer.ui.theme import theme
from designer.ui.widgets.basics import Prose, escape_markup, label
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import column, put_in_frame, row
from designer.ui.widgets.maneuver_rules import rules_html


def write_sheet_text(sheet: Sheet, level: int) -> str:
    """Return the Edit tab's account of the armor, the maneuvers and the class."""
    # Where the weapon rules the style out, the armor does nothing to it.
    is_armor_idle = sheet.in_hand.weapon and sheet.why_style_is_idle
    markup = ""
    if sheet.armor_in_style and not is_armor_idle:
        markup = _write_paragraph(escape_markup(sheet.armor_in_style))
    markup += _write_maneuvers(sheet, level)
    return markup + _write_class_lines([*sheet.ki, *sheet.features])


def write_standing_rules(
    book: Rulebook, sheet: Sheet, character: Character, among_actions: Collection[str]
) -> str:
    """Return all that a player must know beside the actions."""
    entries = [("Natural 20", tell_natural_20(book, is_brief=True))] if sheet.is_martial else []
    if sheet.styles and sheet.why_style_is_idle:
        entries.append(("Your style", sheet.why_style_is_idle))
    for known in sheet.maneuvers:
        maneuver = known.maneuver
        if maneuver.is_constant or maneuver.trigger or maneuver.cost == "rest":
            entries.append((maneuver.title, known.why_idle or known.brief.rules))
    entries += [(skill.label, f"{skill.value}.") for skill in sheet.skills]
    paragraphs = [_write_entry(name, text) for name, text in entries]
    others = [line for line in sheet.ki if line.name not in among_actions]
    paragraphs.append(_write_class_lines([*others, *sheet.features]))
    for name, text in (("Notes", character.notes), ("Secret notes", character.secret_notes)):
        paragraphs += [_write_entry(name, text)] if text.strip() else []
    return "".join(paragraphs)


def _write_paragraph(markup: str, gap: float = 0.45, tooltip: str = "") -> str:
    title = f' title="&lt;qt&gt;{tooltip}"' if tooltip else ""
    return f'<p style="margin:0 0 {em(gap)}px"{title}>{markup}</p>'


def _write_entry(name: str, text: str, aside: str = "") -> str:
    heading = f"<b>{escape_markup(name)}.</b>"
    if aside:
        heading += f' <span style="color:{theme().muted}">{aside}</span>'
    return _write_paragraph(f"{heading} {escape_markup(text)}", gap=0.2)


def _write_class_lines(lines: Iterable[ClassLine]) -> str:
    markup = ""
    for line in lines:
        markup += _write_entry(line.name, line.text, f"Ki, {line.how_often}." if line.uses else "")
    return markup


def _write_maneuvers(sheet: Sheet, level: int) -> str:
    """Return markup with a paragraph for each known maneuver, the constant ones last."""
    if not sheet.maneuvers:
        text = "No maneuvers yet. The Plan tab has them."
        return _write_paragraph(f'<span style="color:{theme().muted}">{text}</span>')
    paragraphs = []
    # What keeps the whole style from use is said once, and not under each maneuver.
    shared_reason = sheet.why_style_is_idle
    if shared_reason and any(known.why_idle == shared_reason for known in sheet.maneuvers):
        warning = escape_markup(f"{shared_reason} The maneuvers marked “not now” can't be used.")
        paragraphs.append(_write_paragraph(f'<b style="color:{theme().error}">{warning}</b>'))
    for book, maneuver, dice, why_idle, is_granted in (*sheet.actions, *sheet.always_at_work):
        general_rule = escape_markup(describe_maneuver(book, maneuver, BlowDice()).success)
        tooltip = f"At level {level}, from: {general_rule}"
        tag = "granted by the DM" if is_granted else ""
        warning = why_idle
        if why_idle and why_idle == shared_reason:
            warning = ""
            tag = f"{tag} · not now" if tag else "not now"
        rules = rules_html(book, maneuver, dice, warning, tag, brief=True)
        paragraphs.append(_write_paragraph(rules, tooltip=tooltip))
    return "".join(paragraphs)


def lay_out_rolls(rolls_to_hit: Mapping[int, QLabel]) -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(0)
    grid.addWidget(label("Foe's AC", "muted"), 0, 0)
    grid.addWidget(label("You need", bold=True), 1, 0)
    for place, (armor_class, roll) in enumerate(rolls_to_hit.items(), start=1):
        heading = label(write_number(armor_class), "muted")
        for line, cell in enumerate((heading, roll)):
            cell.setAlignment(Qt.AlignmentFlag.AlignCenter)
            grid.addWidget(cell, line, place)
        grid.setColumnStretch(place, 1)
    return grid


class PlayPage(QWidget):
    def __init__(self, open_character: OpenCharacter) -> None:
        super().__init__()
        self._open_character = open_character
        self.open_bout = OpenBout(open_character, self)
        # The sheet on show, after what it was made from.
        self._made: tuple[tuple[object, ...], Sheet] | None = None
        self._shown_id = ""
        self.about = label(role="muted")
        self.in_use = DropDown("Style in use")
        self.in_hand = DropDown("In hand")
        self.vitals = Vitals(self.open_bout)
        self.turn = TurnPanel(self.open_bout)
        self.bar = RollBar(self.turn)
        self.log = LogView(open_character.workspace)
        self.log.setPlaceholderText("Your turns are told here.")
        self.rules = Prose("Always at work")
        self.rolls_to_hit = {armor_class: label(bold=True) for armor_class in SHOWN_ARMOR_CLASSES}
        self._lay_out()
        self.setFocusProxy(self.bar)

        for field in (self.in_use, self.in_hand):
            field.activated.connect(self._name_arms)
        self.open_bout.changed.connect(self._show_step)
        self.open_bout.refused.connect(self.bar.object_to)
        self.turn.prompt_changed.connect(self.bar.show_prompt)
        self.turn.deeds.clicked.connect(self.bar.setFocus)
        self.vitals.wound.returnPressed.connect(self._leave_wound_field)
        QShortcut(QKeySequence("F2"), self).activated.connect(self.vitals.wound.setFocus)
        QShortcut(QKeySequence("F3"), self).activated.connect(self.vitals.conditions.showMenu)

    def refresh(self) -> None:
        solo = self.open_bout.look()
        sheet = self._show_sheet(solo)
        self._show_arms(solo)
        self.vitals.show_vitals(sheet, solo)
        for armor_class, needed in solo.list_rolls_to_hit(SHOWN_ARMOR_CLASSES).items():
            self.rolls_to_hit[armor_class].setText(write_number(needed))
        self.turn.refresh()
        character = self._open_character.character
        if character.id != self._shown_id:
            self._shown_id = character.id
            self.bar.roll.clear()
        self.bar.show_stage(self.turn)
        self.log.show_log(self.open_bout.bout.fight.log, {character.title: character})

    def hideEvent(self, event: QHideEvent) -> None:
        self.open_bout.keep()

    def _lay_out(self) -> None:
        # The tabs' own row has room for these.
        self.arms = put_in_frame(row(self.about, self.in_use, self.in_hand))
        for field in (self.in_use, self.in_hand):
            field.setMinimumWidth(em(11))
        # The actions give way to a longer note.
        self.bar.note.setMinimumHeight(1)
        playing = column((self.turn, 1), self.bar, gap=0)
        told = column((self.log, 2), (self.rules, 3), gap=0.4)
        middle = row((playing, 5), (told, 2), gap=0.7)
        self.setLayout(column(self.vitals, (middle, 1), lay_out_rolls(self.rolls_to_hit), gap=0.45))

    def _show_sheet(self, solo: Solo) -> Sheet:
        """Most steps change nothing of it."""
        character = self._open_character.character
        book = self._open_character.book
        rules = self._open_character.workspace.rule_set
        source = (book, rules, make_fresh(character), theme())
        if self._made is None or self._made[0] != source:
            sheet = make_sheet(book, character, rules)
            self._made = (source, sheet)
            self.about.setText(f"{sheet.rank} · {RULE_SETS[rules]} rules")
            called = [each.name for each in solo.list_declarations()]
            self.rules.show_markup(write_standing_rules(book, sheet, character, called))
        return self._made[1]

    def _show_arms(self, solo: Solo) -> None:
        character = self._open_character.character
        fighter = fighter_of(self._open_character.book, character)
        styles = style_titles(character) or {"": "None"}
        self.in_use.show_choices(styles, fighter.style.id if fighter.style else "")
        self.in_hand.show_choices(steps.weapons_to_name(solo.live, OWN, fighter), fighter.weapon)

    def _show_step(self) -> None:
        if self.isVisible():
            self.refresh()
            # A save that was clicked on now wants its die.
            if self.open_bout.pending:
                self.bar.setFocus()

    def _name_arms(self) -> None:
        step = partial(Solo.name_arms, style_id=self.in_use.chosen, weapon_id=self.in_hand.chosen)
        self.open_bout.take("Name a style and a weapon", step)

    def _leave_wound_field(self) -> None:
        if not self.vitals.wound.text():
            self.bar.setFocus()
