"""Players that are programs. Each sees only its own seat's view."""
