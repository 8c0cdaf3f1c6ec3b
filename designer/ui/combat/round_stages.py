"""The start of a round, when styles are named, and its end."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from designer.rules.combat.fight import rounds
from designer.rules.combat.fight.facing import profile_of
from designer.rules.combat.fight.state import Combatant
from designer.rules.combat.rule_sets import MULTIVERSER
from designer.rules.combat.sheet import arms_of, style_titles
from designer.rules.words import brief
from designer.ui.combat.ring import Ring
from designer.ui.widgets.basics import Prose, Title, button, label
from designer.ui.widgets.fields import Choice
from designer.ui.widgets.layouts import Holder, column, row, scrolling
from designer.ui.widgets.maneuver_rules import feats_html
from designer.ui.widgets.plain_text import escaped


class StylesStage(QWidget):
    """Styles are named, and Speed declared, before initiative."""

    def __init__(self, ring: Ring) -> None:
        super().__init__()
        self._ring = ring
        self.title, self.advice = Title(1.25, heading=False), label(role="muted", wrap=True)
        self.go = button("Roll initiative", self._roll, "primary")
        self.feats = Prose("Outside the round")
        self._table = Holder()
        self.setLayout(
            column(
                self.title,
                self.advice,
                (scrolling(column(self._table)), 1),
                (self.feats, 1),
                row(None, self.go),
            )
        )
        self.setFocusProxy(self.go)

    def refresh(self) -> None:
        fight, grid = self._ring.fight, QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        artists = [each for each in fight.combatants if each.character and each.hit_points > 0]
        for line, who in enumerate(artists):
            for at, part in enumerate(self._choices(who)):
                grid.addWidget(part, line, at)
                grid.setColumnStretch(at, int(at < 3))
        self._table.hold(grid)
        profiles = {who.name: profile_of(self._ring.book, who) for who in artists}
        known = {name: feats_html(each) for name, each in profiles.items() if each}
        self.feats.show_markup("".join(f"<h4>{escaped(n)}</h4>{f}" for n, f in known.items() if f))
        self.feats.setVisible(any(known.values()))
        is_ready = len({each.side for each in fight.combatants}) > 1
        self.title.setText(f"Round {fight.round}: name the styles" if is_ready else "Who fights?")
        advice = (
            ""
            if is_ready
            else "Add at least one combatant to each side, with the buttons on the left. "
        )
        if victors := rounds.winners(fight):
            advice += f"Only {victors} is left standing. Fights > New fight starts another. "
        if self._ring.rules == MULTIVERSER:
            advice += "Multiverser has no numbers for hitting, so fights use the Book's rules."
        self.advice.setText(advice)
        self.advice.setVisible(bool(advice))
        self.go.setEnabled(is_ready)

    def _choices(self, who: Combatant) -> list[QWidget]:
        ring, character = self._ring, who.character
        profile = profile_of(ring.book, who, armed=True)
        assert character
        assert profile
        styles, arms = Choice(f"{who.name}'s style"), Choice(f"{who.name}'s weapon")
        own = style_titles(character)
        styles.show_choices(
            own or {"": "No style"}, profile.fighter.style.id if profile.fighter.style else ""
        )
        arms.show_choices(
            {"": "Empty hands", **arms_of(ring.book, character, profile.fighter.known)},
            profile.fighter.weapon,
        )

        def choose() -> None:
            named = replace(character, style_in_use=styles.chosen, weapon_in_hand=arms.chosen)
            ring.change("Name a style", ring.fight.replacing(replace(who, character=named)))

        styles.activated.connect(choose)
        arms.activated.connect(choose)
        parts: list[QWidget] = [label(brief(who.name), wrap=True, bold=True), styles, arms]
        if profile.effect("speed"):
            reason = rounds.why_no_speed(ring.book, ring.fight, who)
            parts.append(
                button(
                    "Speed",
                    lambda: ring.change(
                        "Declare Speed", rounds.declaring_speed(ring.book, ring.fight, who)
                    ),
                    hint=reason,
                )
            )
            parts[-1].setEnabled(not reason)
        return parts

    def _roll(self) -> None:
        ring = self._ring
        ring.take(
            "Roll initiative", partial(rounds.roll_initiative, ring.book, ring.fight, ring.rules)
        )


class EndingStage(QWidget):
    def __init__(self, ring: Ring) -> None:
        super().__init__()
        self._ring = ring
        self.title = Title(1.25, heading=False)
        self.go = button(
            "Next round",
            lambda: ring.take("End the round", partial(rounds.end_round, ring.fight)),
            "primary",
        )
        about = label(
            "Everyone has acted. Time runs on when you go to the next round.", "muted", wrap=True
        )
        self.setLayout(column(self.title, about, None, row(None, self.go)))
        self.setFocusProxy(self.go)

    def refresh(self) -> None:
        victors = rounds.winners(fight := self._ring.fight)
        self.title.setText(
            f"Only {victors} is left standing" if victors else f"The end of round {fight.round}"
        )
