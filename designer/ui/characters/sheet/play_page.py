"""The sheet to play from: the printed sheet, live."""

from collections.abc import Collection, Iterable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLabel, QPushButton, QWidget

from designer.rules import Character, InputError, Rulebook
from designer.rules.book.maneuver import SAVE_FIELDS
from designer.rules.book.rulebook import RULE_SETS
from designer.rules.combat.action import BlowDice
from designer.rules.combat.conditions import SPEED
from designer.rules.fighters.attack_lines import SHOWN_ARMOR_CLASSES
from designer.rules.fighters.sheet import fighter_of, make_fresh, rest, style_titles
from designer.rules.fights import dm, steps
from designer.rules.fights.alone import OWN, Solo, Use
from designer.rules.fights.live import Step
from designer.rules.fights.table_dice import read_hit_point_change
from designer.rules.text.abilities import ClassLine
from designer.rules.text.alone import list_troubles
from designer.rules.text.conditions import ConditionWords
from designer.rules.text.describe import describe_maneuver
from designer.rules.text.sheet import Sheet, make_sheet
from designer.rules.text.table_rules import tell_natural_20
from designer.rules.words import write_number
from designer.ui.characters.open_character import OpenCharacter
from designer.ui.characters.sheet.turn_panel import OpenBout, TurnPanel
from designer.ui.combat.fight.log_view import LogView
from designer.ui.combat.fight.roll_bar import RollBar, leave_keys_with_roll
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.basics import (
    Prose,
    button,
    escape_ampersands,
    escape_markup,
    label,
    make_tooltip,
    menu_button,
    scrolling_menu,
)
from designer.ui.widgets.fields import DropDown, LineField
from designer.ui.widgets.layouts import LayoutHolder, change_role, column, panel, put_in_frame, row
from designer.ui.widgets.maneuver_rules import rules_html
from designer.ui.widgets.small_dialog import ask_number

_HEALED_BY_REST = range(1000)
# More boxes than this would crowd the row, so the uses are counted in words.
_MOST_BOXES = 10
_SAVE_NAMES = {"paralyzation": "Paralysis", "petrification": "Petrify"}
# How many uses are left, and the buttons that spend one and take one back.
_Counter = tuple[QLabel, QPushButton, QPushButton]


class Vitals(QWidget):
    def __init__(self, open_bout: OpenBout) -> None:
        super().__init__()
        self._open_bout = open_bout
        self._uses_shown: list[tuple[str, str, int]] = []
        self.boxes: dict[str, list[QCheckBox]] = {}
        self.counters: dict[str, _Counter] = {}
        self.hit_points, self.armor_class, self.movement = (label() for _ in range(3))
        for each in (self.hit_points, self.armor_class, self.movement):
            each.setFont(scaled_font(1.45, bold=True))
        self.wound = LineField("Wound or heal", "-6 or +4")
        self.wound.setFixedWidth(em(5.5))
        self.wound.setToolTip(make_tooltip("Type -6 for a wound, or +4 for healing (F2)."))
        self.saves = {
            danger: button("", partial(self._call_save, f"Save against {danger}"), "small")
            for danger in SAVE_FIELDS
        }
        self._uses = LayoutHolder()
        self.now = label(role="caption", wrap=True)
        self._menu = scrolling_menu(self)
        self.conditions = menu_button("Conditions", self._menu)
        self.new_fight = button("New fight", self._start_new_fight, hint="Go back to round 1")
        self.rest = button("Rest…", self._ask_for_rest, hint="Regain the day's uses")
        leave_keys_with_roll(*self.saves.values(), self.conditions, self.new_fight, self.rest)
        self._lay_out()
        self.wound.returnPressed.connect(self._change_hit_points)
        self._menu.aboutToShow.connect(self._fill_menu)

    def show_vitals(self, sheet: Sheet, solo: Solo) -> None:
        character = self._open_bout.open_character.character
        self.hit_points.setText(
            f"{write_number(character.hit_points_left)} of {character.hit_points}"
        )
        change_role(self.hit_points, "error" if character.wounds else "")
        self.armor_class.setText(write_number(solo.own.armor_class().value))
        self.armor_class.setToolTip(make_tooltip(sheet.armor_class.terms))
        pace = 2 if solo.own.state.has(SPEED) else 1
        self.movement.setText(f"{sheet.movement.value * pace}″" if sheet.movement else "")
        checks = dm.saves_to_call(solo.live, OWN).values()
        for danger, check in zip(SAVE_FIELDS, checks, strict=False):
            self.saves[danger].setText(f"{_SAVE_NAMES.get(danger, danger.title())} {check.needed}")
        self._show_uses(solo.list_uses())
        troubles = list_troubles(solo)
        self.now.setText(f"Now: {'; '.join(troubles)}." if troubles else "")

    def _lay_out(self) -> None:
        figures = row(
            label("HP", "muted"),
            self.hit_points,
            self.wound,
            None,
            label("AC", "muted"),
            self.armor_class,
            None,
            label("Move", "muted"),
            self.movement,
            None,
            label("Saves", "muted"),
            *self.saves.values(),
            gap=0.35,
        )
        state = row(self._uses, (self.now, 1), self.conditions, self.new_fight, self.rest, gap=0.35)
        self.setLayout(column(panel(figures, state, gap=0.3, margin=0.5)))

    def _show_uses(self, uses: list[Use]) -> None:
        shown = [(use.id, use.name, use.most) for use in uses]
        if shown != self._uses_shown:
            self._uses_shown = shown
            self.boxes = {use.id: self._make_boxes(use) for use in uses if use.most <= _MOST_BOXES}
            self.counters = {
                use.id: self._make_counter(use) for use in uses if use.most > _MOST_BOXES
            }
            parts = self.boxes | self.counters
            groups = [row(label(use.name), *parts[use.id], gap=0.15) for use in uses]
            self._uses.hold(column(None, row(*groups, gap=0.9), None, gap=0))
        for use in uses:
            for at, box in enumerate(self.boxes.get(use.id, ())):
                box.setChecked(at < use.most - use.left)
            if use.id in self.counters:
                count, spend, give_back = self.counters[use.id]
                count.setText(f"{use.left} of {use.most} left")
                spend.setEnabled(use.left > 0)
                give_back.setEnabled(use.left < use.most)

    def _make_boxes(self, use: Use) -> list[QCheckBox]:
        boxes = [QCheckBox() for _ in range(use.most)]
        for number, box in enumerate(boxes, 1):
            box.setAccessibleName(f"{use.name}, use {number}")
            leave_keys_with_roll(box)
            box.setStyleSheet("spacing: 0")
            box.clicked.connect(lambda is_ticked: self._mark(use, is_ticked))
        return boxes

    def _make_counter(self, use: Use) -> _Counter:
        spend = button("Use", partial(self._mark, use, True), "small")
        give_back = button("Take back", partial(self._mark, use, False), "small")
        leave_keys_with_roll(spend, give_back)
        count = label(bold=True)
        count.setContentsMargins(em(0.3), 0, em(0.3), 0)
        return count, spend, give_back

    def _mark(self, use: Use, is_spent: bool) -> None:
        if is_spent:
            self._open_bout.take(use.name, partial(Solo.spend, use_id=use.id))
        else:
            self._open_bout.take(f"Give back {use.name}", partial(Solo.give_back, use_id=use.id))

    def _take(self, text: str, step: Step) -> None:
        self._open_bout.take(text, lambda solo: step(solo.live))

    def _call_save(self, name: str) -> None:
        self._take(name, lambda live: dm.call_save(live, OWN, dm.saves_to_call(live, OWN)[name]))

    def _change_hit_points(self) -> None:
        try:
            change = read_hit_point_change(self.wound.text())
        except InputError as error:
            self.wound.selectAll()
            self._open_bout.refused.emit(str(error))
            return
        self.wound.clear()
        self._open_bout.take(
            "Change the hit points", partial(Solo.change_hit_points, change=change)
        )

    def _fill_menu(self) -> None:
        menu = self._menu
        solo = self._open_bout.look()
        words = ConditionWords(solo.live.book, solo.live.names)
        menu.clear()
        endings = {
            f"End: {words.label(each)}": each for each in solo.own.state.troubles_to_show(OWN)
        }
        endings |= {f"The foe is out of your {hold.kind.noun}": hold for hold in solo.own.grips}
        for text, ended in endings.items():
            end = partial(dm.end_condition, who=OWN, ended=ended)
            menu.addAction(escape_ampersands(text), partial(self._take, "End a condition", end))
        menu.addSeparator()
        for name, check in dm.saves_to_call(solo.live, OWN).items():
            text = escape_ampersands(f"Roll: {name}, needing {check.needed}")
            menu.addAction(text, partial(self._call_save, name))
        menu.addSeparator()
        for condition in dm.conditions_to_add(solo.live, OWN):
            add = partial(dm.set_condition, who=OWN, condition=condition)
            text = escape_ampersands(words.label(condition, with_time=False))
            menu.addAction(text, partial(self._take, "Add a condition", add))
        for effect in dm.list_stock_effects():
            give = partial(dm.give_effect, ids=[OWN], effect=effect)
            menu.addAction(escape_ampersands(effect.name), partial(self._take, effect.name, give))

    def _start_new_fight(self) -> None:
        self._open_bout.start_afresh("Start a new fight", self._open_bout.open_character.character)

    def _ask_for_rest(self) -> None:
        def take_rest(hit_points: int) -> None:
            rested = rest(self._open_bout.open_character.character, hit_points)
            self._open_bout.start_afresh("Rest", rested)

        ask_number(self, "Rest", "Hit points that the DM gives back", _HEALED_BY_REST, 0, take_rest)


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
    entries = []
    if not sheet.why_style_is_idle:
        entries.append(("Natural 20", tell_natural_20(book, is_brief=True)))
    elif sheet.styles:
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
