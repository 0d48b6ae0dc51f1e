"""Games at the terminal: the table, the prompt and the story so far, all made from a `View`."""
