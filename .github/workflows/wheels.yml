# Builds a wheel for each system and the sdist, for a tag or by hand. pyproject.toml has cibuildwheel's settings.
name: wheels
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  wheels:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: { python-version: "3.12" }
      - run: pipx run cibuildwheel --output-dir dist
      - if: matrix.system == 'ubuntu-latest'
        run: pipx run build --sdist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist
