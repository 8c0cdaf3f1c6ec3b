"""A character for a new user to explore: armed, part-way through a style, and with a plan."""

from dataclasses import replace

from designer.rules.book.classes import Abilities
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import PLAYER, WEAPON, Character, Goal, Lesson, Training
from designer.rules.characters.lessons import at_level
from designer.rules.characters.planner import aim_at

_NOTES = "This is a sample. Point at any number to see its working."


def make_sample_character(book: Rulebook) -> Character:
    novice = Character(
        name="Taira Kenji",
        character_class="samurai",
        abilities=Abilities(
            strength=17, dexterity=16, constitution=14, intelligence=14, wisdom=13, charisma=13
        ),
        trainings=(
            Training(book.styles["karate"], master="Old Mother Wu"),
            Training(book.styles["jujutsu"], master="Brother Ren"),
        ),
        lessons=tuple(Lesson(WEAPON, weapon) for weapon in ("katana", "wakizashi", "daikyu")),
        worn=("o-yoroi",),
        notes=_NOTES,
        played_by=PLAYER,
    )
    planned = aim_at(book, novice, [Goal("karate", "eagle-claw"), Goal("jujutsu", "hurl")])
    return replace(at_level(book, planned, 5), hit_points=36)
