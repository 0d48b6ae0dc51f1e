"""One command to a file. Each imports what is slow only when it runs, so that `--help` is quick."""
