"""The Weapons step."""

from dataclasses import replace

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from designer.rules.book.gear import Weapon
from designer.rules.styles.guidance import advise_on_weapons
from designer.rules.styles.secret_labels import tell_notes
from designer.rules.styles.weapon_damage import weapon_as_taught
from designer.ui.text_size import em
from designer.ui.widgets.basics import caption, heading, label
from designer.ui.widgets.layouts import column, panel, put_in_scroll_area, row
from designer.ui.widgets.weapon_search import WeaponSearch
from designer.ui.wizard.die import DieField
from designer.ui.wizard.draft import Draft
from designer.ui.wizard.page import WizardPage, page_title
from designer.ui.wizard.tile import Tile

_COLUMNS = 5


class WeaponsPage(WizardPage):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.die = DieField(draft, "weapons")
        self.advice = label(wrap=True, bold=True)
        self.search = WeaponSearch(draft.book.learnable_weapons, hint="Find any other weapon")
        self.search.setMinimumWidth(em(15))
        self.search.chosen.connect(self._add_found)
        self.tiles: dict[str, Tile] = {}
        self._damage_labels: dict[str, QLabel] = {}
        self._exclusive_grid = _make_grid()
        self._other_grid = _make_grid()
        for weapon in draft.book.style_weapons:
            self._add_tile(weapon)
        lists = column(
            caption("For martial artists only"),
            (self._exclusive_grid, 1),
            caption("For anyone"),
            (self._other_grid, 1),
        )
        self._scroll_area = put_in_scroll_area(lists)
        title = page_title(
            "Choose the weapons",
            "Each shows its damage against small or medium foes, then against large ones.",
        )
        dice = panel(row(self.die, (self.advice, 1), self.search, gap=1), margin=0.5)
        self.setLayout(column(title, dice, (self._scroll_area, 4), (self.make_problems_panel(), 1)))

    def refresh(self) -> None:
        super().refresh()
        book = self.draft.book
        style = self.draft.style
        self.die.refresh()
        self.advice.setText(advise_on_weapons(book, style))
        for weapon_id in style.weapons:
            if weapon_id in book.weapons and weapon_id not in self.tiles:
                self._add_tile(book.weapons[weapon_id])
        for weapon_id, tile in self.tiles.items():
            tile.setChecked(weapon_id in style.weapons)
            teaching = replace(style, weapons=(weapon_id,))
            taught = weapon_as_taught(book, teaching, book.weapons[weapon_id])
            self._damage_labels[weapon_id].setText(taught.damage_text.replace("/", " / "))

    def enter(self) -> None:
        self.die.face.setFocus()

    def _add_tile(self, weapon: Weapon) -> None:
        name = heading(weapon.title, 1.2)
        damage = label(bold=True)
        for each in (name, damage):
            each.setWordWrap(True)
            # One very long word must not widen the wizard.
            each.setMinimumWidth(1)
        about = label(tell_notes(weapon.about, weapon.secret_notes), "muted", wrap=True)
        tile = Tile(weapon.title, column(name, damage, about, None, gap=0, margin=0.5))
        tile.clicked.connect(lambda: self._toggle(weapon))
        grid = self._exclusive_grid if weapon.exclusive else self._other_grid
        line, place = divmod(grid.count(), _COLUMNS)
        grid.addWidget(tile, line, place)
        if self.isVisible():
            tile.show()
            QWidget.setTabOrder(list(self.tiles.values())[-1], tile)
        self.tiles[weapon.id] = tile
        self._damage_labels[weapon.id] = damage

    def _add_found(self, weapon_id: str) -> None:
        if weapon_id not in self.draft.style.weapons:
            self._toggle(self.draft.book.weapons[weapon_id])
        # A new tile has its place only once the page is laid out again.
        tile = self.tiles[weapon_id]
        QTimer.singleShot(0, self, lambda: self._scroll_area.ensureWidgetVisible(tile))

    def _toggle(self, weapon: Weapon) -> None:
        taught = self.draft.style.weapons
        if weapon.id in taught:
            others = tuple(each for each in taught if each != weapon.id)
            self.draft.change_fields(f"Remove {weapon.title}", weapons=others)
        else:
            self.draft.change_fields(f"Add {weapon.title}", weapons=(*taught, weapon.id))


def _make_grid() -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(em(0.55))
    return grid
