"""The Weapons step."""

from PySide6.QtWidgets import QGridLayout

from designer.rules.book.entries import Weapon
from designer.rules.styles.guidance import weapons_advice
from designer.ui.text_size import em
from designer.ui.widgets.basics import caption, heading, label
from designer.ui.widgets.layouts import column, panel, put_in_scroll_area, row
from designer.ui.wizard.die import DieField
from designer.ui.wizard.draft import Draft
from designer.ui.wizard.page import WizardPage, page_title
from designer.ui.wizard.tile import Tile

_ACROSS = 5


class WeaponsPage(WizardPage):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.die = DieField(draft, "weapons")
        self.advice = label(wrap=True, bold=True)
        self.tiles: dict[str, Tile] = {}
        lists = column(
            caption("For martial artists only"),
            (self._grid(exclusive=True), 1),
            caption("Others that published styles teach"),
            (self._grid(exclusive=False), 1),
        )
        title = page_title(
            "Choose the weapons", "Damage is against small or medium foes / large ones."
        )
        dice = panel(row(self.die, (self.advice, 1), gap=1), margin=0.5)
        self.setLayout(
            column(title, dice, (put_in_scroll_area(lists), 4), (self.problems_panel(), 1))
        )

    def refresh(self) -> None:
        super().refresh()
        self.die.refresh()
        self.advice.setText(weapons_advice(self.draft.book, self.draft.style))
        for weapon, tile in self.tiles.items():
            tile.setChecked(weapon in self.draft.style.weapons)

    def enter(self) -> None:
        self.die.face.setFocus()

    def _grid(self, *, exclusive: bool) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(em(0.55))
        weapons = (w for w in self.draft.book.weapons.values() if w.exclusive == exclusive)
        for at, weapon in enumerate(weapons):
            damage = label(f"{weapon.damage} / {weapon.damage_large}", bold=True)
            about = label(weapon.about, "muted", wrap=True)
            name = heading(weapon.name, 1.2)
            name.setWordWrap(True)
            content = column(name, damage, about, None, gap=0, margin=0.5)
            tile = self.tiles[weapon.id] = Tile(weapon.name, content)
            tile.clicked.connect(lambda _=False, weapon=weapon: self._toggle(weapon))
            grid.addWidget(tile, *divmod(at, _ACROSS))
        return grid

    def _toggle(self, weapon: Weapon) -> None:
        taught = self.draft.style.weapons
        if weapon.id in taught:
            self.draft.set(
                f"Remove {weapon.name}", weapons=tuple(w for w in taught if w != weapon.id)
            )
        else:
            self.draft.set(f"Add {weapon.name}", weapons=(*taught, weapon.id))
