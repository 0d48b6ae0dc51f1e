"""Finding files, telling what they are, and checking their form."""
