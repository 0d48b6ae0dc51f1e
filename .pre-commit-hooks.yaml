- id: gamedef-validate
  name: gamedef validate
  description: Check the games, packs and decks in this repository.
  # The whole repository, since a change to a game or a CSV file can break a pack that did not change.
  entry: gamedef validate .
  language: python
  files: (?i)\.(ya?ml|csv|tsv|txt)$
  pass_filenames: false

- id: gamedef-test
  name: gamedef test
  description: Run the scenario tests in this repository's games and packs.
  entry: gamedef test .
  language: python
  files: (?i)\.(ya?ml|csv|tsv|txt)$
  pass_filenames: false
