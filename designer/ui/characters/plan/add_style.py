"""Giving a character a style from the library."""

from PySide6.QtWidgets import QWidget

from designer.cores import share_out
from designer.rules import Character
from designer.rules.advice.plans.gains import Gain, find_style_gains
from designer.rules.advice.plans.strongest import MOST_OFFERED, PlanQuestion
from designer.rules.characters.lessons import take_up_style, with_teacher
from designer.ui.characters.open_character import OpenCharacter, ShowsCharacter
from designer.ui.jobs import Job
from designer.ui.styles.picker import StylePicker
from designer.ui.widgets.basics import Remark, label
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import fit_screen
from designer.ui.widgets.small_dialog import SmallDialog


class AddStyleDialog(SmallDialog, ShowsCharacter):
    def __init__(self, parent: QWidget, open_character: OpenCharacter, level: int) -> None:
        """Each style is shown with what it would add by that level."""
        super().__init__(parent, "Add a style", "Add")
        self._open_character = open_character
        character = open_character.character
        self.picker = StylePicker(open_character.workspace, frozenset(character.styles))
        times = {}
        if character.level > 1:
            times["early"] = "Knows it already, from the earliest level"
        times["now"] = f"Learns it now, at level {character.level}"
        times["later"] = "Will learn it later"
        self.when = DropDown("When", times)
        self.when.choose("early" if character.first_open_level < character.level else "now")
        self.note = Remark("muted")
        self.about = label(
            f"Beside each is what it would add by level {level} to your chance to win a duel.",
            "muted",
            wrap=True,
        )
        self.job = Job(open_character.workspace.duel_worker, self)
        self.job.advanced.connect(self._show_gains)
        self.job.finished.connect(self._show_gains)
        self.job.failed.connect(self._show_failure)
        self.finished.connect(self.job.cancel)
        self._ask_for_gains(level)
        self.lay_out(self.about, (self.picker, 1), self.when, self.note)
        fit_screen(self, 32, 36)
        self.picker.setFocus()
        self.picker.list.picked.connect(self._refresh)
        self.picker.list.doubleClicked.connect(self.accept)
        self.when.activated.connect(self._refresh)
        self.accepted.connect(self._add)
        self._refresh()

    def _ask_for_gains(self, level: int) -> None:
        workspace = self._open_character.workspace
        listed = self.picker.list.rows.ids[: max(0, MOST_OFFERED - len(self.character.styles))]
        self._waiting = dict.fromkeys(listed, "Working it out…")
        self.picker.show_tags(self._waiting)
        if offered := tuple(workspace.styles.things[key] for key in listed):
            question = PlanQuestion(self.character, level, offered, workspace.rule_set)
            self.job.start(find_style_gains, workspace.book, question, share_out)

    def _show_gains(self, gains: dict[str, Gain]) -> None:
        found = {key: gain.brief or "Adds nothing" for key, gain in gains.items()}
        self.picker.show_tags(self._waiting | found)

    def _show_failure(self, why: str) -> None:
        self.about.setText(why)
        self.picker.show_tags({})

    def _try_adding(self) -> tuple[Character, str]:
        """Return the character afterwards, and any reason why it can't learn the style yet."""
        book = self.book
        character = self.character
        style = self.picker.chosen
        assert style
        if self.when.chosen == "later":
            return with_teacher(book, character, style), ""
        after, reason = take_up_style(book, character, style, early=self.when.chosen == "early")
        if reason:
            reason += " It will be added as one to learn later."
        return after, reason

    def _refresh(self) -> None:
        if self.picker.chosen:
            self.object_to("")
            _, reason = self._try_adding()
        else:
            self.object_to("No style is left to add, or none matches.")
            reason = ""
        self.note.setText(reason)

    def _add(self) -> None:
        after, _ = self._try_adding()
        self._open_character.change("Add a style", after)
