"""A fight at the table: combatants, their conditions, turns and the log."""
