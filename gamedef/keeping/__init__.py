"""Keeps a person's last move as a scenario test. `keeper.py` is the way in."""
