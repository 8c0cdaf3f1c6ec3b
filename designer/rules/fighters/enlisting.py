"""Making a `Combatant` of a fighter or of a plain foe. Nothing after this asks which it was."""

from dataclasses import replace
from functools import lru_cache, partial

from designer.rules.book.classes import LEVELS
from designer.rules.book.creatures import MAN_SIZED, HitDice
from designer.rules.book.gear import RANGE_BANDS, without_throwing
from designer.rules.book.maneuver import SAVE_FIELDS, Modifiers
from designer.rules.book.rulebook import BOOK, Rulebook, rules_for_odds
from designer.rules.book.style import Style
from designer.rules.combat.action import BASIC_ATTACK, Action, Blow
from designer.rules.combat.combatant import Combatant, Count, Limbs, WeaponInHand
from designer.rules.combat.effects import traits_of
from designer.rules.combat.requirements import MARTIAL_WEAPON
from designer.rules.dice import Dice
from designer.rules.fighters.counts import attack_count, find_cycle, hampered_count
from designer.rules.fighters.fighter import UNTRAINED, Fighter, Profile, made_weapons
from designer.rules.fighters.fighter_actions import FighterActions, make_plain_action
from designer.rules.fighters.foe import Foe, foe_saves, foe_weapon_save, weapon_word
from designer.rules.names import write_name
from designer.rules.terms import Term, Total
from designer.rules.words import sentence_case

_COUNTS_KEPT = 64


def enlist(book: Rulebook, who: Fighter | Foe, combatant_id: str, rules: str = BOOK) -> Combatant:
    if isinstance(who, Foe):
        return _enlist_foe(book, who, combatant_id, rules)
    return enlist_profile(Profile(book, who), combatant_id, rules)


def enlist_profile(
    profile: Profile, combatant_id: str, rules: str = BOOK, *, is_hampered: bool = False
) -> Combatant:
    rules = rules_for_odds(rules)
    actions = FighterActions(profile, rules, is_hampered=is_hampered)
    count_attacks = hampered_count if is_hampered else attack_count
    numbers = profile.numbers

    def make_stronger(modifiers: Modifiers) -> Combatant:
        stronger = profile.stronger(modifiers)
        return enlist_profile(stronger, combatant_id, rules, is_hampered=is_hampered)

    return Combatant(
        book=profile.book,
        id=combatant_id,
        level=profile.level,
        hit_dice=HitDice(profile.level),
        size=MAN_SIZED,
        humanoid=True,
        is_object=False,
        armor_class=profile.armor_class,
        off_guard_armor_class=profile.defences.armor_class(off_guard=True),
        rear_armor_class=profile.defences.armor_class(from_behind=True),
        saves={danger: profile.save_against(danger).value for danger in SAVE_FIELDS},
        known=frozenset(maneuver.id for maneuver in profile.known),
        usable=frozenset(maneuver.id for maneuver in profile.usable),
        traits=profile.traits,
        to_hit_zero=profile.to_hit_zero,
        to_hit=actions.to_hit,
        actions=actions.make_all(),
        reactions=actions.make_reactions(),
        count_attacks=lru_cache(_COUNTS_KEPT)(partial(count_attacks, profile, rules)),
        weapon=_weapon_of(profile, actions),
        make_disarmed=lambda: enlist_profile(profile.unarmed(), combatant_id, rules),
        make_hampered=lambda: enlist_profile(profile, combatant_id, rules, is_hampered=True),
        is_hampered=is_hampered,
        kick=actions.make_kick(),
        figures=actions.figures,
        style_name=profile.style.title if profile.style else "",
        style_limbs=Limbs(
            hand=numbers.uses("Hand") or numbers.uses("Arm"),
            legs=numbers.uses("Foot") or numbers.uses("Leg"),
        ),
        is_martial=profile.uses_style and not is_hampered,
        shield_hands=profile.shield_hands,
        initiative_bonus=profile.own_class.initiative_at(profile.level) + profile.traits.initiative,
        ki={power.id: power for power in profile.ki},
        make_stronger=make_stronger,
        cycle=find_cycle(profile),
    )


def _weapon_of(profile: Profile, actions: FighterActions) -> WeaponInHand | None:
    weapon = profile.weapon
    if weapon is None:
        return None
    book = profile.book
    blow, large_blow = actions.weapon_blows()
    return WeaponInHand(
        id=without_throwing(profile.fighter.weapon),
        name=profile.weapon_name,
        blow=blow,
        large_blow=large_blow,
        save=book.tables.weapon_saves.get(weapon.material, 0),
        hands=weapon.hands_needed,
        entry=weapon.id,
        is_martial=weapon.exclusive or book.options.any_weapon_catches,
        is_missile=weapon.is_missile,
    )


def _routine_of(foe: Foe, to_hit: Total) -> tuple[Action, ...]:
    actions = []
    for attack in foe.every_attack:
        name = sentence_case(write_name(attack.name)) or "Attack"
        action = make_plain_action(name, Blow(Dice.parse(attack.damage)), to_hit)
        if foe.weapon:
            action = replace(action, armed=True)
        if foe.shoots:
            action = replace(action, is_missile=True, range_bands=RANGE_BANDS)
        actions.append(action)
    return tuple(actions)


def _enlist_foe(book: Rulebook, foe: Foe, combatant_id: str, rules: str) -> Combatant:
    hit_dice = HitDice.parse(foe.hit_dice)
    maneuvers = tuple(each for each in book.in_learning_order(foe.known) if each.is_constant)
    known = frozenset(maneuver.id for maneuver in maneuvers)
    traits = traits_of(maneuvers)
    armor_class = Total((Term(foe.armor_class),)).plus(*traits.armor)
    to_hit = Total().plus(Term(foe.hit_bonus, "own bonus"))
    routine = _routine_of(foe, to_hit)
    attacks = len(routine)
    count = Count(total=attacks, unarmed=attacks, weapon=0, why=f"{attacks} for {foe.title}")
    weapon = None
    if foe.weapon:
        (blow,) = routine[0].blows_against(MAN_SIZED)
        weapon = WeaponInHand(
            id=foe.weapon,
            name=weapon_word(book, foe.weapon),
            blow=blow,
            large_blow=blow,
            save=foe_weapon_save(book, foe),
            is_missile=foe.shoots,
        )
        count = replace(count, weapon=attacks)

    def make_disarmed() -> Combatant:
        """Ruling: without its weapon it does the damage of the untrained."""
        untrained = replace(
            foe, weapon="", attacks=attacks, damage=str(UNTRAINED), routine=(), shoots=False
        )
        return _enlist_foe(book, untrained, combatant_id, rules)

    combatant = Combatant(
        book=book,
        id=combatant_id,
        level=hit_dice.dice,
        hit_dice=hit_dice,
        size=foe.size,
        humanoid=foe.humanoid and not foe.is_object,
        is_object=foe.is_object,
        armor_class=armor_class,
        off_guard_armor_class=armor_class,
        rear_armor_class=armor_class,
        saves=foe_saves(book, foe),
        known=known,
        usable=known,
        traits=traits,
        to_hit_zero=hit_dice.to_hit_zero(book),
        to_hit=to_hit,
        actions={BASIC_ATTACK: routine[0]},
        routine=routine if foe.routine else (),
        count_attacks=lambda round_number, against_level_0: count,
        weapon=weapon,
        make_disarmed=make_disarmed,
        # Its own attacks need no style's body part.
        make_hampered=lambda: _enlist_foe(book, foe, combatant_id, rules),
        attacks_by_limb=weapon is None,
        regeneration=foe.regeneration,
        initiative_bonus=traits.initiative,
    )
    # Ruling: a monster's weapon is not one that its style teaches.
    if foe.style and not foe.weapon:
        return _add_style(combatant, make_style_profile(book, foe), rules)
    return combatant


def _add_style(monster: Combatant, profile: Profile, rules: str) -> Combatant:
    """Return the monster with maneuvers, each of which can take the place of an attack."""
    actions = FighterActions(profile, rules_for_odds(rules))
    maneuvers = {key: action for key, action in actions.make_all().items() if action.maneuver}
    return replace(
        monster,
        level=profile.level,
        known=frozenset(maneuver.id for maneuver in profile.known),
        usable=frozenset(maneuver.id for maneuver in profile.usable),
        traits=profile.traits,
        actions={**monster.actions, **maneuvers},
        reactions=actions.make_reactions(),
        kick=actions.make_kick(),
        figures=actions.figures,
        style_name=profile.style.title if profile.style else "",
        is_martial=True,
    )


def list_maneuvers_for_foe(book: Rulebook, style: Style | None) -> list[str]:
    """Return the ids of the style's maneuvers that a monster can use: those with no weapon."""
    if style is None:
        return []
    weapon_makers = made_weapons(book, style.maneuvers)
    found = []
    for maneuver in book.in_learning_order(style.maneuvers):
        if maneuver.id not in weapon_makers and not MARTIAL_WEAPON.of(maneuver):
            found.append(maneuver.id)
    return found


def with_style(book: Rulebook, foe: Foe, style: Style | None) -> Foe:
    """Return the foe knowing all of that style, in place of any that it had."""
    old = foe.style.maneuvers if foe.style else ()
    kept = [each for each in foe.known if each not in old]
    known = dict.fromkeys((*kept, *list_maneuvers_for_foe(book, style)))
    return replace(foe, style=style, known=tuple(known))


def make_style_profile(book: Rulebook, foe: Foe) -> Profile:
    """Ruling: it uses its maneuvers as one of no class, with its hit dice for a level."""
    taught = list_maneuvers_for_foe(book, foe.style)
    known = []
    for maneuver in book.in_learning_order(foe.known):
        if maneuver.is_constant or maneuver.id in taught:
            known.append(maneuver.id)
    level = min(max(HitDice.parse(foe.hit_dice).dice, LEVELS[0]), LEVELS[-1])
    fighter = Fighter("", level, style=foe.style, known=tuple(known), hit_bonus=foe.hit_bonus)
    return Profile(book, fighter)
