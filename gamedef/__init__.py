"""Declare a card game in YAML; check it, play it and balance it."""
