"""A character's or a monster's numbers, its attack counts and its sheet."""
