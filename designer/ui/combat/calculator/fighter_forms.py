"""Who attacks whom. A quick attacker is just a style, a class and a level."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from designer.rules import Character, Fighter, Foe, InputError, Style, fighter_of
from designer.rules.book.classes import BONUSES, LEVELS, class_of
from designer.rules.book.gear import without_throwing
from designer.rules.characters.character import Skills
from designer.rules.characters.gear import order_weapons
from designer.rules.characters.students import list_open_lessons
from designer.rules.fighters.arming import list_quick_arms
from designer.rules.fighters.sheet import arms_of, style_titles
from designer.rules.names import shorten
from designer.rules.styles.secrets import list_hidden
from designer.rules.words import count_noun, join_words, write_signed
from designer.ui.combat.foe_form import FoeDialog, FoeForm, keep_foe, make_foe_tooltip
from designer.ui.combat.picker import FighterPicker, Newcomers
from designer.ui.screen import open_share
from designer.ui.widgets.basics import caption, check_box, label, menu_button
from designer.ui.widgets.fields import DropDown, NumberField, PlusField, TickMenu, form
from designer.ui.widgets.layouts import column, row
from designer.ui.widgets.search_line import WeaponSearch
from designer.ui.workspace import Workspace

_USUAL_LEVEL = 5
_MOST_NAMED = 2
_UNARMED = ""
# Stands in the list of weapons for one to be found by name.
_ANOTHER_WEAPON = "\0"


class AttackerForm(QWidget):
    changed = Signal()
    # Someone else is about to be the attacker.
    replaced = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.skills = Skills()
        # The maneuvers of the quick attacker's style that the user has unticked.
        self._unknown: set[str] = set()
        # The weapons that were found by name, which stay in the quick attacker's list.
        self._found: list[str] = []
        self._in_hand = _UNARMED
        self._character_id = ""
        self.who = FighterPicker(workspace, "Attacker", "Type a name", has_foes=False)
        self.styles = DropDown("Style")
        self.classes = DropDown("Class")
        self.weapon = DropDown("In hand")
        self.search = WeaponSearch()
        self.plus = PlusField(BONUSES)
        self.known = TickMenu("Maneuvers known")
        self.told_secrets = check_box("Has been told the style's secrets")
        self.level = NumberField("Level", LEVELS)
        self.level.setPrefix("Level ")
        self.level.setValue(_USUAL_LEVEL)
        self.hit_bonus = NumberField("Hit bonus", BONUSES)
        self.damage_bonus = NumberField("Damage bonus", BONUSES)
        self.specialist = check_box("Specialist")
        self.chosen_style = check_box("The style is the chosen weapon", True)
        self.chosen_weapon = check_box("It is the chosen weapon")
        # What few attackers need, for the page to fold away. A character has it on its sheet.
        self.more = QWidget()
        self._lay_out()

        self.who.picked.connect(self._take_picked)
        self.styles.activated.connect(self._change_style)
        self.known.changed.connect(self._note_unknown_maneuvers)
        self.weapon.activated.connect(self._change_weapon)
        self.search.chosen.connect(self._take_found_weapon)
        for drop_down in (self.styles, self.classes):
            drop_down.activated.connect(self._announce_change)
        for number in (self.level, self.plus, self.hit_bonus, self.damage_bonus):
            number.valueChanged.connect(self._announce_change)
        for box in (self.told_secrets, self.specialist, self.chosen_style, self.chosen_weapon):
            box.clicked.connect(self._announce_change)

    @property
    def character(self) -> Character | None:
        return self._workspace.characters.things.get(self._character_id)

    @property
    def fighter(self) -> Fighter:
        book = self._workspace.book
        weapon = self._in_hand
        if character := self.character:
            return fighter_of(book, replace(character, weapon_in_hand=weapon), self.styles.chosen)
        first_class, second_class = self.classes.chosen
        return Fighter(
            character_class=first_class,
            level=self.level.value(),
            style=self._workspace.styles.things[self.styles.chosen],
            known=self.known.ticked,
            weapon=weapon,
            specialized=self.specialist.isVisibleTo(self.more) and self.specialist.isChecked(),
            hit_bonus=self.hit_bonus.value(),
            damage_bonus=self.damage_bonus.value(),
            second_class=second_class,
            chosen_style=self.chosen_style.isChecked(),
            chosen_weapon=self.chosen_weapon.isVisibleTo(self.more)
            and self.chosen_weapon.isChecked(),
            skills=self.skills,
            weapon_bonus=self.plus.value() if self.plus.isVisibleTo(self.more) else 0,
        )

    def list_changes(self) -> list[str]:
        """Return a sentence for each field of `more` that is not as usual."""
        if self.character:
            return []
        fighter = self.fighter
        unknown = [key for key in self.known.ticks if key not in fighter.known]
        lacked = join_words(map(self._workspace.book.maneuver_name, unknown), "or")
        if len(unknown) > _MOST_NAMED:
            lacked = f"{len(unknown)} of the maneuvers"
        could_choose = class_of(self._workspace.book.classes, *self.classes.chosen).chooses
        sentences = {
            "I have been told the secrets.": self.told_secrets.isChecked(),
            f"I don't know {lacked}.": unknown,
            "The style is not my chosen weapon.": could_choose and not fighter.chosen_style,
            f"My weapon is {write_signed(fighter.weapon_bonus)}.": fighter.weapon_bonus,
            "I am a specialist.": fighter.specialized,
            "It is my chosen weapon.": fighter.chosen_weapon,
            f"I have {write_signed(fighter.hit_bonus)} to hit.": fighter.hit_bonus,
            f"I have {write_signed(fighter.damage_bonus)} to damage.": fighter.damage_bonus,
        }
        return [sentence for sentence, is_so in sentences.items() if is_so]

    def take_arms_of(self, fighter: Fighter) -> None:
        if fighter.style:
            self.styles.choose(fighter.style.id)
        self._in_hand = fighter.weapon
        if self.character is None:
            self.specialist.setChecked(fighter.specialized)
            self.chosen_weapon.setChecked(fighter.chosen_weapon)
            self.plus.show_value(fighter.weapon_bonus)
        self._announce_change()

    def choose(self, character_id: str, style_id: str = "") -> None:
        """Show that character, or a quick attacker if the id is empty."""
        self.replaced.emit()
        self._character_id = character_id
        self._unknown.clear()
        self.told_secrets.setChecked(False)
        self.refresh_lists()
        character = self.character
        if character and not style_id:
            style_id = character.style_in_use
        self.styles.choose(style_id)
        self._in_hand = character.weapon_in_hand if character else _UNARMED
        self._announce_change()

    def refresh_lists(self) -> None:
        workspace = self._workspace
        character = self.character
        self.who.show_chosen(character.title if character else "A student of a style")
        if character:
            self.styles.set_choices(style_titles(character) or {"": "None"})
        else:
            self.styles.set_choices(workspace.styles.titles())
        self.classes.set_choices(self._list_classes())
        self._refresh_gear()

    def _take_picked(self, newcomers: Newcomers) -> None:
        """A student has no id, and only its style is taken."""
        ((who, _),) = newcomers
        assert isinstance(who, Character)
        self.choose(who.id, "" if who.id else who.style_in_use)

    def _lay_out(self) -> None:
        self._class_row = row((self.classes, 1), (self.level, 1), gap=0.3)
        self._form = form(
            ("Who", self.who),
            ("Style", self.styles),
            ("Class", self._class_row),
            ("In hand", self.weapon),
            ("", self.search),
        )
        self.setLayout(self._form)
        bonuses = row((self.hit_bonus, 1), label("Dmg"), (self.damage_bonus, 1), gap=0.3)
        self._more_form = form(
            ("Knows", self.known),
            ("", self.told_secrets),
            ("", self.chosen_style),
            ("To hit", bonuses),
            ("Magic", self.plus),
            ("", self.specialist),
            ("", self.chosen_weapon),
        )
        self._more_form.setVerticalSpacing(3)
        self.more.setLayout(column(caption("The student"), self._more_form, gap=0.25))

    def _list_classes(self) -> dict[tuple[str, str], str]:
        """Return the names by the ids of a class and of its second class, which may be empty."""
        classes = self._workspace.book.listed.classes
        names = {}
        for first in classes.values():
            for second_id in first.companions or ("",):
                names[first.id, second_id] = class_of(classes, first.id, second_id).title
        return names

    def _refresh_gear(self) -> None:
        book = self._workspace.book
        character = self.character
        quick_class = class_of(book.classes, *self.classes.chosen)
        if character:
            known = fighter_of(book, character, self.styles.chosen).known
            arms = arms_of(book, character, known)
        else:
            style = self._workspace.styles.things[self.styles.chosen]
            self._show_known_maneuvers(style)
            arms = list_quick_arms(book, style, self.known.ticked, self._found)
            arms[_ANOTHER_WEAPON] = "Another weapon…"
        if self._in_hand not in arms:
            self._in_hand = _UNARMED
        self.weapon.show_choices({_UNARMED: "Nothing", **arms}, self._in_hand)
        self._form.setRowVisible(self.search, False)
        is_quick = character is None
        self._form.setRowVisible(self._class_row, is_quick)
        self.more.setVisible(is_quick)
        show_row = self._more_form.setRowVisible
        show_row(self.chosen_style, quick_class.chooses)
        is_armed = is_quick and bool(self._in_hand)
        show_row(self.plus, is_armed and book.weapon_in_hand(self._in_hand) is not None)
        show_row(self.specialist, is_armed and quick_class.specializes)
        show_row(self.chosen_weapon, is_armed and quick_class.favors_a_weapon)

    def _show_known_maneuvers(self, style: Style) -> None:
        """A player may be looking, so no secret is even named until the DM asks for it."""
        book = self._workspace.book
        self._more_form.setRowVisible(self.told_secrets, bool(list_hidden(book, style)))
        maneuvers = list_open_lessons(book, style)
        if self.told_secrets.isChecked():
            maneuvers = book.in_learning_order(style.maneuvers)
        names = {maneuver.id: maneuver.title for maneuver in maneuvers}
        self.known.show_ticks(names, names.keys() - self._unknown)

    def _change_weapon(self) -> None:
        if self.weapon.chosen == _ANOTHER_WEAPON:
            self._ask_for_weapon()
            return
        self._in_hand = self.weapon.chosen
        self._announce_change()

    def _ask_for_weapon(self) -> None:
        """Until one is found, the attacker keeps what it has."""
        self.weapon.choose(self._in_hand)
        style = self._workspace.styles.things[self.styles.chosen]
        self.search.set_weapons(order_weapons(self._workspace.book, style.weapons))
        self._form.setRowVisible(self.search, True)
        self.search.setFocus()

    def _take_found_weapon(self, weapon_id: str) -> None:
        self._found.append(weapon_id)
        self._in_hand = weapon_id
        self.weapon.setFocus()
        self._announce_change()

    def _change_style(self) -> None:
        """A quick attacker keeps its weapon, whether or not the new style teaches it."""
        self._unknown.clear()
        self.told_secrets.setChecked(False)
        if self.character is None and self._in_hand:
            self._found.append(without_throwing(self._in_hand))

    def _note_unknown_maneuvers(self) -> None:
        self._unknown = self.known.ticks.keys() - self.known.ticked
        self._announce_change()

    def _announce_change(self) -> None:
        self._refresh_gear()
        self.changed.emit()


class TargetForm(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        # As it was picked. None is a plain foe, which is only what the form says.
        self._picked: Character | Foe | None = None
        self.who = FighterPicker(workspace, "Target", "Type a name", has_foes=True)
        self.form = FoeForm(workspace, whole=False)
        self.form.show_foe(Foe(armor_class=5, hit_dice="3"))
        self._characters_armor_class = label()
        # It is for the page to place, since it is on show while the rest is folded away.
        self.armor_class = row(self.form.armor_class, self._characters_armor_class)
        self.menu = QMenu(self)
        self.menu.addAction("Go back to a plain foe", lambda: self._show_picked(None))
        self._save = self.menu.addAction("Save this foe…", self._ask_to_save)
        self._delete = self.menu.addAction("Delete the saved foe", self._delete_saved)
        self.menu.addAction("Share this foe…", self.share)
        top = row((self.who, 1), menu_button("Foes", self.menu), gap=0.3)
        self.setLayout(column(top, self.form, gap=0.2))
        self.who.picked.connect(self.take_picked)
        self.form.changed.connect(self.changed)

    def read_target(self) -> tuple[Foe | Fighter, int]:
        """Return the target and its hit points. Raises `InputError`."""
        if isinstance(who := self._chosen, Character):
            return fighter_of(self._workspace.book, who), who.hit_points
        foe = self.form.read_foe()
        return foe, foe.full_hit_points

    def describe(self) -> str:
        """Return a sentence on all but its AC. Raises `InputError`."""
        target, hit_points = self.read_target()
        points = count_noun(hit_points, "hit point")
        if isinstance(target, Fighter):
            return f"The foe is {shorten(self._title)}, who has {points}."
        clauses = [f"has {points} (HD {shorten(target.hit_dice)})", *self.form.list_oddities()]
        if self._chosen:
            clauses.insert(0, f"is {shorten(self._title)}")
        return f"The foe {join_words(clauses)}."

    def show_armor_class(self, armor_class: int) -> None:
        """A character's follows from its sheet, so it is shown but can't be typed."""
        self._characters_armor_class.setText(f"{armor_class}, as on the sheet")

    def take_picked(self, newcomers: Newcomers) -> None:
        (who, _), *_ = newcomers
        self._show_picked(who)

    def choose_foe(self, foe_id: str) -> None:
        self._show_picked(self._workspace.foes.things.get(foe_id))

    def share(self) -> None:
        """Share the target, with the numbers that the form shows."""
        who = self._chosen if isinstance(self._chosen, Character) else self._read_foe_or_say_why()
        if who:
            open_share(self, self._workspace, [who])

    def refresh_lists(self) -> None:
        who = self._chosen
        is_foe = not isinstance(who, Character)
        self.who.show_chosen(self._title)
        self.form.setVisible(is_foe)
        self.form.armor_class.setVisible(is_foe)
        self._characters_armor_class.setVisible(not is_foe)
        self.who.setToolTip(make_foe_tooltip(who if isinstance(who, Foe) else None))
        self._save.setEnabled(is_foe)
        self._delete.setEnabled(isinstance(who, Foe) and bool(who.id))

    @property
    def _chosen(self) -> Character | Foe | None:
        """One from the library is as it is there now. If it has been deleted, there is none."""
        who = self._picked
        if who is None or not who.id:
            return who
        store = self._workspace.foes if isinstance(who, Foe) else self._workspace.characters
        return store.things.get(who.id)

    @property
    def _title(self) -> str:
        return self._chosen.title if self._chosen else "A plain foe"

    def _show_picked(self, who: Character | Foe | None) -> None:
        self._picked = who
        if isinstance(who, Foe):
            self.form.show_foe(who)
        self.refresh_lists()
        self.changed.emit()

    def _read_foe_or_say_why(self) -> Foe | None:
        try:
            return self.form.read_foe()
        except InputError as error:
            self._workspace.announced.emit(str(error))
            return None

    def _ask_to_save(self) -> None:
        if foe := self._read_foe_or_say_why():
            FoeDialog(self, self._workspace, "Save a foe", foe, self._save_foe).open()

    def _save_foe(self, foe: Foe) -> None:
        self.choose_foe(keep_foe(self._workspace, foe).id)

    def _delete_saved(self) -> None:
        foe = self._chosen
        assert isinstance(foe, Foe)
        self._workspace.foes.delete(f"Delete {shorten(foe.title)}", [foe])
