"""Draws cards. `faces` says what is on each, `typst_renderer` has Typst draw them, and `printout` makes the files."""
