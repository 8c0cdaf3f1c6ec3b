"""The window of each release saved a library here. This says whether one came through.

`python -m tests.released.library copy RELEASE FOLDER` puts one where a bundle will open it, and
`python -m tests.released.library check RELEASE BACKUP` checks the campaign file that it then makes.
"""

import json
import sys
from pathlib import Path
from urllib.parse import unquote

HERE = Path(__file__).parent
# The campaign that each release's window had open, and the rules in force there.
LAST_OPEN = {1: ("library-1", "friday"), 2: ("library-2/campaigns/shou-lung", "sunday")}
ADDED_KEYS = {"secret", "secrets", "secret_notes", "least_scores"}
ADDED_KEYS |= {"in_party", "from_sheet", "wounds", "used_today"}
# A fight of version 1 is brought up to a new version, which keeps these keys as they were.
FIGHT_KEYS = ("id", "name", "round", "initiative", "log")
COMBATANT_KEYS = ("id", "name", "side", "hit_points", "target", "character", "foe")


def copy_saved(release, folder):
    """Copy the library, with the names that it was saved under.

    Ours are escaped as in a web address, since systems differ in how git spells other letters.
    """
    saved = HERE / f"library-{release}"
    for path in saved.rglob("*.json"):
        copy = Path(folder) / unquote(str(path.relative_to(saved)))
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(path.read_bytes())


def outline_fight(fight):
    combatants = [{key: each.get(key) for key in COMBATANT_KEYS} for each in fight["combatants"]]
    turns = [turn["who"] for turn in fight["turns"]]
    return [fight[key] for key in FIGHT_KEYS], combatants, turns


def list_losses(saved, found):
    """Return what was saved and is not found. Upgrades may have added some keys."""
    if isinstance(saved, dict):
        losses = [each for key in saved for each in list_losses(saved[key], found.get(key))]
        return losses + sorted(found.keys() - saved.keys() - ADDED_KEYS)
    if isinstance(saved, list) and len(saved) == len(found):
        return [each for pair in zip(saved, found, strict=True) for each in list_losses(*pair)]
    return [] if saved == found else [saved]


def assert_whole(campaign, rules_in_force, backup):
    """The backup is the JSON of that campaign's file for another DM."""
    assert backup["house_rules_in_use"] == rules_in_force
    for folder in ("styles", "characters", "foes", "fights", "house-rules"):
        saved = [json.loads(path.read_bytes()) for path in (HERE / campaign / folder).glob("*")]
        found = {each["id"]: each for each in backup[folder.replace("-", "_")]}
        assert saved, folder
        assert found.keys() == {each["id"] for each in saved}, folder
        for each in saved:
            if folder == "fights" and each["version"] == 1:
                assert outline_fight(found[each["id"]]) == outline_fight(each)
            else:
                assert list_losses(each, found[each["id"]]) == [], folder


if __name__ == "__main__":
    command, release, path = sys.argv[1:]
    if command == "copy":
        copy_saved(release, path)
    else:
        assert_whole(*LAST_OPEN[int(release)], json.loads(Path(path).read_bytes()))
