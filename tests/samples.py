"""Styles that several test modules use."""

from designer.rules import Rolls, Style

IRON_CRANE = Style(
    "Iron Crane",
    "hard",
    "kick",
    maneuvers=("circle-kick", "flying-kick", "all-around-sight", "backward-kick"),
)
AWKWARD_NAME = "Ryūkyū <b>Crane</b> & Löwe"
ELEVEN = Style(
    "The Most Honourable and Ancient School of the Nine Wandering Herons of the Marsh",
    "hard-soft",
    "movement",
    weapons=("sai", "three-piece-rod"),
    maneuvers=(
        *("feint", "prone-fighting", "immovability", "missile-deflection", "leap", "speed"),
        *("slow-resistance", "levitation", "choke-hold", "distance-death", "crushing-blow"),
    ),
    rolls=Rolls(4, 8, 3),
    master="Old Mother Wu",
    origin="The salt marshes",
)
