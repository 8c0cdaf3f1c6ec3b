"""The exact odds of one round: its plan, every outcome of an attack, and their sums."""
