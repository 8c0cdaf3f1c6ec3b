"""The start of a round, when styles are named, and its end."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from designer.rules import Character, Fighter, fighter_of
from designer.rules.combat.fight import steps
from designer.rules.combat.fight.record import Participant
from designer.rules.combat.fighter import Profile
from designer.rules.combat.rule_sets import MULTIVERSER
from designer.rules.combat.sheet import style_titles
from designer.rules.words import shorten
from designer.ui.combat.open_fight import OpenFight
from designer.ui.widgets.basics import Prose, Title, button, label
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import LayoutHolder, column, put_in_scroll_area, row
from designer.ui.widgets.maneuver_rules import standing_abilities_html
from designer.ui.widgets.plain_text import escape_markup, make_tooltip

_STRETCHED_COLUMNS = 3


class StyleRow:
    """One character's style, weapon and Speed. A monster has only Speed to declare."""

    def __init__(self, open_fight: OpenFight, who: str) -> None:
        self._open_fight = open_fight
        self._who = who
        self._shown: tuple[object, ...] = ()
        self._fighter = Fighter("")
        self.outside_round_html = ""
        self.name = label(wrap=True, bold=True)
        self.styles = DropDown("Style")
        self.weapons = DropDown("Weapon")
        declare = partial(steps.declare_speed, who=who)
        self.speed = button("Speed", lambda: open_fight.take("Declare Speed", declare))
        self.widgets = (self.name, self.styles, self.weapons, self.speed)
        self.styles.activated.connect(self._name_style)
        self.weapons.activated.connect(self._name_style)

    def refresh(self, participant: Participant) -> None:
        live = self._open_fight.live
        character = participant.character
        is_up = participant.is_up
        self.name.setText(shorten(participant.title))
        self.name.setVisible(is_up)
        for widget in (self.styles, self.weapons):
            widget.setVisible(is_up and character is not None)
        if character:
            self._show_arms(participant.title, character)
        else:
            self._shown = ()
            self.outside_round_html = ""
        has_speed = live.contender(self._who).combatant.traits.speed is not None
        self.speed.setVisible(has_speed and is_up)
        if has_speed:
            reason = steps.why_no_speed(live, self._who)
            self.speed.setEnabled(not reason)
            self.speed.setToolTip(make_tooltip(reason))

    def _show_arms(self, name: str, character: Character) -> None:
        live = self._open_fight.live
        if self._shown != (live.book, name, character):
            self._shown = (live.book, name, character)
            self._show_character(name, character)
        self.styles.choose(self._fighter.style.id if self._fighter.style else "")
        weapons = steps.weapons_to_name(live, self._who, self._fighter)
        self.weapons.show_choices(weapons, self._fighter.weapon)

    def _show_character(self, name: str, character: Character) -> None:
        book = self._open_fight.book
        self._fighter = fighter_of(book, character)
        self.styles.setAccessibleName(f"{name}'s style")
        self.weapons.setAccessibleName(f"{name}'s weapon")
        self.styles.set_choices(style_titles(character) or {"": "No style"})
        html = standing_abilities_html(Profile(book, self._fighter))
        self.outside_round_html = f"<h4>{escape_markup(name)}</h4>{html}" if html else ""

    def _name_style(self) -> None:
        step = partial(
            steps.name_style,
            who=self._who,
            style_id=self.styles.chosen,
            weapon_id=self.weapons.chosen,
        )
        self._open_fight.take("Name a style", step)


class StylesStage(QWidget):
    """Styles are named, and Speed declared, before initiative."""

    def __init__(self, open_fight: OpenFight) -> None:
        super().__init__()
        self._open_fight = open_fight
        self.rows: dict[str, StyleRow] = {}
        self.title = Title(1.25, heading=False)
        self.advice = label(role="muted", wrap=True)
        self.go = button("Roll initiative", self._roll_initiative, "primary")
        self.outside_round = Prose("Outside the round")
        self._table = LayoutHolder()
        self.setLayout(
            column(
                self.title,
                self.advice,
                (put_in_scroll_area(column(self._table)), 1),
                (self.outside_round, 1),
                row(None, self.go),
            )
        )
        self.setFocusProxy(self.go)

    def refresh(self) -> None:
        fight = self._open_fight.fight
        artists = [who for who in fight.participants if who.character or self._has_speed(who)]
        if [artist.id for artist in artists] != list(self.rows):
            self._make_rows(artists)
        outside_round_html = ""
        for artist in artists:
            style_row = self.rows[artist.id]
            style_row.refresh(artist)
            if artist.is_up:
                outside_round_html += style_row.outside_round_html
        self.outside_round.show_markup(outside_round_html)
        self.outside_round.setVisible(bool(outside_round_html))
        is_ready = fight.has_two_sides
        self.title.setText(f"Round {fight.round}: name the styles" if is_ready else "Who fights?")
        self.advice.setText(" ".join(self._list_advice()))
        self.advice.setVisible(bool(self.advice.text()))
        self.go.setEnabled(is_ready)

    def _has_speed(self, who: Participant) -> bool:
        contender = self._open_fight.live.battle.scene.contenders[who.id]
        return contender.combatant.traits.speed is not None

    def _make_rows(self, artists: list[Participant]) -> None:
        self.rows = {artist.id: StyleRow(self._open_fight, artist.id) for artist in artists}
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        for line, style_row in enumerate(self.rows.values()):
            for at, widget in enumerate(style_row.widgets):
                grid.addWidget(widget, line, at)
        for at in range(_STRETCHED_COLUMNS):
            grid.setColumnStretch(at, 1)
        self._table.hold(grid)

    def _list_advice(self) -> list[str]:
        fight = self._open_fight.fight
        advice = []
        if not fight.has_two_sides:
            advice.append("Add at least one combatant to each side, with the buttons on the left.")
        if fight.winners:
            advice.append(
                f"Only {fight.winners} is left standing. Fights > New fight starts another."
            )
        if self._open_fight.rules == MULTIVERSER:
            advice.append("Multiverser has no numbers for hitting, so fights use the Book's rules.")
        return advice

    def _roll_initiative(self) -> None:
        self._open_fight.take("Roll initiative", steps.roll_initiative)


class EndingStage(QWidget):
    def __init__(self, open_fight: OpenFight) -> None:
        super().__init__()
        self._open_fight = open_fight
        self.title = Title(1.25, heading=False)
        self.go = button("Next round", self._end_round, "primary")
        about = label(
            "Everyone has acted. Time runs on when you go to the next round.", "muted", wrap=True
        )
        self.setLayout(column(self.title, about, None, row(None, self.go)))
        self.setFocusProxy(self.go)

    def refresh(self) -> None:
        fight = self._open_fight.fight
        if fight.winners:
            self.title.setText(f"Only {fight.winners} is left standing")
        else:
            self.title.setText(f"The end of round {fight.round}")

    def _end_round(self) -> None:
        self._open_fight.take("End the round", steps.end_round)
