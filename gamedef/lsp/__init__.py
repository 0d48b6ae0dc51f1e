"""The language server: errors, completion, hover, definitions and quick fixes for editors. Needs the `lsp` extra."""
