"""The two ways to run a lowered game: on CPython, and as native code."""
