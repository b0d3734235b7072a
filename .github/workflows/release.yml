# Builds the three installers and the wheel for a tag such as v0.1.0, into a draft release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with: { python-version: "3.11" }
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with: { name: wheel, path: dist/*.whl }

  bundle:
    needs: check
    strategy:
      matrix:
        # A Linux bundle runs only on systems at least as new as the one that built it.
        system: [ubuntu-22.04, windows-2022, macos-14]
    runs-on: ${{ matrix.system }}
    defaults:
      run: { shell: bash }
    env:
      UV_NO_SYNC: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with: { python-version: "3.11" }
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update -q
          sudo apt-get install -qy libegl1 libxcb-cursor0 libxcb-icccm4 libxcb-image0 \
            libxcb-keysyms1 libxcb-render-util0 libxcb-shape0 libxcb-xkb1 libxkbcommon-x11-0
      - run: |
          uv venv
          uv pip install -c packaging/constraints.txt . --group bundle
          uv run python packaging/bundle/build.py
          uv run python packaging/try_install.py dist/stetline/stetline
      - if: runner.os == 'Windows'
        shell: pwsh
        run: iscc "/DVersion=$($env:GITHUB_REF_NAME.TrimStart('v'))" packaging\windows\stetline.iss
      - uses: actions/upload-artifact@v4
        with: { name: "${{ matrix.system }}", path: dist/stetline-* }

  publish:
    needs: bundle
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: { path: dist, merge-multiple: true }
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
