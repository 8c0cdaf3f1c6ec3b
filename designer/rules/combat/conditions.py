"""The conditions that the engine looks for. The rest are beside the effects that leave them."""

from designer.rules.combat.state import ConditionKind

RIGHT = "right"
LEFT = "left"

DOWN = ConditionKind(
    "down",
    "Down",
    begins="{who} is down.",
    ends="{who} is back in the fight.",
    is_down=True,
    cause="damage",
    stops=True,
    by_hand=False,
)
FLED = ConditionKind(
    "fled",
    "Has fled",
    begins="{who} flees.",
    ends="{who} comes back to the fight.",
    has_given_up=True,
    cause="flight",
    stops=True,
    by_hand=False,
)
YIELDED = ConditionKind(
    "yielded",
    "Has yielded",
    begins="{who} yields.",
    ends="{who} takes up the fight again.",
    has_given_up=True,
    cause="yielding",
    stops=True,
    by_hand=False,
)
SURPRISED = ConditionKind("surprised", "Surprised", stops=True, is_silent=True, by_hand=False)
STUNNED = ConditionKind(
    "stunned",
    "Stunned",
    begins="{who} is stunned{time}.",
    ends="{who} is no longer stunned.",
    stops=True,
    off_guard=True,
)
INCAPACITATED = ConditionKind(
    "incapacitated",
    "Incapacitated",
    begins="{who} is incapacitated{time}.",
    ends="{who} is no longer incapacitated.",
    stops=True,
    helpless=True,
    cause="a natural 20",
)
RESTING = ConditionKind(
    "resting",
    "Resting",
    begins="{who} must rest{time}.",
    ends="{who} has rested.",
    stops=True,
)
PRONE = ConditionKind(
    "prone",
    "Prone",
    begins="{who} is on the ground.",
    ends="{who} is up again.",
    is_undone="{who} spends the round getting up.",
    off_guard=True,
)
SPEED = ConditionKind(
    "speed",
    "Speed",
    begins="{who} fights at double speed{time}.",
    ends="{who}'s Speed ends.",
    is_kept_up=True,
    then=RESTING,
    usual_rounds=4,
)
OFF_BALANCE = ConditionKind(
    "off-balance",
    "Loses the next attack",
    begins="{who} is off balance, and will lose the next attack.",
)
LATE = ConditionKind(
    "late",
    "Loses initiative",
    begins="{who} loses the next initiative, and will act last.",
)
# Its subject is the foe.
BEHIND = ConditionKind(
    "behind",
    "Behind {subject}",
    begins="{who} is now behind {subject}.",
    lasts_one_roll=True,
    by_hand=False,
)
BLINDED = ConditionKind(
    "blinded",
    "Blinded",
    begins="{who} is blinded{time}.",
    ends="{who} can see again.",
)
INVISIBLE = ConditionKind(
    "invisible",
    "Invisible",
    begins="{who} is invisible{time}.",
    ends="{who} can be seen again.",
)
BOUND = ConditionKind(
    "bound",
    "The style's body part is bound",
    begins="{who} is bound{time}, and can't use the style's body part.",
    ends="{who} is no longer bound.",
    hinders=True,
)

# Its subject is its name.
MODIFIED = ConditionKind(
    "modified",
    "{subject}",
    begins="{subject} gives {who} {modifiers}{time}.",
    ends="{subject} ends for {who}.",
    asks="The effect on {who} lasts this long.",
    by_hand=False,
)
EXTRA_HIT_POINTS = ConditionKind(
    "extra-hit-points",
    "{amount} extra hp",
    begins="{who} has {amount} extra hit points{time}, which are lost first.",
    ends="{who}'s extra hit points are gone.",
    asks="{who} gains this many extra hit points.",
    by_hand=False,
)
NEXT_SAVE = ConditionKind(
    "next-save",
    "Next save at {signed}",
    begins="{who}'s next save is at {signed}.",
    by_hand=False,
)
BRACED = ConditionKind(
    "braced",
    "Halves the next hit",
    begins="The next hit on {who} will do half damage.",
    by_hand=False,
)
HAS_BRACED = ConditionKind("has-braced", "Has halved a hit", by_hand=False)
# Its amount is the number of foes.
WHIRLWIND = ConditionKind(
    "whirlwind",
    "Whirlwind",
    begins="{who} makes one attack on each foe this round.",
    by_hand=False,
)

# Their amount is the attacks that have gone on reactions.
OWES_THIS_ROUND = ConditionKind("owes-this-round", "{attacks} fewer this round", by_hand=False)
OWES_NEXT_ROUND = ConditionKind(
    "owes-next-round",
    "{attacks} fewer next round",
    becomes=OWES_THIS_ROUND,
    by_hand=False,
)
# Its turn is past, and its amount is the attacks that it kept back.
HAS_ACTED = ConditionKind("has-acted", "Has acted", is_hidden=True, by_hand=False)
# The first half of its round with Speed is past. An amount says that it took the second too.
HALF_TAKEN = ConditionKind("half-taken", "Has had half its round", is_hidden=True, by_hand=False)
# A choke costs its holder the next round, whether or not it lasts.
CHOKING = ConditionKind("choking", "Taken up with a choke", occupies=True, by_hand=False)
# It could act when this round's declarations began, which are all made at once.
WAS_READY = ConditionKind("was-ready", "Was ready", is_hidden=True, by_hand=False)
# Its subject is a reaction that costs nothing more this round.
ON_GUARD = ConditionKind("on-guard", "On guard", by_hand=False)
# Its subject is a foe that it has met this round with a reaction that works once on each.
HAS_ANSWERED = ConditionKind("has-answered", "Has answered", is_hidden=True, by_hand=False)
# Its subject and amount are those of the harm that began this round, and so doesn't hurt yet.
FRESH_HARM = ConditionKind("fresh-harm", "Just hurt", is_hidden=True, by_hand=False)

# Their subject is the weapon.
DISARMED = ConditionKind(
    "disarmed",
    "Lost the {subject}",
    begins="{who} loses the {subject}.",
    ends="{who} has the {subject} back.",
    is_undone="{who} spends the round picking up the {subject}.",
    hinders=True,
)
WEAPON_BROKEN = ConditionKind(
    "weapon-broken",
    "Broken {subject}",
    begins="{who}'s {subject} breaks.",
    ends="{who} has a whole {subject} again.",
    hinders=True,
)
WEAPON_LOSSES = (DISARMED, WEAPON_BROKEN)

# Their subject is the right or the left.
USELESS_ARM = ConditionKind(
    "useless-arm",
    "Useless {subject} arm",
    begins="{who}'s {subject} arm is useless{time}. It can't strike or hold.",
    ends="{who} can use the {subject} arm again.",
    hinders=True,
)
USELESS_LEG = ConditionKind(
    "useless-leg",
    "Useless {subject} leg",
    begins=(
        "{who}'s {subject} leg is useless{time}: "
        "−4 to hit, AC 3 worse, a quarter of the movement, and no kicks or leaps."
    ),
    ends="{who} can use the {subject} leg again.",
    hinders=True,
)
USELESS_FINGER = ConditionKind(
    "useless-finger",
    "Useless {subject} finger",
    begins="A finger of {who}'s {subject} hand is useless{time}. That hand can't hold anything.",
    ends="{who} can grip with the {subject} hand again.",
    hinders=True,
)
USELESS_HAND = ConditionKind(
    "useless-hand",
    "Useless {subject} hand",
    begins="{who}'s {subject} hand is useless{time}. It can't strike or hold.",
    ends="{who} can use the {subject} hand again.",
    hinders=True,
)
USELESS_LIMBS = (USELESS_ARM, USELESS_LEG, USELESS_FINGER, USELESS_HAND)
