# Tests and packages Fieldlab for Linux, Windows and macOS. A tag such as v0.2.0 also makes a draft of its release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    name: Test on Linux, and package for Linux and Windows
    runs-on: ubuntu-22.04 # the package needs a glibc as new as its builder's
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - name: Check that the tag is the program's version
        if: github.ref_type == 'tag'
        run: grep -Fx "Version = \"${GITHUB_REF_NAME#v}\"" FyneApp.toml
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: mamba-org/setup-micromamba@v2 # for the CUDA headers
      - run: scripts/need ffmpeg fonts-lohit-deva fonts-tlwg-loma-otf fonts-wqy-microhei
      - run: make test
      - run: make package
      - run: scripts/try-package dist/fieldlab-*.tar.gz
      - run: scripts/check-alignment
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: dist/*.tar.gz
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: dist/*.zip
          if-no-files-found: error

  windows:
    name: Test on Windows, and try its package
    needs: linux
    runs-on: windows-2022
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: go test -tags ci -timeout 30m ./...
        env:
          CGO_ENABLED: "1" # or a missing gcc would leave the vector kernels untested
      - uses: actions/download-artifact@v5
        with:
          name: windows
          path: dist
      - name: Run the packaged program
        working-directory: dist
        run: |
          unzip -q fieldlab-*.zip
          cd fieldlab-*/
          ./fieldlab.exe devices
          ./fieldlab.exe run capacitor -o capacitor.pdf
          ./fieldlab.exe run pluck -o pluck.png

  macos:
    name: Test on macOS, and package the app
    runs-on: macos-15
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: make test
      - run: make package
      - name: Run the packaged program
        run: |
          ditto -x -k dist/fieldlab-*-macos.zip "$RUNNER_TEMP"
          cd "$RUNNER_TEMP"
          codesign --verify --strict Fieldlab.app
          Fieldlab.app/Contents/MacOS/fieldlab devices
          Fieldlab.app/Contents/MacOS/fieldlab run capacitor -o capacitor.pdf
          Fieldlab.app/Contents/MacOS/fieldlab run pluck -o pluck.png
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: dist/*.zip
          if-no-files-found: error

  release:
    name: Draft the release
    if: github.ref_type == 'tag'
    needs: [linux, windows, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: sha256sum fieldlab-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes fieldlab-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
