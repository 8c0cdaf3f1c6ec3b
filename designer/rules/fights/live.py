"""A kept fight, taken up for one step or to be looked at."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import Character
from designer.rules.combat.action import Action
from designer.rules.combat.attack import as_defender_sees
from designer.rules.combat.combatant import Arms, Combatant
from designer.rules.combat.conditions import ON_GUARD
from designer.rules.combat.contender import Contender
from designer.rules.combat.events import Event
from designer.rules.combat.referee import Clash, Reacting, Referee, choose_first_named
from designer.rules.combat.to_hit import attack_check
from designer.rules.fighters.arming import arms_in_use, enlist_with_all_arms, with_arms
from designer.rules.fighters.foe import Foe
from designer.rules.fights.battle import GOT_UP, MOVED, Battle, Scene, Tie
from designer.rules.fights.policy import Tactics
from designer.rules.fights.record import (
    CURRENT_HIT_POINTS,
    SIDES,
    Fight,
    KeptScene,
    KeptTie,
    Participant,
)
from designer.rules.fights.table_dice import Roller, TableDice, take_answer
from designer.rules.frozen import cache_by_identity
from designer.rules.words import count_noun


class LiveFight:
    def __init__(
        self, book: Rulebook, rules: str, fight: Fight, roller: Roller | None = None
    ) -> None:
        """With no roller it can only be looked at. A fight that has begun has its own `rules`."""
        rules = fight.rules or rules
        self.book = book
        self.fight = fight
        self.participants = {each.id: each for each in fight.participants}
        # Those who leave during the step keep their names, for its log.
        self.names = fight.names
        events: list[Event] = []
        self.dice = TableDice(roller or partial(take_answer, []), events)
        self.referee = Referee(self.dice, events)
        self.opening = fight.opening
        # The ids of those whom the app plays in this step, and what gives their tactics.
        self.played: Collection[str] = ()
        self.find_tactics: Callable[[str], Tactics] = self._read_given_tactics
        # What is done from outside the attacks is the deed of the one whose turn it is.
        self.is_within_a_turn = False
        self._rules = rules
        tie = fight.tie
        standings = _keep_standings(fight)
        self.battle = Battle(
            referee=self.referee,
            rules=rules,
            sides={each.id: each.side for each in fight.participants},
            scene=self._revive(tie.before if tie else standings),
            full_hit_points={each.id: each.full_hit_points for each in fight.participants},
            round=fight.round,
            initiative=fight.initiative,
            turns=list(fight.turns),
            tie=Tie(tie.phase, [self._revive(view) for view in tie.views]) if tie else None,
            targets={each.id: each.target for each in fight.participants},
            targeting=fight.targeting,
            opening_hit_points=dict((fight.opening or standings).hit_points),
        )

    def contender(self, who: str) -> Contender:
        """Return the participant with all that has been done to it so far."""
        return self.battle.overview().contenders[who]

    @property
    def reacting(self) -> Reacting:
        return Reacting(self.choose_reaction, self.battle.round, self.battle.tie is not None)

    def put(self, participant: Participant) -> None:
        """Add a participant, or change the name, side or numbers of one who is here."""
        key = participant.id
        self.participants[key] = participant
        self.names[key] = participant.title
        self.battle.sides[key] = participant.side
        self.battle.full_hit_points[key] = participant.full_hit_points
        combatant = self.enlist(participant)
        for scene in self.battle.every_scene():
            state = scene.contenders[key].state if key in scene.contenders else participant.state
            scene.contenders[key] = Contender(combatant, state)
            scene.hit_points.setdefault(key, participant.hit_points)

    def remove(self, who: str) -> None:
        battle = self.battle
        del self.participants[who]
        del battle.sides[who]
        del battle.full_hit_points[who]
        battle.opening_hit_points.pop(who, None)
        battle.turns = [turn for turn in battle.turns if turn.who != who]
        battle.targets = {
            key: last for key, last in battle.targets.items() if who not in (key, last)
        }
        if self.opening:
            # Its id may go to a newcomer.
            states = {key: state for key, state in self.opening.states.items() if key != who}
            self.opening = KeptScene(states, {key: self.opening.hit_points[key] for key in states})
        for scene in battle.every_scene():
            del scene.contenders[who]
            del scene.hit_points[who]

    def keep(self) -> Fight:
        """Return the fight as it now stands."""
        battle = self.battle
        scene = battle.overview()
        participants = []
        for key, participant in self.participants.items():
            old = self._keep_arms(participant, scene.contenders[key].named.arms)
            state = scene.contenders[key].state
            hit_points = max(CURRENT_HIT_POINTS[0], scene.hit_points[key])
            target = battle.targets.get(key, "")
            if (state, hit_points, target) == (old.state, old.hit_points, old.target):
                participants.append(old)
            else:
                participants.append(replace(old, state=state, hit_points=hit_points, target=target))
        tie = None
        if battle.tie:
            views = tuple(_keep_scene(view) for view in battle.tie.views)
            tie = KeptTie(battle.tie.phase, _keep_scene(battle.scene.branch()), views)
        has_begun = battle.round > 1 or bool(battle.initiative)
        opening = self.opening
        if has_begun and self.fight.is_unbegun:
            opening = _keep_standings(self.fight)
        return replace(
            self.fight,
            rules=self._rules if has_begun else self.fight.rules,
            sides=self.fight.side_names if has_begun else SIDES,
            opening=opening,
            round=battle.round,
            participants=tuple(participants),
            initiative=battle.initiative,
            turns=tuple(battle.turns),
            tie=tie,
        )

    def choose_reaction(self, clash: Clash, offered: Sequence[Action]) -> Action | None:
        """One whom the app doesn't play is asked."""
        who = clash.target.id
        if who in self.played:
            return choose_first_named({who: self.find_tactics(who).actions}, clash, offered)
        choices = [_name_reaction(clash, reaction) for reaction in offered]
        # The question is a template, in which a name's own braces must stand for themselves.
        attacker = self.names[clash.actor.id].replace("{", "{{").replace("}", "}}")
        question = f"Does {{who}} answer {attacker}'s attack?"
        index = self.dice.ask(who, question, choices)
        return None if index is None else offered[index]

    def enlist(self, participant: Participant) -> Combatant:
        return _enlist_once(self.book, participant.source, participant.id, self._rules)

    def _read_given_tactics(self, who: str) -> Tactics:
        return Tactics(self.participants[who].tactics or ())

    def _keep_arms(self, participant: Participant, arms: Arms) -> Participant:
        """Return the participant with the style and the weapon that it has named."""
        character = participant.character
        if character is None or arms == arms_in_use(character):
            return participant
        first_arms = participant.first_arms
        if not first_arms and not self.fight.is_unbegun:
            first_arms = tuple(arms_in_use(character))
        return replace(participant, character=with_arms(character, arms), first_arms=first_arms)

    def _revive(self, kept: KeptScene) -> Scene:
        contenders = {}
        for key, participant in self.participants.items():
            contenders[key] = Contender(self.enlist(participant), kept.states[key])
        marks = {(GOT_UP, who) for who in kept.got_up} | {(MOVED, who) for who in kept.moved}
        return Scene(contenders, dict(kept.hit_points), marks)


# Something that is done to a fight. It may raise `RuleError`, or `RollWanted`.
Step = Callable[[LiveFight], object]


def _name_reaction(clash: Clash, reaction: Action) -> str:
    """Return words such as "Basic Parry: 1 attack, needs 12"."""
    defender = clash.target
    is_free = not reaction.attacks or defender.state.has(ON_GUARD, reaction.maneuver_id)
    terms = ["no cost" if is_free else count_noun(reaction.attacks, "attack")]
    if check := attack_check(defender, clash.actor, reaction, as_defender_sees(clash.situation)):
        terms.append(f"needs {check.needed}")
    return f"{reaction.name}: {', '.join(terms)}"


def _keep_standings(fight: Fight) -> KeptScene:
    return KeptScene(
        states={each.id: each.state for each in fight.participants},
        hit_points={each.id: each.hit_points for each in fight.participants},
    )


def _keep_scene(scene: Scene) -> KeptScene:
    return KeptScene(
        states={key: who.state for key, who in scene.contenders.items()},
        hit_points=dict(scene.hit_points),
        got_up=tuple(sorted(who for kind, who in scene.marks if kind == GOT_UP)),
        moved=tuple(sorted(who for kind, who in scene.marks if kind == MOVED)),
    )


@cache_by_identity
def _enlist_once(book: Rulebook, source: Character | Foe, who: str, rules: str) -> Combatant:
    return enlist_with_all_arms(book, source, who, rules)
