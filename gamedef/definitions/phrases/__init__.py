"""Turns a card's text into its scripts, abilities and fields, by the phrases that its game declares."""
