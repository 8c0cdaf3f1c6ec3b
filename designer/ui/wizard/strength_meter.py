"""A word and a figure for the draft's strength, and what a pointed-at maneuver would do to it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from designer.cores import share_out
from designer.rules import Style
from designer.rules.advice.duels.telling import whole_percent
from designer.rules.advice.plans.gains import is_for_duels
from designer.rules.advice.win_chances import (
    DraftStrength,
    Weighed,
    name_strength,
    strip_to_numbers,
    tell_difference,
    weigh_draft,
)
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import MULTIVERSER
from designer.ui.jobs import DelayedJob
from designer.ui.widgets.basics import Title, label, make_tooltip
from designer.ui.widgets.layouts import change_role, column, panel
from designer.ui.wizard.draft import Draft
from designer.ui.workspace import Workspace

# The mouse crosses other tiles on its way to one.
_PAUSE_MS = 120
_WORKING = "Working it out…"


class StrengthMeter(QWidget):
    # More is known of the maneuver that is pointed at.
    changed = Signal()

    def __init__(self, draft: Draft, workspace: Workspace) -> None:
        super().__init__()
        self._draft = draft
        self._workspace = workspace
        self._class_id = workspace.yardstick.character_class
        self._weighed: Weighed = {}
        # By the stripped style. None is one that can't be weighed.
        self._chances: dict[Style, float | None] = {}
        self._pointed_at: Maneuver | None = None
        self._wanted: Style | None = None
        self.word = Title(1.25, heading=False)
        self.about = label(role="muted", wrap=True)
        self.job = DelayedJob(workspace.duel_worker, self, _PAUSE_MS, self._start)
        self.setLayout(column(panel(self.word, self.about, gap=0, margin=0.4)))
        self._show("Strength", "It shows once there is a form and a method.")
        class_name = draft.book.class_of(self._class_id).title.lower()
        hint = f"How often a {class_name} of this style beats one of each built-in style."
        self.setToolTip(make_tooltip(hint))

        self.job.advanced.connect(self._take_reading)
        self.job.finished.connect(self._take_reading)
        self.job.failed.connect(self._give_up)

    @property
    def has_numbers(self) -> bool:
        style = self._draft.style
        book = self._draft.book
        is_whole = style.is_stated or bool(book.form_of(style) and book.method_of(style))
        return is_whole and self._workspace.rule_set != MULTIVERSER

    def refresh(self) -> None:
        """Until the new figure comes, the last one stays, greyed."""
        if self._workspace.rule_set == MULTIVERSER:
            self._show("Strength", "Multiverser has no numbers to fight with.")
        elif (chance := self._chances.get(self._present)) is not None:
            self._show_chance(chance, is_final=True)
        elif self.has_numbers and self._present not in self._chances:
            self._show(self.word.text(), _WORKING)
        self._ask()

    def point_at(self, maneuver: Maneuver | None) -> None:
        self._pointed_at = maneuver
        self._ask()

    def tell_worth(self, maneuver: Maneuver) -> str:
        if not self.has_numbers:
            return ""
        if not is_for_duels(maneuver):
            return "It is of use outside a duel, so it has no figure."
        before = self._chances.get(self._present)
        after = self._chances.get(self._present.toggling(maneuver.id))
        if before is None or after is None:
            return "Working out what it is worth…" if self.job.is_working else ""
        return tell_difference(before, after, is_taken=maneuver.id in self._present.maneuvers)

    @property
    def _present(self) -> Style:
        return strip_to_numbers(self._draft.style)

    def _ask(self) -> None:
        """The style as it is comes before what it might be."""
        styles = [self._present] if self.has_numbers else []
        if styles and self._pointed_at and is_for_duels(self._pointed_at):
            styles.append(self._present.toggling(self._pointed_at.id))
        wanted = next((each for each in styles if each not in self._chances), None)
        if wanted != self._wanted:
            # Sending a job takes time from a click, so only the very first is sent at once.
            is_first = not (self._wanted or self._chances)
            self._wanted = wanted
            self.job.stop()
            if is_first:
                self._start()
            elif wanted:
                self.job.start_soon()

    def _start(self) -> None:
        question = (self._draft.book, self._wanted, self._class_id, self._workspace.rule_set)
        self.job.start(weigh_draft, *question, self._weighed, share_out)

    def _take_reading(self, reading: DraftStrength) -> None:
        self._weighed = reading.weighed
        if self._wanted == self._present:
            self._show_chance(reading.chance, is_final=reading.is_final)
        if reading.is_final:
            self._finish(reading.chance)

    def _give_up(self, why: str) -> None:
        if self._wanted == self._present:
            self._show("Strength", why)
        self._finish(None)

    def _finish(self, chance: float | None) -> None:
        assert self._wanted
        self._chances[self._wanted] = chance
        self._ask()
        self.changed.emit()

    def _show_chance(self, chance: float, *, is_final: bool) -> None:
        words = f"{name_strength(chance)}: it wins {whole_percent(chance)}"
        about = "of duels with the game's four styles." if is_final else _WORKING
        self._show(words, about, "" if is_final else "muted")

    def _show(self, word: str, about: str, role: str = "muted") -> None:
        self.word.setText(word)
        change_role(self.word, role)
        self.about.setText(about)
