"""From syntax to the typed tree: names, types, and the wiring of abilities."""
