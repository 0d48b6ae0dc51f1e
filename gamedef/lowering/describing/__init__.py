"""Tables about a game: its manifest, and what a learner is told of it."""
