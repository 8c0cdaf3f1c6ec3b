"""A fighter's actions, made from its numbers and the maneuvers that it knows."""

from dataclasses import replace
from functools import partial

from designer.rules.book.classes import KiPower
from designer.rules.book.gear import Weapon
from designer.rules.book.maneuver import ACTION_COSTS, ATTACKS_BY_COST, Effect, Maneuver
from designer.rules.book.rulebook import BOOK, MYWORLD
from designer.rules.combat.action import BASIC_ATTACK, WEAPON_ATTACK, Action, Blow, BlowDice, Result
from designer.rules.combat.effects import joins_basic_attacks, kind_of
from designer.rules.combat.requirements import RUN_UP, WHILE_PRONE, daily_uses, is_made_with_weapon
from designer.rules.dice import Dice
from designer.rules.fighters.counts import parts_used_by, uses_body_part
from designer.rules.fighters.fighter import UNTRAINED, Profile
from designer.rules.names import write_name
from designer.rules.terms import Term, Total

_KICK_METHOD = "kick"
_MOVEMENT_METHOD = "movement"
_PLAIN_DAMAGE = Effect("damage", 1)
_ONCE_IN_MYWORLD = "It doesn't use the style's body part, so MyWorld allows it once a round."


def make_plain_action(name: str, blow: Blow, to_hit: Total) -> Action:
    return Action(BASIC_ATTACK, name, (Result(_PLAIN_DAMAGE, blow, blow),), to_hit=to_hit)


class FighterActions:
    def __init__(self, profile: Profile, rules: str = BOOK, *, is_hampered: bool = False) -> None:
        self._profile = profile
        self._rules = rules
        self._is_hampered = is_hampered
        self.to_hit = profile.bonus_to_hit(armed=False)
        self.figures = profile.figures
        if is_hampered:
            self.figures = replace(
                profile.figures, damage=UNTRAINED, blow=UNTRAINED, hand_style=False, extra=Dice()
            )

    def make_all(self) -> dict[str, Action]:
        """Return every action that the fighter knows, whether or not it can be used now."""
        profile = self._profile
        name = "Untrained blow" if self._is_hampered else "Basic attack"
        blow = Blow(self.figures.blow or Dice(), added=self.figures.added)
        plain = make_plain_action(name, blow, self.to_hit)
        actions = [plain]
        if profile.weapon:
            plain = self._make_weapon_action(profile.weapon)
            actions.append(plain)
        has_hand_style = profile.figures.hand_style and profile.uses_style
        for maneuver in profile.known:
            is_in_every_blow = has_hand_style and joins_basic_attacks(maneuver)
            if maneuver.cost in ACTION_COSTS and not maneuver.trigger and not is_in_every_blow:
                actions += self._make_maneuver(maneuver)
        for power in profile.ki:
            if power.is_attack:
                actions.append(self._make_ki_attack(power, plain))
        return {action.id: action for action in actions}

    def make_reactions(self) -> dict[str, Action]:
        reactions = []
        for maneuver in self._profile.known:
            if maneuver.trigger and maneuver.cost in ATTACKS_BY_COST:
                reactions += self._make_maneuver(maneuver)
        return {reaction.id: reaction for reaction in reactions}

    def make_kick(self) -> Action:
        """Return the basic attack of one who holds a Locking Block. Iron Fist doesn't raise it."""
        blow = Blow(self.figures.damage or Dice(), added=self.figures.added)
        return Action(
            id=BASIC_ATTACK,
            name="Kick",
            success=(Result(_PLAIN_DAMAGE, blow, blow),),
            to_hit=self.to_hit,
            is_kick=True,
            needs_legs=True,
            keeps_block=True,
        )

    def weapon_blows(self) -> tuple[Blow, Blow]:
        """Return the weapon's damage against man-sized foes, and against large ones."""
        usual, large = self._weapon_figures()
        blow = Blow(usual.damage or Dice(), added=usual.added)
        large_blow = Blow(large.damage or Dice(), added=large.added)
        return blow, large_blow

    def _make_weapon_action(self, weapon: Weapon) -> Action:
        """A weapon such as a lasso only hits or misses, and the DM says what comes of it."""
        damage = Result(_PLAIN_DAMAGE, *self.weapon_blows())
        return Action(
            id=WEAPON_ATTACK,
            name=weapon.title,
            success=(damage,) if weapon.does_damage else (),
            to_hit=self._profile.bonus_to_hit(armed=True),
            armed=True,
            is_missile=weapon.is_missile,
            range_bands=tuple(weapon.feet_by_band),
        )

    def _make_ki_attack(self, power: KiPower, plain: Action) -> Action:
        """Return the plain attack with what is in hand, with the power's effects for its own."""
        return replace(
            plain,
            id=power.id,
            name=power.title,
            success=self._make_results(power.effects, plain.armed),
            maneuver=power.as_maneuver(),
            daily_uses=power.uses_at(self._profile.level),
        )

    def _weapon_figures(self) -> tuple[BlowDice, BlowDice]:
        profile = self._profile
        weapon = profile.weapon
        if weapon is None:
            return self.figures, self.figures
        bonus = profile.bonus_to_damage(armed=True).value
        return (
            BlowDice(weapon.damage, weapon.damage, level=profile.level, bonus=bonus),
            BlowDice(weapon.damage_large, weapon.damage_large, level=profile.level, bonus=bonus),
        )

    def _make_maneuver(self, maneuver: Maneuver) -> list[Action]:
        """Return the maneuver's usual action, and one for each of its choices."""
        make = partial(self._make_action, maneuver)
        usual = make(maneuver.id, maneuver.title, maneuver.success, maneuver.save)
        if effects := maneuver.if_all_hit:
            sequel = make(maneuver.id, maneuver.title, effects, maneuver.save_if_all_hit)
            usual = replace(usual, if_all_hit=sequel)
        actions = [usual]
        for choice in maneuver.choices:
            name = f"{maneuver.title}: {write_name(choice.name).lower()}"
            actions.append(make(f"{maneuver.id}:{choice.id}", name, choice.success, choice.save))
        return actions

    def _make_action(
        self,
        maneuver: Maneuver,
        action_id: str,
        name: str,
        effects: tuple[Effect, ...],
        save: int | None,
    ) -> Action:
        profile = self._profile
        kinds = [kind_of(effect) for effect in effects]
        armed = is_made_with_weapon(maneuver)
        method = profile.book.methods.get(maneuver.method)
        is_kick = maneuver.method == _KICK_METHOD
        takes_the_round = maneuver.cost not in ATTACKS_BY_COST
        to_hit = profile.bonus_to_hit(armed=True) if armed else self.to_hit
        in_hand = profile.fighter.weapon
        for_weapon = sum(kind_of(each).bonus_to_hit(each, in_hand) for each in maneuver.success)
        return Action(
            id=action_id,
            name=name,
            success=self._make_results(effects, armed),
            failure=self._make_results(maneuver.failure, armed),
            maneuver=maneuver,
            to_hit=to_hit.plus(
                Term(maneuver.hit_bonus, maneuver.title), Term(for_weapon, profile.weapon_name)
            ),
            roll=maneuver.roll,
            save=save,
            save_against=maneuver.save_against,
            attacks=ATTACKS_BY_COST.get(maneuver.cost, 1),
            rolls=maneuver.rolls,
            targets=maneuver.targets,
            armed=armed,
            is_kick=is_kick,
            needs_legs=is_kick or any(kind.needs_legs for kind in kinds),
            striking_hands=1 if method and parts_used_by(method) == ("Hand",) else 0,
            holding_hands=max((kind.holding_hands for kind in kinds), default=0),
            keeps_block=is_kick or maneuver.method == _MOVEMENT_METHOD,
            why_idle=profile.why_idle(maneuver),
            why_once=self._why_once(maneuver, effects),
            takes_the_round=takes_the_round,
            takes_both_halves=takes_the_round and self._rules != MYWORLD,
            has_run_up=RUN_UP.of(maneuver) is not None,
            only_prone=WHILE_PRONE.of(maneuver) is not None,
            daily_uses=daily_uses(maneuver),
            stands_up=any(kind.stands_up for kind in kinds),
            may_fall=any(kind_of(effect).may_fall for effect in (*effects, *maneuver.failure)),
            moves_target=any(kind.moves_target for kind in kinds),
            breaks_objects=any(kind.breaks_objects for kind in kinds),
        )

    def _why_once(self, maneuver: Maneuver, effects: tuple[Effect, ...]) -> str:
        for effect in effects:
            kind = kind_of(effect)
            is_in_every_blow = kind.joins_basic_attacks and self._profile.figures.hand_style
            if kind.why_once and not is_in_every_blow:
                return kind.why_once
        if self._rules == MYWORLD and not uses_body_part(self._profile, maneuver):
            return _ONCE_IN_MYWORLD
        return ""

    def _make_results(self, effects: tuple[Effect, ...], armed: bool) -> tuple[Result, ...]:
        options = self._profile.book.options
        usual, large = self._weapon_figures() if armed else (self.figures, self.figures)
        results = []
        for effect in effects:
            kind = kind_of(effect)
            blow = kind.blow(effect, usual, options)
            large_blow = kind.blow(effect, large, options) if armed else blow
            results.append(Result(effect, blow, large_blow))
        return tuple(results)
