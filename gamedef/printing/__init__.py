"""Cards as a PDF to print and cut out: `faces` says what is on each, `painter` draws it, `sheets` lays them out."""
