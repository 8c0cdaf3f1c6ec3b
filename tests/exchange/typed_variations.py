"""Notes as people type them, in parts that can stand under or over the same hard kick style."""

OX = "Ox (hard, kick)\n"
# Each is followed by "Form: Hard" and "Method: Kick", and names a style "Drunken Ox".
TITLES = [
    'Style #3 - "Drunken Ox" (by Ben Carter)',
    "IV. Drunken Ox by jdoe42",
    "[Homebrew] New style: Drunken Ox\nposted by Kenji99 on 3 March\n\nPosts: 12\n",
    "Coast Schools\nDrunken Ox",
    "1. Drunken Ox (Dragon #127)",
    "No. 4: Drunken Ox, by Ben",
    "## 2.1 Drunken Ox — by Ben",
    "Martial Arts Style:\tDrunken Ox†",
    "Drunken Ox\n\nby Ben Carter\n",
    "Drunken Ox\n\nthe way that the ferrymen fight\n",
    "Drunken Ox\nSchool: Moon Temple",
    "Drunken Ox\nArmor: none\nType: monastic",
    "Name: Drunken Ox   Master: Old Wu   Origin: Wa",
    "Drunken Ox -- submitted by Dave K.",
    "Style #12: Drunken Ox (v2, revised 3/98)",
    "== Drunken Ox ==",
    "[center][b]-= Drunken Ox =-[/b][/center]",
    ">> Drunken Ox, a style for monks",
    "Kenji — Today at 9:14 PM\n[OC] Drunken Ox [spring game]",
    "My players met a monk last night. His school is called Drunken Ox.",
]
# Each has AC 6, 3 attacks and 1d10, which are not the form's and the method's.
NUMBERS = [
    "AC6 #AT3 Dmg1d10",
    "AC 6, 3/1, 1-10",
    "AC6 3x d10",
    "AC bonus +4, three attacks, 1-10 damage",
    "Armor Class Modifier: -4; Number of attacks: three; Damage: d10",
    "AC Mod:\n4\nAtt:\nx3\nDam:\nd10",
    "AC  Att  Dmg\n6   3    1d10",
    "AT\tDam\tStance\tAC\n3/1\t1-10\tLow\t6",
    "AC Att Dam Body part\n6 3/1 d10 Foot",
    "\n| AC Mod | Attacks | Damage |\n|---|---|---|\n| 4 | 3 | 1d10 |",
    "\tAC:\t6\t\t#AT:\t3\t\tDmg:\t1-10",
    "*AC:* 6¹, *Att:* 3, *Dam:* d10",
    "Master: Old Wu; AC: 6; Attacks: 3; Origin: Wa; Damage: d10",
    "AC 6 (4 with Ironskin), 3 attacks, 1d10\nDamage: 1d12 vs. large",
    "AC 6, 3 attacks, 1d10\nFeint\nSo you have AC 6, and three attacks for d10 when you use it.",
]
# Each with the maneuvers that it teaches, and the names that must be flagged.
MANEUVERS = [
    (
        "Throws 1-2†, Mvmt 1, M&P 2\n\n† Only when drunk.",
        "fall instant-stand feint all-around-sight",
        [],
    ),
    ("Kick 1*, 2**, 3\n* See text\n** Monks only", "circle-kick flying-kick backward-kick", []),
    ("Weapons: 2 (sai, jitte)\nFeint", "feint", []),
    ("Weapon: 3 Piece Rod\nWeapon: 1", "weapon-catch", []),
    ("Kick 1[1], 2², 3*", "circle-kick flying-kick backward-kick", []),
    (
        "Vital Area I-II; Mental I and II",
        "pain-touch stunning-touch meditation all-around-sight",
        [],
    ),
    ("all Kick maneuvers except Backward Kick; Leap (not taught)", "circle-kick flying-kick", []),
    ("Strike (all), but not 3", "iron-fist crushing-blow", []),
    (
        "ALL PUSH AND KICK MANEUVERS BUT ONE FINGER",
        "concentrated-push sticking-touch circle-kick flying-kick backward-kick",
        [],
    ),
    ("Lock up to 2; Kick 1/2", "choke-hold locking-block circle-kick flying-kick", []),
    ("Kick: Circle Kick, Flying Kick\nMovement: Feint", "circle-kick flying-kick feint", []),
    ("Lock 1, 2,\n3; Movement 1", "choke-hold locking-block incapacitator feint", []),
    ("Kick\n1, 2\nMovement\n1", "circle-kick flying-kick feint", []),
    (
        "Fly. Kick, Miss. Defl., Incap., Para Touch",
        "flying-kick missile-deflection incapacitator paralyzing-touch",
        [],
    ),
    ("Kick 1 (Circle Kick), 2 (Heel Drop), 3", "circle-kick backward-kick", ["Heel Drop"]),
    ("Kick 1, 2 (Shin Scrape, Flying Kick)", "flying-kick", ["Shin Scrape"]),
    (
        "Kick 1 - Shin Scrape\nKick 2 - Flying Kick\nBelly Bump - Push 1",
        "flying-kick",
        ["Shin Scrape", "Belly Bump"],
    ),
    ('Kick 1 "Shin Scrape", Tiger Claw (Strike 3), Feint', "feint", ["Shin Scrape", "Tiger Claw"]),
    (
        "Kick 1 (only on sand), Kick 2 (Backward Kick)",
        "circle-kick backward-kick",
        ["only on sand"],
    ),
    ("Kick 1, 7; Mental II 3", "circle-kick", ["Kick 7", "Mental II 3"]),
    ("Maneuvers:\n- Iron Fist: does 1d10 damage.\n- Feint (+2 to hit)", "iron-fist feint", []),
    ("Feint\nNot taught:\nSpeed\nIronskin", "feint", []),
    ("Feint, ~~Leap; Speed~~ Fall, [s]Hurl[/s]", "feint fall", ["Leap; Speed"]),
    ("Lock up to 2\nPrerequisite: Iron Fist", "choke-hold locking-block", []),
    ("Every Push maneuver save One Finger", "concentrated-push sticking-touch", []),
    ("Basic Parry\nFeint\nPause and Silence", "feint", ["Basic Parry", "Pause and Silence"]),
    (
        "Leap of Faith, Improved Circle Kick, Speed Burst, Weapon Mastery, Spear Hand, Feint",
        "feint",
        ["Leap of Faith", "Improved Circle Kick", "Speed Burst", "Weapon Mastery", "Spear Hand"],
    ),
]
# Each with some words of its refusal.
REFUSED = [
    ("Ox      Elk\nForm: Hard      Form: Soft\nMethod: Kick      Method: Lock", "several styles"),
    ("Ox (hard, kick): Kick 1; Elk (soft, lock): Lock 1", "several styles"),
    ("It gets 2 attacks for d6 and AC 7, so you can see that it is what we need.", "running prose"),
    (
        "Ox\nIt is a hard style with Kick method, and if you use it you get about 7 for AC.",
        "running prose",
    ),
    ("styles = {\n  'Ox': dict(form='hard', method='kick'),\n}", "program code"),
    ('<style name="Ox" form="hard" method="kick"/>', "program code"),
    ('addStyle("Ox", "hard", "kick");', "program code"),
    ('[{"name": "Ox", "form": "hard", "method": "kick"}]', "another app"),
    ("Ox\nHard, Kick\nBlock I-II, Kick I", "second edition"),
    ("Name,Form,Method,Block,Kick\nOx,Hard,Kick,1,2", "second edition"),
    ("Ox\nAC 7, d6\nAttacks: +1", "not a whole number"),
]
TABLE = (
    "#,Style,Form,Method,AC Mod,Maneuvers\n"
    '1,Ox*,Hard,Kick,2,"Kick 1[1], 2"\n'
    "2,Elk (by Ben),Soft style,Locks,4,Lock 1 (Antler Hook)\n"
    "* Northern only\n"
    "[1] See page 4"
)
SAMPLES = [
    *(f"{title}\nForm: Hard\nMethod: Kick" for title in TITLES),
    *(OX + numbers for numbers in NUMBERS),
    *(OX + text for text, _, _ in MANEUVERS),
    TABLE,
]
