"""The Weapons step."""

from PySide6.QtWidgets import QGridLayout

from designer.rules.book.gear import Weapon
from designer.rules.styles.guidance import advise_on_weapons
from designer.ui.text_size import em
from designer.ui.widgets.basics import caption, heading, label
from designer.ui.widgets.layouts import column, panel, put_in_scroll_area, row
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
        self.tiles: dict[str, Tile] = {}
        lists = column(
            caption("For martial artists only"),
            (self._make_grid(exclusive=True), 1),
            caption("Others that published styles teach"),
            (self._make_grid(exclusive=False), 1),
        )
        title = page_title(
            "Choose the weapons", "Damage is against small or medium foes / large ones."
        )
        dice = panel(row(self.die, (self.advice, 1), gap=1), margin=0.5)
        self.setLayout(
            column(title, dice, (put_in_scroll_area(lists), 4), (self.make_problems_panel(), 1))
        )

    def refresh(self) -> None:
        super().refresh()
        self.die.refresh()
        self.advice.setText(advise_on_weapons(self.draft.book, self.draft.style))
        for weapon_id, tile in self.tiles.items():
            tile.setChecked(weapon_id in self.draft.style.weapons)

    def enter(self) -> None:
        self.die.face.setFocus()

    def _make_grid(self, *, exclusive: bool) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(em(0.55))
        weapons = [each for each in self.draft.book.style_weapons if each.exclusive == exclusive]
        for index, weapon in enumerate(weapons):
            tile = self._make_tile(weapon)
            self.tiles[weapon.id] = tile
            grid.addWidget(tile, index // _COLUMNS, index % _COLUMNS)
        return grid

    def _make_tile(self, weapon: Weapon) -> Tile:
        name = heading(weapon.title, 1.2)
        name.setWordWrap(True)
        # One very long word must not widen the wizard.
        name.setMinimumWidth(1)
        damage = label(f"{weapon.damage} / {weapon.damage_large}", bold=True)
        about = label(weapon.about, "muted", wrap=True)
        tile = Tile(weapon.title, column(name, damage, about, None, gap=0, margin=0.5))
        tile.clicked.connect(lambda: self._toggle(weapon))
        return tile

    def _toggle(self, weapon: Weapon) -> None:
        taught = self.draft.style.weapons
        if weapon.id in taught:
            others = tuple(each for each in taught if each != weapon.id)
            self.draft.change_fields(f"Remove {weapon.title}", weapons=others)
        else:
            self.draft.change_fields(f"Add {weapon.title}", weapons=(*taught, weapon.id))
