"""Short readable plans, and the search for a good one. In code such a plan is an *agenda*."""
