"""Giving a character a new style: from the library, or by combining its own, now or in the plan."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from designer.cores import share_out
from designer.printing.style_card import lay_out_style_card
from designer.rules import Character, RuleError, Style
from designer.rules.advice.plans.gains import Gain, find_style_gains
from designer.rules.advice.plans.strongest import MOST_OFFERED, PlanQuestion
from designer.rules.characters import combining
from designer.rules.characters.lessons import take_up_style, with_teacher
from designer.rules.characters.planner import mend_plans
from designer.rules.names import LONGEST_NAME, cut_name, shorten, whole_title
from designer.storage.file_folder import new_id
from designer.ui.characters.open_character import OpenCharacter, ShowsCharacter
from designer.ui.jobs import Job
from designer.ui.styles.filters import summarize_style
from designer.ui.styles.picker import PickDialog
from designer.ui.text_size import em
from designer.ui.widgets.basics import Remark, caption, label, name_check_box
from designer.ui.widgets.fields import DropDown, NameField, form
from designer.ui.widgets.layouts import column, fit_screen, row
from designer.ui.widgets.paper_view import INDEX_CARD, PaperView
from designer.ui.widgets.small_dialog import SmallDialog
from designer.ui.widgets.store_view import RowSummary

_CREATE = "Create the combined style"
_PLAN = "Plan the combined style"
# A rough count can be out by half of this, so it is given in words.
_MANY_POINTS = 25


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
        return "Seems to add a lot…" if gain.points >= _MANY_POINTS else "May add a little…"
    return gain.brief or "Adds nothing"


class CombineDialog(SmallDialog, ShowsCharacter):
    def __init__(self, parent: QWidget, open_character: OpenCharacter) -> None:
        super().__init__(parent, "Combine styles", _CREATE)
        self._open_character = open_character
        self._offered = combining.list_combinable(open_character.character)
        # The character with a plan that masters the ticked styles, and as it will then be.
        self._planner = open_character.character
        self._master = open_character.character
        self._combined: Style | None = None
        self.name = NameField()
        founder = cut_name(open_character.character.title, LONGEST_NAME - len("'s Way"))
        self.name.show_text(f"{founder}'s Way")
        self.name.selectAll()
        ticked = combining.suggest_sources(open_character.book, open_character.character)
        self.boxes = {each.id: name_check_box(each.title, each in ticked) for each in self._offered}
        self.when = label(role="muted", wrap=True)
        self.parts = {part: DropDown(name) for part, name in combining.PARTS.items()}
        self.card = PaperView("The new style's card")
        self._lay_out()

        self.name.textEdited.connect(self._refresh)
        for box in self.boxes.values():
            box.clicked.connect(self._offer_parts)
        for choice in self.parts.values():
            choice.activated.connect(self._refresh)
        self.accepted.connect(self._found_style)
        self._offer_parts()

    def _lay_out(self) -> None:
        part_rows = [(combining.PARTS[part], choice) for part, choice in self.parts.items()]
        side = column(
            form(("Name", self.name)),
            caption("From"),
            *self.boxes.values(),
            caption("Take"),
            form(*part_rows),
            self.when,
            None,
        )
        self.card.setMinimumSize(em(22), em(18))
        self.lay_out((row((side, 1), (self.card, 1), gap=1), 1))
        fit_screen(self, 50, 40)

    @property
    def _ticked_styles(self) -> list[Style]:
        return [style for style in self._offered if self.boxes[style.id].isChecked()]

    @property
    def _is_possible_now(self) -> bool:
        mastered = combining.list_mastered(self.book, self.character)
        return all(style in mastered for style in self._ticked_styles)

    def _offer_parts(self) -> None:
        book = self.book
        styles = self._ticked_styles
        if styles:
            best = combining.pick_best_parts(book, styles)
            for part, choice in self.parts.items():
                offers = {
                    style.id: f"{combining.parts_of(book, style)[part]}, from {style.title}"
                    for style in styles
                }
                chosen = choice.chosen if choice.chosen in offers else best[part]
                choice.show_choices(offers, chosen)
        self._refresh()

    def _refresh(self) -> None:
        try:
            self._combined = self._combine()
        except RuleError as error:
            self.when.clear()
            self.card.show_faces((), str(error))
            self.object_to(str(error))
            return
        self.card.show_faces(lay_out_style_card(self.book, self._combined, INDEX_CARD))
        self.when.setText(self._tell_when())
        self.ok.setText(_CREATE if self._is_possible_now else _PLAN)
        self.object_to("" if self._combined.name else "Give the style a name.")

    def _combine(self) -> Style:
        """Return the style, from the character as it is or will be. Raises `RuleError`."""
        styles = self._ticked_styles
        if len(styles) < 2:
            raise RuleError("Tick two or more styles.")
        self._planner = combining.plan_mastery(self.book, self.character, styles)
        self._master = self.character
        if not self._is_possible_now:
            self._master = combining.foresee_mastery(self.book, self._planner, styles)
        ids = [style.id for style in styles]
        parts = {part: choice.chosen for part, choice in self.parts.items()}
        return combining.combine_styles(self.book, self._master, self.name.text(), ids, parts)

    def _tell_when(self) -> str:
        if self._is_possible_now:
            return ""
        text = f"It can be made at level {self._master.level}, once these are learned in full."
        if self._planner.plan != self.character.plan:
            text += f" {shorten(self._planner.plan.title)} will be redone to aim for them."
        return text

    def _found_style(self) -> None:
        assert self._combined
        style = replace(self._combined, id=new_id())
        if self._is_possible_now:
            after = combining.create_style(self.character, style)
            self._open_character.change(f"Create {shorten(style.title)}", after)
        else:
            after = combining.plan_combination(self._planner, style, self._master.level)
            self._open_character.change(f"Plan {shorten(style.title)}", after)
