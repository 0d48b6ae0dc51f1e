"""Scripts as they are written: the grammar, the parser and its tree."""
