"""Batches of games, their statistics, and reports on them."""
