"""The gamedef command."""
