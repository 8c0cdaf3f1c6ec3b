"""What becomes of an imported style whose name is in the library already."""

from dataclasses import replace

from designer.rules import Style
from designer.rules.book.spelling import fold_text
from designer.rules.names import whole_title
from designer.rules.words import join_words
from designer.storage.file_folder import new_id
from designer.storage.sharing import list_lost_secrets
from designer.ui.workspace import Workspace

# What may be done with a style whose name is in the library already.
CLASH_CHOICES = {"keep": "Keep both", "replace": "Replace mine", "skip": "Skip it"}
_OUTCOMES = {
    "": "Added",
    "keep": "Added beside yours",
    "replace": "Put in place of yours",
    "skip": "Skipped",
}


class NameClashes:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        workspace.styles.finish_loading()
        # Both are keyed by a style's folded title.
        self._answers: dict[str, str] = {}
        self._ours = {_fold_title(style): style for style in workspace.styles.things.values()}

    def answer(self, style: Style, choice: str) -> None:
        self._answers[_fold_title(style)] = choice

    def answer_all(self, styles: list[Style], choice: str) -> None:
        self._answers = {_fold_title(style): choice for style in styles}

    def give_ids(self, styles: list[Style]) -> list[Style]:
        """Return copies that each have the id of the style that they replace, or a free one."""
        copies = []
        used_ids: set[str] = set()
        for style in styles:
            style_id = self._choose_id(style, used_ids)
            used_ids.add(style_id)
            copies.append(replace(style, id=style_id))
        return copies

    def _choose_id(self, style: Style, used_ids: set[str]) -> str:
        if self.answer_for(style) == "replace":
            namesake = self._ours[_fold_title(style)]
            if namesake.id not in used_ids:
                return namesake.id or new_id()
        if not style.id or style.id in used_ids or style.id in self._workspace.styles.things:
            return new_id()
        return style.id

    def answer_for(self, style: Style) -> str:
        """Return "keep", "replace" or "skip" for a name that is in the library, or else ""."""
        name = _fold_title(style)
        namesake = self._ours.get(name)
        if not namesake:
            return ""
        answer = self._answers.get(name, "keep")
        if answer == "replace" and namesake.id in self._workspace.styles.built_in:
            return "keep"
        return answer

    def describe_outcome(self, style: Style) -> str:
        answer = self.answer_for(style)
        if answer == "replace":
            mine = self._ours[_fold_title(style)]
            if lost := list_lost_secrets(self._workspace.book, mine, style):
                return f"Replaces yours, and you lose {join_words(lost)}"
        return _OUTCOMES[answer]


def _fold_title(style: Style) -> str:
    return fold_text(whole_title(style))
