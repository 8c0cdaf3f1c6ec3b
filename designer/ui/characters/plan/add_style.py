"""Giving a character a style from the library."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from designer.cores import share_out
from designer.rules import Character, Style
from designer.rules.advice.plans.gains import Gain, find_style_gains
from designer.rules.advice.plans.strongest import MOST_OFFERED, PlanQuestion
from designer.rules.characters.lessons import take_up_style, with_teacher
from designer.rules.characters.plans import mend_plans
from designer.rules.names import whole_title
from designer.ui.characters.open_character import OpenCharacter, ShowsCharacter
from designer.ui.jobs import Job
from designer.ui.styles.filters import summarize_style
from designer.ui.styles.picker import PickDialog
from designer.ui.text_size import em
from designer.ui.widgets.basics import Remark, label
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import column, fit_screen
from designer.ui.widgets.store_view import RowSummary


class AddStyleDialog(PickDialog[Style], ShowsCharacter):
    def __init__(self, parent: QWidget, open_character: OpenCharacter, level: int) -> None:
        """Each style is shown with what it would add by that level."""
        workspace = open_character.workspace
        character = open_character.character
        super().__init__(parent, "Add a style", workspace.styles, character.styles)
        self._open_character = open_character
        # Words in place of the usual tags, by a style's id.
        self._tags: dict[str, str] = {}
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
        self.list.setMinimumSize(em(25), em(8))
        self.lay_out(self.about, (column(self.search, self.list), 1), self.when, self.note)
        fit_screen(self, 32, 36)
        self.list.setFocus()
        self.list.picked.connect(self._show_note)
        self.when.activated.connect(self._show_note)
        self.accepted.connect(self._add)
        self.arrange_list()

        self.job = Job(workspace.duel_worker, self)
        self.job.advanced.connect(self._show_gains)
        self.job.finished.connect(self._show_gains)
        self.job.failed.connect(self._show_failure)
        self.finished.connect(self.job.cancel)
        if listed := self.model.ids[: max(0, MOST_OFFERED - len(character.styles))]:
            self._show_tags(dict.fromkeys(listed, "Working it out…"))
            offered = tuple(workspace.styles.things[key] for key in listed)
            question = PlanQuestion(character, level, offered, workspace.rule_set)
            self.job.start(find_style_gains, self.book, question, share_out)

    def summarize(self, style: Style) -> RowSummary:
        summary = summarize_style(self._open_character.workspace, style)
        is_tagged = style.id in self._tags and not summary.tag_is_error
        return replace(summary, tag=self._tags[style.id]) if is_tagged else summary

    def sort_key(self, style: Style) -> tuple[bool, str]:
        return style.id in self.model.store.built_in, whole_title(style).casefold()

    def _show_tags(self, tags: dict[str, str]) -> None:
        self._tags = tags
        self.model.forget_summaries()

    def _show_gains(self, gains: dict[str, Gain]) -> None:
        found = {key: _write_tag(gain) for key, gain in gains.items()}
        self._show_tags(self._tags | found)

    def _show_failure(self, why: str) -> None:
        self.about.setText(why)
        self._show_tags({})

    def _try_adding(self) -> tuple[Character, str]:
        """Return the character afterwards, and any reason why it can't learn the style yet."""
        if not self.list.selected:
            return self.character, ""
        (style,) = self.list.selected
        if self.when.chosen == "later":
            return with_teacher(self.book, self.character, style), ""
        is_early = self.when.chosen == "early"
        return take_up_style(self.book, self.character, style, early=is_early)

    def _show_note(self) -> None:
        _, reason = self._try_adding()
        self.note.setText(f"{reason} It will be added as one to learn later." if reason else "")

    def _add(self) -> None:
        after, _ = self._try_adding()
        self._open_character.change("Add a style", mend_plans(self.book, after))


def _write_tag(gain: Gain) -> str:
    if gain.is_rough:
        return f"Rough count: {gain.brief or 'adds nothing'}"
    return gain.brief or "Adds nothing"
