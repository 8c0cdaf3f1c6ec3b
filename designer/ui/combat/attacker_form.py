"""Who attacks: a character, or just a style, a class and a level."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from designer.rules import Character, Fighter, Skills, fighter_of
from designer.rules.advice.duels.duel import as_fought, ways_to_arm
from designer.rules.book.classes import BONUSES, LEVELS, class_of
from designer.rules.combat.fighter import made_weapons
from designer.rules.combat.sheet import arms_of, style_titles
from designer.ui.widgets.basics import check_box, label
from designer.ui.widgets.fields import DropDown, NumberField, TickMenu, form
from designer.ui.widgets.layouts import row
from designer.ui.workspace import Workspace

_USUAL_LEVEL = 5


class AttackerForm(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.skills = Skills()
        self._unknown: set[str] = set()
        self.who, self.styles, self.classes = (
            DropDown("Attacker"),
            DropDown("Style"),
            DropDown("Class"),
        )
        self.weapon, self.known = DropDown("In hand"), TickMenu("Maneuvers known")
        self.level = NumberField("Level", LEVELS)
        self.level.setPrefix("Level ")
        self.level.setValue(_USUAL_LEVEL)
        self.hit, self.damage = (
            NumberField("Hit bonus", BONUSES),
            NumberField("Damage bonus", BONUSES),
        )
        self.specialist = check_box("Specialist")
        self.chosen = check_box("The style is the chosen weapon", True)
        self._quick = (
            row((self.classes, 1), (self.level, 1), gap=0.3),
            row((self.hit, 1), label("Dmg"), (self.damage, 1), gap=0.3),
        )
        self._form = form(
            ("Who", self.who),
            ("Style", self.styles),
            ("Class", self._quick[0]),
            ("", self.chosen),
            ("Knows", self.known),
            ("In hand", row((self.weapon, 1), self.specialist, gap=0.3)),
            ("To hit", self._quick[1]),
        )
        self._form.setVerticalSpacing(3)
        self.setLayout(self._form)
        self.who.activated.connect(lambda: self.choose(self.who.chosen))
        self.styles.activated.connect(self._unknown.clear)
        self.known.changed.connect(self._tick)
        for signal in (
            *(each.activated for each in (self.styles, self.classes, self.weapon)),
            *(each.valueChanged for each in (self.level, self.hit, self.damage)),
            *(each.clicked for each in (self.specialist, self.chosen)),
        ):
            signal.connect(self._edited)

    @property
    def character(self) -> Character | None:
        return self._workspace.characters.things.get(self.who.chosen or "")

    @property
    def fighter(self) -> Fighter:
        book, weapon = self._workspace.book, self.weapon.chosen or ""
        if character := self.character:
            return fighter_of(book, replace(character, weapon_in_hand=weapon), self.styles.chosen)
        first, second = self.classes.chosen
        return Fighter(
            first,
            self.level.value(),
            self._workspace.styles.things[self.styles.chosen],
            self.known.ticked,
            weapon,
            self.specialist.isVisibleTo(self) and self.specialist.isChecked(),
            self.hit.value(),
            self.damage.value(),
            second_class=second,
            chosen_style=self.chosen.isChecked(),
            skills=self.skills,
        )

    def list_other_arms(self) -> list[Fighter]:
        """Return the attacker in each of its other styles, and with each of its other weapons."""
        book = self._workspace.book
        now = self.fighter
        if character := self.character:
            ways = [as_fought(book, each) for each in ways_to_arm(book, character)]
        else:
            taught = now.style.weapons if now.style else ()
            weapons = [
                "",
                *(w for w in taught if w in book.weapons),
                *made_weapons(book, now.known),
            ]
            others = [weapon for weapon in weapons if weapon != now.weapon]
            ways = [replace(now, weapon=weapon, specialized=False) for weapon in others]
        return [each for each in ways if isinstance(each, Fighter) and each != now]

    def take_arms_of(self, fighter: Fighter) -> None:
        if fighter.style:
            self.styles.choose(fighter.style.id)
        self._refresh_gear()
        self.weapon.choose(fighter.weapon)
        self.specialist.setChecked(False)
        self._edited()

    def choose(self, character_id: str, style_id: str = "") -> None:
        """No character is a quick attacker."""
        self.refresh_lists()
        self.who.choose(character_id)
        self._unknown.clear()
        self.refresh_lists()
        character = self.character
        self.styles.choose(style_id or (character.style_in_use if character else ""))
        self._refresh_gear()
        self.weapon.choose(character.weapon_in_hand if character else "")
        self._edited()

    def refresh_lists(self) -> None:
        workspace = self._workspace
        self.who.set_choices({"": "A style, class and level", **workspace.characters.titles()})
        if character := self.character:
            own = style_titles(character)
            self.styles.set_choices(own or {"": "None"})
        else:
            self.styles.set_choices(workspace.styles.titles())
        classes = workspace.book.classes
        pairs = [(c.id, second) for c in classes.values() for second in c.companions or ("",)]
        self.classes.set_choices({pair: class_of(classes, *pair).name for pair in pairs})
        self._refresh_gear()

    def _refresh_gear(self) -> None:
        book, character = self._workspace.book, self.character
        own = class_of(book.classes, *self.classes.chosen)
        if character:
            arms = arms_of(book, character, fighter_of(book, character, self.styles.chosen).known)
        else:
            style = self._workspace.styles.things[self.styles.chosen]
            taught = {m.id: m.name for m in book.in_learning_order(style.maneuvers)}
            self.known.show_ticks(taught, taught.keys() - self._unknown)
            made = made_weapons(book, self.known.ticked)
            arms = {key: weapon.name for key, weapon in made.items()}
            for weapon in sorted(book.weapons.values(), key=lambda w: w.id not in style.weapons):
                arms[weapon.id] = weapon.name + ", untaught" * (weapon.id not in style.weapons)
        self.weapon.set_choices({"": "Nothing", **arms})
        for line in self._quick:
            self._form.setRowVisible(line, not character)
        self._form.setRowVisible(self.known, not character)
        self._form.setRowVisible(self.chosen, not character and own.chooses)
        self.specialist.setVisible(not character and own.specializes and bool(self.weapon.chosen))

    def _tick(self) -> None:
        self._unknown.clear()
        self._unknown.update(self.known.ticks.keys() - set(self.known.ticked))
        self._edited()

    def _edited(self) -> None:
        self._refresh_gear()
        self.changed.emit()
