"""Reading cards and groups from the rows of a sheet."""
