"""Putting a game, its packs, a deck and deck lists together at one table."""
