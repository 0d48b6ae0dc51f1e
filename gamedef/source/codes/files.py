"""Mistakes found while files are read and merged, before any script is looked at."""

from gamedef.source import limits

CODES: dict[str, str] = {
    "unreadable-file": (
        "A file that is named cannot be read: it does not exist, is a folder, a pipe or a device, or "
        "has the wrong ending. A path starts from the file that holds it, so `packs: [extra.yaml]` in "
        "`decks/big.yaml` means `decks/extra.yaml`. Correct the path. A missing picture is only a "
        "warning, and its card shows a placeholder."
    ),
    "outside-folder": (
        "Packs come from strangers, so a file such as `clans: ../../private/list.csv` is read only if "
        "it lies, once links are followed, in the current folder, the shipped games, or the folder or "
        "git checkout of a file that you named. Move the file there, or run gamedef from a folder that "
        "holds both."
    ),
    "bad-encoding": (
        "The file is not plain text, as with an Excel workbook, or part of it is not in the encoding that it is "
        'read as. Save it as UTF-8, which a spreadsheet calls "CSV UTF-8", and type any broken letters again.'
    ),
    "guessed-encoding": (
        "A warning that a file is not in UTF-8, so its letters had to be guessed: the bytes of `Čert` on a "
        "Czech computer are those of `Èert` on a French one. Save it as UTF-8. Or put a line such as "
        "`encoding: windows-1250` at its top. In a YAML file, that holds for the sheets that it names too."
    ),
    "control-character": (
        "The file holds a character that steers a terminal or reverses the text after it, as in `name: "
        '"\\e[31m"`. They often come along with pasted text. Delete it, or type the text again.'
    ),
    "file-limit": (
        "A file asks for more than gamedef allows, as in `for_each: {number: 1..5000}`. "
        f"The limits include {limits.FILE_BYTES:,} bytes and {limits.VALUES:,} values in a file, "
        f"{limits.NESTING} levels of nesting, {limits.TEXT_CHARACTERS:,} characters in a script "
        f"and {limits.CARDS} values in a range. "
        "Use less, or split the file into several packs."
    ),
    "yaml-syntax": (
        "The file is not well-formed YAML: a bracket or quote is left open, as in `traits: [flies`, a "
        "colon has no space after it, or a line does not line up with those it belongs with. Mend the "
        "marked place; if it looks right, look at the line above."
    ),
    "tab-indent": (
        "YAML is indented with spaces, and this line has a tab, as in `<tab>- name: Scar`. Replace each "
        "tab with spaces, and set your editor to insert spaces."
    ),
    "text-needs-quotes": (
        "Some characters mean something to YAML, so text that has them is cut short or misread: ` #` in "
        "`text: Draw #2`, `: ` in `text: Attack: each player`, a comma in `{name: Late Fee, Esq.}`, or "
        'a first `{` in `why: {card} is too low`. Put the whole text in quotes: `text: "Draw #2"`.'
    ),
    "script-needs-bar": (
        "Without a `|`, YAML joins the lines of a script into one, or takes `if ...:` for a key. Write "
        "`do: |` rather than `do:`, and put the script's lines below it, indented."
    ),
    "duplicate-key": (
        "One key is given twice, as in a card with two `number:` lines, and only one could count. Keep "
        "one. Often the second is meant to start a new entry of a list and lacks its `- `."
    ),
    "sheet-guess": (
        "A sheet can be read in two ways: a column such as `Number` or a name such as `Gull x2` may hold a count, "
        "`Include` may say which rows play, a comma may end a cell or stand in its text, or two tabs list the same "
        "cards. Call the column of counts `Qty` and any other `notes`, give each card one row, and hide old tabs. "
        "Without a game, `--column copies=HEADER` or `--sheet TAB` settles most of these. It is only a warning "
        "where one reading is far likelier, as for small numbers under `Stars`."
    ),
    "sheet-heading": (
        "A row of a sheet may be a card, or a heading or a total, as with `Summer,,`. Say what such "
        "rows mean with `cards: {from: cards.csv, headings: skip}`; in place of `skip`, `cards` keeps them as "
        "cards, and a field's name gives that field to the rows below. A sheet that is read without a game "
        "leaves them out, and lists them in a warning."
    ),
    "bad-csv": (
        "A CSV file has no header, no cards, a quote that is not closed, or a cell under no header, as "
        'when `Late Fee, Esq.` is written without quotes. Write `"Late Fee, Esq."`, or save the file '
        "from a spreadsheet."
    ),
    "wrong-kind": (
        "Each file starts with `gamedef: 1` and then says what it is: `game: NAME`, `pack: NAME`, "
        "`deck: NAME` or `part: NAME`. This one does not, or is of another kind than is needed, such as "
        "a deck listed under `packs`. Add the line, or name another file."
    ),
    "newer-format": (
        "The file has a format number, such as `gamedef: 2`, that this version does not know. Upgrade "
        "gamedef."
    ),
    "wrong-game": (
        "A pack or deck names its game, as in `for: my-game`, and is being used with another. Use it "
        "with its own game, or change `for`. A game can accept another's packs and decks with "
        "`content_from`."
    ),
    "include-cycle": (
        "Files name each other in a circle, as when `a.yaml` has `include: [b.yaml]` and `b.yaml` has "
        "`include: [a.yaml]`. Move what they share into a third file that names neither."
    ),
    "unknown-key": (
        "A key or a column is not part of the format and is not a field that the game declares, as in "
        "`copys: 2`. Correct its spelling, or declare the field under the game's `card`. At the top of "
        "a file, keys that start with `x-` are yours to use."
    ),
    "missing-key": (
        "Something that is needed is not given: a card without `name`, a pack without `for`, or a card "
        "without a field that has no `default` and is not `optional`. Add the key, as in `number: 3`."
    ),
    "missing-value": (
        "A key has nothing after it, as in `flow:` alone, or a cell that must be filled is empty. Give "
        "it a value. If the value is on the next line, indent that line."
    ),
    "bad-value": (
        "A value is not one that its key or field allows, as in `copies: two`, `seen_by: me`, or "
        "`number: 9` where the game says `max: 6`. The hint says what is allowed."
    ),
    "bad-name": (
        "Scripts use the names of zones, variables, options, fields and actions, so each must be one "
        "word of letters, digits and `_`. Write `draw_pile`, not `draw pile`. A family cannot take the "
        "name of a top-level key, such as `actions`."
    ),
    "bad-field": (
        "A field's declaration contradicts itself, as in `{type: text, max: 6}`, or names no known "
        "type. Use `one_of` for a choice, `min` and `max` for a number, or `type: number`, `truth`, "
        "`text` or `script`."
    ),
    "bad-ability": (
        "An ability has exactly one of `before`, `after` and `instead_of`, with `do`; or `modify`, with "
        "`to`. On a card it also has `in`, the zones where it works. For example: `{after: play, in: "
        "table, do: ...}`."
    ),
    "too-few-groups": (
        "Fewer groups are in play than the game needs: five players with four villains, or `draw: 10` "
        "from eight. Add a pack, list more groups in the deck, or seat fewer players."
    ),
    "unmarked-sideboard": (
        "A text list ends with a short block of cards that has no heading. MTGO writes a sideboard so, and "
        "people group their cards so too. If the game's checks accept just one of the two readings, a warning says "
        "which, and so for a further block below a sideboard. Otherwise it is an error, as is a remark that only "
        "mentions a sideboard, a heading below one, or a heading such as `Ideas:`. "
        "Put the line `Sideboard` above the cards to leave them out, or the line `Deck` to keep them."
    ),
    "not-used": (
        "A warning that something you wrote has no effect: a CSV column such as `rarity` that the game "
        "does not declare, or a pack of which a deck's list names no group. Use it or remove it. A "
        "column called `notes`, or whose header starts with `#`, is left out without a warning."
    ),
    "damaged-bundle": (
        "A save holds a copy of the game's files, and this copy is incomplete, as when the save was "
        "edited by hand. Use an earlier copy of the save, or start a new game."
    ),
    "unknown-name": (
        "A name matches nothing that is declared or in play, as in `without: [Pirats]` or `{colour}` "
        "where the field is `color`. Correct its spelling, declare it, or add the pack that has it."
    ),
    "ambiguous-name": (
        "A name fits several things, as when two packs in play each have a group `Pirates`. Put the "
        "pack, and for a card the group, in front of it: `original/Pirates`."
    ),
    "same-name": (
        "A warning that a pack's card has the name of another card in play, so that the game holds two different "
        "cards which players call by one name. For errata, add `replace: true`, and it takes the other's place. "
        "To play both, add `replace: false`."
    ),
    "duplicate-name": (
        "Two things that must be told apart have one name, such as two cards called `Thief` in one "
        "group, or a zone that two included files both declare. Rename or remove one. For several of "
        "one card, write `copies: 2`."
    ),
}
