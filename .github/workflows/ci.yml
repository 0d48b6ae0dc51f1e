name: ci
on: [push, pull_request]
permissions:
  contents: read
jobs:
  everything:
    runs-on: ubuntu-latest
    # As root on Debian, .ci/run installs the browsers that it needs.
    container: python:3.11
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v2
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
      - uses: actions/upload-artifact@v6
        with:
          name: gamedef-vscode
          path: editors/vscode/gamedef.vsix
          if-no-files-found: error
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: pip install ".[test]"
      - run: python .ci/each_command.py
      - run: gamedef test games
      # The tests write their own files in the default encoding.
      - run: python -X utf8 -m pytest -n auto tests/source tests/decklists
