"""Combat: a fighter's numbers, attack counts, and what happens in a round."""
