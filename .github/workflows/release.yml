name: Release

# A tag makes a draft release. A manual run only builds the packages.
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
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Debian 12, since the programs need the glibc that they were built with.
          - { os: ubuntu-latest, container: "rust:1.95-bookworm", script: build-deb }
          - { os: macos-latest, script: build-macos }
          - { os: windows-latest, script: build-windows }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - if: runner.os == 'macOS'
        run: rustup target add aarch64-apple-darwin x86_64-apple-darwin
      - name: Compare the tag with Cargo.toml
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(cargo pkgid | sed 's/.*[#@]//')"
      # With CI set, a test that skips fails. A container may not mount files, so one test has to skip here.
      - run: env -u CI cargo test --locked --no-default-features --features verify
      - run: packaging/${{ matrix.script }}
      - run: packaging/build-cli
      - uses: actions/upload-artifact@v7
        with:
          name: packages-${{ runner.os }}
          if-no-files-found: error
          path: |
            target/*.deb
            target/*.zip
            target/*.tar.gz

  publish:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: sha256sum -- *.deb *.zip *.tar.gz > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
