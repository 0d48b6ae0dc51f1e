"""Abilities and lasting effects, wired into what they hook as ordinary functions. `wiring.py` is the way in."""
