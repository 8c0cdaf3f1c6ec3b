"""The first three steps: the form, the method and the weapons."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QSizePolicy, QWidget

from designer.printing.layout.emblems import method_colour, method_emblem
from designer.rules import Problem, Style
from designer.rules.book.entries import Form, Method
from designer.rules.book.gear import Weapon
from designer.rules.styles.guidance import advise_on_weapons, describe_modifiers, describe_prospects
from designer.rules.styles.numbers import weapon_as_taught
from designer.rules.styles.secret_labels import tell_notes
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.basics import Button, button, caption, label, name_heading
from designer.ui.widgets.emblem import EmblemView, draw_emblem
from designer.ui.widgets.layouts import column, panel, put_in_scroll_area, row, with_role
from designer.ui.widgets.search_line import WeaponSearch
from designer.ui.wizard.draft import DieField, Draft, WizardPage, page_title

_NUMBER_NAMES = ("AC", "Attacks", "Damage")
_COLUMNS = 5


class Tile(Button):
    def __init__(self, name: str, content: QLayout) -> None:
        super().__init__()
        self.setCheckable(True)
        with_role(self, "tile")
        self._content = content
        self.setAccessibleName(name)
        self.setLayout(content)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        for child in self.findChildren(QWidget):
            child.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def sizeHint(self) -> QSize:
        return self._content.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._content.minimumSize()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.isChecked():
            with QPainter(self) as painter:
                corner = QRect(self.width() - em(1.7), em(0.6), em(1.1), em(1.1))
                draw_emblem(painter, "tick", theme().accent, corner)


class ChoiceTile(Tile):
    """One of several. A double click or Enter chooses it and moves on."""

    confirmed = Signal()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.confirmed.emit()

    def respond_to_enter(self) -> None:
        self.click()
        self.confirmed.emit()


class _ChoicePage(WizardPage):
    def __init__(self, draft: Draft, part: str, title: str, advice: str, *, columns: int) -> None:
        """`part` is the field of the style that this page sets: "form" or "method"."""
        super().__init__(draft)
        self._part = part
        self._columns = columns
        self.tiles: dict[str, ChoiceTile] = {}
        self.figures: dict[str, list[QLabel]] = {}
        hint = "For a style whose numbers are stated"
        self.clear = button(f"No {part}", partial(self._choose, None), hint=hint)
        self._grid = _make_grid()
        top = page_title(title, advice, self.clear)
        tiles = put_in_scroll_area(self._grid)
        self.setLayout(column(top, (tiles, 9), (self.make_problems_panel(5), 1)))

    def add_tile(self, choice: Form | Method, content: QLayout) -> None:
        tile = ChoiceTile(choice.title, content)
        tile.setAccessibleDescription(f"{choice.about} {describe_modifiers(choice)}")
        tile.clicked.connect(lambda: self._choose(choice.id))
        tile.confirmed.connect(self.done)
        line, place = divmod(len(self.tiles), self._columns)
        self._grid.addWidget(tile, line, place)
        self.tiles[choice.id] = tile

    def make_numbers(self, choice: Form | Method, font_size: float) -> QGridLayout:
        """Return a row of labels for the numbers that the choice would give the style."""
        grid = QGridLayout()
        grid.setVerticalSpacing(0)
        self.figures[choice.id] = []
        for index, name in enumerate(_NUMBER_NAMES):
            figure = label()
            figure.setFont(scaled_font(font_size, bold=True))
            title = label(name.upper(), "muted")
            title.setFont(scaled_font(0.76, bold=True))
            grid.addWidget(figure, 0, index, Qt.AlignmentFlag.AlignCenter)
            grid.addWidget(title, 1, index, Qt.AlignmentFlag.AlignCenter)
            self.figures[choice.id].append(figure)
        return grid

    def refresh(self) -> None:
        super().refresh()
        style = self.draft.style
        chosen = getattr(style, self._part)
        for choice_id, tile in self.tiles.items():
            tile.setChecked(choice_id == chosen)
            numbers = describe_prospects(self.draft.book, self._style_with(choice_id))
            for figure, text in zip(self.figures[choice_id], numbers, strict=True):
                figure.setText(text)
        self.clear.setVisible(chosen is not None and style.is_stated)

    def enter(self) -> None:
        chosen = getattr(self.draft.style, self._part)
        first_tile = next(iter(self.tiles.values()))
        self.tiles.get(chosen, first_tile).setFocus()

    def list_problems(self) -> list[Problem]:
        # That nothing is chosen yet is plain to see.
        obvious = f"no-{self._part}"
        return [problem for problem in super().list_problems() if problem.code != obvious]

    def _style_with(self, choice_id: str | None) -> Style:
        if self._part == "form":
            return replace(self.draft.style, form=choice_id)
        return replace(self.draft.style, method=choice_id)

    def _choose(self, choice_id: str | None) -> None:
        self.draft.change(f"Choose the {self._part}", self._style_with(choice_id))
        self.refresh()


def _centred_label(text: str, role: str = "") -> QLabel:
    result = label(text, role, wrap=True)
    result.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
    return result


class FormPage(_ChoicePage):
    def __init__(self, draft: Draft) -> None:
        advice = (
            "Form and method set the numbers. To type in a published style's own, go to Review."
        )
        super().__init__(draft, "form", "Choose a form", advice, columns=3)
        for form in draft.book.listed.forms.values():
            self.add_tile(form, self._make_content(form))

    def _make_content(self, form: Form) -> QLayout:
        about = _centred_label(form.about)
        about.setFont(scaled_font(1.08))
        return column(
            None,
            row(None, EmblemView(form.id, 6, lambda theme: theme.accent), None),
            row(None, name_heading(form.title, 2.1, 10), None),
            about,
            None,
            self.make_numbers(form, 1.5),
            _centred_label(describe_modifiers(form), "muted"),
            None,
            gap=0.7,
            margin=1.1,
        )


class MethodPage(_ChoicePage):
    def __init__(self, draft: Draft) -> None:
        advice = "How the style mostly fights. Most of its maneuvers will come from here."
        super().__init__(draft, "method", "Choose a principal method", advice, columns=4)
        for method in draft.book.principal_methods:
            self.add_tile(method, self._make_content(method))
            self.tiles[method.id].setToolTip(describe_modifiers(method))

    def _make_content(self, method: Method) -> QLayout:
        book = self.draft.book
        colour = method_colour(book, method.id)
        emblem = EmblemView(method_emblem(book, method.id), 2.3, lambda theme: theme.tint(colour))
        title = column(name_heading(method.title, 1.4, 7), label(method.body_part, "muted"), gap=0)
        names = [each.title for each in book.listed.maneuvers.values() if each.method == method.id]
        maneuvers = label(", ".join(names), "muted", wrap=True)
        maneuvers.setFont(scaled_font(0.88))
        return column(
            row(emblem, (title, 1), gap=0.45),
            label(tell_notes(method.about, method.secret_notes), wrap=True),
            maneuvers,
            None,
            self.make_numbers(method, 1.2),
            gap=0.3,
            margin=0.7,
        )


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
        name = label(weapon.title, wrap=True)
        name.setFont(scaled_font(1.2, heading=True))
        damage = label(wrap=True, bold=True)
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
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(em(0.55))
    return grid
