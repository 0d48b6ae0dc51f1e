"""A booklet of the rules, in the style of the cards. `booklet.py` puts it together, and `rulebook.typ` draws it."""
