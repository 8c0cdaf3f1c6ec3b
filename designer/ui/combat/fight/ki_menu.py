"""The ki powers that those in a fight can call on."""

from functools import partial

from PySide6.QtWidgets import QMenu

from designer.rules.combat.ki import list_calls, uses_left
from designer.rules.fights import steps
from designer.rules.fights.record import Participant
from designer.rules.text.abilities import describe_effects
from designer.rules.words import shorten
from designer.ui.combat.fight.open_fight import OpenFight
from designer.ui.combat.menu_buttons import scrolling_menu
from designer.ui.widgets.basics import Button
from designer.ui.widgets.layouts import with_role
from designer.ui.widgets.plain_text import escape_ampersands, make_tooltip


def list_ki_users(open_fight: OpenFight) -> list[Participant]:
    """Return those who have a power to call on. The one whose turn it is comes first."""
    fight = open_fight.fight
    contenders = open_fight.live.battle.scene.contenders
    users = [
        who for who in fight.participants if who.is_in and list_calls(contenders[who.id].named)
    ]
    acting = fight.turns[0].who if fight.turns else ""
    return sorted(users, key=lambda who: who.id != acting)


def fill_ki_menu(menu: QMenu, open_fight: OpenFight) -> None:
    """The first power that can be called on is ready for Enter."""
    live = open_fight.live
    menu.clear()
    menu.setToolTipsVisible(True)
    for who in list_ki_users(open_fight):
        contender = live.contender(who.id)
        for power in list_calls(contender.named):
            text = f"{shorten(who.title)}: {power.title} ({uses_left(contender, power)} left)"
            step = partial(steps.call_on_ki, who=who.id, power=power)
            call = partial(open_fight.take, f"Call on {power.title}", step)
            item = menu.addAction(escape_ampersands(text), call)
            reason = steps.why_no_ki(live, who.id, power)
            item.setEnabled(not reason)
            item.setToolTip(make_tooltip(reason or describe_effects(live.book, power)))
    if ready := [item for item in menu.actions() if item.isEnabled()]:
        menu.setActiveAction(ready[0])


class KiButton(Button):
    """It is there only when someone who is about to act has a power to call on."""

    def __init__(self, open_fight: OpenFight) -> None:
        super().__init__("Ki")
        self._open_fight = open_fight
        menu = scrolling_menu(self)
        with_role(self, "menu").setMenu(menu)
        self.setToolTip(make_tooltip("Call on a ki power (F4)"))
        menu.aboutToShow.connect(partial(fill_ki_menu, menu, open_fight))

    def refresh(self) -> None:
        fight = self._open_fight.fight
        users = list_ki_users(self._open_fight)
        self.setVisible(any(not fight.turns or who is fight.actor for who in users))
