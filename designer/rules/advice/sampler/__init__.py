"""Bouts by the thousand. It is a cache of what the engine and the policy do, and has no rules.

`trees` remembers the ways that one step can go, `steps` has the engine play each step, `arena`
takes the steps in the order of a round, and `bouts` draws from them and counts the hit points.
"""
