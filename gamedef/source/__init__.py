"""YAML and CSV read with positions, and the diagnostics that point at them."""
