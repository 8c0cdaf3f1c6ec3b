"""This is apart from the rulebook, because the window draws emblems before that is loaded."""

# The pictures in `resources/icons/emblems/` that a method may bear, each with what it shows.
METHOD_EMBLEMS = {
    "block": "A shield",
    "slash": "A sword",
    "blunt": "A club",
    "breath": "Meditation",
    "claw": "Claw marks",
    "flame": "A flame",
    "mountain": "A mountain",
    "kick": "A kick",
    "lock": "Linked rings",
    "movement": "The wind",
    "push": "An open hand",
    "strike": "A fist",
    "throw": "A throw",
    "vital-area": "A vital point",
    "weapon": "A sai",
    "mental": "A lotus",
}
