"""How much a file may ask for. Packs come from strangers; each limit is well above real use."""

FILE_BYTES = 1_000_000
WORKBOOK_BYTES = 50_000_000
"""With the pictures pasted into it, which are not read. Its text is held to `FILE_BYTES`."""
UNPACKED_BYTES = 30_000_000
XML_ELEMENTS = 750_000
"""In one part of a workbook, which is parsed whole."""
FORMATS = 70_000
"""A workbook's styles, fonts, merged ranges and runs of formatted text."""
FILES = 2_000
"""Files read for one table: the game, its includes, packs and CSV files."""
SAVED_CHARACTERS = 10_000_000
"""The text of all those files together."""
NESTING = 40
VALUES = 100_000
"""Keys and values in one file, counting an alias as everything it stands for."""
EXPANDED_CHARACTERS = 4_000_000
"""The text of one file, counted the same way."""
TEXT_CHARACTERS = 50_000
"""One script or text."""
NAME_CHARACTERS = 200
INCLUDE_DEPTH = 16
CSV_COLUMNS = 200
FIELDS = 100
"""Fields of a card, fields of a group, and families."""
DECLARATIONS = 1_000
"""Entries in one section of a file, such as `define` or `tests`."""

CARDS = 1024
"""Cards in one game, so also the copies of one card and the cards that one `for_each` makes."""
USUAL_COPIES = 40
COPIES = 500
"""Made by `create` and in play at once: unless a game has `max_copies`, and the most that it may ask for."""
CARD_KINDS = 50_000
"""Different cards in all the packs of one table, playing or not."""
EFFECTS = 100
"""That can last at one time, unless the game has more cards than this."""
NUMBER = 1_000_000_000
PLAYERS = 16
MISTAKES = 100
"""Mistakes reported before the rest of a file or table is left unchecked."""
MEMBERS = 64
"""Zones or variables in one family, for each owner."""
FACES = 256
STEPS_PER_EVENT = 20
"""What it costs a script to tell the table something, which is slow to put in words."""
