"""Writes the IR for each kind of expression and statement."""
