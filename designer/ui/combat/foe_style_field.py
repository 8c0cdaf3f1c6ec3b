"""The drop-down of a monster's style."""

from designer.rules import Style
from designer.ui.widgets.fields import DropDown
from designer.ui.workspace import Workspace

_NO_STYLE = ""
# The key of a foe's own copy, which the library may have changed or lost. No id has a slash.
_OWN_COPY = "/own"


class FoeStyleField(DropDown):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Style")
        self._workspace = workspace
        self._own: Style | None = None

    @property
    def chosen_style(self) -> Style | None:
        if self.chosen == _OWN_COPY:
            return self._own
        return self._workspace.styles.things.get(self.chosen)

    def show_style(self, style: Style | None) -> None:
        library = self._workspace.styles
        library.finish_loading()
        self._own = style
        choices = {_NO_STYLE: "No style", **library.titles()}
        if style is None:
            self.show_choices(choices, _NO_STYLE)
        elif library.things.get(style.id) == style:
            self.show_choices(choices, style.id)
        else:
            self.show_choices({**choices, _OWN_COPY: f"{style.title} (its own copy)"}, _OWN_COPY)
