"""First drafts of a game, a pack or a deck. Each is loaded, played and tested before it is handed over."""
