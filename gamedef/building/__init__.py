"""Looks for the strongest legal deck list, and for the lists that beat it."""
