"""The scripted `Table`, played by clicks and keys in the window, and read from what it shows."""

import re
from functools import partial

from designer.rules import HouseRules
from designer.rules.fights import dm
from tests.rules.fights.table import Table
from tests.ui.driving import (
    click,
    click_item,
    dialog_of,
    from_menu,
    press,
    roll,
    settle,
    start_fight,
    use_real_dice,
)


class WindowTable(Table):
    def __init__(self, window, side_a, side_b, house_entries=None):
        if house_entries:
            window.workspace.houses.save("Add", [HouseRules(entries=house_entries, id="house")])
            window.workspace.library.put_in_force("house")
        self._open_fight = window.screens.combat.open_fight
        self.page = start_fight(window)
        use_real_dice(self.page)
        for side, members in enumerate((side_a, side_b)):
            for member in members:
                self._open_fight.take("Add", partial(dm.join, newcomer=member, side=side))

    @property
    def fight(self):
        return self._open_fight.fight

    def roll_initiative(self, first, second):
        return self._after(lambda: press(self.page, "Roll initiative"), first, second)

    def end_turn(self):
        return self._after(lambda: press(self.page, "End turn"))

    def end_round(self, *rolls):
        while self.fight.turns:
            self.end_turn()
        return self._after(lambda: press(self.page, "Next round"), *rolls)

    def name(self, who, style="own", weapon="", rolls=()):
        row = self.page.styles.rows[self.id(who)]

        def pick():
            row.styles.choose(style)
            row.weapons.choose(weapon)
            row.styles.activated.emit(0)

        return self._after(pick, *rolls)

    def speed(self, who):
        return self._after(lambda: click(self.page.styles.rows[self.id(who)].speed))

    def why_no_speed(self, who):
        return re.sub("<.*?>", "", self.page.styles.rows[self.id(who)].speed.toolTip())

    def options(self, at=None, **situation):
        stage = self.page.acting
        if at:
            stage.target.choose(self.id(at))
            stage.target.activated.emit(0)
        if stage.situation.behind.isChecked() != situation.get("behind", False):
            click(stage.situation.behind)
        for field, tick in stage.situation.more.ticks.items():
            if tick.isChecked() != situation.get(field, False):
                tick.trigger()
        # The last is Something else, which is no rule of the game.
        return {row.title: row for row in stage.actions_list.rows.shown[:-1]}

    def needs(self, action, at=None, **situation):
        note = self.options(at, **situation)[action].does
        if match := re.match(r"Needs (-?\d+)", note):
            return int(match[1])
        return None if note == "No roll" else note

    def damage_shown(self, action):
        self._select(self.options()[action])
        return re.search(r"Hit: (.*) damage", self.page.acting.rules.toPlainText())[1]

    def do(self, action, *rolls, at=None, **situation):
        self._select(self.options(at, **situation)[action])
        return self._after(lambda: click(self.page.bar.go), *rolls)

    def heading(self):
        return self.page.acting.title.text()

    def troubles(self, who):
        text = self.page.roster.rows.shown[self._row(who)].troubles
        return text.split(", ") if text else []

    def armor_class(self, who):
        return self.page.roster.rows.shown[self._row(who)].armor_class

    def impose(self, who, label):
        self._select_combatant(who)
        from_menu(self.page.combatant.conditions, label)
        return self._after(lambda: press(dialog_of(self.page.window()), "OK"))

    def lift(self, who, label, *rolls):
        self._select_combatant(who)
        return self._after(
            lambda: from_menu(self.page.combatant.conditions, f"End: {label}"), *rolls
        )

    def saves(self, who):
        self._select_combatant(who)
        menu = self.page.combatant.more
        menu.aboutToShow.emit()
        found = (re.fullmatch(r"Roll: (.*), needing (\d+)", e.text()) for e in menu.actions())
        return {match[1]: int(match[2]) for match in found if match}

    def _after(self, act, *rolls):
        before = len(self.fight.log)
        act()
        self.asked = []
        for face in rolls:
            self.asked.append(self.page.real_dice.title.text().removeprefix("Roll "))
            roll(self.page, face)
        settle()
        assert not self._open_fight.pending
        shown = self.page.log.toPlainText().splitlines()
        assert shown == [line.strip() for line in self.fight.log if line]
        return self.log_since(before)

    def _select(self, row):
        view = self.page.acting.actions_list
        click_item(view, view.rows.index(view.rows.shown.index(row)))

    def _row(self, who):
        return [row.who.name for row in self.page.roster.rows.shown].index(who)

    def _select_combatant(self, who):
        self.page.roster.setCurrentIndex(self.page.roster.rows.index(self._row(who)))
