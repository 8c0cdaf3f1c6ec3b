"""Cards and pages: laid out once in fixed units, then painted the same on every device."""

__all__: list[str] = []
