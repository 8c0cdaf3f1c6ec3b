"""Where a character's own turns had got to, kept with a campaign's settings for the next start."""

from contextlib import suppress
from typing import Any

from designer.rules import InputError
from designer.rules.fights.alone import Bout, Glimpse
from designer.storage.formats.fight_file import fight_from_json, fight_to_json
from designer.storage.settings import Settings

_KEY = "sheet-bouts"
_MOST_KEPT = 8


def recall_bout(settings: Settings, character_id: str) -> Bout:
    """One that can't be read is no great loss, since wounds and uses are on the sheet."""
    kept: dict[str, Any] = settings.get(_KEY, {})
    with suppress(InputError, KeyError, TypeError):
        fight = kept[character_id]["fight"]
        foe = kept[character_id]["foe"]
        return Bout(fight_from_json(fight), Glimpse(*map(bool, foe)))
    return Bout()


def keep_bouts(settings: Settings, bouts: dict[str, Bout]) -> None:
    kept: dict[str, Any] = settings.get(_KEY, {})
    others = {key: each for key, each in kept.items() if key not in bouts}
    for key, bout in bouts.items():
        if bout != Bout():
            others[key] = {"fight": fight_to_json(bout.fight), "foe": list(bout.foe)}
    settings.set(_KEY, dict(list(others.items())[-_MOST_KEPT:]))
