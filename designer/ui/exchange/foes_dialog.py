"""Pasted creatures coming in: the text, the foes that were read from it, and a form to mend one."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from designer.exchange.creatures import NONE_FOUND, FoeReading, read_foes
from designer.rules import Foe, InputError
from designer.rules.fighters.foe import write_damage
from designer.rules.names import shorten
from designer.rules.words import count_noun
from designer.storage.file_folder import new_id
from designer.ui.combat.foe_form import FoeForm
from designer.ui.exchange.text_dialog import TextDialog
from designer.ui.screen import FoeTaker
from designer.ui.text_size import em
from designer.ui.theme import theme
from designer.ui.widgets.basics import button, caption, label, table_list
from designer.ui.widgets.emblem import emblem_icon
from designer.ui.widgets.fields import NumberField
from designer.ui.widgets.layouts import column, panel, put_in_frame, put_in_scroll_area, row
from designer.ui.widgets.notes import Note
from designer.ui.workspace import Workspace

_COUNTS = range(1, 1000)
_HEADINGS = ["Foe", "No.", "AC", "MV", "HD", "hp", "#AT", "Damage"]


class FoesDialog(TextDialog[list[FoeReading]]):
    example = 'Marsh Ghouls (4): AC 6; MV 9"; HD 2; hp 11 each; #AT 3; Dmg 1-3/1-3/1-6'
    discard_question = "Discard these foes?"
    discard_detail = "Nothing has been taken, and your corrections will not be kept."

    def __init__(
        self, parent: QWidget, workspace: Workspace, text: str, take: FoeTaker | None = None
    ) -> None:
        """The foes are saved with the user's own, or else given to `take`, with no ids."""
        super().__init__(parent, "Check the foes", workspace, text, read_foes)
        self._take = take
        # What the text gave, and the same with the user's corrections.
        self._as_read: list[FoeReading] = []
        self.readings: list[FoeReading] = []
        self._items: list[QTreeWidgetItem] = []
        self._objection = ""
        self.list = table_list("What was understood", _HEADINGS, wide_column=0)
        self.list.setUniformRowHeights(True)
        self.list.header().setResizeContentsPrecision(100)
        self.form = FoeForm(workspace, whole=True)
        self.count = NumberField("How many", _COUNTS)
        self._lay_out()
        self.list.currentItemChanged.connect(self._show_current)
        self.list.itemChanged.connect(self._show_total)
        self.form.changed.connect(self._correct)
        self.count.valueChanged.connect(self._correct)
        self.read()
        (self.ok if self.readings else self.text).setFocus()

    def _lay_out(self) -> None:
        left = column(
            caption("The text"),
            self.file_notes,
            (self.text, 2),
            caption("What was understood"),
            (self.list, 3),
            (panel(put_in_scroll_area(column(self.notes))), 2),
        )
        count_row = put_in_frame(row(label("How many there are"), self.count, None))
        self._editor = panel(put_in_scroll_area(column(self.form, count_row, None)))
        # A saved foe is one of its kind.
        count_row.setVisible(self._take is not None)
        self._editor.setMinimumWidth(em(29))
        right = column(caption("Correct this one"), (self._editor, 1))
        bottom = row(button("Cancel", self.reject), (self.status, 1), self.ok)
        self.setLayout(column((row((left, 3), (right, 2), gap=1), 1), bottom, margin=0.9))

    def accept(self) -> None:
        self._finish_typing()
        if not self.ok.isEnabled():
            return
        wanted = self._list_wanted()
        super().accept()
        if self._take:
            self._take([(each.foe, each.count) for each in wanted])
        else:
            self._save([each.foe for each in wanted])

    def _save(self, foes: Sequence[Foe]) -> None:
        store = self._workspace.foes
        store.finish_loading()
        owned = {_write_content(foe) for foe in store.things.values()}
        distinct = {_write_content(foe): foe for foe in foes}
        fresh = [replace(foe, id=new_id()) for key, foe in distinct.items() if key not in owned]
        if not fresh:
            self._workspace.announced.emit(f"You already have {store.name(foes)}.")
            return
        store.save(f"Import {store.name(fresh)}", fresh)
        news = f"Saved {store.name(fresh)} with your foes, for any encounter."
        if others := len(distinct) - len(fresh):
            news += f" You already had {count_noun(others, 'other')}."
        self._workspace.announced.emit(news)

    def _list_wanted(self) -> list[FoeReading]:
        pairs = zip(self.readings, self._items, strict=True)
        return [each for each, item in pairs if item.checkState(0) == Qt.CheckState.Checked]

    def _has_corrections(self) -> bool:
        return self.readings != self._as_read

    def _show_waiting(self) -> None:
        """The list stays, since it holds the ticks."""
        self.ok.setEnabled(False)
        self.status.setText("Reading…")

    def _show_nothing(self, why: str) -> None:
        self._show_found([])
        self.notes.show_notes([Note("error", why)])

    def _show_found(self, readings: list[FoeReading]) -> None:
        """A foe whose own text has not changed keeps its corrections and its tick."""
        earlier = {}
        for as_read, shown, item in zip(self._as_read, self.readings, self._items, strict=True):
            earlier[_write_source(as_read)] = (shown, item.checkState(0))
        current_row = max(0, self.list.currentIndex().row())
        self.list.clear()
        self._as_read = readings
        self.readings = []
        items = self._items = []
        for reading in readings:
            shown, tick = earlier.get(_write_source(reading), (reading, Qt.CheckState.Checked))
            self.readings.append(replace(shown, line=reading.line))
            item = QTreeWidgetItem(_list_cells(shown))
            item.setCheckState(0, tick)
            sign = "warning" if reading.remarks else "tick"
            item.setIcon(0, emblem_icon(sign, theme().of_severity(sign)))
            items.append(item)
        self.list.addTopLevelItems(items)
        self._editor.setEnabled(bool(items))
        if items:
            self.list.setCurrentItem(items[min(current_row, len(items) - 1)])
        else:
            self.form.show_foe(Foe())
            self.notes.show_notes([Note("note", NONE_FOUND)])
        self._show_total()

    def _show_current(self, item: QTreeWidgetItem | None) -> None:
        if item is None:
            return
        reading = self.readings[self.list.indexOfTopLevelItem(item)]
        with QSignalBlocker(self.form):
            self.form.show_foe(reading.foe)
        self.count.show_value(reading.count)
        notes = [Note("warning", remark) for remark in reading.remarks]
        notes = notes or [Note("tick", f"Nothing about {shorten(reading.foe.title)} is in doubt.")]
        if reading.usual:
            notes.append(Note("note", reading.usual))
        self.notes.show_notes(notes)
        self._objection = ""
        self._show_total()

    def _correct(self) -> None:
        at = self.list.currentIndex().row()
        if at < 0:
            return
        try:
            foe = self.form.read_foe()
        except InputError as error:
            self._objection = str(error)
        else:
            self._objection = ""
            self.readings[at] = replace(self.readings[at], foe=foe, count=self.count.value())
            for place, cell in enumerate(_list_cells(self.readings[at])):
                self._items[at].setText(place, cell)
        self._show_total()

    def _show_total(self) -> None:
        if self.job.is_running:
            return
        wanted = self._list_wanted()
        number = sum(each.count for each in wanted) if self._take else len(wanted)
        self.ok.setText(f"{'Add' if self._take else 'Save'} {count_noun(number, 'foe')}")
        self.ok.setEnabled(bool(wanted) and not self._objection)
        doubtful = sum(bool(each.remarks) for each in wanted)
        summary = f"Look at the {doubtful} with a warning sign." if doubtful else ""
        self.status.setText(self._objection or summary)


def _write_content(foe: Foe) -> str:
    return repr(replace(foe, id=""))


def _write_source(reading: FoeReading) -> str:
    return repr(replace(reading, line=0))


def _list_cells(reading: FoeReading) -> list[str]:
    foe = reading.foe
    return [
        shorten(foe.title),
        str(reading.count),
        str(foe.armor_class),
        f"{foe.movement}″" if foe.movement else "",
        foe.hit_dice,
        str(foe.hit_points or f"({foe.full_hit_points})"),
        str(len(foe.every_attack)),
        shorten(write_damage(foe), 24),
    ]
