"""Games, packs and decks: read, checked against their schemas and merged."""
