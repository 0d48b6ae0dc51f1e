"""Trouble met while cards are laid out for printing. An error stops `print`, but not a draft or play."""

CODES: dict[str, str] = {
    "missing-glyph": (
        "A card has a character that no font on this computer can draw, as in `name: 狐` where no Chinese "
        "or Japanese font is installed. Install a font that has it, such as one of the Noto family, or "
        "give a font's file with `gamedef print --font FILE`. With `--draft`, a box is printed for it."
    ),
    "text-overflow": (
        "A card's `name`, `text` or `back` does not fit even in the smallest type that can be read, as "
        "with a `text:` of several thousand letters; or it runs off the card in a template. Shorten it, or "
        "make room with a larger `size`, another `design` or no `art`. With `--draft`, it is printed cut short."
    ),
    "bad-picture": (
        "The file that a card's `art` or `back`, or an icon, names is not a picture that can be read, as in "
        "`art: witch.psd`, or is too large. Save the picture as PNG, JPEG or an SVG that links to no other "
        "file. For art this is a warning, and a placeholder is printed. An icon is one of the card's words, "
        "so one that is missing or can't be read is an error; with `--draft`, its name is printed."
    ),
    "low-resolution": (
        "A picture has fewer than 150 pixels to the inch at the size that it is printed, as with a thumbnail "
        "of 64 by 64, so it will look blurred. Use a larger picture, or an SVG."
    ),
    "unknown-icon": (
        "A card's text names an icon that is neither built in nor under the layout's `icons`, as in "
        "`Pay :mana:`. Add `icons: {mana: mana.svg}` to the `layout`, or write `\\:mana:` for the text "
        "itself. With `--draft`, it is printed as written."
    ),
    "unwritten-rule": (
        "`print --rulebook` has no words for some of the rules: the game has no `rules`, or a pack has an "
        "ability without `text` or an action without `help`. Scripts are never printed, so write what they "
        "do for players, as in `text: You hold one more card.`"
    ),
    "missing-font": (
        "A layout names a font that is not installed or cannot be read, as in `font: Papyrus`. Install "
        "it, or give the path of its file. With `--draft`, the usual font is used."
    ),
}
