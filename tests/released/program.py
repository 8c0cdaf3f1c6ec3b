"""A program that asks what the first release was asked, and returns what it is told."""

from random import Random

from designer import exchange, rules, storage
from designer.rules.book.style import Stats

BOOK = rules.standard_rulebook()
HERON = rules.Style(
    "Grey Heron", "soft", "lock", weapons=("sai",), maneuvers=("choke-hold", "immovability")
)
EVENTS = (
    *("stunned", "helpless", "held", "disarmed", "target_prone", "in_pain", "maimed"),
    *("attacker_prone", "attacker_falls", "attacker_loses_attack", "attacker_loses_initiative"),
    *("attacker_exposed", "attacker_disarmed", "attacker_hurt"),
)
PLANS = (
    (),
    ("feint", "circle-kick", "attack"),
    ("flying-kick", "instant-stand", "hurl"),
    ("locking-block", "attack", "circle-kick"),
    ("immobilizing", "great-throw", "choke-hold"),
    ("pain-touch", "sticking-touch", "incapacitator"),
    ("leap", "concentrated-push", "stunning-touch"),
    ("weapon-breaker", "weapon-catch", "weapon"),
    ("distance-death:paralyze",),
    ("crushing-blow",),
)


def use_styles():
    problems = rules.check_style(BOOK, HERON)
    rolled = rules.roll_style(BOOK, Random(7))
    text = exchange.to_text(BOOK, rolled)
    return {
        "numbers": rules.style_numbers(BOOK, HERON).explained(),
        "problems": [[each.code, each.severity] for each in problems],
        "can finish": rules.can_finish(BOOK, HERON),
        "finished": storage.style_to_json(rules.finish_style(BOOK, Random(1), HERON)),
        "rolled": storage.style_to_json(rolled),
        "legal": rules.is_legal(BOOK, rolled),
        "read back": sorted(exchange.read_styles(BOOK, text).styles[0].maneuvers),
    }


def use_characters():
    kenji = rules.Character("Kenji", "samurai", trainings=(rules.Training(BOOK.styles["karate"]),))
    schedule = rules.earliest_schedule(BOOK, kenji, [rules.Goal("karate", "eagle-claw")])
    return {
        "level": schedule.level,
        "lessons": [[lesson.level, lesson.subject] for lesson in schedule.lessons],
        "class": rules.fighter_of(BOOK, kenji).character_class,
    }


def use_rounds():
    known = tuple(each for each in BOOK.maneuvers if each != "prone-fighting")
    stats = Stats(armor_class=6, attacks=3, damage="1d6", body_part="Hand")
    style = rules.Style("All", weapons=("sai",), maneuvers=known, stats=stats)
    attacker = rules.Fighter(
        "fighter", 5, style, known=known, weapon="sai", hit_bonus=1, damage_bonus=2
    )
    foe = rules.Foe(armor_class=5, hit_dice="2+1", weapon="sword")
    found = {}
    for plan in PLANS:
        scenario = rules.Scenario(attacker, foe, plan)
        odds = rules.round_odds(BOOK, scenario)
        count = rules.round_attacks(BOOK, scenario)
        found[" ".join(plan)] = {
            "count": [count.total, count.unarmed, count.weapon, count.why],
            "plan": list(odds.plan),
            "first roll": odds.attacks[0].rolls[0][0].working,
            "damage": [str(each) for each in (odds.mean_damage, odds.no_damage, odds.drops(9))],
            "stops": str(odds.stops(9)),
            "chances": " ".join(str(odds.chance(event)) for event in EVENTS),
        }
    karate = BOOK.styles["karate"]
    scenario = rules.Scenario(rules.Fighter("fighter", 5, karate, known=karate.maneuvers), foe)
    for aim in (rules.Aim(), rules.Aim("drop", 12), rules.Aim("stop", 12, 0.5)):
        advice = rules.best_round(BOOK, scenario, aim)
        found[aim.kind] = [list(advice.best.plan), round(advice.best.value, 8), advice.is_proven]
    return found


def run():
    return {"styles": use_styles(), "characters": use_characters(), "rounds": use_rounds()}
