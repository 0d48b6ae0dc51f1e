"""Opens what earlier releases stored. No other code knows the past."""
