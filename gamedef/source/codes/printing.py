"""Trouble met while cards are laid out for printing. Each is a warning: the PDF is still made."""

CODES: dict[str, str] = {
    "missing-glyph": (
        "A card has a character that no font on this computer can draw, as in `name: 狐` where no Chinese "
        "or Japanese font is installed. It is printed as an empty box. Install a font that has it, such "
        "as one of the Noto family, or give a font's file with `gamedef print --font FILE`."
    ),
    "text-overflow": (
        "A card's `name`, `text` or `back` does not fit even in the smallest type that can be read, as "
        "with a `text:` of several thousand letters. Its end is cut off and marked with three dots. "
        "Shorten it, or leave out the card's `art` to make room."
    ),
    "bad-picture": (
        "The file that a card's `art` names is not a picture that can be read, as in `art: witch.psd`, or "
        "is too large. The card is printed without it. Save the picture as PNG or JPEG."
    ),
}
