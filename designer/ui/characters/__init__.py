"""The Characters screen: the sheet and the planner."""
