"""What each diagnostic code means: one module for each stage, each with a `CODES` mapping."""
