"""Playing one game: zones, moves, chance, and what each player knows."""
