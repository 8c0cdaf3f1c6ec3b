"""Rolling a set of rival schools."""

from dataclasses import replace
from random import Random

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from designer.rules import Style
from designer.rules.advice.rivals import SCHOOLS, roll_rival_schools
from designer.rules.characters.npc import roll_master
from designer.storage.file_folder import new_id
from designer.ui.characters.culture_field import CultureField
from designer.ui.jobs import Job
from designer.ui.widgets.basics import label
from designer.ui.widgets.fields import DropDown, NumberField, form
from designer.ui.widgets.small_dialog import SmallDialog
from designer.ui.workspace import Workspace


class RivalsDialog(SmallDialog):
    # The schools, and their masters' sheets.
    rolled = Signal(object, object)

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Rival schools", "Roll")
        self._workspace = workspace
        self.count = NumberField("Schools", SCHOOLS)
        self.count.setValue(3)
        choices = {"": "Just a name for each"}
        for class_id, character_class in workspace.book.classes.items():
            choices[class_id] = f"A sheet for each, as a {character_class.title.lower()}"
        self.masters = DropDown("Masters", choices)
        self.masters.choose(workspace.settings.get("npc-class", "monk"))
        self.culture = CultureField(workspace)
        self.progress = QProgressBar(textVisible=False)
        about = label(
            "They will differ from each other, and from the styles that you have.",
            "muted",
            wrap=True,
        )
        fields = form(("Schools", self.count), ("Masters", self.masters), ("Names", self.culture))
        self.lay_out(about, fields, self.progress)
        self.progress.hide()
        self.job = Job(workspace.worker, self)
        self.job.finished.connect(self._finish_rolling)
        self.job.failed.connect(self.object_to)
        self.job.progressed.connect(self.progress.setValue)

    def accept(self) -> None:
        """Start rolling. The dialog closes when the schools are ready."""
        workspace = self._workspace
        self.count.interpretText()
        workspace.styles.finish_loading()
        self.progress.show()
        library = list(workspace.styles.things.values())
        rng = Random(workspace.rng.random())
        self.culture.remember()
        count = self.count.value()
        self.job.start(roll_rival_schools, workspace.book, rng, count, library, self.culture.chosen)

    def _finish_rolling(self, rolled: list[Style]) -> None:
        schools = [replace(school, id=new_id()) for school in rolled]
        masters = []
        if class_id := self.masters.chosen:
            for school in schools:
                master = roll_master(self._workspace.book, self._workspace.rng, school, class_id)
                masters.append(replace(master, id=new_id()))
        super().accept()
        self.rolled.emit(schools, masters)
