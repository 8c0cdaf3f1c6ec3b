"""What a campaign kept in `settings.json`, before it had a file of its own for such things.

The window's frame reads a campaign's name through this module, so it imports no rulebook.
"""

from designer.storage.campaign_details import Details
from designer.storage.settings import Settings

# The key of the details that `party_1` takes up.
PARTY_FIGHT = "party_fight"
_DETAIL_KEYS = ("campaign-name", "house-rules", "party-fight", "secret-maneuvers")


def find_old_details(settings: Settings) -> Details | None:
    if not any(key in settings for key in _DETAIL_KEYS):
        return None
    secret_maneuvers: list[object] = settings.get("secret-maneuvers", [])
    party_fight = settings.get("party-fight", "")
    return Details(
        name=settings.get("campaign-name", ""),
        house_rules_in_use=settings.get("house-rules", ""),
        secret_maneuvers=tuple(map(str, secret_maneuvers)),
        extra={PARTY_FIGHT: party_fight} if party_fight else {},
    )


def forget_old_settings(settings: Settings) -> None:
    """Call this once the campaign's own files have them."""
    if settings.get("real-dice", False):
        # There was one choice for both sides.
        for key in ("side-a-dice", "side-b-dice"):
            settings.set(key, settings.get(key, "typed"))
    settings.forget([*_DETAIL_KEYS, "rule-set", "real-dice"])
