name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    # The build runs on its own glibc and newer ones, so it is made on the oldest system supported.
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git python3
      - uses: actions/checkout@v5
      - run: bash .ci/run
      - uses: actions/upload-artifact@v6
        with:
          name: installers-linux
          path: |
            dist/*.deb
            dist/*.tar.xz
          if-no-files-found: error
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: screenshots-linux
          path: build/screenshots

  windows-and-macos:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows, runner: windows-latest, installer: "dist/*-windows-*" }
          - { system: macos, runner: macos-latest, installer: dist/*.dmg }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install NSIS, and give Qt's offscreen platform its fonts
        if: matrix.system == 'windows'
        shell: pwsh
        run: |
          choco upgrade nsis --yes --no-progress
          Add-Content $env:GITHUB_PATH "${env:ProgramFiles(x86)}\NSIS"
          Add-Content $env:GITHUB_ENV "QT_QPA_FONTDIR=$env:WINDIR\Fonts"
      - run: python packaging/run.py test
      - run: python packaging/run.py tool packaging/build.py
      - name: Run the frozen program with --demo --screenshots
        run: python packaging/run.py tool packaging/smoke.py
      - name: Install, upgrade and remove it
        if: matrix.system == 'windows'
        run: python packaging/run.py tool packaging/try_installer.py
      - uses: actions/upload-artifact@v6
        with:
          name: installers-${{ matrix.system }}
          path: ${{ matrix.installer }}
          if-no-files-found: error
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: screenshots-${{ matrix.system }}
          path: build/screenshots

  release:
    if: github.ref_type == 'tag'
    needs: [linux, windows-and-macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - name: Check that the tag names this version
        run: test "$GITHUB_REF_NAME" = "v$(python3 -c 'from engine.version import __version__ as v; print(v)')"
      - uses: actions/download-artifact@v7
        with:
          pattern: installers-*
          path: installers
          merge-multiple: true
      - name: Publish
        working-directory: installers
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sums=$(sha256sum -- *)
          echo "$sums" > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes --title "Oakheart ${GITHUB_REF_NAME#v}" ./*
