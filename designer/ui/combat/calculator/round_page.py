"""What the two pages of One round share: a tile for each attack, its odds, and the best round."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QMenu,
    QProgressBar,
    QStyle,
    QStyleOptionViewItem,
    QTreeWidgetItem,
    QWidget,
)

from designer.printing.layout.emblems import method_colour, method_emblem
from designer.rules import Aim, Odds, Rulebook, round_odds
from designer.rules.advice.rounds.best_round import AIMS, DAMAGE, weigh_slot_choices
from designer.rules.advice.rounds.recommendation import (
    Recommendation,
    RoundChoice,
    RoundQuestion,
    recommend,
)
from designer.rules.combat.action import Action
from designer.rules.frozen import frozen
from designer.rules.odds.exact import AttackOdds, is_quick, require_modest
from designer.rules.odds.matchup import Matchup
from designer.rules.odds.plan import (
    PlanPlace,
    Slot,
    fill_slots,
    lay_out,
    list_offers,
    place_for,
    wishes_for,
    write_slot_damage,
)
from designer.rules.odds.scenario import AnyScenario, matchup_of
from designer.rules.text.vocabulary import write_left_out
from designer.rules.words import write_percent
from designer.ui.combat.calculator.results import Results
from designer.ui.combat.painted_list import RIGHT, PaintedList, PaintedRow, Words, paint_words
from designer.ui.jobs import DelayedJob, Job
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.basics import (
    Fold,
    button,
    current_of,
    escape_ampersands,
    label,
    make_tooltip,
    table_list,
)
from designer.ui.widgets.emblem import draw_emblem, emblem_icon
from designer.ui.widgets.fields import DropDown, NumberField
from designer.ui.widgets.layouts import (
    change_role,
    column,
    keep_place_when_hidden,
    panel,
    put_in_scroll_area,
    row,
)
from designer.ui.workspace import Workspace

_ON_A_LINE = Qt.AlignmentFlag.AlignVCenter.value | Qt.TextFlag.TextDontClip.value
# In ems.
_TILE_WIDTH = 10.4
_TILE_HEIGHT = 5.7
_MOST_LINES = 2
_MOST_ROLLS_EXPLAINED = 3
# A chance of 1, but for rounding.
_CERTAIN = 1 - 1e-9
_OPENING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
# The round's own odds, which may need the worker too, go first.
_PAUSE_MS = 150
_LOST = "this attack is lost, as when you must first get up"
_HINT = "Click an attack to make it a maneuver. Earlier attacks can change a number with a *."


@frozen
class Tile(PaintedRow):
    # It counts through both halves of Speed. In a fight, the turn may be under way.
    number: int
    slot: Slot
    # None until the odds are known.
    odds: AttackOdds | None
    damage: str
    colour: str
    emblem: str

    def describe_need(self) -> str:
        """Return the likeliest number needed, with a star if earlier attacks can change it."""
        if self.odds is None:
            return "…"
        checks = [check for check, _ in self.odds.rolls]
        if not checks:
            return "Lost" if self.odds.is_lost else "No roll"
        likeliest = checks[0]
        if likeliest.chance == 0:
            text = "Can't hit"
        elif likeliest.chance == 1:
            text = "Can't miss"
        else:
            text = f"Needs {likeliest.needed}"
        if any(check.needed != likeliest.needed for check in checks):
            text += "*"
        return text

    def explain(self) -> str:
        """Return a sentence on each number that may be needed, and how often it is."""
        rolls = self.odds.rolls if self.odds else ()
        clauses = [_LOST] if self.odds and self.odds.is_lost else []
        for check, share_of_rounds in rolls[:_MOST_ROLLS_EXPLAINED]:
            clause = f"needs {check.explanation}"
            is_certain = len(rolls) == 1 and share_of_rounds > _CERTAIN
            if not is_certain:
                clause += f" in {write_percent(share_of_rounds)} of rounds"
            clauses.append(clause)
        return f"{self.number}. {self.title}: {'; or '.join(clauses) or 'no roll'}"

    def describe(self) -> str:
        return f"{self.explain()}. {self.damage}"

    def measure(self, width: int) -> QSize:
        return QSize(em(_TILE_WIDTH), em(_TILE_HEIGHT))

    def lay_out(self, width: int) -> list[Words]:
        colours = theme()
        lines = (
            (_name_place(self.slot), scaled_font(0.82), colours.muted),
            (self.title, scaled_font(bold=True), self._ink),
            (self.damage, scaled_font(0.95), colours.text),
            (self.describe_need(), scaled_font(0.95), colours.text),
        )
        room = width - em(1.3)
        words = []
        for at, (text, font, colour) in enumerate(lines):
            shown = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideMiddle, room)
            strip = QRect(em(0.55), em(0.25 + 1.2 * at), room, em(1.2))
            words.append(Words(shown, font, colour, strip, _ON_A_LINE))
        change = Words("Change", scaled_font(0.82), colours.accent, strip, _ON_A_LINE | RIGHT)
        return [*words, change]

    def paint(self, painter: QPainter, option: QStyleOptionViewItem) -> None:
        colours = theme()
        action = self.slot.action
        tile = option.rect.adjusted(1, 1, -em(0.35), -em(0.3))
        _paint_frame(painter, tile, self._ink if action.maneuver else colours.edge, option.state)
        paint_words(painter, option.rect.topLeft(), self.lay_out(option.rect.width()))
        square = QRect(tile.right() - em(1.45), tile.top() + em(0.25), em(1.1), em(1.1))
        if self.slot.refusal:
            draw_emblem(painter, "warning", colours.warning, square)
        elif action.method:
            draw_emblem(painter, self.emblem, self._ink, square)

    @property
    def _ink(self) -> str:
        return theme().tint(self.colour) if self.slot.action.maneuver else theme().text


def make_tiles(
    matchup: Matchup, slots: Sequence[Slot], odds: Sequence[AttackOdds] = ()
) -> list[Tile]:
    book = matchup.attacker.book
    tiles = []
    for at, slot in enumerate(slots):
        _, attacks_made = slots[0].place
        tile = Tile(
            title=slot.action.name,
            number=attacks_made + at + 1,
            slot=slot,
            odds=odds[at] if odds else None,
            damage="No damage" if odds and odds[at].is_lost else write_slot_damage(matchup, slot),
            colour=method_colour(book, slot.action.method),
            emblem=method_emblem(book, slot.action.method),
        )
        tiles.append(tile)
    return tiles


def _paint_frame(painter: QPainter, tile: QRect, edge: str, state: QStyle.StateFlag) -> None:
    colours = theme()
    if state & QStyle.StateFlag.State_HasFocus:
        painter.setPen(QPen(QColor(colours.text), 2))
    else:
        painter.setPen(QPen(QColor(edge), 1))
    is_hovered = state & QStyle.StateFlag.State_MouseOver
    painter.setBrush(QColor(colours.hover if is_hovered else colours.panel))
    painter.drawRoundedRect(tile.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)


def _name_place(slot: Slot) -> str:
    half, attack = slot.place
    name = "Whole round" if slot.action.takes_the_round else f"Attack {attack + 1}"
    return f"Speed: {name}" if half > 0 else name


class SlotRow(PaintedList[Tile]):
    # The row of the slot that is to be changed.
    opened = Signal(int)

    def __init__(self) -> None:
        super().__init__("The round's attacks")
        self.setFlow(self.Flow.LeftToRight)
        self.setWrapping(True)
        self.setUniformItemSizes(True)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerItem)
        self.setProperty("role", "bare")
        self.setMouseTracking(True)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda index: self.opened.emit(index.row()))
        self.rows.modelReset.connect(self._fit_height)
        self._fit_height()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _OPENING_KEYS and self.rows.shown:
            self.opened.emit(max(0, self.currentIndex().row()))
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_height()

    def _fit_height(self) -> None:
        tiles_across = max(1, (self.width() - em(1.2)) // em(_TILE_WIDTH))
        lines_needed = max(1, math.ceil(len(self.rows.shown) / tiles_across))
        lines = min(_MOST_LINES, lines_needed)
        self.setFixedHeight(lines * em(_TILE_HEIGHT) + 2)


class SlotMenu(QMenu):
    def __init__(
        self,
        parent: QWidget,
        book: Rulebook,
        offers: Mapping[Action, str],
        aim: Aim,
        pick: Callable[[Action], object],
    ) -> None:
        """Each offer comes with why it can't be taken, if it can't."""
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._offers = offers
        self._aim = aim
        for action, reason in offers.items():
            item = self.addAction("", partial(pick, action))
            item.setEnabled(not reason)
            if action.maneuver:
                colour = theme().tint(method_colour(book, action.method))
                item.setIcon(emblem_icon(method_emblem(book, action.method), colour))
        self.show_changes({})

    def show_changes(self, changes: Mapping[str, float]) -> None:
        for item, (action, reason) in zip(self.actions(), self._offers.items(), strict=True):
            change = self._aim.change(changes[action.id]) if action.id in changes else "…"
            name = f"{action.name} (whole round)" if action.takes_the_round else action.name
            item.setText(escape_ampersands(f"{name}\t{reason or change}"))


class AdvicePanel(QWidget):
    """While it is open, it follows each change of the question."""

    # A `RoundChoice`, whose style, weapon and plan the attacker is to take up.
    chosen = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._book = workspace.book
        self._question: RoundQuestion | None = None
        # The recommended one, and then the runners-up.
        self._choices: list[RoundChoice] = []
        self.verdict = label(wrap=True, bold=True)
        self.reasons = label(wrap=True)
        self.progress = QProgressBar(textVisible=False)
        self.use = button("Use this plan", lambda: self.chosen.emit(self._choices[0]), "primary")
        self.aim_kind = DropDown("Aim", AIMS)
        self.most_prone = NumberField("The most chance of ending prone", range(101), "%")
        self.most_prone.setValue(100)
        self.most_prone.setSingleStep(5)
        self.plans = table_list("Runners-up", ["Click a runner-up to try it", "Result", "Risk"])
        self.plans.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.plans.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._lay_out()
        self.hide()

        self.job = DelayedJob(workspace.worker, self, _PAUSE_MS, self._start_search)
        self.job.finished.connect(self._show_recommendation)
        self.job.failed.connect(self._clear)
        self.job.progressed.connect(self.progress.setValue)
        self.aim_kind.activated.connect(self._ask_again)
        self.most_prone.valueChanged.connect(self._ask_again)
        self.plans.itemClicked.connect(self._try_row)
        self.plans.itemActivated.connect(self._try_row)

    @property
    def aim(self) -> Aim:
        """An aim that is put away counts for nothing."""
        if self.isHidden() or self._question is None:
            return Aim()
        kind = self.aim_kind.chosen
        hit_points = None if kind == DAMAGE else self._question.target_hit_points
        return Aim(kind, hit_points, self.most_prone.value() / 100)

    def set_open(self, is_open: bool) -> None:
        self.setVisible(is_open)
        self._ask_again()

    def set_question(self, question: RoundQuestion | None) -> None:
        """Taking up the arms of one of the choices leaves the advice standing."""
        answered = [self._question]
        if asked := self._question:
            answered += [asked._replace(scenario=choice.scenario) for choice in self._choices]
        is_answered = self._workspace.book is self._book and question in answered
        self._book = self._workspace.book
        self._question = question
        if not is_answered:
            self._ask_again()

    def _lay_out(self) -> None:
        limit = label("Most risk of ending prone")
        aim = row(label("Aim"), (self.aim_kind, 1), limit, self.most_prone)
        self.others = Fold("Other plans", "Hide them", column(aim, self.plans, gap=0.3))
        words = column(self.verdict, self.reasons, self.progress, None, gap=0.2)
        top = row((words, 1), column(self.use, self.others.button, None, gap=0.2))
        self.setLayout(column(panel(top, self.others, margin=0.6)))

    def _ask_again(self) -> None:
        self.job.stop()
        self._clear("There is no round to advise on.")
        if self._question and not self.isHidden():
            self.verdict.setText("Looking for the best round…")
            self.progress.setValue(0)
            self.progress.show()
            self.job.start_soon()

    def _start_search(self) -> None:
        self.job.start(recommend, self._book, self._question, self.aim)

    def _clear(self, verdict: str) -> None:
        self._choices = []
        self.verdict.setText(verdict)
        self.reasons.clear()
        self.plans.clear()
        self.progress.hide()
        self.use.setEnabled(False)

    def _show_recommendation(self, found: Recommendation) -> None:
        aim = self.aim
        self._clear(f"{found.choice.words}.")
        self._choices = [found.choice, *found.runners_up]
        self.reasons.setText(found.tell(aim))
        self.use.setEnabled(True)
        for choice in found.runners_up:
            risk = write_percent(choice.risk) if choice.risk else "None"
            item = QTreeWidgetItem(self.plans, [choice.words, aim.written(choice.value), risk])
            item.setToolTip(0, make_tooltip(choice.words))
        rows_height = len(found.runners_up) * self.plans.sizeHintForRow(0)
        edges_height = self.plans.header().sizeHint().height() + 2 * self.plans.frameWidth()
        self.plans.setFixedHeight(rows_height + edges_height)
        self.plans.setVisible(bool(found.runners_up))

    def _try_row(self, item: QTreeWidgetItem) -> None:
        at = self.plans.indexOfTopLevelItem(item)
        # A double click can come after the first click has emptied the list.
        if at >= 0:
            self.chosen.emit(self._choices[1 + at])


class RoundPage(QWidget):
    """A subclass says who attacks whom, and gives `_round_panel` a place."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        # The id of the action that the user has picked for each place in the round.
        self._wishes: dict[PlanPlace, str] = {}
        self._slots: list[Slot] = []
        self._matchup: Matchup | None = None
        self._target_hit_points = 1
        self._scenario: AnyScenario | None = None
        self.terms = label(_HINT, "muted", wrap=True)
        self.slots = SlotRow()
        self.results = Results()
        self.job = Job(workspace.worker, self)
        self.advice = AdvicePanel(workspace)
        self.best = button("Best round", hint="Ask what to do with this round")
        self.best.setCheckable(True)
        self.plain = button(
            "Plain attacks", self._clear_wishes, hint="Make every attack a plain one again"
        )
        self._round_panel = self._lay_out_round()
        self.best.toggled.connect(self.advice.set_open)
        self.advice.chosen.connect(self._take_up)
        self.slots.opened.connect(self._open_slot_menu)
        self.slots.selectionModel().currentChanged.connect(self._explain_slot)
        self.job.finished.connect(self._show_odds)
        self.job.failed.connect(self._show_refusal)
        self.job.progressed.connect(self.results.progress.setValue)

    def calculate(self) -> None:
        """Work the odds out anew, with `_work_out_odds`, or else call `_refuse_round`."""
        raise NotImplementedError

    def fill(self, place: PlanPlace, action: Action) -> None:
        self._wishes[place_for(action, place)] = action.id
        self.calculate()

    def _lay_out_round(self) -> QWidget:
        self.terms.setMinimumHeight(em(2.7))
        keep_place_when_hidden(self.plain)
        tools = row((self.terms, 1), self.plain, self.best)
        parts = column(self.slots, tools, self.advice, (self.results, 1), gap=0.3)
        # With large text, the advice and the odds don't both fit.
        return put_in_scroll_area(parts)

    def _work_out_odds(self, scenario: AnyScenario) -> None:
        book = self._workspace.book
        self._scenario = scenario
        matchup = matchup_of(book, scenario)
        self._matchup = matchup
        require_modest(matchup, lay_out(matchup, ()))
        self._slots = fill_slots(matchup, self._wishes)
        self.plain.setVisible(any(each.action.maneuver or each.refusal for each in self._slots))
        scenario = replace(scenario, plan=tuple(slot.action.id for slot in self._slots))
        if is_quick(matchup):
            self._show_odds(round_odds(book, scenario))
        else:
            self.slots.show_rows(make_tiles(matchup, self._slots))
            self.results.show_nothing("Working it out…", working=True)
            self._say(_HINT, "muted")
            self.job.start(round_odds, book, scenario)

    def _show_odds(self, odds: Odds) -> None:
        assert self._matchup
        self.slots.show_rows(make_tiles(self._matchup, self._slots, odds.attacks))
        left_out = write_left_out(self._workspace.book, self._matchup.list_maneuvers_in(odds.plan))
        self.results.show_odds(odds, self._target_hit_points, left_out)
        refusals = [slot.refusal for slot in self._slots if slot.refusal]
        if refusals:
            self._say(f"Left out for now. {refusals[0]}", "error")
        elif not self._slots:
            self.results.show_nothing("There is no attack in this round.")
            self._say("", "muted")
        else:
            self._explain_slot()

    def _show_refusal(self, reason: str) -> None:
        self.results.show_nothing("There are no odds until that is put right.")
        self._say(reason, "error")

    def _refuse_round(self, reason: str) -> None:
        """Say why there is not even a round to lay out."""
        self.slots.show_rows([])
        self.advice.set_question(None)
        self._show_refusal(reason)

    def _explain_slot(self) -> None:
        tile = current_of(self.slots, self.slots.rows.shown)
        self._say(tile.explain() if tile else _HINT, "muted")

    def _say(self, text: str, role: str) -> None:
        self.terms.setText(text)
        change_role(self.terms, role)

    def _open_slot_menu(self, row: int) -> None:
        """Beside each choice is what it would do for the aim. A long sum goes to the worker."""
        assert self._matchup
        assert self._scenario
        book = self._workspace.book
        place = self._slots[row].place
        aim = self.advice.aim
        offers = list_offers(self._matchup, self._slots, place)
        menu = SlotMenu(self.slots, book, offers, aim, partial(self.fill, place))
        question = (book, self._scenario, dict(self._wishes), place, aim)
        if is_quick(self._matchup):
            menu.show_changes(weigh_slot_choices(*question))
        else:
            job = Job(self._workspace.worker, menu)
            job.finished.connect(menu.show_changes)
            job.start(weigh_slot_choices, *question)
        corner = self.slots.visualRect(self.slots.rows.index(row)).bottomLeft()
        menu.popup(self.slots.viewport().mapToGlobal(corner))

    def _take_up(self, choice: RoundChoice) -> None:
        matchup = matchup_of(self._workspace.book, choice.scenario)
        self._wishes = wishes_for(matchup, choice.odds.plan)
        self._rearm(choice.scenario)

    def _rearm(self, scenario: AnyScenario) -> None:
        """Arm the attacker as in the scenario, where that can be done, and calculate."""
        self.calculate()

    def _clear_wishes(self) -> None:
        # The button is about to hide, and would pass the focus on to who knows what.
        self.slots.setFocus()
        self._wishes.clear()
        self.calculate()
