name: Bundles
on:
  workflow_dispatch:
  push:
    tags: ["v*"]

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: windows-latest, made: style-designer}
          - {os: macos-latest, made: style-designer.app}
          - {os: ubuntu-22.04, made: style-designer}
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with: {python-version: "3.11"}
      - if: runner.os == 'Linux'
        run: >-
          sudo apt-get update && sudo apt-get install -y libgl1 libegl1 libxkbcommon-x11-0
          libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0
      - run: uv run --no-dev --group bundle .ci/bundle.py
      # An uploaded folder would lose its links and its permission to run.
      - if: runner.os != 'Windows'
        run: tar -C dist -czf bundle.tar.gz ${{ matrix.made }}
      - uses: actions/upload-artifact@v4
        with:
          name: style-designer-${{ runner.os }}
          path: ${{ runner.os == 'Windows' && 'dist/style-designer' || 'bundle.tar.gz' }}
