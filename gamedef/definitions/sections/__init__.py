"""Reading the sections of a file: fields, cards, rules and layouts."""
