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
          - name: windows
            runner: windows-latest
            made: style-designer
            program: style-designer.exe
          - name: mac-apple-silicon
            runner: macos-latest
            made: style-designer.app
            program: Contents/MacOS/style-designer
          - name: mac-intel
            runner: macos-26-intel
            made: style-designer.app
            program: Contents/MacOS/style-designer
          - name: linux
            runner: ubuntu-latest
            # A bundle runs on no older a Linux than the one that built it.
            container: debian:12
            made: style-designer
            program: style-designer
            with-display: xvfb-run -a
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 20
    steps:
      - if: runner.os == 'Linux'
        run: >-
          apt-get update && apt-get install -y --no-install-recommends
          ca-certificates git binutils python3 libpython3.11 xvfb xauth libcups2
          libglib2.0-0 libgl1 libegl1 libfontconfig1 libdbus-1-3 libxkbcommon-x11-0
          libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0
      - uses: actions/checkout@v6
      - uses: astral-sh/setup-uv@v7
        with: {python-version: "3.11"}
      - name: Build it
        run: uv run --no-dev --group bundle .ci/bundle.py
      - name: Start it
        run: >-
          ${{ matrix.with-display }} uv run --no-project .ci/start-bundle.py
          dist/${{ matrix.made }}/${{ matrix.program }}
      # An uploaded folder would lose its links and its permission to run.
      - if: runner.os != 'Windows'
        run: tar -C dist -czf bundle.tar.gz ${{ matrix.made }}
      - uses: actions/upload-artifact@v7
        with:
          name: style-designer-${{ matrix.name }}
          path: ${{ runner.os == 'Windows' && 'dist/style-designer' || 'bundle.tar.gz' }}
