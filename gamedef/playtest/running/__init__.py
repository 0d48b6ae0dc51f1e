"""Planning a playtest, choosing its bots, and playing and counting its games."""
