"""The wizard that designs a style."""

STEPS = ("form", "method", "weapons", "maneuvers", "review")
