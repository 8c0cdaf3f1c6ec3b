"""Who would win: fights that play themselves, many times over."""
