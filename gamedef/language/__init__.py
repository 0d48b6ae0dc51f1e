"""The DSL: parsed, checked and turned into a typed tree."""
