name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  prove:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    strategy:
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends coq
      - run: .ci/run
        env:
          CERTIFICATES: ${{ runner.temp }}/certificates
      - uses: actions/upload-artifact@v4
        with:
          name: certificates-python-${{ matrix.python }}
          path: ${{ runner.temp }}/certificates
          # Each certificate's .gitattributes is one of its hashed files.
          include-hidden-files: true
          if-no-files-found: error
