"""What may be written in the kernel, and the names that each game fills in."""
