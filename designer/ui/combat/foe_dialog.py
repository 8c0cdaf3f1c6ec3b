"""Making, changing and keeping plain foes."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from designer.rules import Foe, InputError
from designer.rules.names import whole_title
from designer.rules.words import shorten
from designer.storage.file_folder import new_id
from designer.ui.combat.foe_form import FoeForm
from designer.ui.widgets.layouts import Item
from designer.ui.widgets.small_dialog import SmallDialog
from designer.ui.workspace import Workspace


class FoeDialog(SmallDialog):
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        title: str,
        foe: Foe,
        done: Callable[[Foe], object],
        *more: Item,
    ) -> None:
        """The title's first word is the button's. Any `more` is laid out under the form."""
        super().__init__(parent, title, title.split()[0])
        self.form = FoeForm(workspace, whole=True)
        self.form.show_foe(foe)
        self.lay_out(self.form, *more)
        self.form.name.setFocus()
        self.form.changed.connect(self._check)
        self.accepted.connect(lambda: done(self.form.read_foe()))
        self._check()

    def _check(self) -> None:
        try:
            self.form.read_foe()
        except InputError as error:
            self.object_to(str(error))
        else:
            self.object_to("")


def keep_foe(workspace: Workspace, foe: Foe) -> Foe:
    """Save the foe, in place of any of the same name, and return it with its id."""
    name = whole_title(foe)
    namesakes = [saved for saved in workspace.foes.things.values() if whole_title(saved) == name]
    foe = replace(foe, id=namesakes[0].id if namesakes else new_id())
    workspace.foes.save(f"Save {shorten(foe.title)}", [foe])
    workspace.announced.emit(f"{shorten(foe.title)} is saved with your foes.")
    return foe
