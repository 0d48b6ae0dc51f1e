"""The inks for a game's `display` colours, each dark enough to carry white letters."""

Color = tuple[int, int, int]
WHITE, INK, SLATE, FAINT = (255, 255, 255), (25, 25, 25), (62, 72, 88), (105, 105, 105)
COLORS: dict[str, Color] = {
    "red": (196, 36, 42),
    "orange": (217, 108, 12),
    "yellow": (184, 146, 0),
    "green": (30, 128, 62),
    "cyan": (0, 135, 155),
    "blue": (32, 88, 184),
    "purple": (112, 56, 164),
    "magenta": (180, 40, 148),
    "pink": (214, 88, 136),
    "brown": (120, 76, 40),
    "black": INK,
    "gray": FAINT,
    "grey": FAINT,
    "white": (150, 150, 150),
}
