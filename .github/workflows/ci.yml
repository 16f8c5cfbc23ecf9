name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  prove:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 15
    strategy:
      fail-fast: false
      matrix:
        # The oldest and the newest tools, and what a new Ubuntu comes with.
        include:
          - { system: ubuntu-24.04, python: "3.11" }
          - { system: ubuntu-latest, python: "3.14" }
          - { system: ubuntu-latest, python: "3.15" }
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: .ci/run
        env:
          CERTIFICATES: ${{ runner.temp }}/certificates
      - uses: actions/upload-artifact@v6
        with:
          name: certificates-python-${{ matrix.python }}
          path: ${{ runner.temp }}/certificates
          # Each certificate's .gitattributes is one of its hashed files.
          include-hidden-files: true
          if-no-files-found: error
