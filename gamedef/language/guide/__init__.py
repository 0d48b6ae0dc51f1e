"""Tells an editor what the names at some place in a script mean. It asks the checker, and has no rules of its own."""
