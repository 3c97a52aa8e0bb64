# A tag such as v0.2.0 builds the page and the binaries, and attaches them to a draft release.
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
  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: web/build
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: target/dist/sharik.html
          if-no-files-found: error

  binary:
    strategy:
      matrix:
        include:
          - { system: windows-latest, built: sharik.exe, name: sharik.exe }
          - { system: ubuntu-22.04, built: sharik, name: sharik-linux-x86_64 }
          - { system: macos-latest, built: sharik, name: sharik-macos-arm64 }
    runs-on: ${{ matrix.system }}
    env:
      BUILT: target/release/${{ matrix.built }}
      NAME: ${{ matrix.name }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo build --release --locked
      - name: Judge the sample solutions
        run: for part in 1 2 3 4 5; do "$BUILT" run "programs/solutions/part$part.m3" --part "$part"; done
      - run: cp "$BUILT" "$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: ${{ matrix.name }}
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [page, binary]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
