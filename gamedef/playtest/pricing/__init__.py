"""Finds what each card is worth against its price. docs/prices.md has the method."""
