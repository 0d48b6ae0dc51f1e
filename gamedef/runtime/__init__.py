"""Games as Python sees them: `Game`, `State`, `View`, events and saves. Seats are numbered from 1."""
