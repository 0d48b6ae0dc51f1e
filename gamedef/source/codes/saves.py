"""What can be wrong with a saved game."""

CODES: dict[str, str] = {
    "damaged-save": (
        "The file given to `gamedef run --resume` or `gamedef replay` is not a whole save: it was cut short, "
        "edited, or is some other file, such as the game's YAML. Name a file that `gamedef run --save` wrote, "
        "or use an earlier copy of it."
    ),
    "save-mismatch": (
        "A save is played again from its seed, move by move, and one of its moves is not legal when its turn "
        'comes. That happens when `"seed"`, `"moves"` or the stored rules have been edited. Use an earlier '
        "copy, or delete that move and all after it from the file."
    ),
    "not-a-save": (
        "gamedef writes a save only to a new file or over another save, so that a slip such as "
        "`--save villains.yaml` can't destroy your work. Choose another name."
    ),
    "unwritable-save": (
        "The save could not be written: its folder is missing or read-only, or the disk is full. An earlier "
        "save under that name is untouched. Choose another place."
    ),
}
