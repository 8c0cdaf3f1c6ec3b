"""`library-1/` was saved by the window of the first release. This says whether it came through.

`python -m tests.released.library BACKUP` checks a campaign file that a bundle made of it.
"""

import json
import sys
from pathlib import Path
from urllib.parse import unquote

SAVED = Path(__file__).parent / "library-1"
# A fight is brought up to a new version, which keeps these keys as they were.
FIGHT_KEYS = ("id", "name", "round", "initiative", "log")
COMBATANT_KEYS = ("id", "name", "side", "hit_points", "target", "character", "foe")


def copy_saved(folder):
    """Copy the library, with the names that it was saved under.

    Ours are escaped as in a web address, since systems differ in how git spells other letters.
    """
    for path in SAVED.rglob("*.json"):
        copy = Path(folder) / unquote(str(path.relative_to(SAVED)))
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(path.read_bytes())


def read_saved(folder):
    return [json.loads(path.read_bytes()) for path in (SAVED / folder).glob("*.json")]


def outline_fight(fight):
    combatants = [{key: each.get(key) for key in COMBATANT_KEYS} for each in fight["combatants"]]
    turns = [turn["who"] for turn in fight["turns"]]
    return [fight[key] for key in FIGHT_KEYS], combatants, turns


def assert_whole(backup):
    """The backup is the JSON of a campaign file for another DM."""
    assert backup["house_rules_in_use"] == "friday"
    for folder in ("styles", "characters", "foes", "house-rules"):
        saved = {each["id"]: each for each in read_saved(folder)}
        found = {each["id"]: each for each in backup[folder.replace("-", "_")]}
        assert saved, folder
        assert {key: found.get(key) for key in saved} == saved, folder
    (saved_fight,) = read_saved("fights")
    (found_fight,) = backup["fights"]
    assert outline_fight(found_fight) == outline_fight(saved_fight)


if __name__ == "__main__":
    assert_whole(json.loads(Path(sys.argv[1]).read_bytes()))
