"""The learner: its features, its network, and its training by self-play."""
