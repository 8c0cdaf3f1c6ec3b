"""Founding a school or a town of rivals, or rolling more people for a school."""

from collections.abc import Sequence
from random import Random

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from designer.rules.advice.founding import (
    SCHOOLS,
    STUDENTS,
    Founding,
    describe_founding,
    found_schools,
    spread_levels,
    why_not_founded,
)
from designer.rules.book.classes import LEVELS
from designer.rules.characters.school import School
from designer.rules.names import shorten
from designer.rules.styles.secrets import list_hidden
from designer.rules.words import count_noun
from designer.storage.file_folder import new_id
from designer.ui.jobs import Job
from designer.ui.styles.school_edits import find_schools, save_story
from designer.ui.text_size import em
from designer.ui.widgets.basics import check_box, label
from designer.ui.widgets.fields import DropDown, NameField, NumberField, form
from designer.ui.widgets.layouts import row
from designer.ui.widgets.small_dialog import SmallDialog
from designer.ui.workspace import Workspace

_USUAL_SCHOOLS = 3
_USUAL_STUDENTS = 3
_USUAL_TOP_LEVEL = 3
_NO_MASTER = ""


class FoundingDialog(SmallDialog):
    # Once they are saved, with the schools. Each has only its new people.
    founded = Signal(object)

    def __init__(
        self, parent: QWidget, workspace: Workspace, title: str, style_ids: Sequence[str] = ()
    ) -> None:
        """It starts on those styles or, with none, on a town of new ones."""
        super().__init__(parent, title, "Roll")
        self._workspace = workspace
        settings = workspace.settings
        classes = workspace.book.class_names
        cultures = workspace.book.names.cultures.values()

        self._schools: tuple[School, ...] = ()
        self.styles = DropDown("Style", self._list_style_choices(tuple(style_ids)))
        self.styles.choose(tuple(style_ids))
        self.count = NumberField("Schools", SCHOOLS)
        self.count.setValue(_USUAL_SCHOOLS)
        self.master_class = DropDown(
            "The master's class", {**classes, _NO_MASTER: "Roll no master"}
        )
        self.master_class.choose(settings.get("npc-class", "monk"))
        self.master_level = NumberField("The master's level", range(LEVELS[-1] + 1))
        self.master_level.setSpecialValueText("Enough to know it all")
        self.master_name = NameField("The master's name", "Leave it empty to roll one")
        self.students = NumberField("Students", STUDENTS)
        self.student_class = DropDown("The students' class", classes)
        self.student_class.choose(settings.get("student-class", self.master_class.chosen))
        self.lowest = NumberField("The students' lowest level", LEVELS)
        self.highest = NumberField("The students' highest level", LEVELS)
        self.highest.setValue(_USUAL_TOP_LEVEL)
        self.secret = check_box("A secret technique, which no student is taught")
        self.culture = DropDown("Names", {each.id: each.name for each in cultures})
        self.culture.choose(workspace.culture)
        self.outlook = label(role="muted", wrap=True)
        self.progress = QProgressBar(textVisible=False)
        self.job = Job(workspace.worker, self)
        self._lay_out()
        self._connect()
        self._follow_style()

    def accept(self) -> None:
        """Start rolling. The dialog closes when the schools are ready."""
        for number in self.findChildren(NumberField):
            number.interpretText()
        if not self.ok.isEnabled():
            return
        workspace = self._workspace
        library = list(workspace.styles.things.values())
        names = {each.name for each in workspace.characters.things.values()}
        names.update(style.master for style in library)
        rng = Random(workspace.rng.random())
        self.progress.show()
        self.job.start(found_schools, workspace.book, rng, self._read(), library, names, new_id)

    def _list_style_choices(self, style_ids: tuple[str, ...]) -> dict[tuple[str, ...], str]:
        choices: dict[tuple[str, ...], str] = {(): "Roll a new one for each school"}
        if len(style_ids) > 1:
            choices[style_ids] = f"Each of the {len(style_ids)} selected styles"
        return choices | {(key,): title for key, title in self._workspace.styles.titles().items()}

    def _lay_out(self) -> None:
        self._master_row = row((self.master_class, 1), label("of level"), self.master_level)
        students = row(
            self.students,
            (self.student_class, 1),
            label("of levels"),
            self.lowest,
            label("to"),
            self.highest,
        )
        self._form = form(
            ("Style", self.styles),
            ("Schools", row(self.count, None)),
            ("Master", self._master_row),
            ("Called", self.master_name),
            ("Students", students),
            ("Names", self.culture),
            ("", self.secret),
        )
        self.setMinimumWidth(em(36))
        self.outlook.setMinimumHeight(4 * self.outlook.fontMetrics().lineSpacing())
        self.outlook.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.lay_out(self._form, (self.outlook, 1), self.progress)
        self.progress.hide()

    def _connect(self) -> None:
        self.styles.activated.connect(self._follow_style)
        self.master_class.activated.connect(self._refresh)
        self.student_class.activated.connect(self._refresh)
        self.master_name.textEdited.connect(self._refresh)
        self.secret.clicked.connect(self._refresh)
        # Each end of the range pushes the other along.
        self.lowest.valueChanged.connect(
            lambda level: self.highest.setValue(max(level, self.highest.value()))
        )
        self.highest.valueChanged.connect(
            lambda level: self.lowest.setValue(min(level, self.lowest.value()))
        )
        for number in self.findChildren(NumberField):
            number.valueChanged.connect(self._refresh)
        self.rejected.connect(self.job.cancel)
        self.job.finished.connect(self._keep)
        self.job.failed.connect(self._show_failure)
        self.job.progressed.connect(self.progress.setValue)

    def _follow_style(self) -> None:
        workspace = self._workspace
        styles = [workspace.styles.things[key] for key in self.styles.chosen]
        self._schools = tuple(find_schools(workspace, styles))
        lacks_only_a_master = self._lacks_a_master and any(each.students for each in self._schools)
        usual_students = workspace.settings.get("npc-students", _USUAL_STUDENTS)
        self.students.setValue(0 if lacks_only_a_master else usual_students)
        # A style that the DM has designed gets no secret unasked.
        self.secret.setChecked(not styles)
        self.master_name.show_text(styles[0].master if len(styles) == 1 else "")
        self._refresh()

    @property
    def _school_count(self) -> int:
        return len(self._schools) or self.count.value()

    @property
    def _lacks_a_master(self) -> bool:
        return not (self._schools and all(school.master for school in self._schools))

    @property
    def _lacks_a_secret(self) -> bool:
        book = self._workspace.book
        return not (self._schools and all(list_hidden(book, each.style) for each in self._schools))

    def _read(self) -> Founding:
        levels = spread_levels(self.students.value(), self.lowest.value(), self.highest.value())
        return Founding(
            schools=self._schools,
            new_styles=0 if self._schools else self.count.value(),
            master_class=self.master_class.chosen if self._lacks_a_master else _NO_MASTER,
            master_level=self.master_level.value(),
            master_name=self.master_name.text() if self._school_count == 1 else "",
            student_class=self.student_class.chosen,
            student_levels=levels,
            keeps_a_secret=self.secret.isChecked() and self._lacks_a_secret,
            culture=self.culture.chosen,
        )

    def _refresh(self) -> None:
        # What is being rolled is no longer what is asked for.
        self.job.cancel()
        self.progress.hide()
        founding = self._read()
        has_master = bool(founding.master_class)
        self._form.setRowVisible(1, not self._schools)
        self._form.setRowVisible(self._master_row, self._lacks_a_master)
        self._form.setRowVisible(self.master_name, has_master and self._school_count == 1)
        self._form.setRowVisible(self.secret, self._lacks_a_secret)
        self.master_level.setEnabled(has_master)
        self.object_to(why_not_founded(self._workspace.book, founding))
        sentences = describe_founding(self._workspace.book, founding)
        is_built_in = any(each in self._workspace.styles.built_in for each in self.styles.chosen)
        if is_built_in and (founding.master_class or founding.keeps_a_secret):
            sentences.append("A style that comes with the game is copied for the school.")
        self.outlook.setText(" ".join(sentences))

    def _show_failure(self, why: str) -> None:
        self.progress.hide()
        self.object_to(why)

    def _keep(self, schools: list[School]) -> None:
        workspace = self._workspace
        founding = self._read()
        people = [person for school in schools for person in school.people]
        if founding.master_class or founding.new_styles:
            what = shorten(schools[0].style.title)
            if len(schools) > 1:
                what = count_noun(len(schools), "school")
            step = f"Found {what}"
            news = f"Founded {what}, with {count_noun(len(people), 'NPC')}."
        else:
            step = f"Roll {workspace.characters.name(people)}"
            news = f"Rolled {workspace.characters.name(people)}."
        with workspace.history.step(step):
            for school in schools:
                save_story(workspace, step, school.style)
            workspace.characters.save(step, people)
        self._remember()
        super().accept()
        self.founded.emit(schools)
        workspace.announced.emit(f"{news} Undo takes that back.")

    def _remember(self) -> None:
        settings = self._workspace.settings
        settings.set("npc-culture", self.culture.chosen)
        settings.set("student-class", self.student_class.chosen)
        if self.master_class.chosen:
            settings.set("npc-class", self.master_class.chosen)
        if self.students.value():
            settings.set("npc-students", self.students.value())
