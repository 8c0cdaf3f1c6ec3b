"""A plain foe on screen: its form, the dialog around that, and its note."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from designer.rules import Foe, InputError, Style
from designer.rules.book.classes import BONUSES, MOVEMENTS
from designer.rules.book.creatures import FOE_HIT_POINTS, SIZES
from designer.rules.book.style import ARMOR_CLASSES, STYLE_ATTACKS
from designer.rules.fighters.enlisting import list_maneuvers_for_foe, with_style
from designer.rules.fighters.foe import (
    REGENERATION,
    SAVES,
    constant_maneuvers,
    foe_save,
    foe_weapons,
    tell_dice_taken,
    with_written_attacks,
    write_attack_names,
    write_damage,
)
from designer.rules.names import shorten, whole_title
from designer.rules.styles.secret_labels import move_secret_text
from designer.rules.text.abilities import tell_foe
from designer.rules.words import join_words, one_line
from designer.storage.file_folder import new_id
from designer.ui.text_size import em
from designer.ui.widgets.basics import Remark, button, check_box, label, make_tooltip
from designer.ui.widgets.fields import DropDown, LineField, NameField, NumberField, TickMenu, form
from designer.ui.widgets.layouts import Item, row
from designer.ui.widgets.notes_fields import NotesField, SecretNotesField
from designer.ui.widgets.small_dialog import SmallDialog
from designer.ui.workspace import Workspace

_NO_STYLE = ""
# The key of a foe's own copy, which the library may have changed or lost. No id has a slash.
_OWN_COPY = "/own"
_MOST_SHOWN = 160
_MOST_IN_A_TOOLTIP = 2000
# Whether it is humanoid, and whether it is an object.
_KINDS = {(True, False): "Humanoid", (False, False): "Beast", (False, True): "Hard object"}
_ABOUT_MORE = (
    "Name its attacks, or give it a bonus to hit, missiles, regeneration, a style or a note."
)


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


def make_foe_tooltip(foe: Foe | None) -> str:
    return make_tooltip(_cut(tell_foe(foe), _MOST_IN_A_TOOLTIP)) if foe else ""


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most].rstrip()}…"


class FoeNote(Remark):
    def __init__(self) -> None:
        super().__init__("muted")

    def show_foe(self, foe: Foe | None) -> None:
        text = one_line(tell_foe(foe)) if foe else ""
        self.setText(_cut(text, _MOST_SHOWN))
        self.setToolTip(make_foe_tooltip(foe))


class FoeForm(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace, *, whole: bool) -> None:
        """The `whole` form also has what only a fight needs. The other's page places AC."""
        super().__init__()
        self._workspace = workspace
        self._is_whole = whole
        # The foe last shown, which has what the form doesn't, such as an id.
        self._base = Foe()
        self.name = NameField(hint=Foe().title)
        self.damage = LineField("Damage", "1d6")
        self.hit_dice = LineField("Hit dice", "2+1")
        self.damage.setToolTip("Write dice, or ranges as the books do: 2-5/2-5/1-10")
        self.hit_dice.setToolTip("0 for a level-0 person")
        self.armor_class = NumberField("AC", ARMOR_CLASSES)
        self.attacks = NumberField("Attacks", STYLE_ATTACKS)
        self.hit_points = NumberField("Hit points", range(FOE_HIT_POINTS.stop))
        self.save = NumberField("Save", range(SAVES.stop))
        self.movement = NumberField("Movement", range(MOVEMENTS.stop), "″")
        self.movement.setSpecialValueText("Not known")
        self.sizes = DropDown("Size", SIZES)
        self.kind = DropDown("Kind", _KINDS)
        self.weapon = DropDown("Weapon")
        self.known = TickMenu("The foe's maneuvers", "No maneuvers")
        self.dice_taken = label(role="muted", wrap=True)
        self.more = button("More", self._unfold, "small", _ABOUT_MORE)
        self.attack_names = LineField("The attacks' names", "claw/claw/bite")
        self.hit_bonus = NumberField("Bonus to hit", BONUSES)
        self.regeneration = NumberField("Regeneration", REGENERATION, " hp a round")
        self.shoots = check_box(
            "Its attacks are missiles", hint="They have a range, and can be deflected"
        )
        self.styles = FoeStyleField(workspace)
        self.notes = NotesField("Note")
        self.secret_notes = SecretNotesField()
        for notes in (self.notes, self.secret_notes):
            notes.setFixedHeight(em(3.8))
        self._lay_out()
        self.show_foe(self._base)

        for line in (self.name, self.damage, self.hit_dice, self.attack_names):
            line.textEdited.connect(self._announce_change)
        for number in {self.armor_class, *self.findChildren(NumberField)}:
            number.valueChanged.connect(self._announce_change)
        for drop_down in (self.sizes, self.kind, self.weapon):
            drop_down.activated.connect(self._announce_change)
        self.shoots.clicked.connect(self._announce_change)
        self.known.changed.connect(self._announce_change)
        self.styles.activated.connect(self._change_style)
        self.notes.textChanged.connect(self._announce_change)
        self.notes.editingFinished.connect(lambda: self.secret_notes.take_from(self.notes))
        self.secret_notes.textChanged.connect(self._announce_change)

    def read_foe(self) -> Foe:
        """Return the foe that the form describes. Raises `InputError`."""
        humanoid, is_object = self.kind.chosen
        foe = replace(
            self._base,
            name=self.name.text().strip(),
            armor_class=self.armor_class.value(),
            hit_dice=self.hit_dice.text().strip(),
            size=self.sizes.chosen,
            humanoid=humanoid,
            is_object=is_object,
            save=self.save.value() or None,
            weapon=self.weapon.chosen,
            known=self.known.ticked,
            hit_points=self.hit_points.value() or None,
            movement=self.movement.value() or None,
            hit_bonus=self.hit_bonus.value(),
            regeneration=self.regeneration.value(),
            shoots=self.shoots.isChecked(),
            notes=self.notes.toPlainText(),
            secret_notes=self.secret_notes.toPlainText(),
        )
        foe = move_secret_text(foe)
        names = self.attack_names.text()
        return with_written_attacks(foe, self.damage.text(), names, self.attacks.value())

    def show_foe(self, foe: Foe) -> None:
        book = self._workspace.book
        self._base = foe
        self.name.show_text(foe.name)
        self.damage.show_text(write_damage(foe))
        self.attack_names.show_text(write_attack_names(foe))
        self.hit_dice.show_text(foe.hit_dice)
        self.armor_class.show_value(foe.armor_class)
        self.attacks.show_value(len(foe.every_attack))
        self.hit_points.show_value(foe.hit_points or 0)
        self.save.show_value(foe.save or 0)
        self.movement.show_value(foe.movement or 0)
        self.sizes.choose(foe.size)
        self.kind.choose((foe.humanoid and not foe.is_object, foe.is_object))
        self.weapon.show_choices(foe_weapons(book), foe.weapon)
        self._show_maneuvers(foe)
        self.hit_bonus.show_value(foe.hit_bonus)
        self.regeneration.show_value(foe.regeneration)
        self.shoots.setChecked(foe.shoots)
        self.notes.show_text(foe.notes)
        self.secret_notes.show_text(foe.secret_notes)
        self._show_what_follows()
        rarities = (
            write_attack_names(foe),
            foe.hit_bonus,
            foe.regeneration,
            foe.shoots,
            foe.style,
            foe.notes,
            foe.secret_notes,
        )
        self._show_more(self._is_whole and any(rarities))

    def list_oddities(self) -> list[str]:
        """Return a clause for each of the short form's fields that is not as usual."""
        clauses = []
        if self.sizes.chosen != Foe().size:
            clauses.append(f"is {self.sizes.currentText().lower()}")
        if self.kind.chosen != (True, False):
            clauses.append(f"is a {self.kind.currentText().lower()}")
        if self.save.value():
            clauses.append(f"saves on {self.save.value()}")
        if self.weapon.chosen:
            clauses.append("is armed")
        if self.known.ticked:
            names = map(self._workspace.book.maneuver_name, self.known.ticked)
            clauses.append(f"knows {join_words(names)}")
        return clauses

    def _show_maneuvers(self, foe: Foe) -> None:
        book = self._workspace.book
        taught = list_maneuvers_for_foe(book, foe.style)
        maneuver_ids = (*taught, *constant_maneuvers(book), *foe.known)
        self.known.show_ticks({key: book.maneuver_name(key) for key in maneuver_ids}, foe.known)

    def _change_style(self) -> None:
        style = self.styles.chosen_style
        if style != self._base.style:
            foe = replace(self._base, known=self.known.ticked)
            self._base = with_style(self._workspace.book, foe, style)
            self._show_maneuvers(self._base)
            self._announce_change()

    def _lay_out(self) -> None:
        attacks_row = self._pair_up(self.attacks, "Damage", self.damage)
        name_row = row((self.name, 1), self.more, gap=0.3)
        movement_row = self._pair_up(self.movement, "", QWidget())
        self._rare_rows: list[tuple[str, QWidget | QLayout]] = [
            ("Called", self.attack_names),
            ("", self.shoots),
            ("To hit", self._pair_up(self.hit_bonus, "Regains", self.regeneration)),
            ("Style", self.styles),
            ("Note", self.notes),
            ("Secret notes", self.secret_notes),
        ]
        dice_row: tuple[str, QWidget | QLayout] = ("HD", self.hit_dice)
        if self._is_whole:
            dice_row = ("AC", self._pair_up(self.armor_class, "HD", self.hit_dice))
        layout = form(
            ("Name", name_row),
            dice_row,
            ("HP", self._pair_up(self.hit_points, "Save", self.save)),
            ("Move", movement_row),
            ("Is", self._pair_up(self.sizes, "", self.kind)),
            ("Has", self._pair_up(self.weapon, "", self.known)),
            ("Attacks", attacks_row),
            ("", self.dice_taken),
            *self._rare_rows,
        )
        for only_in_whole in (name_row, movement_row, attacks_row):
            layout.setRowVisible(only_in_whole, self._is_whole)
        layout.setVerticalSpacing(em(0.4) if self._is_whole else 3)
        self.setLayout(layout)
        self._form = layout

    def _show_more(self, is_shown: bool) -> None:
        """Show or hide the rows that few foes need."""
        if is_shown:
            self.styles.show_style(self._base.style)
        for _, field in self._rare_rows:
            self._form.setRowVisible(field, is_shown)
        self.more.setVisible(self._is_whole and not is_shown)

    def _unfold(self) -> None:
        self._show_more(True)
        self.attack_names.setFocus()

    def _pair_up(self, first: QWidget, second_name: str, second: QWidget) -> QLayout:
        """Return a row of two fields of one width. The short form has no room for a blank label."""
        for field in (first, second):
            field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        if not second_name and not self._is_whole:
            return row((first, 1), (second, 1), gap=0.3)
        between = label(second_name)
        between.setFixedWidth(em(4.2 if self._is_whole else 2.4))
        between.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        return row((first, 1), between, (second, 1), gap=0.3)

    def _show_what_follows(self) -> None:
        """Show what follows from the damage, and in brackets what does from the hit dice."""
        self.attacks.setEnabled("/" not in self.damage.text())
        if not self.attacks.isEnabled():
            self.attacks.show_value(self.damage.text().count("/") + 1)
        self.dice_taken.clear()
        with suppress(InputError):
            self.dice_taken.setText(tell_dice_taken(self.damage.text()))
        self._form.setRowVisible(self.dice_taken, self._is_whole and bool(self.dice_taken.text()))
        with suppress(InputError):
            usual = Foe(hit_dice=self.hit_dice.text())
            self.hit_points.show_usual(usual.full_hit_points)
            self.save.show_usual(foe_save(self._workspace.book, usual))

    def _announce_change(self) -> None:
        self._show_what_follows()
        self.changed.emit()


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
