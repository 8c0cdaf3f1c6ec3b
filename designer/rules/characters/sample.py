"""A character for a new user to explore: part-way through two styles, with a plan."""

from dataclasses import replace

from designer.rules.book.classes import Abilities
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import OTHER, PLAYER, Character, Goal, Lesson, Training
from designer.rules.characters.lessons import at_level
from designer.rules.characters.plans import aim_at

_NOTES = "A sample. Point at a number to see its terms, move the slider, or open the Planner."


def make_sample_character(book: Rulebook) -> Character:
    novice = Character(
        name="Taira Kenji",
        character_class="samurai",
        abilities=Abilities(
            strength=17, dexterity=16, constitution=14, intelligence=11, wisdom=12, charisma=13
        ),
        trainings=(
            Training(book.styles["karate"], master="Old Mother Wu"),
            Training(book.styles["jujutsu"], master="Brother Ren"),
        ),
        lessons=(Lesson(OTHER, "Katana"),),
        notes=_NOTES,
        played_by=PLAYER,
    )
    planned = aim_at(book, novice, [Goal("karate", "eagle-claw"), Goal("jujutsu", "hurl")])
    return replace(at_level(book, planned, 3), hit_points=24)
