"""The loops that play many games, and what they count."""
