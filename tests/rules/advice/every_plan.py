"""Trying every legal plan, to check the search for the strongest one."""

from dataclasses import replace
from statistics import fmean

from designer.rules import Character
from designer.rules.advice.plans.builds import COMBINE, Curriculum, Want, foresee_plan
from designer.rules.advice.table_68 import meet_students
from designer.rules.characters.character import Lesson
from designer.rules.characters.lessons import with_usual_hit_points
from designer.rules.progress import ignore_progress, work_alone


def make_pupil(book, class_id, reserved=0):
    character = with_usual_hit_points(book, Character(character_class=class_id))
    aside = tuple(Lesson("other", f"Skill {number}", 1) for number in range(reserved))
    return character.with_plan(replace(character.plan, lessons=aside))


def list_full_plans(book, character, level, styles):
    """Return each legal plan to which nothing can be added. Knowing more never hurts."""
    curriculum = Curriculum(book, character, level, styles)
    wants = {Want("style", style.id) for style in styles}
    wants |= {Want("maneuver", each, style.id) for style in styles for each in style.maneuvers}
    weapons = {each for style in styles for each in style.weapons}
    wants |= {Want(kind, each) for each in weapons for kind in ("weapon", "specialization")}
    if len(styles) == 2:
        wants.add(Want(COMBINE, styles[0].id, styles[1].id))
    full = {}
    builds = {frozenset()}
    while builds:
        larger = set()
        for build in builds:
            grown = {build | {each} for each in wants - build if curriculum.plan(build | {each})}
            larger |= grown
            if not grown:
                planned = curriculum.plan(build)
                full[frozenset(each.key for each in planned.plan.lessons)] = planned
        builds = larger
    return list(full.values())


def find_wins(book, planned, level, share=work_alone):
    later = foresee_plan(book, planned, level)
    duels = meet_students(book, later, "book", share, ignore_progress)
    return fmean(odds.wins[0] for odds in duels)
