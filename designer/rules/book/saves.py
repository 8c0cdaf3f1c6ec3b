"""The five saving throws."""

PARALYZATION = "paralyzation"
BREATH = "breath"
# The key of a bonus that adds to each of them.
ALL_SAVES = "all"
# What each saving throw is against, with the field of `Tables` that holds its tables.
SAVE_FIELDS = {
    PARALYZATION: "saves",
    "petrification": "petrification_saves",
    "rods": "rod_saves",
    BREATH: "breath_saves",
    "spells": "spell_saves",
}
