"""A fight played through the calls that the window makes, with scripted dice.

Unless a test says otherwise, a martial artist is a level-5 fighter with a style of AC 6, two
attacks and 1d6. It hits AC 5 on 11 and AC 6 on 10, and saves on 11. The lizard man has AC 5, hits
AC 6 on 10, and saves on 13.
"""

from dataclasses import replace
from functools import partial

from designer.rules import Foe, Style
from designer.rules.book.style import Stats
from designer.rules.characters.character import Lesson
from designer.rules.combat.to_hit import Situation
from designer.rules.errors import require_within
from designer.rules.fights import dm, steps
from designer.rules.fights.live import LiveFight
from designer.rules.fights.options import list_options
from designer.rules.fights.record import Fight
from designer.rules.fights.table_dice import RollWanted
from designer.rules.text.conditions import ConditionWords
from designer.rules.text.log import take_step, write_turn_heading
from tests.rules.strategies import BOOK
from tests.samples import adept

LIZARD = Foe(5, "2+1", name="Lizard", hit_points=40, damage="1d8")
SWORDSMAN = replace(LIZARD, name="Ronin", weapon="sword")
TIGER = Foe(6, "5+5", "L", humanoid=False, name="Tiger", hit_points=40, attacks=3)
PLAIN_STYLE = Style("Plain", stats=Stats(8, 1, "1d4", "Hand"), id="plain")


def typed_rolls(rolls):
    left = list(rolls)

    def roll(dice, purpose):
        wanted = RollWanted(dice, purpose)
        if not left:
            raise wanted
        require_within(f"A roll of {dice}", left[0], wanted.possible)
        return left.pop(0)

    return roll


def artist(name, *known, part="Hand", attacks=2, weapons=(), holding="", level=5, **more):
    """Return one who knows a style of those maneuvers and weapons, and the Plain style too."""
    stats = Stats(6, attacks, "1d6", part)
    style = Style(f"{name} Way", weapons=weapons, maneuvers=known, stats=stats, id="own")
    lessons = [Lesson("weapon", each, granted=True) for each in (*weapons, holding) if each]
    more = {"hit_points": 30} | more
    character = adept("fighter", level, style, PLAIN_STYLE, lessons=lessons, **more)
    return replace(character, name=name, style_in_use="own", weapon_in_hand=holding)


class Table:
    """Combatants go by name, and actions by the name that the window lists."""

    def __init__(self, side_a, side_b, book=BOOK, rules="book"):
        self.book = book
        self.rules = rules
        self.fight = Fight()
        for side, members in enumerate((side_a, side_b)):
            for member in members:
                self.take(partial(dm.join, newcomer=member, side=side))

    @property
    def live(self):
        return LiveFight(self.book, self.rules, self.fight)

    @property
    def actor(self):
        return self.fight.actor.name if self.fight.turns else None

    def id(self, name):
        return next(each.id for each in self.fight.participants if each.name == name)

    def take(self, step, *rolls):
        """Take a step that uses just those dice, and return its lines of the log as one text."""
        script = typed_rolls(rolls)
        self.asked = []

        def roll(dice, purpose):
            self.asked.append(str(dice))
            return script(dice, purpose)

        before = len(self.fight.log)
        self.fight = take_step(LiveFight(self.book, self.rules, self.fight, roll), step)
        assert len(self.asked) == len(rolls)
        return self.log_since(before)

    def log_since(self, line):
        return " ".join(each.strip() for each in self.fight.log[line:] if each)

    def start(self, first=6, second=1):
        """Start a round, ending the last if need be. By default side A acts first."""
        if self.fight.initiative:
            self.end_round()
        return self.roll_initiative(first, second)

    def roll_initiative(self, first, second):
        return self.take(steps.roll_initiative, first, second)

    def end_turn(self):
        return self.take(steps.end_turn)

    def end_round(self, *rolls):
        while self.fight.turns:
            self.end_turn()
        return self.take(steps.end_round, *rolls)

    def name(self, who, style="own", weapon="", rolls=()):
        step = partial(steps.name_style, who=self.id(who), style_id=style, weapon_id=weapon)
        return self.take(step, *rolls)

    def speed(self, who):
        return self.take(partial(steps.declare_speed, who=self.id(who)))

    def why_no_speed(self, who):
        return steps.why_no_speed(self.live, self.id(who))

    def options(self, at=None, **situation):
        found = list_options(self.live, self._target(at), _situation(situation))
        return {option.name: option for option in found}

    def needs(self, action, at=None, **situation):
        """Return the face that the action needs, None for no roll, or why it can't be taken."""
        option = self.options(at, **situation)[action]
        if option.why_not:
            return option.why_not
        return option.check.needed if option.check else None

    def damage_shown(self, action):
        (blow,) = self.options()[action].action.blows_against("M")
        return str(blow)

    def do(self, action, *rolls, at=None, **situation):
        option = self.options(at, **situation)[action]
        place = _situation(situation)
        step = partial(steps.act, option_id=option.id, target=self._target(at), situation=place)
        return self.take(step, *rolls)

    def heading(self):
        return write_turn_heading(self.live, self._target(None))

    def troubles(self, who):
        words = ConditionWords(self.book, self.fight.names)
        state = self.fight.participant(self.id(who)).state
        return [words.label(each) for each in state.troubles_to_show(self.id(who))]

    def hit_points(self, who):
        return self.fight.participant(self.id(who)).hit_points

    def armor_class(self, who):
        return self.live.contender(self.id(who)).armor_class().value

    def impose(self, who, label):
        """Give a condition as the DM does, with its usual time."""
        words = ConditionWords(self.book, self.fight.names)
        offered = dm.conditions_to_add(self.live, self.id(who))
        condition = next(each for each in offered if words.label(each).startswith(label))
        return self.take(partial(dm.set_condition, who=self.id(who), condition=condition))

    def lift(self, who, label, *rolls):
        state = self.fight.participant(self.id(who)).state
        index = next(
            index for index, each in enumerate(self.troubles(who)) if each.startswith(label)
        )
        ended = state.troubles_to_show(self.id(who))[index]
        return self.take(partial(dm.end_condition, who=self.id(who), ended=ended), *rolls)

    def saves(self, who):
        checks = dm.saves_to_call(self.live, self.id(who))
        return {name: check.needed for name, check in checks.items()}

    def _target(self, name):
        return self.id(name) if name else self.live.battle.usual_target().id


def _situation(ticked):
    return Situation(**{"facing": True} | ticked)
