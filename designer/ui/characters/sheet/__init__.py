"""The Sheet tab, from which a character is played."""
